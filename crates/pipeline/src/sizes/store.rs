//! Every size computed so far, filed by the texts' contents. Sizes are in bits; 0 means unknown.

use std::collections::HashMap;

use textkin_ncd::Compressor;

use crate::Fingerprint;
use crate::space::in_triangle;

/// Past this many texts, those no longer in use are forgotten rather than kept for an undo.
const ROOMY: usize = 2_000;

#[derive(Clone, Debug, Default)]
pub struct SizeStore {
    place_of: HashMap<Fingerprint, usize>,
    alone: Vec<u32>,
    /// Rows grow only as far as they are filled.
    followed_by: Vec<Vec<u32>>,
    /// How often each row has changed, which tells a journal what to write again.
    revisions: Vec<u32>,
}

/// One store for each compressor.
#[derive(Clone, Debug, Default)]
pub struct Stores([SizeStore; Compressor::ALL.len()]);

impl Stores {
    pub fn of(&self, compressor: Compressor) -> &SizeStore {
        &self.0[compressor as usize]
    }

    pub fn of_mut(&mut self, compressor: Compressor) -> &mut SizeStore {
        &mut self.0[compressor as usize]
    }
}

/// Where the store keeps each of a list of texts.
#[derive(Clone, Debug, Default)]
pub struct Columns(Vec<usize>);

/// Z(x), and Z(x‖y) for each y of a list.
#[derive(Clone, Debug, PartialEq)]
pub struct SizeRow {
    pub alone: u32,
    pub followed_by: Vec<u32>,
}

impl Columns {
    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl SizeStore {
    /// In no order.
    pub fn texts(&self) -> impl Iterator<Item = Fingerprint> {
        self.place_of.keys().copied()
    }

    /// Makes room for `texts`. Columns handed out earlier stay valid.
    pub fn columns(&mut self, texts: &[Fingerprint]) -> Columns {
        let places = texts.iter().map(|&text| {
            let next = self.place_of.len();
            *self.place_of.entry(text).or_insert(next)
        });
        let columns = Columns(places.collect());
        let count = self.place_of.len();
        self.alone.resize(count, 0);
        self.followed_by.resize(count, Vec::new());
        self.revisions.resize(count, 0);
        columns
    }

    /// Like [`Self::columns`], but may forget all other texts and so void earlier columns.
    pub fn focus_on(&mut self, texts: &[Fingerprint]) -> Columns {
        let columns = self.columns(texts);
        if self.alone.len() <= ROOMY.max(texts.len() * 5 / 4) {
            return columns;
        }
        let mut kept = Self::default();
        let new_columns = kept.columns(texts);
        for (x, &text) in texts.iter().enumerate() {
            if let Some(row) = self.row(&columns, x) {
                kept.record(text, row.alone, &new_columns, &row.followed_by);
                self.followed_by[columns.0[x]] = Vec::new();
            }
        }
        *self = kept;
        new_columns
    }

    pub fn record(&mut self, x: Fingerprint, alone: u32, ys: &Columns, followed_by: &[u32]) {
        let place = self.columns(&[x]).0[0];
        self.alone[place] = alone;
        self.revisions[place] += 1;
        let row = &mut self.followed_by[place];
        let width = ys.0.iter().max().map_or(0, |last| last + 1);
        if row.len() < width {
            row.reserve_exact(width - row.len());
            row.resize(width, 0);
        }
        for (&y, &size) in ys.0.iter().zip(followed_by) {
            // A text followed by itself is never used: its distance is 0 by definition.
            if size != 0 && y != place {
                row[y] = size;
            }
        }
    }

    /// Whether any of its row is known.
    pub fn has(&self, text: Fingerprint) -> bool {
        self.place_of.get(&text).is_some_and(|&place| self.alone[place] != 0)
    }

    pub fn alone(&self, columns: &Columns, x: usize) -> u32 {
        self.alone[columns.0[x]]
    }

    pub fn pair(&self, columns: &Columns, x: usize, y: usize) -> u32 {
        self.followed_by[columns.0[x]].get(columns.0[y]).copied().unwrap_or(0)
    }

    /// Z(x‖y) + Z(y‖x) for each y before each x, row by row. Every pair must be known.
    pub fn both_orders(&self, columns: &Columns) -> Vec<u32> {
        let places = columns.0.as_slice();
        let rows: Vec<&[u32]> = places.iter().map(|&place| &*self.followed_by[place]).collect();
        let mut sums = vec![0u32; places.len() * places.len().saturating_sub(1) / 2];
        // In bands, since reading whole columns would miss the cache at every step.
        const BAND: usize = 64;
        let (sums_of, rows) = (sums.as_mut_slice(), rows.as_slice());
        for band in (0..places.len()).step_by(BAND) {
            for x in band + 1..places.len() {
                let (mut y, end, first) = (band, x.min(band + BAND), in_triangle(x, 0));
                // Not an iterator, which costs a call per step where the page is built for size.
                while y < end {
                    sums_of[first + y] = rows[x][places[y]].saturating_add(rows[y][places[x]]);
                    y += 1;
                }
            }
        }
        sums
    }

    /// On the diagonal, what counts is the text's own size.
    pub fn knows(&self, columns: &Columns, x: usize, y: usize) -> bool {
        0 != if x == y { self.alone(columns, x) } else { self.pair(columns, x, y) }
    }

    pub fn revision(&self, columns: &Columns, x: usize) -> u32 {
        self.revisions[columns.0[x]]
    }

    pub fn row(&self, columns: &Columns, x: usize) -> Option<SizeRow> {
        let alone = self.alone(columns, x);
        let followed_by = || (0..columns.len()).map(|y| self.pair(columns, x, y)).collect();
        (alone != 0).then(|| SizeRow { alone, followed_by: followed_by() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(range: std::ops::Range<u128>) -> Vec<Fingerprint> {
        range.map(Fingerprint).collect()
    }

    #[test]
    fn sizes_follow_their_texts_into_another_order() {
        let mut store = SizeStore::default();
        let columns = store.columns(&texts(0..3));
        store.record(Fingerprint(0), 10, &columns, &[11, 12, 13]);
        let reordered = store.columns(&[Fingerprint(2), Fingerprint(9), Fingerprint(0)]);
        assert_eq!(
            store.row(&reordered, 2),
            Some(SizeRow { alone: 10, followed_by: vec![13, 0, 0] })
        );
        assert_eq!(store.row(&reordered, 0), None);
    }

    #[test]
    fn a_full_store_forgets_only_what_is_out_of_use() {
        let mut store = SizeStore::default();
        let old = store.columns(&texts(0..3_000));
        store.record(Fingerprint(1), 10, &old, &[7; 3_000]);
        store.record(Fingerprint(5), 10, &old, &[7; 3_000]);
        let kept = store.focus_on(&texts(0..2));
        assert_eq!(store.pair(&kept, 1, 0), 7);
        let forgotten = store.columns(&texts(5..6));
        assert_eq!(store.alone(&forgotten, 0), 0);
    }
}
