//! The sizes that a plan asks for, as they fill in.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use textkin_jobs::{Fingerprint, Outcome, Scheduler, Shared, Ticket};
use textkin_ncd::Compressor;

use super::store::{Column, SizeStore};
use super::tiles::{Compress, Cutter, Shard, Weighed, gather, missing_tiles};
use super::{Sizes, ncd};

/// Past this many texts, those no longer in use are forgotten rather than kept for an undo.
const ROOMY: usize = 2_000;

/// Why sizes are not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lacking {
    /// Their jobs are wanted.
    Time,
    Texts,
}

/// The jobs behind one request.
#[derive(Clone, Debug)]
struct Order {
    key: Fingerprint,
    missing: Vec<(Ticket, u64)>,
    /// Of the jobs that were missing at first, and as if no size had been known.
    own_work: u64,
    whole_work: u64,
    /// For a request of all pairs, its texts.
    square: Option<Vec<Column>>,
    is_asked: bool,
}

/// How far the compressing has got, in units of about equal time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filling {
    pub done: u64,
    pub total: u64,
    /// The total, had no size been known from earlier runs.
    pub whole: u64,
    pub is_of_all_pairs: bool,
}

/// The one store of sizes, and the requests that fill it.
#[derive(Clone, Debug, Default)]
pub struct Compressing {
    compressor: Compressor,
    stores: [SizeStore; Compressor::ALL.len()],
    /// The collection's different texts, in order, and their lengths.
    texts: Vec<Fingerprint>,
    lengths: HashMap<Fingerprint, usize>,
    /// The texts of which all pairs have been asked for. Their rows are what is saved.
    matrix: Arc<Vec<Fingerprint>>,
    orders: Vec<Order>,
}

impl Compressing {
    fn store(&self) -> &SizeStore {
        &self.stores[self.compressor as usize]
    }

    fn columns(&mut self, texts: &[Fingerprint]) -> Vec<Column> {
        self.stores[self.compressor as usize].columns(texts)
    }

    /// Says which texts there are, excluded ones too, with their lengths.
    pub fn set_texts(&mut self, compressor: Compressor, texts: impl Iterator<Item = Weighed>) {
        self.lengths.clear();
        let texts = texts.filter(|&(id, bytes)| self.lengths.insert(id, bytes).is_none());
        let texts = Vec::from_iter(texts.map(|text| text.0));
        if (compressor, &texts) == (self.compressor, &self.texts) {
            return;
        }
        (self.compressor, self.texts, self.orders) = (compressor, texts, Vec::new());
        Arc::make_mut(&mut self.matrix).retain(|id| self.lengths.contains_key(id));
        let store = &mut self.stores[compressor as usize];
        store.columns(&self.texts);
        if store.len() > ROOMY.max(self.texts.len() * 5 / 4) {
            store.keep_only(&self.texts);
        }
    }

    pub fn start_plan(&mut self) {
        self.orders.iter_mut().for_each(|order| order.is_asked = false);
    }

    fn order(
        &mut self,
        scheduler: &mut Scheduler,
        key: Fingerprint,
        cut: impl FnOnce(&mut Self) -> (Vec<Compress>, u64, Option<Vec<Column>>),
    ) -> Result<(), Lacking> {
        let place = self.orders.iter().position(|order| order.key == key).unwrap_or_else(|| {
            let (jobs, whole_work, square) = cut(self);
            let own_work = jobs.iter().map(|job| job.work).sum();
            let with_work = |job: Compress| {
                let work = job.work;
                (Ticket::new(job), work)
            };
            let missing = jobs.into_iter().map(with_work).collect();
            self.orders.push(Order { key, missing, own_work, whole_work, square, is_asked: false });
            self.orders.len() - 1
        });
        let order = &mut self.orders[place];
        let was_asked = std::mem::replace(&mut order.is_asked, true);
        if order.missing.is_empty() {
            return Ok(());
        }
        if !self.texts.iter().all(|id| scheduler.texts.contains_key(id)) {
            return Err(Lacking::Texts);
        }
        if !was_asked {
            scheduler.wanted.extend(order.missing.iter().map(|(ticket, _)| ticket.clone()));
        }
        Err(Lacking::Time)
    }

