//! What can be said of the sample's distances before any clustering.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{Tree, average_linkage, sample_indices, spearman};
use textkin_collection::{DocId, Roster};
use textkin_jobs::{Needs, Work, Worker};
use textkin_likeness::{Fitted, Member, Sample};

use crate::plan::SeededSpace;

const NEIGHBOURS: usize = 5;
/// The effect of length is taken from the pairs among this many documents.
const SURVEYED: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neighbour {
    pub document: DocId,
    pub distance: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Overview {
    pub fitted: Arc<Fitted>,
    pub(crate) different: usize,
    neighbours: Vec<Vec<(Member, f64)>>,
    /// Spearman's correlation of distance with the difference in log length.
    pub length_correlation: Option<f64>,
    /// Average linkage.
    pub dendrogram: Tree,
}

impl Overview {
    pub(crate) fn nearest(&self, roster: &Roster, sample: &Sample, place: usize) -> Vec<Neighbour> {
        let nearest =
            sample.member(place).into_iter().flat_map(|member| &self.neighbours[member.0]);
        nearest
            .map(|&(other, distance)| Neighbour {
                document: roster.ids[sample.place(other)],
                distance,
            })
            .collect()
    }
}

/// Keeps the `most` least items in order; among equals, the earliest.
pub(crate) fn keep_least<T>(kept: &mut Vec<T>, most: usize, item: T, key: impl Fn(&T) -> f64) {
    if kept.len() < most || kept.last().is_some_and(|last| key(&item) < key(last)) {
        kept.insert(kept.partition_point(|other| key(other) <= key(&item)), item);
        kept.truncate(most);
    }
}

/// The few with the least distance.
pub(crate) fn nearest<T>(candidates: impl Iterator<Item = (T, f64)>) -> Vec<(T, f64)> {
    let mut kept = Vec::new();
    candidates.for_each(|candidate| keep_least(&mut kept, NEIGHBOURS, candidate, |it| it.1));
    kept
}

pub(crate) fn pairs_of(items: &[usize]) -> impl Iterator<Item = (usize, usize)> + '_ {
    (0..items.len()).flat_map(move |b| (0..b).map(move |a| (items[a], items[b])))
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TakeOverview(pub SeededSpace);

impl Work for TakeOverview {
    type Output = Overview;

    fn needs(&self) -> Needs {
        self.0.needs()
    }

    fn run(&self, worker: &mut Worker) -> Overview {
        let space = self.0.open(worker);
        let fit = space.fit();
        let surveyed = sample_indices(fit.matrix.len(), SURVEYED, self.0.seed);
        let of_pairs = |value: &dyn Fn(usize, usize) -> f64| {
            Vec::from_iter(pairs_of(&surveyed).map(|(a, b)| value(a, b)))
        };
        let length_correlation =
            space.log_sizes.as_ref().filter(|_| surveyed.len() > 3).and_then(|sizes| {
                spearman(
                    &of_pairs(&|a, b| fit.matrix.get(a, b)),
                    &of_pairs(&|a, b| (sizes[a] - sizes[b]).abs()),
                )
            });
        let neighbours = |member| {
            let others = (0..space.len()).filter(|&other| other != member);
            nearest(others.map(|other| (Member(other), fit.between_members(member, other))))
        };
        Overview {
            fitted: fit.fitted.clone(),
            different: fit.matrix.distinct_count(),
            neighbours: (0..space.len()).map(neighbours).collect(),
            length_correlation,
            dendrogram: average_linkage(&fit.matrix_of_members()),
        }
    }
}
