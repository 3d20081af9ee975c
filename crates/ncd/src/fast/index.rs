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
const ALL_SLOTS: usize = 2 * MAX_SLOTS[4];

/// The positions where a text's runs last occurred before some position in it.
pub type OwnCandidates = [u32; OWN_RUNS.len()];

/// For a text's matches within itself.
#[derive(Default)]
pub struct OwnIndex(Tables<{ OWN_RUNS.len() }>);

impl OwnIndex {
    pub fn reset(&mut self, text_len: usize) {
        self.0.reset(text_len);
    }

    /// The candidates for the `bytes` at `position`, which then become a candidate themselves.
    #[inline(always)]
    pub fn visit(&mut self, bytes: &Glance, position: usize) -> OwnCandidates {
        let hashes = hashes(bytes, OWN_RUNS);
        let candidates = std::array::from_fn(|table| self.0.get(table, hashes[table]));
        self.0.offer(hashes, position, 0);
        candidates
    }
}

/// For y's matches in x. Each position carries a tag, so that the best candidate can be
/// picked without reading the text.
#[derive(Default)]
pub struct CrossIndex {
    tables: Tables<{ CROSS_RUNS.len() }>,
    landmarks: Vec<u32>,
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
        self.tables.reset(text.len());
        for at in 0..text.len() {
            let bytes = glance(window, at);
            self.tables.offer(Self::hashes(bytes, self.wide_script), at, self.tag(bytes));
        }
        self.landmarks.clear();
        if text.len() > LANDMARKS_FROM {
            self.landmarks.resize(text.len() / LANDMARK_STEP, 0);
            for (at, run) in text.array_windows().enumerate().step_by(LANDMARK_STEP) {
                let slot = self.landmark_slot(run);
                self.landmarks[slot] = at as u32;
            }
        }
    }

    /// The distances back into a long x at which the text from `at` may be a copy.
    pub fn landmark_distances(&self, window: &[u8], at: usize) -> impl Iterator<Item = u32> {
        let tries = if self.landmarks.is_empty() { 0 } else { 4 * LANDMARK_STEP };
        let runs = window[at..].array_windows().take(tries).zip(at as u32..);
        runs.map(|(run, position)| position - self.landmarks[self.landmark_slot(run)])
    }

    fn landmark_slot(&self, run: &[u8; LANDMARK]) -> usize {
        slot_among(self.landmarks.len() as u64, landmark_hash(run))
    }

    pub fn is_wide_script(&self) -> bool {
        self.wide_script
    }

    /// Where the longest run that x seems to have last occurred, or 0. `WIDE` repeats
    /// [`Self::is_wide_script`], so that each script gets a hot loop of its own.
    #[inline(always)]
    pub fn candidate<const WIDE: bool>(&self, bytes: &Glance) -> u32 {
        let mut found = 0;
        for (table, hash) in Self::hashes(bytes, WIDE).into_iter().enumerate() {
            let entry = self.tables.get(table, hash) ^ self.tag(bytes);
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

/// A table for each of the last `N` of [`MAX_SLOTS`]. Each has room for its most slots however short
/// the text, which saves bounds checks.
struct Tables<const N: usize> {
    slots: Box<[u32; ALL_SLOTS]>,
    /// Were they narrower, the wasm build would multiply two at a time, which is slower.
    lengths: [u64; N],
    /// Positions with any of these bits set are left out of the last table.
    skipped: usize,
}

impl<const N: usize> Default for Tables<N> {
    fn default() -> Self {
        let slots = vec![0; ALL_SLOTS].try_into().expect("the lengths are equal");
        Self { slots, lengths: [0; N], skipped: 0 }
    }
}

impl<const N: usize> Tables<N> {
    /// A table's most slots, and also where it starts: those before it fit in as many.
    #[inline(always)]
    fn room(table: usize) -> usize {
        MAX_SLOTS[MAX_SLOTS.len() - N + table]
    }

    /// Sizes the tables for a text of this length, with every entry 0.
    fn reset(&mut self, text_len: usize) {
        for table in 0..N {
            let length = (SLOTS_PER_BYTE * text_len).clamp(MIN_SLOTS, Self::room(table));
            self.slots[Self::room(table)..][..length].fill(0);
            self.lengths[table] = length as u64;
        }
        // The table of the longest runs must not forget, or a copy of a long text's beginning
        // would go unseen. It samples such a text evenly instead.
        self.skipped = text_len.div_ceil(2 * self.lengths[N - 1] as usize).next_power_of_two() - 1;
    }

    #[inline(always)]
    fn slot(&self, table: usize, hash: u32) -> usize {
        // The remainder changes nothing, but shows the compiler that the slot is in bounds.
        Self::room(table) + slot_among(self.lengths[table], hash) % Self::room(table)
    }

    #[inline(always)]
    fn get(&self, table: usize, hash: u32) -> u32 {
        self.slots[self.slot(table, hash)]
    }

    #[inline(always)]
    fn offer(&mut self, hashes: [u32; N], position: usize, tag: u32) {
        for (table, hash) in hashes.into_iter().enumerate() {
            if table + 1 < N || position & self.skipped == 0 {
                self.slots[self.slot(table, hash)] = tag | position as u32;
            }
        }
    }
}

#[inline(always)]
fn slot_among(slots: u64, hash: u32) -> usize {
    ((u64::from(hash) * slots) >> 32) as usize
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
    u32::from_le_bytes(*bytes[at..].first_chunk().expect("a word of the glance"))
}
