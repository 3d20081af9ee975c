//! The pairs of which one text spares a compressor most of the other.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_collection::Arrange;
use textkin_jobs::{Needs, Shared, Work, Worker};
use textkin_likeness::Space;
use textkin_signals::{Lacking, ncd, shared_bytes};

use crate::Halt;
use crate::overview::keep_least;
use crate::plan::Plan;

const PAIRS_KEPT: usize = 100;
/// Where not every pair is compressed, so many of the nearest are.
const CANDIDATES: usize = 200;
/// The share of the shorter text that makes a pair near-duplicates.
const NEAR_DUPLICATE: f64 = 0.5;
/// Any other text spares one of a few words half of its compressed size, in bits, by priming the
/// compressor. So short a text must also be this near by NCD.
const SHORT_BITS: u32 = 8 * 150;
const SHORT_NCD: f64 = 0.3;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ClosePairs {
    /// The pairs of different texts that share most, most first.
    pub pairs: Vec<ClosePair>,
    /// How many of the pairs that were compressed are near-duplicates, listed or not.
    pub near_duplicates: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClosePair {
    /// Their places.
    pub documents: [usize; 2],
    /// The share of the shorter text's compressed size that is saved by knowing the other.
    pub shared: f64,
    pub is_near_duplicate: bool,
}

impl ClosePairs {
    fn of(pairs: impl Iterator<Item = ([usize; 2], [u32; 3])>) -> Self {
        let mut found = Self::default();
        for (documents, sizes) in pairs {
            let shorter = sizes[0].min(sizes[1]);
            let shared = (8.0 * shared_bytes(sizes) / f64::from(shorter)).clamp(0.0, 1.0);
            let is_near_duplicate =
                shared >= NEAR_DUPLICATE && (shorter >= SHORT_BITS || ncd(sizes) <= SHORT_NCD);
            found.near_duplicates += usize::from(is_near_duplicate);
            keep_least(
                &mut found.pairs,
                PAIRS_KEPT,
                ClosePair { documents, shared, is_near_duplicate },
                |pair| -pair.shared,
            );
        }
        found
    }
}

pub(super) fn plan(plan: &mut Plan) -> Result<Arc<ClosePairs>, Halt> {
    let (measured, overview, roster) = (plan.measured.clone(), plan.overview.clone(), plan.roster);
    if measured.sample.is_whole() && measured.space.sizes().is_some() {
        return plan.ask(FindClosePairs(measured.space));
    }
    plan.remembered("close_pairs", &plan.basis_of_distances(), |plan| {
        let text = |place: usize| roster.texts()[place].text_id;
        let candidates = plan.derive(("close", measured.space.id), || {
            let mut kept = Vec::new();
            for a in measured.distinct.firsts() {
                for near in overview.nearest(roster, &measured.distinct, a) {
                    let b = roster.place(near.document);
                    if text(a) != text(b) {
                        keep_least(
                            &mut kept,
                            2 * CANDIDATES,
                            ([a.min(b), a.max(b)], near.distance),
                            |it| it.1,
                        );
                    }
                }
            }
            let mut pairs = Vec::from_iter(kept.into_iter().map(|it| it.0));
            pairs.arrange();
            pairs.dedup();
            pairs
        });
        let texts = Vec::from_iter(candidates.iter().map(|pair| pair.map(text)));
        let sizes = match plan.measuring.sizes.pairs(plan.measuring.scheduler, &texts) {
            Err(Lacking::Texts) => Vec::new(),
            sizes => sizes?,
        };
        let sizes = sizes.into_iter().map(|[x, y, xy, yx]| [x, y, xy.saturating_add(yx)]);
        Ok(Arc::new(ClosePairs::of(candidates.iter().copied().zip(sizes))))
    })
}

#[derive(Serialize, Deserialize)]
pub(super) struct FindClosePairs(Shared<Space>);

impl Work for FindClosePairs {
    type Output = ClosePairs;

    fn needs(&self) -> Needs {
        Needs::shared(&self.0)
    }

    fn run(&self, worker: &mut Worker) -> ClosePairs {
        let space = worker.shared(&self.0);
        let firsts = Vec::from_iter(space.members.firsts());
        let pairs = (0..firsts.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        ClosePairs::of(
            pairs.filter_map(|(a, b)| Some(([firsts[a], firsts[b]], space.sizes()?.of(a, b)))),
        )
    }
}
