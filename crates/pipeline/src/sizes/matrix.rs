//! The sizes that one collection needs, as they fill in.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use textkin_ncd::Compressor;

use super::{Columns, Shard, SizeStore, missing_tiles};
use crate::Fingerprint;
use crate::space::{Space, ncd};
use crate::tasks::{Compared, Task, Ticket};

#[derive(Debug)]
pub struct Matrix {
    pub id: Fingerprint,
    pub compressor: Compressor,
    /// The different texts, in order of first appearance.
    pub different: Vec<Fingerprint>,
    /// For each document, its place in `different`.
    pub slots: Vec<usize>,
    pub columns: Columns,
    /// The fingerprint of `different`, as a saved row carries it.
    pub columns_id: Fingerprint,
    /// Each with its amount of work.
    pub missing: Vec<(Ticket, u64)>,
    pub total_work: u64,
    pub text_bytes: usize,
    space: Option<(Arc<Space>, Vec<Fingerprint>)>,
}

/// Each text's place among the different ones, and those with their lengths.
fn slots_of(texts: &[Compared]) -> (Vec<usize>, Vec<(Fingerprint, usize)>) {
    let (mut slot_of, mut measured) = (HashMap::new(), Vec::new());
    let slot = |text: &Compared| {
        *slot_of.entry(text.id).or_insert_with(|| {
            measured.push((text.id, text.bytes));
            measured.len() - 1
        })
    };
    (texts.iter().map(slot).collect(), measured)
}

impl Matrix {
    pub fn id_of(texts: &[Compared], compressor: Compressor) -> Fingerprint {
        Fingerprint::of(&(compressor, texts.iter().map(|text| text.id).collect::<Vec<_>>()))
    }

    pub fn new(
        texts: &[Compared],
        compressor: Compressor,
        store: &mut SizeStore,
        shard: Shard,
    ) -> Self {
        let (slots, measured) = slots_of(texts);
        let different: Vec<Fingerprint> = measured.iter().map(|text| text.0).collect();
        let columns = store.focus_on(&different);
        let tiles = missing_tiles(store, &columns, &measured, compressor, shard);
        let with_work = |tile: super::Tile| {
            let work = tile.work;
            (Ticket::new(tile), work)
        };
        let missing: Vec<_> = tiles.into_iter().map(with_work).collect();
        Self {
            id: Self::id_of(texts, compressor),
            compressor,
            columns_id: Fingerprint::of_list(&different),
            different,
            slots,
            columns,
            total_work: missing.iter().map(|tile| tile.1).sum(),
            missing,
            text_bytes: measured.iter().map(|text| text.1).sum(),
            space: None,
        }
    }

    /// As if no size were known.
    pub fn whole_work(&self) -> u64 {
        let count = self.different.len() as u64;
        self.compressor.work(self.text_bytes as u64, count * self.text_bytes as u64, count * count)
    }

    pub fn work_left(&self) -> u64 {
        self.missing.iter().map(|tile| tile.1).sum()
    }

    /// The places in `different` of the rows that still lack a size.
    pub fn missing_rows(&self) -> impl Iterator<Item = usize> {
        let mut lacking = HashSet::<Fingerprint>::new();
        for (ticket, _) in &self.missing {
            if let Task::Tile(tile) = &*ticket.task {
                lacking.extend(&tile.xs);
            }
        }
        (0..self.different.len()).filter(move |&row| lacking.contains(&self.different[row]))
    }

    /// Of some or all of its texts, with the different ones among those. `None` while sizes are missing.
    pub fn space(
        &mut self,
        texts: &[Compared],
        store: &mut SizeStore,
    ) -> Option<(Arc<Space>, Vec<Fingerprint>)> {
        let id = Self::id_of(texts, self.compressor);
        if self.missing.is_empty() && self.space.as_ref().is_none_or(|(space, _)| space.id() != id)
        {
            let (slots, measured) = slots_of(texts);
            let different: Vec<_> = measured.iter().map(|text| text.0).collect();
            let columns = store.columns(&different);
            self.space = Some((Arc::new(Space::of_sizes(id, slots, store, &columns)), different));
        }
        self.space.clone()
    }

    /// NCD from the order "a, then b" alone, once row a has arrived.
    pub fn early_distance(&self, store: &SizeStore, a: usize, b: usize) -> Option<f64> {
        let (a, b) = (self.slots[a], self.slots[b]);
        if !store.knows(&self.columns, a, b) {
            return None;
        }
        let (x, y) = (store.alone(&self.columns, a), store.alone(&self.columns, b));
        (y != 0).then(|| {
            if a == b { 0.0 } else { ncd(x, y, store.pair(&self.columns, a, b).saturating_mul(2)) }
        })
    }
}
