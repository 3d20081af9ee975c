//! Notices markup that no reader has taken out.

/// From this share on, the markup does more than the words to say which texts are alike.
const TELLING_SHARE: f64 = 0.25;
const LONGEST_TAG: usize = 400;

pub(super) fn is_mostly_markup(text: &str) -> bool {
    let bytes = text.as_bytes();
    let (mut at, mut markup, mut pieces) = (0, 0, 0);
    while at < bytes.len() {
        let length = piece_of_markup(&bytes[at..bytes.len().min(at + LONGEST_TAG)]);
        markup += length.unwrap_or(0);
        pieces += usize::from(length.is_some());
        at += length.unwrap_or(1);
    }
    pieces >= 4 && markup as f64 >= TELLING_SHARE * bytes.len() as f64
}

/// The length of the tag, command, key or template with which `text` starts.
fn piece_of_markup(text: &[u8]) -> Option<usize> {
    let through = |end: u8| text[1..].iter().position(|&byte| byte == end).map(|at| at + 2);
    let word = |from: usize| {
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
        from + text[from..].iter().take_while(is_in_word).count()
    };
    match text {
        [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!' | b'?', ..] => through(b'>'),
        [b'\\', b'a'..=b'z' | b'A'..=b'Z', ..] if text.get(word(1)) == Some(&b'{') => through(b'}'),
        [b'\\', b'a'..=b'z' | b'A'..=b'Z', ..] => Some(word(1)),
        [b'{', b'{', ..] => through(b'}'),
        [b'[', b'[' | b'/', ..] => through(b']'),
        [b'[', b'a'..=b'z', ..] if text.get(word(1)) == Some(&b'=') => through(b']'),
        // A key of JSON, and a value that is not a text.
        [b'"', _, ..] if text[word(1)..].starts_with(b"\":") => {
            let value = text[word(1) + 2..].iter().take_while(|byte| !b"\"\n".contains(byte));
            Some(word(1) + 2 + value.count())
        }
        // The annotations of a word in a treebank.
        [b'\t', ..]
            if text.split(|&byte| byte == b'\n').next()?.windows(3).any(|it| it == b"\t_\t") =>
        {
            through(b'\n')
        }
        _ => None,
    }
}
