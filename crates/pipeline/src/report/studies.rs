//! The studies beyond "what are the clusters?": known labels, groups and series.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{Agreement, Comparison, Method, Phases, Shape};

use super::kappa_in_words;
use crate::tasks::Attribution;
use crate::words::{fine_percent, number};

/// One label, held against the results.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Known {
    pub column: String,
    /// Its values in natural order, less those that mean "not known".
    pub classes: Vec<String>,
    pub class_of: Vec<Option<usize>>,
    /// With each method and last with the consensus, all in the consensus's numbering.
    pub comparisons: Option<Arc<Vec<Comparison>>>,
    /// Only for the label in focus.
    pub attribution: Option<Arc<Attribution>>,
}

impl Known {
    pub fn with_consensus(&self) -> Option<&Comparison> {
        self.comparisons.as_ref()?.last()
    }

    /// How the consensus matches the label, if kappa is defined.
    pub fn sentence(&self) -> Option<String> {
        let kappa = &self.with_consensus()?.kappa;
        let (words, figures) = kappa_in_words("κ", kappa)?;
        let words = if kappa.beats_chance() { words } else { "no better than by chance" };
        Some(format!("The clusters match the label “{}” {words} ({figures}).", self.column))
    }
}

/// Clustering within each value of a label.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Groups {
    pub column: String,
    pub k: usize,
    pub groups: Vec<Group>,
    /// The values left out for having no more than k members.
    pub too_small: Vec<String>,
    /// The file names that every group has; empty if they are too few to compare the groups.
    pub shared_names: Vec<String>,
    /// For each method, its solutions within the groups held against each other.
    pub within: Vec<Across>,
    /// The same for its clustering of the whole set, if k is above the number of groups.
    pub whole: Vec<Across>,
    /// For each method, the documents in a cluster of the whole set that another group dominates.
    pub strays: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub members: Vec<usize>,
    /// Among the methods, over `members`.
    pub agreement: Arc<Agreement>,
}

/// One method's solutions, one for each group, over the shared names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Across {
    pub method: Method,
    pub agreement: Arc<Agreement>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    /// The documents from first to last, less those with no date or number.
    pub order: Vec<usize>,
    pub phases: Phases,
}

impl Series {
    /// The last document of the first phase and the first of the second.
    pub fn turn(&self) -> [usize; 2] {
        [self.order[self.phases.boundary - 1], self.order[self.phases.boundary]]
    }

    pub fn sentence(&self, names: &[String]) -> String {
        let Phases { boundary, p_value, split_r2, drift_r2, shape, .. } = self.phases;
        let place = format!(
            "after {}, number {} of {}",
            names[self.turn()[0]],
            number(boundary),
            number(self.order.len())
        );
        let by_chance = 1.0 / (self.order.len() - 1) as f64;
        let [split, drift, by_chance] = [split_r2, drift_r2, by_chance].map(fine_percent);
        match shape {
            Shape::Step => format!(
                "The series changes phase {place} (p = {p_value:.3}). That step explains {split} of the \
                 variation, against {drift} for steady drift and {by_chance} by chance."
            ),
            Shape::Drift => format!(
                "The series changes, but not clearly in one step: steady drift explains {drift} of the variation, \
                 and the best boundary {split} ({place}; p = {p_value:.3})."
            ),
            Shape::None => format!(
                "The series shows no change of phase: shuffled orders have as good a boundary (p = {p_value:.3})."
            ),
        }
    }
}
