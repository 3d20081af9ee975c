//! Cuts the sizes that are still missing into jobs of a moment's work each.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_jobs::{Fingerprint, Needs, Work, Worker};
use textkin_ncd::{Compressor, Engine, Text};

use super::store::{Column, SizeStore};

/// The texts that follow in one tile stay within what an engine keeps prepared.
const BLOCK_BYTES: u64 = 8 << 20;
/// Each block indexes every leading text again, which is a great share of the work if it has few texts.
const FEWEST_IN_BLOCK: u64 = 80;
const MOST_BLOCK_BYTES: u64 = 40 << 20;
/// Work is counted in bytes that the fast engine encodes.
const TILE_WORK: u64 = 24 << 20;
const FEWEST_TILES: u64 = 32;
/// About 20 ms, since a web worker waits up to 1 ms between jobs.
const LEAST_TILE_WORK: u64 = 6 << 20;

/// Each of `xs` alone, and followed by each of `ys`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tile {
    pub xs: Vec<Fingerprint>,
    pub ys: Arc<[Fingerprint]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compress {
    pub(super) compressor: Compressor,
    pub(super) tiles: Vec<Tile>,
    pub(super) work: u64,
}

impl Work for Compress {
    type Output = Vec<textkin_ncd::Tile>;

    fn needs(&self) -> Needs {
        let texts = self.tiles.iter().flat_map(|tile| tile.xs.iter().chain(&*tile.ys));
        Needs::texts(&Vec::from_iter(texts.copied()))
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let (kept, texts) = worker.tool::<Option<(Compressor, Engine)>>();
        kept.take_if(|(compressor, _)| *compressor != self.compressor);
        let (_, engine) =
            kept.get_or_insert_with(|| (self.compressor, Engine::new(self.compressor)));
        let look_up = |ids: &[Fingerprint]| -> Vec<Text<'_>> {
            ids.iter().map(|id| Text { id: id.0, bytes: texts[id].as_bytes() }).collect()
        };
        self.tiles.iter().map(|tile| engine.tile(&look_up(&tile.xs), &look_up(&tile.ys))).collect()
    }
}

/// One of `count` equal shares of the rows, for another machine to compute. `index` starts at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

/// A text and its length in bytes.
pub(super) type Weighed = (Fingerprint, usize);

fn blocks(texts: &[Weighed]) -> Vec<Range<usize>> {
    let total: u64 = texts.iter().map(|text| text.1 as u64).sum();
    let block_bytes =
        (FEWEST_IN_BLOCK * total / texts.len().max(1) as u64).clamp(BLOCK_BYTES, MOST_BLOCK_BYTES);
    let even_share = total.div_ceil(total.div_ceil(block_bytes).max(1));
    let (mut blocks, mut start, mut bytes) = (Vec::new(), 0, 0);
    for (index, text) in texts.iter().enumerate() {
        bytes += text.1 as u64;
        if bytes >= even_share || index + 1 == texts.len() {
            blocks.push(start..index + 1);
            (start, bytes) = (index + 1, 0);
        }
    }
    blocks
}

/// Gathers rows into jobs, and those that lack the same columns into tiles.
pub(super) struct Cutter {
    compressor: Compressor,
    tile_work: u64,
    pub jobs: Vec<Compress>,
}

impl Cutter {
    /// `work` is about that of all the rows.
    pub fn new(compressor: Compressor, work: u64) -> Self {
        let tile_work = (work / FEWEST_TILES).clamp(LEAST_TILE_WORK, TILE_WORK);
        Self { compressor, tile_work, jobs: Vec::new() }
    }

