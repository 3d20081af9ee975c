//! Every size computed so far, filed by the texts' contents. Sizes are in bits; 0 means unknown.

use std::collections::HashMap;

use textkin_jobs::{Arrange, Fingerprint};

use crate::{Sizes, in_triangle};

/// A row is dense once it knows one in so many of its columns.
const DENSE_FROM: usize = 4;

/// Where the store keeps a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Column(u32);

#[derive(Clone, Debug, Default)]
struct Row {
    alone: u32,
    /// Z(x‖y) by y's column. It grows only as far as it is filled.
    dense: Vec<u32>,
    /// The same for a few columns beyond those, in order.
    sparse: Vec<(Column, u32)>,
    /// How often it has changed, which tells a journal what to write again.
    revision: u32,
}

impl Row {
    fn get(&self, y: Column) -> u32 {
        self.dense.get(y.0 as usize).copied().unwrap_or_else(|| {
            self.sparse.binary_search_by_key(&y, |pair| pair.0).map_or(0, |at| self.sparse[at].1)
        })
    }

    fn add(&mut self, sizes: impl Iterator<Item = (Column, u32)>) {
        let Self { dense, sparse, .. } = self;
        for (y, size) in sizes {
            match dense.get_mut(y.0 as usize) {
                Some(known) => *known = size,
                None => sparse.push((y, size)),
            }
        }
        let Some(width) = sparse.iter().map(|pair| pair.0.0 as usize + 1).max() else { return };
        if (dense.len() + sparse.len()) * DENSE_FROM < width {
            sparse.arrange();
            return sparse.dedup_by_key(|pair| pair.0);
        }
        dense.reserve_exact(width - dense.len());
        dense.resize(width, 0);
        std::mem::take(sparse).into_iter().for_each(|(y, size)| dense[y.0 as usize] = size);
    }
}

#[derive(Clone, Debug, Default)]
pub struct SizeStore {
    columns: HashMap<Fingerprint, Column>,
    rows: Vec<Row>,
}

impl SizeStore {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn find(&self, text: Fingerprint) -> Option<Column> {
        self.columns.get(&text).copied()
    }

    /// Makes room for those that are new.
    pub fn columns(&mut self, texts: &[Fingerprint]) -> Vec<Column> {
        let column = |&text: &Fingerprint| {
            let next = Column(self.columns.len() as u32);
            *self.columns.entry(text).or_insert(next)
        };
        let columns = texts.iter().map(column).collect();
        self.rows.resize(self.columns.len(), Row::default());
        columns
    }

    /// Forgets all other texts, which voids the columns handed out so far.
    pub fn keep_only(&mut self, texts: &[Fingerprint]) {
        let (old, mut kept) = (self.columns(texts), Self::default());
        let (new, mut moved) = (kept.columns(texts), vec![None; self.len()]);
        old.iter().zip(&new).for_each(|(old, &new)| moved[old.0 as usize] = Some(new));
        for (old, new) in old.into_iter().zip(new) {
            let Row { alone, dense, sparse, revision } =
                std::mem::take(&mut self.rows[old.0 as usize]);
            let known = (0..).map(Column).zip(dense).chain(sparse).filter(|pair| pair.1 != 0);
            let row = &mut kept.rows[new.0 as usize];
            (row.alone, row.revision) = (row.alone.max(alone), row.revision.max(revision));
            row.add(known.filter_map(|(y, size)| Some((moved[y.0 as usize]?, size))));
        }
        *self = kept;
    }

    pub fn record(&mut self, x: Column, alone: u32, ys: &[Column], followed_by: &[u32]) {
        let row = &mut self.rows[x.0 as usize];
        (row.alone, row.revision) = (alone, row.revision + 1);
        let sizes = ys.iter().copied().zip(followed_by.iter().copied());
        // A text followed by itself is never used: its distance is 0 by definition.
        row.add(sizes.filter(|&(y, size)| size != 0 && y != x));
    }

    pub fn alone(&self, x: Column) -> u32 {
        self.rows[x.0 as usize].alone
    }

    pub fn pair(&self, x: Column, y: Column) -> u32 {
        self.rows[x.0 as usize].get(y)
    }

    /// On the diagonal, what counts is the text's own size.
    pub fn knows(&self, x: Column, y: Column) -> bool {
        0 != if x == y { self.alone(x) } else { self.pair(x, y) }
    }

    pub fn revision(&self, x: Column) -> u32 {
        self.rows[x.0 as usize].revision
    }

    /// Every pair must be known.
    pub fn sizes(&self, columns: &[Column]) -> Sizes {
        let rows: Vec<&Row> = columns.iter().map(|x| &self.rows[x.0 as usize]).collect();
        let mut sums = vec![0u32; columns.len() * columns.len().saturating_sub(1) / 2];
        // In bands, since reading whole columns would miss the cache at every step.
        const BAND: usize = 64;
        let (sums_of, rows) = (sums.as_mut_slice(), rows.as_slice());
        for band in (0..columns.len()).step_by(BAND) {
            for x in band + 1..columns.len() {
                let (mut y, end, first) = (band, x.min(band + BAND), in_triangle(x, 0));
                // Not an iterator, which costs a call per step where the page is built for size.
                while y < end {
                    sums_of[first + y] =
                        rows[x].get(columns[y]).saturating_add(rows[y].get(columns[x]));
                    y += 1;
                }
            }
        }
        Sizes { alone: rows.iter().map(|row| row.alone).collect(), both_orders: sums }
    }
}

#[test]
fn sizes_follow_their_texts_in_dense_and_sparse_rows_and_only_others_are_forgotten() {
    let texts = Vec::from_iter((0..100).map(Fingerprint));
    let mut store = SizeStore::default();
    let all = store.columns(&texts);
    store.record(all[1], 10, &all, &Vec::from_iter(100..200));
    store.record(all[2], 20, &[all[90], all[50]], &[9, 5]);
    store.record(all[3], 30, &all, &[7; 100]);
    assert!(store.rows[2].dense.is_empty() && store.rows[1].sparse.is_empty());
    let kept = [90, 2, 1].map(Fingerprint);
    store.keep_only(&kept);
    let [far, sparse, dense] = store.columns(&kept)[..] else { unreachable!() };
    assert_eq!(
        [store.pair(sparse, far), store.pair(sparse, dense), store.pair(dense, far)],
        [9, 0, 190]
    );
    let forgotten = store.columns(&[Fingerprint(3)])[0];
    assert_eq!([store.alone(sparse), store.alone(forgotten)], [20, 0]);
}