    /// Asks for a shard's share of all the pairs of some different texts.
    pub fn fill(
        &mut self,
        scheduler: &mut Scheduler,
        texts: &Shared<Vec<Fingerprint>>,
        shard: Shard,
    ) -> Result<(), Lacking> {
        self.order(scheduler, Fingerprint::of(&(texts.id, shard.index, shard.count)), |this| {
            let known: HashSet<&Fingerprint> = this.matrix.iter().collect();
            if !texts.iter().all(|id| known.contains(id)) {
                this.matrix = Arc::clone(texts);
            }
            let weighed = Vec::from_iter(texts.iter().map(|id| (*id, this.lengths[id])));
            let (columns, count) = (this.columns(texts), texts.len() as u64);
            let bytes: u64 = weighed.iter().map(|text| text.1 as u64).sum();
            let jobs = missing_tiles(this.store(), &columns, &weighed, this.compressor, shard);
            let rows = weighed.iter().map(|x| this.compressor.work(x.1 as u64, bytes, count));
            (jobs, rows.sum(), Some(columns))
        })
    }

    /// The sizes of all the pairs of some different texts.
    pub fn among(
        &mut self,
        scheduler: &mut Scheduler,
        texts: &Shared<Vec<Fingerprint>>,
    ) -> Result<Shared<Sizes>, Lacking> {
        self.fill(scheduler, texts, Shard::WHOLE)?;
        let id = Fingerprint::of(&("sizes", self.compressor, texts.id));
        let sizes = scheduler.derive(id, || {
            let columns = self.columns(texts);
            self.store().sizes(&columns)
        });
        Ok(Shared::new(id, sizes))
    }

    /// Asks for each text alone, and followed by those beside it. `key` stands for the rows.
    pub fn rows(
        &mut self,
        scheduler: &mut Scheduler,
        key: Fingerprint,
        rows: impl FnOnce() -> Vec<(Fingerprint, Vec<Fingerprint>)>,
    ) -> Result<(), Lacking> {
        self.order(scheduler, key, |this| {
            let mut cutter = Cutter::new(this.compressor, u64::MAX);
            for (x, mut ys) in rows() {
                ys.retain(|&y| y != x && this.pair(x, y) == 0);
                if !ys.is_empty() || this.alone(x) == 0 {
                    let ys = gather(ys.iter().map(|y| (*y, this.lengths[y])));
                    cutter.add_row((x, this.lengths[&x]), &ys);
                }
            }
            let work = cutter.jobs.iter().map(|job| job.work).sum();
            (cutter.jobs, work, None)
        })
    }

    /// Z(x), Z(y), Z(xy) and Z(yx) for each of some pairs of different texts.
    pub fn pairs(
        &mut self,
        scheduler: &mut Scheduler,
        pairs: &[[Fingerprint; 2]],
    ) -> Result<Vec<[u32; 4]>, Lacking> {
        let rows = || pairs.iter().flat_map(|&[x, y]| [(x, vec![y]), (y, vec![x])]).collect();
        self.rows(scheduler, Fingerprint::of(&pairs), rows)?;
        let sizes =
            |&[x, y]: &[_; 2]| [self.alone(x), self.alone(y), self.pair(x, y), self.pair(y, x)];
        Ok(pairs.iter().map(sizes).collect())
    }

    /// Z(x), or 0 if that is not known.
    pub fn alone(&self, x: Fingerprint) -> u32 {
        self.store().find(x).map_or(0, |x| self.store().alone(x))
    }

    /// Z(x‖y), or 0 if that is not known.
    pub fn pair(&self, x: Fingerprint, y: Fingerprint) -> u32 {
        let store = self.store();
        store.find(x).zip(store.find(y)).map_or(0, |(x, y)| store.pair(x, y))
    }

