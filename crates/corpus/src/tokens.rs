//! Where words begin and end.

use std::ops::Range;

/// Whether a character is a letter, a digit or a mark that belongs to one.
#[inline]
pub(crate) fn is_word_char(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphanumeric() } else { is_word_char_beyond_ascii(c) }
}

fn is_word_char_beyond_ascii(c: char) -> bool {
    // Accents, tone marks, viramas and joiners are inside words without being alphabetic.
    let is_mark = match c {
        '।' | '॥' | '฿' | '๚' | '๛' | '၊' | '။' | '។' | '៕' => false,
        '\u{300}'..='\u{36f}' | '\u{900}'..='\u{eff}' | '\u{1000}'..='\u{109f}' => true,
        '\u{1780}'..='\u{17d3}' | '\u{200c}' | '\u{200d}' => true,
        _ => false,
    };
    is_mark || c.is_alphanumeric()
}

pub(crate) fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’')
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// A word of a script that has spaces.
    Word,
    /// One Chinese or Japanese character.
    Character,
    /// One letter of an alphabet that is written without spaces: Thai, Lao, Burmese, Khmer.
    Letter,
}

#[inline]
fn unit_of(c: char) -> Unit {
    match c {
        _ if c.is_ascii() => Unit::Word,
        '\u{3005}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' => {
            Unit::Character
        }
        '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}' => Unit::Character,
        '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' => Unit::Letter,
        _ => Unit::Word,
    }
}

/// Whether its script is written without spaces.
pub(crate) fn is_unspaced(c: char) -> bool {
    unit_of(c) != Unit::Word
}

/// The words of a text, or its single characters where the script has no spaces.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = (Range<usize>, Unit)> {
    let continues = |c: char| is_word_char(c) && unit_of(c) == Unit::Word;
    let mut chars = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = chars.find(|&(_, c)| is_word_char(c))?;
        let (unit, mut end) = (unit_of(first), start + first.len_utf8());
        while unit == Unit::Word
            && let Some((at, c)) = chars.next_if(|&(at, c)| {
                continues(c)
                    || (is_apostrophe(c) && text[at + c.len_utf8()..].starts_with(continues))
            })
        {
            end = at + c.len_utf8();
        }
        Some((start..end, unit))
    })
}

/// A word's characters with letter case and the shape of the apostrophe set aside.
pub(crate) fn folded(word: &str) -> impl Iterator<Item = char> {
    word.chars().map(|c| match c {
        '’' => '\'',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    })
}
