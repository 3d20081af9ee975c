//! What can be said of the distances before any clustering.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{Tree, average_linkage, sample_indices, spearman};
use textkin_collection::{DocId, Roster};
use textkin_jobs::{Needs, Shared, Work, Worker};
use textkin_likeness::{Distinct, Fitted, Fusion, Measurements};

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
    /// For each different document, the nearest other different ones.
    neighbours: Vec<Vec<(u32, f32)>>,
    /// How the auto distance was made, if it or its graph is in use and the texts were at hand.
    pub fusion: Option<Fusion>,
    /// Spearman's correlation of distance with the difference in log length.
    pub length_correlation: Option<f64>,
    /// Of the sample, by average linkage.
    pub dendrogram: Tree,
}

impl Overview {
    /// Its copies come first.
    pub(crate) fn nearest(
        &self,
        roster: &Roster,
        distinct: &Distinct,
        place: usize,
    ) -> Vec<Neighbour> {
        let own = distinct.slot(place);
        let slots = [(own as u32, 0.0)].into_iter().chain(self.neighbours[own].iter().copied());
        let places = slots.flat_map(|(slot, distance)| {
            distinct.items_of(slot as usize).map(move |other| (other, f64::from(distance)))
        });
        let others = places.filter(|other| other.0 != place).take(NEIGHBOURS);
        others
            .map(|(other, distance)| Neighbour { document: roster.ids[other], distance })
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

/// With the measurements, if they have neighbours for texts outside the sample.
#[derive(Serialize, Deserialize)]
pub(crate) struct TakeOverview(pub SeededSpace, pub Option<Shared<Measurements>>);

impl Work for TakeOverview {
    type Output = Overview;

    fn needs(&self) -> Needs {
        self.1.iter().fold(self.0.needs(), Needs::and)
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
        let in_matrix = |row: usize| {
            let others = (0..fit.matrix.len()).filter(|&other| other != row);
            let found = nearest(others.map(|other| (other as u32, fit.matrix.get(row, other))));
            found.into_iter().map(|(other, distance)| (other, distance as f32)).collect()
        };
        let searched = self.1.as_ref().map(|found| worker.shared(found));
        let in_graph = searched.as_ref().and_then(|found| found.nearest(NEIGHBOURS));
        Overview {
            fitted: fit.fitted.clone(),
            different: fit.matrix.distinct_count(),
            neighbours: in_graph.unwrap_or_else(|| (0..fit.matrix.len()).map(in_matrix).collect()),
            fusion: searched.map_or(space.fusion(), |found| found.fusion),
            length_correlation,
            dendrogram: average_linkage(&fit.matrix_of_members()),
        }
    }
}