    pub fn add_row(&mut self, x: Weighed, (ys, y_bytes): &(Arc<[Fingerprint]>, u64)) {
        let work = self.compressor.work(x.1 as u64, *y_bytes, ys.len() as u64);
        let job = match self.jobs.last_mut() {
            Some(job) if job.work + work <= self.tile_work => job,
            _ => self.jobs.push_mut(Compress {
                compressor: self.compressor,
                tiles: Vec::new(),
                work: 0,
            }),
        };
        job.work += work;
        match job.tiles.last_mut() {
            Some(tile) if tile.ys == *ys => tile.xs.push(x.0),
            _ => job.tiles.push(Tile { xs: vec![x.0], ys: ys.clone() }),
        }
    }
}

pub(super) fn gather(texts: impl Iterator<Item = Weighed> + Clone) -> (Arc<[Fingerprint]>, u64) {
    (texts.clone().map(|text| text.0).collect(), texts.map(|text| text.1 as u64).sum())
}

/// The jobs for a shard's share of all the pairs of `texts`.
pub(super) fn missing_tiles(
    store: &SizeStore,
    columns: &[Column],
    texts: &[Weighed],
    compressor: Compressor,
    shard: Shard,
) -> Vec<Compress> {
    let bytes: u64 = texts.iter().map(|text| text.1 as u64).sum();
    let mut cutter = Cutter::new(compressor, (texts.len() / shard.count) as u64 * bytes);
    for block in blocks(texts) {
        let (whole_block, mut lacking_before) = (Vec::from_iter(block.clone()), Vec::new());
        let mut ys = gather(std::iter::empty());
        for x in (shard.index..texts.len()).step_by(shard.count) {
            let lacking: Cow<[usize]> = match store.alone(columns[x]) {
                0 => Cow::Borrowed(&whole_block),
                _ => block.clone().filter(|&y| !store.knows(columns[x], columns[y])).collect(),
            };
            if lacking.is_empty() {
                continue;
            }
            if *lacking != *lacking_before {
                ys = gather(lacking.iter().map(|&y| texts[y]));
                lacking_before = lacking.into_owned();
            }
            cutter.add_row(texts[x], &ys);
        }
    }
    cutter.jobs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(count: u128, bytes: usize) -> Vec<Weighed> {
        (0..count).map(|id| (Fingerprint(id), bytes)).collect()
    }

    /// Fills the store, and returns the pairs that were asked for.
    fn fill(store: &mut SizeStore, texts: &[Weighed], shard: Shard) -> Vec<(u128, u128)> {
        let columns = store.columns(&texts.iter().map(|text| text.0).collect::<Vec<_>>());
        let mut pairs = Vec::new();
        let jobs = missing_tiles(store, &columns, texts, Compressor::Fast, shard);
        for tile in jobs.into_iter().flat_map(|job| job.tiles) {
            let ys = store.columns(&tile.ys);
            for &x in &tile.xs {
                let column = store.columns(&[x])[0];
                store.record(column, 1, &ys, &vec![2; ys.len()]);
                pairs.extend(tile.ys.iter().map(|y| (x.0, y.0)));
            }
        }
        pairs.sort();
        pairs
    }

    #[test]
    fn shards_cover_every_pair_exactly_once() {
        let texts = texts(30, 4 << 20);
        let shard = |index| fill(&mut SizeStore::default(), &texts, Shard { index, count: 4 });
        let mut pairs: Vec<_> = (0..4).flat_map(shard).collect();
        pairs.sort();
        assert_eq!(pairs, (0..30).flat_map(|x| (0..30).map(move |y| (x, y))).collect::<Vec<_>>());
    }

    #[test]
    fn a_new_text_costs_only_its_row_and_column() {
        let mut store = SizeStore::default();
        fill(&mut store, &texts(20, 500), Shard::WHOLE);
        let pairs = fill(&mut store, &texts(21, 500), Shard::WHOLE);
        assert_eq!(pairs.len(), 41);
        assert!(pairs.iter().all(|&(x, y)| x == 20 || y == 20));
        assert_eq!(fill(&mut store, &texts(21, 500), Shard::WHOLE), []);
    }
}
