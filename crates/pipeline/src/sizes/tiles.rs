//! Cuts the sizes that are still missing into tiles of a moment's work each.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_ncd::Compressor;

use super::{Columns, SizeStore};
use crate::Fingerprint;

/// The texts that follow in one tile stay within what an engine keeps prepared.
const BLOCK_BYTES: u64 = 8 << 20;
/// Each block indexes every leading text again, which is a great share of the work if it has few texts.
const FEWEST_IN_BLOCK: u64 = 80;
const MOST_BLOCK_BYTES: u64 = 40 << 20;
/// Work is counted in bytes that the fast engine encodes.
const TILE_WORK: u64 = 24 << 20;
const FEWEST_TILES: u64 = 32;
const LEAST_TILE_WORK: u64 = 2 << 20;

/// Each of `xs` alone, and followed by each of `ys`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    pub compressor: Compressor,
    pub xs: Vec<Fingerprint>,
    pub ys: Arc<[Fingerprint]>,
    pub work: u64,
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
type Measured = (Fingerprint, usize);

fn blocks(texts: &[Measured]) -> Vec<Range<usize>> {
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

/// Gathers rows that lack the same columns into tiles.
struct Cutter {
    compressor: Compressor,
    tile_work: u64,
    tiles: Vec<Tile>,
}

impl Cutter {
    fn new(compressor: Compressor, rows: usize, ys: &[Measured]) -> Self {
        let work = rows as u64 * ys.iter().map(|y| y.1 as u64).sum::<u64>();
        Self {
            compressor,
            tile_work: (work / FEWEST_TILES).clamp(LEAST_TILE_WORK, TILE_WORK),
            tiles: Vec::new(),
        }
    }

    fn add_row(&mut self, x: Measured, ys: &Arc<[Fingerprint]>, y_bytes: u64) {
        let work = self.compressor.work(x.1 as u64, y_bytes, ys.len() as u64);
        match self.tiles.last_mut() {
            Some(tile) if Arc::ptr_eq(&tile.ys, ys) && tile.work + work <= self.tile_work => {
                tile.xs.push(x.0);
                tile.work += work;
            }
            _ => self.tiles.push(Tile {
                compressor: self.compressor,
                xs: vec![x.0],
                ys: ys.clone(),
                work,
            }),
        }
    }
}

fn gather(texts: impl Iterator<Item = Measured> + Clone) -> (Arc<[Fingerprint]>, u64) {
    (texts.clone().map(|text| text.0).collect(), texts.map(|text| text.1 as u64).sum())
}

pub fn missing_tiles(
    store: &SizeStore,
    columns: &Columns,
    texts: &[Measured],
    compressor: Compressor,
    shard: Shard,
) -> Vec<Tile> {
    let mut cutter = Cutter::new(compressor, texts.len() / shard.count, texts);
    for block in blocks(texts) {
        let (whole_block, mut lacking_before) = (Vec::from_iter(block.clone()), Vec::new());
        let (mut ys, mut y_bytes) = gather(std::iter::empty());
        for x in (shard.index..texts.len()).step_by(shard.count) {
            let lacking: Cow<[usize]> = match store.alone(columns, x) {
                0 => Cow::Borrowed(&whole_block),
                _ => block.clone().filter(|&y| !store.knows(columns, x, y)).collect(),
            };
            if lacking.is_empty() {
                continue;
            }
            if *lacking != *lacking_before {
                (ys, y_bytes) = gather(lacking.iter().map(|&y| texts[y]));
                lacking_before = lacking.into_owned();
            }
            cutter.add_row(texts[x], &ys, y_bytes);
        }
    }
    cutter.tiles
}

/// Tiles for every one of `xs` followed by every one of `ys`.
pub fn tiles_between(xs: &[Measured], ys: &[Measured], compressor: Compressor) -> Vec<Tile> {
    let mut cutter = Cutter::new(compressor, xs.len(), ys);
    for block in blocks(ys) {
        let (block, bytes) = gather(ys[block].iter().copied());
        xs.iter().for_each(|&x| cutter.add_row(x, &block, bytes));
    }
    cutter.tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(count: u128, bytes: usize) -> Vec<Measured> {
        (0..count).map(|id| (Fingerprint(id), bytes)).collect()
    }

    /// Fills the store, and returns the pairs that were asked for.
    fn fill(store: &mut SizeStore, texts: &[Measured], shard: Shard) -> Vec<(u128, u128)> {
        let columns = store.columns(&texts.iter().map(|text| text.0).collect::<Vec<_>>());
        let mut pairs = Vec::new();
        for tile in missing_tiles(store, &columns, texts, Compressor::Fast, shard) {
            let ys = store.columns(&tile.ys);
            for &x in &tile.xs {
                store.record(x, 1, &ys, &vec![2; ys.len()]);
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
