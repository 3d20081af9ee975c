//! The passages that two texts share, by greedy string tiling (Wise 1993) over words.

use std::{cmp::Reverse, ops::Range};

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};

use crate::tokens::{Unit, folded, tokens};

/// One run of words, as byte ranges of the two texts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub a: Range<usize>,
    pub b: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedPassages {
    /// Longest first. No two overlap in either text.
    pub passages: Vec<Passage>,
    /// The share of `a`'s words that lie in a shared passage, listed or not.
    pub share_a: f64,
    pub share_b: f64,
}

/// Tokens that must agree to start a match. Long matches claim their words before short ones.
const SEEDS: [usize; 3] = [40, 12, 5];
/// Places in `b` tried for one seed; the bound keeps repetitive texts linear.
const CANDIDATES: usize = 8;
/// Five words, eight Chinese characters or fifteen Thai letters.
pub(crate) const LEAST_WEIGHT: u64 = 5 * WORD_WEIGHT;
pub(crate) const WORD_WEIGHT: u64 = 6;
pub(crate) const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Finds the `most` longest runs of five or more words that both texts have, whatever their
/// letter case, punctuation and line breaks.
pub fn shared_passages(a: &str, b: &str, most: usize) -> SharedPassages {
    let (mut a, mut b) = (Side::new(a), Side::new(b));
    let tiles = if !a.keys.is_empty() && a.keys == b.keys {
        vec![Tile { a: 0, b: 0, len: a.keys.len() }]
    } else {
        tiles(&mut a, &mut b)
    };
    let covered: usize = tiles.iter().map(|tile| tile.len).sum();
    let mut passages: Vec<Passage> = tiles
        .iter()
        .map(|tile| Passage { a: a.bytes(tile.a, tile.len), b: b.bytes(tile.b, tile.len) })
        .collect();
    passages.sort_by_key(|passage| (Reverse(passage.a.len()), passage.a.start));
    passages.truncate(most);
    let share = |side: &Side| covered as f64 / side.keys.len().max(1) as f64;
    SharedPassages { passages, share_a: share(&a), share_b: share(&b) }
}

/// The matches among the tokens that are not yet taken, which they then take.
pub(crate) fn tiles(a: &mut Side, b: &mut Side) -> Vec<Tile> {
    let mut tiles = Vec::new();
    for seed in SEEDS {
        lay_tiles(a, b, seed, &mut tiles);
    }
    tiles
}

/// A match, counted in tokens.
pub(crate) struct Tile {
    pub a: usize,
    pub b: usize,
    pub len: usize,
}

/// One text as tokens.
pub(crate) struct Side {
    pub keys: Vec<u64>,
    spans: Vec<(Range<usize>, Unit)>,
    pub taken: Vec<bool>,
}

impl Side {
    pub fn new(text: &str) -> Self {
        let spans: Vec<_> = tokens(text).collect();
        let mix =
            |hash: u64, c: char| (hash ^ u64::from(c)).wrapping_mul(MULTIPLIER).rotate_left(29);
        let keys = spans.iter().map(|(span, _)| folded(&text[span.clone()]).fold(1, mix)).collect();
        Self { keys, taken: vec![false; spans.len()], spans }
    }

    pub fn bytes(&self, start: usize, len: usize) -> Range<usize> {
        self.spans[start].0.start..self.spans[start + len - 1].0.end
    }

    pub fn weight(&self, start: usize, len: usize) -> u64 {
        let weight = |unit| match unit {
            Unit::Word => WORD_WEIGHT,
            Unit::Character => 4,
            Unit::Letter => 2,
        };
        self.spans[start..start + len].iter().map(|&(_, unit)| weight(unit)).sum()
    }

    /// No tile is shorter than the current seed, so one that overlaps a window covers an end of it.
    /// Tokens that were taken beforehand may lie inside, and then stop the match as it grows.
    fn is_free(&self, start: usize, seed: usize) -> bool {
        !self.taken[start] && !self.taken[start + seed - 1]
    }

    /// A rolling hash of each window of `seed` tokens.
    fn window_hashes(&self, seed: usize) -> Vec<u64> {
        let oldest = (0..seed).fold(1_u64, |power, _| power.wrapping_mul(MULTIPLIER));
        let mut hash = 0_u64;
        let rolled = self.keys.iter().enumerate().map(|(at, &key)| {
            let leaving = at.checked_sub(seed).map_or(0, |old| self.keys[old].wrapping_mul(oldest));
            hash = hash.wrapping_mul(MULTIPLIER).wrapping_add(key).wrapping_sub(leaving);
            hash
        });
        rolled.skip(seed - 1).collect()
    }
}

fn lay_tiles(a: &mut Side, b: &mut Side, seed: usize, tiles: &mut Vec<Tile>) {
    // Each hash leads to a list of b's windows, in the order of the text.
    let hashes = b.window_hashes(seed);
    let mut first: HashMap<u64, Option<usize>> = HashMap::with_capacity(hashes.len());
    let mut next = vec![None; hashes.len()];
    for (j, &hash) in hashes.iter().enumerate().rev().filter(|&(j, _)| b.is_free(j, seed)) {
        next[j] = first.insert(hash, Some(j)).flatten();
    }
    for (i, hash) in a.window_hashes(seed).into_iter().enumerate() {
        if !a.is_free(i, seed) {
            continue;
        }
        let Some(head) = first.get_mut(&hash) else { continue };
        while let Some(j) = head.filter(|&j| !b.is_free(j, seed)) {
            *head = next[j];
        }
        let longest = std::iter::successors(*head, |&j| next[j])
            .take(CANDIDATES)
            .map(|j| grow(a, b, i, j))
            .min_by_key(|tile| Reverse(tile.len));
        if let Some(tile) = longest
            && tile.len >= seed
            && a.weight(tile.a, tile.len) >= LEAST_WEIGHT
        {
            a.taken[tile.a..][..tile.len].fill(true);
            b.taken[tile.b..][..tile.len].fill(true);
            tiles.push(tile);
        }
    }
}

/// The longest run of equal, unclaimed tokens through `a[i]` and `b[j]`.
fn grow(a: &Side, b: &Side, i: usize, j: usize) -> Tile {
    let agree = |&(i, j): &(usize, usize)| a.keys[i] == b.keys[j] && !a.taken[i] && !b.taken[j];
    let after = (i..a.keys.len()).zip(j..b.keys.len()).take_while(agree).count();
    let before = (0..i).rev().zip((0..j).rev()).take_while(agree).count();
    Tile { a: i - before, b: j - before, len: before + after }
}
