//! Who shares text with whom: by passages where the texts are at hand, and always by compression.

mod shared;
mod telling;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_corpus::shared_passages;

pub use shared::{Excerpt, FindPassages, FindSharedText, Shared, passages};

use crate::session::Plan;
use crate::space::shared_bytes;
use crate::tasks::{Scope, Work, Worker, keep_least, pairs_of};
use crate::{Fingerprint, Part};

const PAIRS_KEPT: usize = 100;
const OVERLAPS_MEASURED: usize = 30;
/// The share of the shorter text that makes a pair near-duplicates.
const NEAR_DUPLICATE: f64 = 0.5;
/// Any other text spares one of a few words half of its compressed size, in bits, by priming the
/// compressor. So short a text must also be this near by NCD.
const SHORT_BITS: u32 = 8 * 150;
const SHORT_NCD: f64 = 0.3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pairs {
    pub shared: Part<Arc<Shared>>,
    pub closest: Arc<ClosePairs>,
    /// For the first of those pairs, the share of either text's words in shared passages.
    pub overlaps: Part<Arc<Vec<[f64; 2]>>>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ClosePairs {
    /// The pairs of different texts that share most, most first.
    pub pairs: Vec<ClosePair>,
    /// How many pairs are near-duplicates, listed or not.
    pub near_duplicates: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClosePair {
    pub documents: [usize; 2],
    /// The share of the shorter text's compressed size that is saved by knowing the other.
    pub shared: f64,
    pub is_near_duplicate: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindClosePairs(Scope);

impl Work for FindClosePairs {
    type Output = ClosePairs;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> ClosePairs {
        let space = worker.space();
        let different = space.whole(self.0.distance).per_row(&Vec::from_iter(0..space.len()));
        let mut found = ClosePairs::default();
        for (a, b) in pairs_of(&different) {
            let Some((x, y, both_orders)) = space.sizes(a, b) else { break };
            let shared =
                (8.0 * shared_bytes(x, y, both_orders) / f64::from(x.min(y))).clamp(0.0, 1.0);
            let is_near_duplicate = shared >= NEAR_DUPLICATE
                && (x.min(y) >= SHORT_BITS || space.plain_distance(a, b) <= SHORT_NCD);
            let pair = ClosePair { documents: [a, b], shared, is_near_duplicate };
            found.near_duplicates += usize::from(pair.is_near_duplicate);
            keep_least(&mut found.pairs, PAIRS_KEPT, pair, |pair| -pair.shared);
        }
        found
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MeasureOverlaps(Vec<[Fingerprint; 2]>);

impl Work for MeasureOverlaps {
    type Output = Vec<[f64; 2]>;

    fn texts(&self) -> Vec<Fingerprint> {
        self.0.concat()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let shared =
            self.0.iter().map(|&[a, b]| shared_passages(worker.text(a), worker.text(b), 0));
        shared.map(|shared| [shared.share_a, shared.share_b]).collect()
    }
}

impl Pairs {
    pub fn overlap(&self, place: usize) -> Option<[f64; 2]> {
        self.overlaps.ready()?.get(place).copied()
    }
}

fn study(plan: &mut Plan) -> Part<Pairs> {
    let shared = shared::plan(plan);
    let Some(closest) = plan.scheduler.ask(FindClosePairs(plan.scope)) else {
        return Part::Working;
    };
    if let Some(reason) = shared.obstacle().filter(|_| plan.report.text_ids().is_some()) {
        return Part::Impossible(reason.to_owned());
    }
    let mut overlaps = Part::NotAsked;
    if let Some(ids) = plan.report.text_ids() {
        let pairs = closest
            .pairs
            .iter()
            .take(OVERLAPS_MEASURED)
            .map(|pair| pair.documents.map(|at| ids[at]));
        overlaps = Part::awaiting(plan.scheduler.ask(MeasureOverlaps(pairs.collect())));
    }
    Part::Ready(Pairs { shared, closest, overlaps })
}