    /// Takes the outcome if it is of compressing, and then says whether that completes a request.
    pub fn take(&mut self, ticket: &Ticket, outcome: &mut Outcome) -> Option<bool> {
        let job = ticket.work::<Compress>()?;
        let store = &mut self.stores[job.compressor as usize];
        for (tile, sizes) in job.tiles.iter().zip(&*outcome.open::<Vec<textkin_ncd::Tile>>()) {
            let (xs, ys) = (store.columns(&tile.xs), store.columns(&tile.ys));
            for (row, x) in xs.into_iter().enumerate() {
                store.record(x, sizes.singles[row], &ys, &sizes.pairs[row * ys.len()..]);
            }
        }
        let completes = |order: &mut Order| {
            let had = order.missing.extract_if(.., |job| job.0.key == ticket.key).count() > 0;
            usize::from(had && order.missing.is_empty())
        };
        Some(self.orders.iter_mut().map(completes).sum::<usize>() > 0)
    }

    fn unfinished(&self) -> Option<&Order> {
        let open = self.orders.iter().filter(|order| order.is_asked && !order.missing.is_empty());
        open.min_by_key(|order| order.square.is_none())
    }

    pub fn filling(&self) -> Option<Filling> {
        self.unfinished().map(|order| Filling {
            done: order.own_work - order.missing.iter().map(|job| job.1).sum::<u64>(),
            total: order.own_work,
            whole: order.whole_work.max(order.own_work),
            is_of_all_pairs: order.square.is_some(),
        })
    }

    /// The number of texts in the matrix that is being filled, and NCD from the order "a, then b"
    /// alone, once row a has arrived.
    pub fn early_distances(&self) -> Option<(usize, impl Fn(usize, usize) -> Option<f64>)> {
        let (columns, store) = (self.unfinished()?.square.as_ref()?, self.store());
        Some((columns.len(), move |a: usize, b: usize| {
            let (x, y) = (columns[a], columns[b]);
            let sizes = [store.alone(x), store.alone(y), store.pair(x, y).saturating_mul(2)];
            (store.knows(x, y) && sizes[1] != 0).then(|| if a == b { 0.0 } else { ncd(sizes) })
        }))
    }

    /// The texts whose rows of that matrix still lack a size.
    pub fn missing_rows(&self) -> HashSet<Fingerprint> {
        let order = self.unfinished().filter(|order| order.square.is_some());
        let jobs = order
            .iter()
            .flat_map(|order| &order.missing)
            .filter_map(|job| job.0.work::<Compress>());
        jobs.flat_map(|job| job.tiles.iter().flat_map(|tile| tile.xs.clone()).collect::<Vec<_>>())
            .collect()
    }

    pub fn matrix(&self) -> &Arc<Vec<Fingerprint>> {
        &self.matrix
    }

    pub fn compressor(&self) -> Compressor {
        self.compressor
    }

    /// The matrix's rows that have changed since `revisions` noted them: each one's text, Z(x), and
    /// Z(x‖y) for each y. Start with no revisions.
    pub fn changed_rows<'a>(
        &'a self,
        revisions: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = (Fingerprint, u32, Vec<u32>)> {
        let store = self.store();
        let columns = Vec::from_iter(self.matrix.iter().map(|&text| store.find(text)));
        revisions.resize(columns.len(), 0);
        revisions.iter_mut().enumerate().filter_map(move |(at, noted)| {
            let x = columns[at]
                .filter(|&x| store.revision(x) != std::mem::replace(noted, store.revision(x)))?;
            let row = columns.iter().map(|y| y.map_or(0, |y| store.pair(x, y)));
            Some((self.matrix[at], store.alone(x), row.collect()))
        })
    }

    /// Takes the matrix of a saved analysis.
    pub fn restore_matrix(&mut self, compressor: Compressor, texts: Vec<Fingerprint>) {
        (self.compressor, self.matrix) = (compressor, Arc::new(texts));
    }

    /// Takes a row of that matrix.
    pub fn restore_row(&mut self, compressor: Compressor, x: Fingerprint, alone: u32, row: &[u32]) {
        let store = &mut self.stores[compressor as usize];
        let (ys, x) = (store.columns(&self.matrix), store.columns(&[x])[0]);
        store.record(x, alone, &ys, row);
    }

    /// Adds the rows of another's matrix to those known here.
    pub fn take_rows_of(&mut self, other: &Self) {
        let ys = self.columns(&other.matrix);
        for (text, alone, row) in other.changed_rows(&mut Vec::new()) {
            let x = self.columns(&[text])[0];
            self.stores[self.compressor as usize].record(x, alone, &ys, &row);
        }
        self.orders.clear();
    }
}
