//! The numbers of clusters worth looking at, and their clusters, each level within the next.

use serde::{Deserialize, Serialize};

use super::links::{Links, Tally};
use super::support::Candidate;
use crate::labels::{cluster_count, members, renumbered};
use crate::numeric::greatest;

/// Another level has at least this many times more clusters, or fewer.
const APART: f64 = 1.4;
/// It needs this share of the first level's support.
const WORTH_OFFERING: f64 = 0.6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub k: usize,
    /// Its support.
    pub score: f64,
    pub labels: Vec<usize>,
}

/// The best coarser candidate and the best finer one, where they are worth offering. One that
/// leads those on either side of it comes before one on a slope.
pub(super) fn other_levels(candidates: &[Candidate], first: usize) -> Vec<&Candidate> {
    let (k, support) = (candidates[first].k as f64, candidates[first].support);
    let is_peak = |at: usize| {
        let around = &candidates[at.saturating_sub(1)..candidates.len().min(at + 2)];
        around.iter().all(|other| other.support <= candidates[at].support)
    };
    let best_of = |is_on_side: &dyn Fn(f64) -> bool| {
        let offered = Vec::from_iter((0..candidates.len()).filter(|&at| {
            is_on_side(candidates[at].k as f64)
                && candidates[at].support >= WORTH_OFFERING * support
        }));
        let merit = |&at: &usize| candidates[at].support + if is_peak(at) { support } else { 0.0 };
        offered.get(greatest(offered.iter().map(merit)).0).map(|&at| &candidates[at])
    };
    [best_of(&|other| other * APART <= k), best_of(&|other| other >= APART * k)]
        .into_iter()
        .flatten()
        .collect()
}

/// For each cluster of `parts`, the cluster of `wholes` that holds most of it.
fn holders(parts: &[usize], wholes: &[usize]) -> Vec<usize> {
    let mut tally = Tally::new(cluster_count(wholes));
    let holder =
        |part: &Vec<usize>| tally.winner(part.iter().map(|&item| (wholes[item], 1.0))).unwrap_or(0);
    members(parts, cluster_count(parts)).iter().map(holder).collect()
}

/// Joins whole clusters of `first`, as nearly like `coarser` as that allows.
pub(super) fn joined(first: &[usize], coarser: &[usize]) -> Vec<usize> {
    let holders = holders(first, coarser);
    renumbered(&Vec::from_iter(first.iter().map(|&label| holders[label])))
}

/// Splits the clusters of `first`, as nearly like `finer` as that allows. A text whose part lies
/// mostly in another cluster joins the part of its own to which it has most links.
pub(super) fn split(first: &[usize], finer: &[usize], links: &Links) -> Vec<usize> {
    let (parents, heirs) = (holders(finer, first), holders(first, finer));
    let mut tally = Tally::new(parents.len());
    let part_of = |item: usize| {
        let is_own = |part: usize| parents[part] == first[item];
        if is_own(finer[item]) {
            return finer[item];
        }
        let votes = links.rows[item].iter().map(|link| (finer[link.0 as usize], link.1));
        let by_links = tally.winner(votes.filter(|vote| is_own(vote.0)));
        let any =
            || [heirs[first[item]]].into_iter().chain(0..parents.len()).find(|&part| is_own(part));
        by_links.or_else(any).unwrap_or(parents.len() + first[item])
    };
    renumbered(&Vec::from_iter((0..first.len()).map(part_of)))
}
