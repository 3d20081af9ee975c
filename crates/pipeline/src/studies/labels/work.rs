//! Holds results against labels that are known beforehand.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use textkin_cluster::attribution::{self, Verdict, attribute};
use textkin_cluster::{Comparison, cluster_count, compare};

use crate::space::Triangle;
use crate::tasks::{Neighbour, Scope, Work, Worker, nearest};
use crate::{Arrange, Distance, Fingerprint};

/// Compares each solution with the classes, on the documents that have one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CompareWithLabel {
    pub classes: Vec<Option<usize>>,
    pub solutions: Vec<Vec<usize>>,
    pub seed: u64,
}

impl Work for CompareWithLabel {
    type Output = Vec<Comparison>;

    fn run(&self, _: &mut Worker) -> Self::Output {
        let against_classes = |solution: &Vec<usize>| {
            let labelled = self
                .classes
                .iter()
                .zip(solution)
                .filter_map(|(class, &cluster)| Some(((*class)?, cluster)));
            let (truth, found): (Vec<usize>, Vec<usize>) = labelled.unzip();
            let mut comparison = compare(&truth, &found, self.seed);
            // The last clusters may hold no labelled document.
            let clusters = cluster_count(solution);
            comparison.matching.resize(clusters, None);
            comparison.confusion.iter_mut().for_each(|row| row.resize(clusters, 0));
            comparison
        };
        self.solutions.iter().map(against_classes).collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attribute {
    pub scope: Scope,
    pub classes: Vec<Option<usize>>,
    /// Equal for the parts of one document.
    pub origins: Vec<usize>,
    /// For Delta's part in it; empty if it has none.
    pub texts: Vec<Fingerprint>,
    pub delta_words: usize,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribution {
    pub found: attribution::Attribution,
    /// For each of `found.items`, its nearest labelled neighbours by the distance in use.
    pub nearest: Vec<Vec<Neighbour>>,
    pub has_delta: bool,
}

impl Attribution {
    /// One for each unlabelled document: of the whole, where it is in parts.
    pub fn answers(&self) -> Vec<&Verdict> {
        let in_wholes: HashSet<&usize> =
            self.found.wholes.iter().flat_map(|whole| &whole.items).collect();
        let singles =
            self.found.items.iter().filter(|verdict| !in_wholes.contains(&verdict.items[0]));
        let mut answers: Vec<&Verdict> = self.found.wholes.iter().chain(singles).collect();
        answers.retain(|verdict| !verdict.candidates.is_empty());
        answers.arrange_by_key(|verdict| verdict.items[0]);
        answers
    }

    /// The trials that a verdict's probabilities rest on.
    pub fn record_of(&self, verdict: &Verdict) -> &attribution::Record {
        self.found
            .whole_trials
            .as_ref()
            .filter(|_| verdict.items.len() > 1)
            .unwrap_or(&self.found.item_trials)
    }
}

impl Work for Attribute {
    type Output = Attribution;
    const NEEDS_SPACE: bool = true;

    fn texts(&self) -> Vec<Fingerprint> {
        self.texts.clone()
    }

    fn run(&self, worker: &mut Worker) -> Attribution {
        let space = worker.space();
        let (best, shown) = (space.whole(Distance::Auto), space.whole(self.scope.distance));
        // A copy would give the answer away, as another part of the same document would.
        let origins = shown.per_member(&shown.per_row(&self.origins));
        let has_delta = !self.texts.is_empty();
        let deltas =
            Triangle(Distance::Delta.measure_words(&worker.texts(&self.texts), self.delta_words));
        let delta = |a, b| if a == b { 0.0 } else { deltas.get(a, b) };
        let delta = has_delta.then_some(&delta as &dyn Fn(usize, usize) -> f64);
        let mut found =
            attribute(|a, b| -best.between_members(a, b), delta, &self.classes, &origins);
        let is_one_document = |parts: &[usize]| {
            parts.iter().all(|&part| self.origins[part] == self.origins[parts[0]])
        };
        found.wholes.retain(|whole| is_one_document(&whole.items));

        let labelled = || (0..space.len()).filter(|&document| self.classes[document].is_some());
        let nearest = found
            .items
            .iter()
            .map(|verdict| nearest(&shown, verdict.items[0], labelled()))
            .collect();
        Attribution { found, nearest, has_delta }
    }
}
