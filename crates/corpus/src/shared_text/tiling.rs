//! The verbatim passages of two texts, by greedy string tiling (Wise 1993): the longest match is
//! laid first, and takes its words from any other that overlaps it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use super::wording::{LEAST_WEIGHT, Wording, hash, weight_of};

/// Tokens that must agree to start a match.
const SEED: usize = 5;
/// Places in the second text tried for one seed; the bound keeps repetitive texts linear.
const CANDIDATES: usize = 16;

/// A match: where it starts in either text, and its length, in tokens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tile {
    pub starts: [usize; 2],
    pub len: usize,
}

impl Tile {
    pub fn tokens(&self, side: usize) -> Range<usize> {
        self.starts[side]..self.starts[side] + self.len
    }
}

/// The matches among the tokens that are not `taken` beforehand, longest first.
pub(super) fn tiles(texts: [&Wording; 2], taken: [Vec<bool>; 2]) -> Vec<Tile> {
    let windows = texts[1].keys.windows(SEED);
    let (mut first, mut next) = (HashMap::with_capacity(windows.len()), vec![None; windows.len()]);
    for (start, window) in windows.enumerate().rev() {
        next[start] = first.insert(hash(window), Some(start)).flatten();
    }
    let mut tiling = Tiling { texts, taken, first, next, waiting: BinaryHeap::new() };
    tiling.seek(0..texts[0].keys.len());
    let mut laid = Vec::new();
    while let Some((_, Reverse(tile))) = tiling.waiting.pop() {
        if (0..2).any(|side| tiling.taken[side][tile.tokens(side)].contains(&true)) {
            tiling.seek(tile.tokens(0));
        } else {
            (0..2).for_each(|side| tiling.taken[side][tile.tokens(side)].fill(true));
            laid.push(tile);
        }
    }
    laid
}

struct Tiling<'a> {
    texts: [&'a Wording; 2],
    taken: [Vec<bool>; 2],
    /// Each seed's hash leads to a list of its places in the second text.
    first: HashMap<u64, Option<usize>>,
    next: Vec<Option<usize>>,
    /// By weight, and then the earliest.
    waiting: BinaryHeap<(u64, Reverse<Tile>)>,
}

impl Tiling<'_> {
    /// Queues matches until every free seed in some tokens of the first text lies within one.
    fn seek(&mut self, tokens: Range<usize>) {
        let mut start = tokens.start;
        while start + SEED <= tokens.end {
            if let Some(tile) = self.longest_through(start) {
                let weight = weight_of(&self.texts[0].weights[tile.tokens(0)]);
                self.waiting.extend((weight >= LEAST_WEIGHT).then_some((weight, Reverse(tile))));
                start = tile.tokens(0).end - SEED;
            }
            start += 1;
        }
    }

    fn longest_through(&mut self, start: usize) -> Option<Tile> {
        let is_taken = |side: usize, at: usize| self.taken[side][at..at + SEED].contains(&true);
        if is_taken(0, start) {
            return None;
        }
        let first = self.first.get_mut(&hash(&self.texts[0].keys[start..start + SEED]))?;
        // Places that are taken leave the list, so none is passed over twice.
        let mut places: Vec<usize> = Vec::new();
        while places.len() < CANDIDATES {
            let link = places.last().map_or(*first, |&last| self.next[last]);
            let Some(place) = link else { break };
            match places.last() {
                _ if !is_taken(1, place) => places.push(place),
                Some(&last) => self.next[last] = self.next[place],
                None => *first = self.next[place],
            }
        }
        let grown = places.into_iter().map(|place| self.grow(start, place));
        grown.filter(|tile| tile.len >= SEED).min_by_key(|tile| Reverse(tile.len))
    }

    /// The longest run of equal, free tokens through the i-th of one text and the j-th of the other.
    fn grow(&self, i: usize, j: usize) -> Tile {
        let ([a, b], taken) = (self.texts.map(|text| &text.keys), &self.taken);
        let agree = |&(i, j): &(usize, usize)| a[i] == b[j] && !taken[0][i] && !taken[1][j];
        let after = (i..a.len()).zip(j..b.len()).take_while(agree).count();
        let before = (0..i).rev().zip((0..j).rev()).take_while(agree).count();
        Tile { starts: [i - before, j - before], len: before + after }
    }
}
