//! Where each run of bytes last occurred, for a few lengths of run.
//!
//! One candidate per length takes the place of a search: the longest run that has occurred
//! gives a match near the best, and shorter runs give nearer, cheaper ones. A collision costs
//! a little compression and nothing else, since every candidate is compared with the text.

use std::hint::select_unpredictable;

use super::window::{GLANCE, Glance, glance};

const OWN_RUNS: [usize; 5] = [3, 4, 6, 8, 12];

/// Three bytes do not pay for the long distance from y back into x.
const CROSS_RUNS: [usize; 4] = [4, 6, 8, 12];

/// For scripts such as Greek, Cyrillic and Chinese, whose letters take several bytes.
const WIDE_CROSS_RUNS: [usize; 4] = [6, 9, 12, 16];

/// In a text longer than this, short runs may all have occurred again since, as where the vocabulary
/// is small. A passage is then found by its landmarks: long runs, recorded at even steps.
const LANDMARKS_FROM: usize = 1 << 18;
pub const LANDMARK: usize = 48;
const LANDMARK_STEP: usize = 32;

const SLOTS_PER_BYTE: usize = 3;
const MIN_SLOTS: usize = 1 << 9;

/// From the shortest of [`OWN_RUNS`] to the longest. A full table forgets old runs, and a
/// short run far back is worth little, so most tables can stay in cache for any text.
const MAX_SLOTS: [usize; 5] = [1 << 14, 1 << 16, 1 << 17, 1 << 18, 1 << 20];

/// The positions where a text's runs last occurred before some position in it.
pub type OwnCandidates = [u32; OWN_RUNS.len()];

/// For a text's matches within itself.
#[derive(Default)]
pub struct OwnIndex([Table; OWN_RUNS.len()]);

impl OwnIndex {
    pub fn reset(&mut self, text_len: usize) {
        reset(&mut self.0, text_len);
    }

    /// The candidates for the `bytes` at `position`, which then become a candidate themselves.
    #[inline(always)]
    pub fn visit(&mut self, bytes: &Glance, position: usize) -> OwnCandidates {
        let mut candidates = [0; _];
        let slots = self.0.iter_mut().zip(hashes(bytes, OWN_RUNS));
        for ((table, hash), candidate) in slots.zip(&mut candidates) {
            *candidate = table.get(hash);
            table.offer(hash, position, 0);
        }
        candidates
    }
}

/// For y's matches in x. Each position carries a tag, so that the best candidate can be
/// picked without reading the text.
#[derive(Default)]
pub struct CrossIndex {
    tables: [Table; CROSS_RUNS.len()],
    landmarks: Table,
    wide_script: bool,
    /// A power of two above every position. The bits from here up hold the tag.
    lowest_tag_bit: u32,
}

impl CrossIndex {
    /// Indexes the padded text in `window`, in place of any other.
    pub fn rebuild(&mut self, window: &[u8]) {
        let text = &window[..window.len() - GLANCE];
        let continuations = text.iter().filter(|&&byte| byte & 0xC0 == 0x80).count();
        self.wide_script = continuations > text.len() / 3;
        self.lowest_tag_bit = text.len().next_power_of_two() as u32;
        reset(&mut self.tables, text.len());
        for at in 0..text.len() {
            let bytes = glance(window, at);
            let (hashes, tag) = (Self::hashes(bytes, self.wide_script), self.tag(bytes));
            for (table, hash) in self.tables.iter_mut().zip(hashes) {
                table.offer(hash, at, tag);
            }
        }
        self.landmarks.slots.clear();
        if text.len() > LANDMARKS_FROM {
            self.landmarks.slots.resize(text.len() / LANDMARK_STEP, 0);
            for (at, run) in text.array_windows().enumerate().step_by(LANDMARK_STEP) {
                self.landmarks.offer(landmark_hash(run), at, 0);
            }
        }
    }

