//! A text as the words that a reader sees, whatever their case, punctuation or disguise.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use super::disguise::{Visible, as_latin};
use crate::tokens::{Unit, folded, tokens};

pub(super) const WORD_WEIGHT: u64 = 6;
/// Five words, eight Chinese characters or fifteen Thai letters.
pub(super) const LEAST_WEIGHT: u64 = 5 * WORD_WEIGHT;
/// A word's first letters stand for all of its forms.
const STEM: usize = 6;
/// However rare a word is in one text, the subject may have called for it.
pub(super) const MOST_SURPRISE: f32 = 5.0;

/// Each list has one entry for each token.
#[derive(Default)]
pub(super) struct Wording {
    pub keys: Vec<u64>,
    pub stems: Vec<u64>,
    pub weights: Vec<u8>,
    pub spans: Vec<Range<usize>>,
}

impl Wording {
    pub fn new(text: &str) -> Self {
        let (visible, mut wording) = (Visible::new(text), Self::default());
        for (span, unit) in tokens(&visible.text) {
            let mut letters = folded(&visible.text[span.clone()]).map(as_latin).map(u64::from);
            let stem = letters.by_ref().take(STEM).fold(1, mix);
            wording.stems.push(stem);
            wording.keys.push(letters.fold(stem, mix));
            wording.spans.push(visible.in_original(span));
            wording.weights.push(match unit {
                Unit::Word => WORD_WEIGHT as u8,
                Unit::Character => 4,
                Unit::Letter => 2,
            });
        }
        wording
    }

    /// For each token, how often the text has its stem, and how unlikely that makes it at any one
    /// place, as a natural logarithm.
    pub fn rarities(&self) -> Vec<(usize, f32)> {
        let mut counts: HashMap<u64, usize> = HashMap::new();
        self.stems.iter().for_each(|&stem| *counts.entry(stem).or_default() += 1);
        let rarity = |(stem, &weight): (&u64, &u8)| {
            let surprise = libm::logf(self.stems.len() as f32 / counts[stem] as f32);
            (counts[stem], surprise.min(MOST_SURPRISE) * f32::from(weight) / WORD_WEIGHT as f32)
        };
        self.stems.iter().zip(&self.weights).map(rarity).collect()
    }

    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.spans[tokens.start].start..self.spans[tokens.end - 1].end
    }

    /// The tokens that start within some bytes.
    pub fn tokens_in(&self, bytes: Range<usize>) -> Range<usize> {
        let first_from = |byte: usize| self.spans.partition_point(|span| span.start < byte);
        first_from(bytes.start)..first_from(bytes.end)
    }
}

pub(super) fn weight_of(weights: &[u8]) -> u64 {
    weights.iter().map(|&weight| u64::from(weight)).sum()
}

pub(super) fn hash(keys: &[u64]) -> u64 {
    keys.iter().copied().fold(1, mix)
}

fn mix(hash: u64, part: u64) -> u64 {
    (hash ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}
