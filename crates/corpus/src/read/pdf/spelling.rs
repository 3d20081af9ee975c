//! A printed line's words as they are spelt, and not as they are set.

use unicode_normalization::char::{compose, decompose_compatible};

/// Accents as TeX draws them, apart from their letters, and the marks that they stand for.
const ACCENTS: &str = "´`ˆ˜¯˘˙¨˚˝ˇ¸˛";
const MARKS: &str =
    "\u{301}\u{300}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}\u{328}";

/// The accented letter, if Unicode has it.
fn accented(accent: char, letter: char) -> Option<char> {
    if accent.is_ascii() && accent != '`' {
        return None;
    }
    let (_, mark) = ACCENTS.chars().zip(MARKS.chars()).find(|pair| pair.0 == accent)?;
    let dotted = match letter {
        'ı' => 'i',
        'ȷ' => 'j',
        _ => letter,
    };
    compose(dotted, mark)
}

/// People type an accent for the apostrophe of "it´s" and "we´re". A text has one use or the other.
pub(super) fn are_acutes_apostrophes<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let (mut all, mut in_contractions) = (0, 0);
    for after in lines.flat_map(|line| line.split('´').skip(1)) {
        let ending = after.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        all += 1;
        in_contractions +=
            usize::from(matches!(ending, "s" | "t" | "m" | "d" | "re" | "ve" | "ll"));
    }
    in_contractions * 2 > all
}

pub(super) fn spelt_out(line: &str, has_typed_acutes: bool) -> String {
    // No letter follows the second mark of `code`.
    let has_code = line.split('`').skip(1).any(|after| !after.starts_with(char::is_alphabetic));
    let is_typed = |c| (c == '´' && has_typed_acutes) || (c == '`' && has_code);
    let (mut text, mut characters) = (String::with_capacity(line.len()), line.chars().peekable());
    while let Some(c) = characters.next() {
        // A cedilla or an ogonek is drawn after a tall letter, and any accent before a short one.
        let before = text.chars().next_back().filter(|_| matches!(c, '¸' | '˛'));
        if let Some(whole) = before.and_then(|letter| accented(c, letter))
            && characters.peek().is_none_or(|&next| !matches!(next, 'c' | 's'))
        {
            text.pop();
            text.push(whole);
        } else if let Some(whole) = characters.peek().and_then(|&letter| accented(c, letter))
            && !is_typed(c)
        {
            characters.next();
            text.push(whole);
        } else if matches!(c, '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}') {
            // Ligatures and Arabic letter shapes are typesetting, not spelling.
            decompose_compatible(c, |part| text.push(part));
        } else {
            text.push(c);
        }
    }
    text
}