    /// The distances back into a long x at which the text from `at` may be a copy.
    pub fn landmark_distances(&self, window: &[u8], at: usize) -> impl Iterator<Item = u32> {
        let tries = if self.landmarks.slots.is_empty() { 0 } else { 4 * LANDMARK_STEP };
        let runs = window[at..].array_windows().take(tries).zip(at as u32..);
        runs.map(|(run, position)| position - self.landmarks.get(landmark_hash(run)))
    }

    pub fn is_wide_script(&self) -> bool {
        self.wide_script
    }

    /// Where the longest run that x seems to have last occurred, or 0. `WIDE` repeats
    /// [`Self::is_wide_script`], so that each script gets a hot loop of its own.
    #[inline(always)]
    pub fn candidate<const WIDE: bool>(&self, bytes: &Glance) -> u32 {
        let mut found = 0;
        for (table, hash) in self.tables.iter().zip(Self::hashes(bytes, WIDE)) {
            let entry = table.get(hash) ^ self.tag(bytes);
            found = select_unpredictable(entry < self.lowest_tag_bit, entry, found);
        }
        found
    }

    /// Another hash of four bytes. It is never 0, the tag of an empty slot.
    #[inline(always)]
    fn tag(&self, bytes: &Glance) -> u32 {
        let hash = word(bytes, 0).wrapping_mul(0x1656_67B1);
        (hash | self.lowest_tag_bit) & self.lowest_tag_bit.wrapping_neg()
    }

    #[inline(always)]
    fn hashes(bytes: &Glance, wide_script: bool) -> [u32; CROSS_RUNS.len()] {
        if wide_script { hashes(bytes, WIDE_CROSS_RUNS) } else { hashes(bytes, CROSS_RUNS) }
    }
}

#[derive(Default)]
struct Table {
    slots: Vec<u32>,
    /// Positions with any of these bits set are not recorded.
    skipped: usize,
}

impl Table {
    #[inline(always)]
    fn slot(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn get(&self, hash: u32) -> u32 {
        self.slots[self.slot(hash)]
    }

    #[inline(always)]
    fn offer(&mut self, hash: u32, position: usize, tag: u32) {
        if position & self.skipped == 0 {
            let slot = self.slot(hash);
            self.slots[slot] = tag | position as u32;
        }
    }
}

/// Sizes the tables for a text of this length, with every entry 0.
fn reset(tables: &mut [Table], text_len: usize) {
    for (table, &most) in tables.iter_mut().rev().zip(MAX_SLOTS.iter().rev()) {
        table.slots.clear();
        table.slots.resize((SLOTS_PER_BYTE * text_len).clamp(MIN_SLOTS, most), 0);
    }
    // The table of the longest runs must not forget, or a copy of a long text's beginning
    // would go unseen. It samples such a text evenly instead.
    if let Some(table) = tables.last_mut() {
        table.skipped = text_len.div_ceil(2 * table.slots.len()).next_power_of_two() - 1;
    }
}

/// A hash of each run, with its high bits the well-mixed ones. Each builds on the one before,
/// so a run may be at most four bytes longer than that.
#[inline(always)]
fn hashes<const N: usize>(bytes: &Glance, runs: [usize; N]) -> [u32; N] {
    const ODD: [u32; 5] = [0x85EB_CA77, 0xC2B2_AE3D, 0x27D4_EB2F, 0xCC9E_2D51, 0x7FEB_352D];
    let mut hash = word(bytes, 0).wrapping_mul(0x9E37_79B1);
    let mut hashes = [0; N];
    for index in 0..N {
        let run = runs[index];
        if run > 4 {
            hash = hash.wrapping_add(word(bytes, run - 4).wrapping_mul(ODD[index]));
        }
        // A product's low bytes depend on the low bytes alone.
        hashes[index] = hash << (8 * 4_usize.saturating_sub(run));
    }
    hashes
}

fn landmark_hash(run: &[u8; LANDMARK]) -> u32 {
    let mix = |hash: u32, word: u32| (hash.rotate_left(13) ^ word).wrapping_mul(0x9E37_79B1);
    run.as_chunks().0.iter().copied().map(u32::from_le_bytes).fold(0, mix)
}

#[inline(always)]
fn word(bytes: &Glance, at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}
