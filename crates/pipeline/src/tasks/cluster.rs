//! Clustering by one method, and weighing the solutions.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{
    Agreement, ChanceLevels, Clustering, Error, Input, Method, Points, Tuning, agreement,
    chance_levels, cluster_count, explained_variance, medoids, neighbourhood_distances,
    silhouettes, stability,
};

use super::choose_k::judged;
use super::overview::log_sizes;
use super::{Scope, Work, Worker};
use crate::space::Selection;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cluster {
    pub scope: Scope,
    /// The documents of one group, which gets fewer than k clusters if it must; or else all.
    pub group: Option<Vec<usize>>,
    pub method: Method,
    pub k: usize,
    pub tuning: Tuning,
    /// Word frequencies, one row for each document that is clustered.
    pub features: Option<Vec<Vec<f64>>>,
}

impl Work for Cluster {
    type Output = Result<Clustering, Error>;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let space = worker.space();
        let (selection, points, k) = match &self.group {
            None => (space.whole(self.scope.distance), space.points().cloned(), self.k),
            Some(members) => {
                let selection = Selection::new(space, members, self.scope.distance);
                let k = self.k.min(selection.matrix.distinct_count());
                (Arc::new(selection), space.points().map(|points| points.subset(members)), k)
            }
        };
        // Texts without a single word leave nothing to count.
        let features = self
            .features
            .as_ref()
            .and_then(|rows| Points::from_rows(&selection.per_row(rows)).ok());
        let input = Input {
            distances: &selection.to_cluster(k),
            points: points.as_ref(),
            features: features.as_ref(),
        };
        Ok(selection.clustering_of_members(self.method.run(
            &input,
            k,
            self.scope.seed,
            &self.tuning,
        )?))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agree {
    pub solutions: Vec<Vec<usize>>,
    pub seed: u64,
}

impl Work for Agree {
    type Output = Agreement;

    fn run(&self, _: &mut Worker) -> Agreement {
        agreement(&self.solutions, self.seed)
    }
}

/// Neighbourhoods make the methods agree even on noise, so shuffled labels are no measure of chance.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindChanceLevels {
    pub scope: Scope,
    pub group: Option<Vec<usize>>,
    pub k: usize,
    pub methods: Vec<Method>,
    pub tuning: Tuning,
}

impl Work for FindChanceLevels {
    type Output = Option<ChanceLevels>;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let selection = match &self.group {
            None => worker.space().whole(self.scope.distance),
            Some(members) => Arc::new(Selection::new(worker.space(), members, self.scope.distance)),
        };
        let likeness = selection.fitted.likeness()?;
        chance_levels(
            likeness,
            self.k.min(likeness.len()),
            &self.methods,
            &self.tuning,
            self.scope.seed,
        )
        .ok()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Describe {
    pub scope: Scope,
    pub k: usize,
    pub labels: Vec<usize>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    /// Each cluster's most central document.
    pub exemplars: Vec<usize>,
    /// One for each document.
    pub silhouettes: Vec<f64>,
    /// The share of the variance in log length that the clusters explain beyond chance.
    pub length_effect: Option<f64>,
}

impl Work for Describe {
    type Output = Description;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> Description {
        let whole = worker.space().whole(self.scope.distance);
        let labels = whole.per_row(&self.labels);
        let sizes = log_sizes(worker.space()).filter(|_| cluster_count(&labels) > 1);
        Description {
            exemplars: medoids(&whole.matrix, &labels)
                .into_iter()
                .map(|row| whole.member_of_row(row))
                .collect(),
            silhouettes: whole.per_member(&silhouettes(&whole.to_cluster(self.k), &labels)),
            length_effect: sizes
                .and_then(|sizes| explained_variance(&whole.per_row(&sizes), &labels)),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MeasureStability {
    pub scope: Scope,
    pub labels: Vec<usize>,
}

impl Work for MeasureStability {
    type Output = Vec<Option<f64>>;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let (members, selection) = judged(worker.space(), self.scope.distance, self.scope.seed);
        let labels: Vec<usize> = members.iter().map(|&member| self.labels[member]).collect();
        // Neighbourhoods are worked out afresh in each resample, or they would carry the answer into it.
        let resampled = |rows: &[usize], k| match selection.fitted.likeness() {
            Some(likeness) => neighbourhood_distances(&likeness.subset(rows), k),
            None => selection.matrix.subset(rows),
        };
        let mut overlaps = stability(resampled, &selection.per_row(&labels), self.scope.seed);
        overlaps.resize(cluster_count(&self.labels), None);
        overlaps
    }
}
