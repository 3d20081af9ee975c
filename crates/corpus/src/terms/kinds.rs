//! What counts as a term. Each is known by a hash, so that none need be stored.

use std::ops::RangeInclusive;

use crate::tokens::{Unit, folded, is_word_char, tokens};

/// A word's first letters stand for it, which joins most of its forms.
const STEM: usize = 6;
const RUN: usize = 4;

/// Where a script has no spaces, single characters and their pairs stand in for words and runs
/// (Chinese, Japanese), or runs of four letters do (Thai, Lao, Burmese, Khmer).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terms {
    /// The first six letters of each word, in lower case.
    Words,
    /// Runs of four characters within a word and its two edges, in lower case.
    Runs,
    /// Words, marks and line ends as they are written, alone and in pairs.
    Wording,
    /// Runs of one to four characters as they are written, across the gaps between words.
    Characters,
    /// Runs of three to six characters, where a word is one sign for small, capital or digit.
    Shapes,
}

impl Terms {
    pub(super) fn for_each(self, text: &str, mut visit: impl FnMut(u32)) {
        match self {
            Self::Words => for_each_word(text, &mut visit, |word, visit| {
                visit(hash(folded(word).take(STEM)));
            }),
            Self::Runs => {
                let mut letters = Vec::new();
                for_each_word(text, &mut visit, |word, visit| {
                    letters.clear();
                    letters.extend([' '].into_iter().chain(folded(word)).chain([' ']));
                    let runs = letters.windows(RUN.min(letters.len()));
                    runs.for_each(|run| visit(hash(run.iter().copied())));
                });
            }
            Self::Wording => wording(text, visit),
            Self::Characters => runs(&Vec::from_iter(text.chars()), 1..=4, visit),
            Self::Shapes => runs(&masked(text), 3..=6, visit),
        }
    }
}

/// Hands the words of scripts with spaces to `of_word`, and makes the other scripts' terms itself.
fn for_each_word<V: FnMut(u32)>(text: &str, visit: &mut V, mut of_word: impl FnMut(&str, &mut V)) {
    let (mut unspaced, mut end) = (Vec::new(), 0);
    for (span, unit) in tokens(text) {
        if unit == Unit::Word || span.start != end {
            unspaced.clear();
        }
        end = span.end;
        if unit == Unit::Word {
            of_word(&text[span], visit);
            continue;
        }
        unspaced.extend(text[span].chars());
        let lengths: &[usize] = if unit == Unit::Character { &[1, 2] } else { &[RUN] };
        for start in lengths.iter().filter_map(|&length| unspaced.len().checked_sub(length)) {
            visit(hash(unspaced[start..].iter().copied()));
        }
    }
}

fn wording(text: &str, mut visit: impl FnMut(u32)) {
    let mut before = None;
    let mut next = |piece: u32| {
        visit(piece);
        if let Some(before) = before.replace(piece) {
            visit(hash([before, piece].into_iter()));
        }
    };
    let mut end = 0;
    for span in tokens(text).map(|token| token.0).chain(std::iter::once(text.len()..text.len())) {
        let marks = text[end..span.start].chars().filter(|&c| c == '\n' || !c.is_whitespace());
        marks.for_each(|mark| next(hash([mark].into_iter())));
        end = span.end;
        if !span.is_empty() {
            next(hash(text[span].chars()));
        }
    }
}

fn runs(characters: &[char], lengths: RangeInclusive<usize>, mut visit: impl FnMut(u32)) {
    let runs = lengths.flat_map(|length| characters.windows(length));
    runs.for_each(|run| visit(hash(run.iter().copied())));
}

fn masked(text: &str) -> Vec<char> {
    let mut signs = Vec::new();
    let mut is_in_word = false;
    for c in text.chars() {
        let continues_word = std::mem::replace(&mut is_in_word, is_word_char(c));
        match c {
            _ if !is_in_word => signs.push(c),
            _ if continues_word => {}
            _ if c.is_uppercase() => signs.push('A'),
            _ if c.is_numeric() => signs.push('0'),
            _ => signs.push('a'),
        }
    }
    signs
}

fn hash(parts: impl Iterator<Item = impl Into<u64>>) -> u32 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |hash: u64, part: u64| (hash.rotate_left(29) ^ part).wrapping_mul(ODD);
    (mix(parts.map(Into::into).fold(ODD, mix), 0) >> 32) as u32
}
