//! What can be said of the distances before any clustering.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{Tree, average_linkage, sample_indices, spearman};

use super::{Scope, Work, Worker};
use crate::distances::Fitted;
use crate::space::{Selection, Space};

const NEIGHBOURS: usize = 5;
/// The colour range and the effect of length are taken from the pairs among this many documents.
const SURVEYED: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neighbour {
    pub document: usize,
    pub distance: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Overview {
    pub(crate) fitted: Arc<Fitted>,
    /// How many of the documents differ from each other.
    pub different: usize,
    /// The 1st and the 99th percentile of the distances off the diagonal, for a colour scale.
    pub range: [f64; 2],
    /// The same of NCD, whichever distance is in use.
    pub ncd_range: [f64; 2],
    /// Each document's nearest others, nearest first.
    pub neighbours: Vec<Vec<Neighbour>>,
    /// Each set of documents with one and the same text.
    pub duplicates: Vec<Vec<usize>>,
    /// Spearman's correlation of distance with the difference in log length.
    pub length_correlation: Option<f64>,
    /// Average linkage.
    pub dendrogram: Tree,
}

/// Keeps the `most` least items in order; among equals, the earliest.
pub fn keep_least<T>(kept: &mut Vec<T>, most: usize, item: T, key: impl Fn(&T) -> f64) {
    if kept.len() < most || kept.last().is_some_and(|last| key(&item) < key(last)) {
        kept.insert(kept.partition_point(|other| key(other) <= key(&item)), item);
        kept.truncate(most);
    }
}

pub fn nearest(
    selection: &Selection,
    document: usize,
    candidates: impl Iterator<Item = usize>,
) -> Vec<Neighbour> {
    let mut kept = Vec::new();
    for other in candidates {
        let neighbour =
            Neighbour { document: other, distance: selection.between_members(document, other) };
        keep_least(&mut kept, NEIGHBOURS, neighbour, |neighbour| neighbour.distance);
    }
    kept
}

pub fn pairs_of(items: &[usize]) -> impl Iterator<Item = (usize, usize)> + '_ {
    (0..items.len()).flat_map(move |b| (0..b).map(move |a| (items[a], items[b])))
}

fn inner_range(mut distances: Vec<f64>) -> [f64; 2] {
    distances.sort_by(f64::total_cmp);
    let inner = &distances[distances.len() / 100..distances.len() - distances.len() / 100];
    [inner.first(), inner.last()].map(|distance| distance.copied().unwrap_or(0.0))
}

pub fn log_sizes(space: &Space) -> Option<Vec<f64>> {
    (0..space.len()).map(|document| Some(libm::log(f64::from(space.size(document)?)))).collect()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TakeOverview(pub Scope);

impl Work for TakeOverview {
    type Output = Overview;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> Overview {
        let space = worker.space();
        let whole = space.whole(self.0.distance);
        let documents: Vec<usize> = (0..space.len()).collect();
        let different = whole.per_row(&documents);

        let surveyed: Vec<usize> = sample_indices(different.len(), SURVEYED, self.0.seed)
            .into_iter()
            .map(|row| different[row])
            .collect();
        let distances: Vec<f64> =
            pairs_of(&surveyed).map(|(a, b)| whole.between_members(a, b)).collect();
        let length_correlation =
            log_sizes(space).filter(|_| surveyed.len() > 3).and_then(|sizes| {
                spearman(
                    &distances,
                    &pairs_of(&surveyed)
                        .map(|(a, b)| (sizes[a] - sizes[b]).abs())
                        .collect::<Vec<_>>(),
                )
            });

        let mut duplicates = vec![Vec::new(); space.len()];
        for (document, first) in whole.per_member(&different).into_iter().enumerate() {
            duplicates[first].push(document);
        }
        duplicates.retain(|same| same.len() > 1);

        let neighbours = |document| {
            nearest(&whole, document, (0..space.len()).filter(|&other| other != document))
        };
        Overview {
            fitted: whole.fitted.clone(),
            different: whole.matrix.distinct_count(),
            range: inner_range(distances),
            ncd_range: inner_range(
                pairs_of(&surveyed).map(|(a, b)| space.plain_distance(a, b)).collect(),
            ),
            neighbours: (0..space.len()).map(neighbours).collect(),
            duplicates,
            length_correlation,
            dendrogram: average_linkage(&whole.matrix_of_members()),
        }
    }
}
