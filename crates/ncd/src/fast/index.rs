//! Where each run of bytes last occurred, for a few lengths of run.
//!
//! One candidate per length takes the place of a search: the longest run that has occurred
//! gives a match near the best, and shorter runs give nearer, cheaper ones. Nothing is
//! stored to tell collisions apart, since every candidate is compared with the text anyway.

use super::window::{Glance, hash};

/// The lengths of run that are looked up. Lookups in x leave out the first, because so short
/// a match does not pay for so long a distance.
const RUNS: [usize; 5] = [3, 4, 6, 8, 12];

const MIN_ROWS: usize = 1 << 8;
const MAX_ROWS: usize = 1 << 22;

/// For a text's matches within itself.
pub type OwnIndex = Index<5>;

/// For y's matches in x.
pub type CrossIndex = Index<4>;

/// An index of the `N` longest [`RUNS`].
#[derive(Default)]
pub struct Index<const N: usize> {
    rows: Vec<[u32; N]>,
    shift: u32,
}

impl<const N: usize> Index<N> {
    /// Makes room for a text of this length, with every entry at position 0.
    pub fn reset(&mut self, text_len: usize) {
        let rows = (2 * text_len).clamp(MIN_ROWS, MAX_ROWS).next_power_of_two();
        self.rows.clear();
        self.rows.resize(rows, [0; N]);
        self.shift = 64 - rows.ilog2();
    }

    #[inline(always)]
    fn row(&self, bytes: &Glance, column: usize) -> usize {
        (hash(bytes, RUNS[RUNS.len() - N + column]) >> self.shift) as usize
    }

    #[inline(always)]
    pub fn candidates(&self, bytes: &Glance) -> [u32; N] {
        let mut found = [0; N];
        for (column, found) in found.iter_mut().enumerate() {
            *found = self.rows[self.row(bytes, column)][column];
        }
        found
    }

    /// Records that `bytes` occur at `position`, and returns the candidates that it replaces.
    #[inline(always)]
    pub fn insert(&mut self, bytes: &Glance, position: usize) -> [u32; N] {
        let mut replaced = [position as u32; N];
        for (column, entry) in replaced.iter_mut().enumerate() {
            let row = self.row(bytes, column);
            std::mem::swap(&mut self.rows[row][column], entry);
        }
        replaced
    }
}
