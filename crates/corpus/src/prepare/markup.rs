//! Markup that no reader has taken out.

use std::ops::Range;

use super::survey::middle;
use crate::names::single_spaced;

/// From this share on, the markup does more than the words to say which texts are alike.
const TELLING_SHARE: f64 = 0.25;
const LONGEST_TAG: usize = 400;
const ENTITIES: [(&str, &str); 6] = [
    ("&nbsp;", " "),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
];

fn pieces(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut from) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let piece_at = |at: usize| {
            Some(at..at + piece_of_markup(&bytes[at..bytes.len().min(at + LONGEST_TAG)])?)
        };
        (from..bytes.len()).find_map(piece_at).inspect(|piece| from = piece.end)
    })
}

fn tags(text: &str) -> impl Iterator<Item = Range<usize>> {
    pieces(text).filter(|piece| text.as_bytes()[piece.start] == b'<')
}

fn are_telling(pieces: impl Iterator<Item = Range<usize>>, text: &str) -> bool {
    let (count, bytes) = pieces.fold((0, 0), |(count, bytes), it| (count + 1, bytes + it.len()));
    count >= 4 && bytes as f64 >= TELLING_SHARE * text.len() as f64
}

pub(super) fn is_mostly_markup(text: &str) -> bool {
    are_telling(pieces(middle(text)), middle(text))
}

/// The places of the texts that are full of tags, each with its words alone. Other markup is left,
/// since it cannot be told from the words that it holds.
pub(super) fn without_tags(texts: &[&str]) -> Vec<(usize, String)> {
    let is_tagged =
        |text: &str| text.contains("</") && are_telling(tags(middle(text)), middle(text));
    let words_of = |text: &str| {
        let (mut bare, mut end) = (String::new(), 0);
        for tag in tags(text) {
            // Two tags on end are most often between words.
            bare.push_str(if tag.start == end { " " } else { &text[end..tag.start] });
            bare.extend(text[tag.clone()].starts_with("<br").then_some('\n'));
            end = tag.end;
        }
        bare.push_str(&text[end..]);
        let bare =
            ENTITIES.iter().fold(bare, |bare, (entity, letter)| bare.replace(entity, letter));
        Vec::from_iter(bare.lines().map(single_spaced).filter(|line| !line.is_empty())).join("\n")
    };
    let tagged = texts.iter().enumerate().filter(|(_, text)| is_tagged(text));
    tagged.map(|(at, text)| (at, words_of(text))).collect()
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
