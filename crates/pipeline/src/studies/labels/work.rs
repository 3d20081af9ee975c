//! Holds results against labels that are known beforehand.

use serde::{Deserialize, Serialize};
use textkin_cluster::{Comparison, cluster_count, compare};

use crate::tasks::{Neighbour, Scope, Work, Worker, nearest};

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
}

/// Nearest labelled neighbours, and how often that rule is right where the answer is known.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribution {
    /// Each unlabelled document with its nearest labelled ones, nearest first.
    pub unlabelled: Vec<(usize, Vec<Neighbour>)>,
    /// For each class, how the rule does on labelled documents whose own label is hidden.
    pub trials: Vec<Trials>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trials {
    /// Documents of this class that were tried.
    pub members: usize,
    /// Documents of any class whose nearest neighbour has this one.
    pub attributed: usize,
    /// Those of them that really have it.
    pub right: usize,
}

impl Work for Attribute {
    type Output = Attribution;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> Attribution {
        let space = worker.space();
        let whole = space.whole(self.scope.distance);
        let labelled: Vec<usize> =
            (0..space.len()).filter(|&document| self.classes[document].is_some()).collect();
        let class_count = self.classes.iter().flatten().max().map_or(0, |last| last + 1);
        let mut attribution =
            Attribution { unlabelled: Vec::new(), trials: vec![Trials::default(); class_count] };
        for (document, class) in self.classes.iter().enumerate() {
            let Some(class) = *class else {
                attribution
                    .unlabelled
                    .push((document, nearest(&whole, document, labelled.iter().copied())));
                continue;
            };
            // A copy or another part of the same document would give the answer away.
            let is_fair = |&other: &usize| {
                self.origins[other] != self.origins[document]
                    && !space.are_identical(document, other)
            };
            let neighbours = nearest(&whole, document, labelled.iter().copied().filter(is_fair));
            if let Some(guess) =
                neighbours.first().and_then(|neighbour| self.classes[neighbour.document])
            {
                attribution.trials[class].members += 1;
                attribution.trials[guess].attributed += 1;
                attribution.trials[guess].right += usize::from(guess == class);
            }
        }
        attribution
    }
}
