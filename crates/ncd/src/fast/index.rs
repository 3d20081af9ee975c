//! Where each run of bytes last occurred, for a few lengths of run.
//!
//! One candidate per length takes the place of a search: the longest run that has occurred
//! gives a match near the best, and shorter runs give nearer, cheaper ones. A collision costs
//! a little compression and nothing else, since every candidate is compared with the text.

use std::hint::select_unpredictable;

use super::window::{Glance, hash};

pub const OWN_RUNS: [usize; 5] = [3, 4, 6, 8, 12];

/// Three bytes do not pay for the long distance from y back into x.
const CROSS_RUNS: [usize; 4] = [4, 6, 8, 12];

const SLOTS_PER_RUN: usize = 2;
const MIN_SLOTS: usize = 1 << 10;
const MAX_SLOTS: usize = 1 << 24;
const POSITION_MASK: u32 = crate::MAX_TEXT_BYTES as u32 - 1;

#[derive(Default)]
struct Table(Vec<u32>);

impl Table {
    fn reset(&mut self, runs: usize) {
        self.0.clear();
        self.0.resize((SLOTS_PER_RUN * runs).clamp(MIN_SLOTS, MAX_SLOTS), 0);
    }

    #[inline(always)]
    fn slot(&self, bytes: &Glance, run: usize) -> usize {
        (((hash(bytes, run) >> 32) * self.0.len() as u64) >> 32) as usize
    }
}

/// For a text's matches within itself.
#[derive(Default)]
pub struct OwnIndex(Table);

impl OwnIndex {
    pub fn reset(&mut self, text_len: usize) {
        self.0.reset(OWN_RUNS.len() * text_len);
    }

    /// Records that `bytes` occur at `position`, and returns the candidates that it replaces.
    #[inline(always)]
    pub fn insert(&mut self, bytes: &Glance, position: usize) -> [u32; OWN_RUNS.len()] {
        let mut replaced = [position as u32; _];
        for (run, entry) in OWN_RUNS.into_iter().zip(&mut replaced) {
            let slot = self.0.slot(bytes, run);
            std::mem::swap(&mut self.0.0[slot], entry);
        }
        replaced
    }
}

/// For y's matches in x. Each position carries a tag, so that the best candidate can be
/// picked without reading the text.
#[derive(Default)]
pub struct CrossIndex(Table);

impl CrossIndex {
    pub fn reset(&mut self, text_len: usize) {
        self.0.reset(CROSS_RUNS.len() * text_len);
    }

    #[inline(always)]
    pub fn insert(&mut self, bytes: &Glance, position: usize) {
        for run in CROSS_RUNS {
            let slot = self.0.slot(bytes, run);
            self.0.0[slot] = tag(bytes) | position as u32;
        }
    }

    /// Where the longest run that x seems to have last occurred, or 0.
    #[inline(always)]
    pub fn candidate(&self, bytes: &Glance) -> u32 {
        let mut found = 0;
        for run in CROSS_RUNS {
            let entry = self.0.0[self.0.slot(bytes, run)] ^ tag(bytes);
            found = select_unpredictable(entry <= POSITION_MASK, entry, found);
        }
        found
    }
}

/// A hash of the first four bytes, above the bits of a position. Never that of an empty slot.
#[inline(always)]
fn tag(bytes: &Glance) -> u32 {
    (hash(bytes, 8) as u32 & !POSITION_MASK) | (POSITION_MASK + 1)
}
