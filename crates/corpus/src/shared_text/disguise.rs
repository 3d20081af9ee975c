//! Two ways to make a copy look the same and compare as different: characters of no width inside
//! its words, and letters of another alphabet that look like Latin ones.

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::wording::Wording;
use crate::tokens::folded;

/// Scanning and typing mix alphabets now and then. A disguise has to break every run of five words,
/// so it changes this many different words within a stretch five times as long.
const FEWEST_TOGETHER: usize = 6;

/// A text that looks other than it is spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Disguise {
    pub text: usize,
    /// The words with a character of no width inside.
    pub hidden_characters: usize,
    /// The words that mix Latin letters with Cyrillic or Greek ones of the same shape.
    pub look_alikes: usize,
}

fn has_no_width(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{180e}' | '\u{200b}'..='\u{200f}')
        || matches!(c, '\u{2060}'..='\u{2064}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// The Latin letter that a small letter or its capital can pass for. No two of one alphabet get the
/// same, so texts that are really in it match each other as they did.
pub(super) fn as_latin(c: char) -> char {
    const FOREIGN: &str = "авекмнорстухіјѕԁԛԝαβεζηικμνορτυχ";
    const LATIN: &[u8] = b"abekmhopctyxijsdqwabezhikmvoptux";
    if !is_greek_or_cyrillic(c) {
        return c;
    }
    FOREIGN.chars().position(|foreign| foreign == c).map_or(c, |at| LATIN[at].into())
}

fn is_greek_or_cyrillic(c: char) -> bool {
    matches!(c, '\u{370}'..='\u{52f}')
}

/// A text without its characters of no width.
pub(super) struct Visible<'a> {
    pub text: Cow<'a, str>,
    /// For each such character, its place here and the bytes left out up to and including it.
    gaps: Vec<(usize, usize)>,
}

impl<'a> Visible<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut gaps, mut left_out) = (Vec::new(), 0);
        for (at, hidden) in text.match_indices(has_no_width) {
            gaps.push((at - left_out, left_out + hidden.len()));
            left_out += hidden.len();
        }
        let text =
            if gaps.is_empty() { text.into() } else { text.replace(has_no_width, "").into() };
        Self { text, gaps }
    }

    pub fn in_original(&self, span: Range<usize>) -> Range<usize> {
        let left_out = |byte: usize| {
            let before = self.gaps.partition_point(|gap| gap.0 <= byte);
            before.checked_sub(1).map_or(0, |last| self.gaps[last].1)
        };
        span.start + left_out(span.start)..span.end + left_out(span.end - 1)
    }
}

pub(super) fn find(number: usize, text: &str, wording: &Wording) -> Option<Disguise> {
    let mut found = Disguise { text: number, hidden_characters: 0, look_alikes: 0 };
    let mut changed = Vec::new();
    for (token, span) in wording.spans.iter().enumerate() {
        let word = &text[span.clone()];
        if word.is_ascii() {
            continue;
        }
        let has_latin = word.contains(|c: char| c.is_ascii_alphabetic());
        // Persian and Indian scripts need joiners, and Thai marks its words with such spaces.
        let hides =
            word.contains(has_no_width) && (has_latin || word.contains(is_greek_or_cyrillic));
        let mixes = has_latin && folded(word).any(|c| as_latin(c) != c);
        found.hidden_characters += usize::from(hides);
        found.look_alikes += usize::from(mixes);
        changed.extend((hides || mixes).then_some(token));
    }
    let is_dense = |tokens: &[usize]| {
        let key = |at: usize| wording.keys[tokens[at]];
        tokens[FEWEST_TOGETHER - 1] - tokens[0] < 5 * FEWEST_TOGETHER
            && (0..FEWEST_TOGETHER).all(|a| (0..a).all(|b| key(a) != key(b)))
    };
    changed.windows(FEWEST_TOGETHER).any(is_dense).then_some(found)
}
