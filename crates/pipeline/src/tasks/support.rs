//! How far other measures bear out the branches of the two trees.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::support::{Branches, support};
use textkin_cluster::{DistanceMatrix, Tree, average_linkage, neighbour_joining};

use super::{Scope, Work, Worker};
use crate::distances::Basis;
use crate::session::Plan;
use crate::space::Triangle;
use crate::words::{listed, number};
use crate::{Distance, Fingerprint, MAX_SUPPORTED_LEAVES, Part};

/// From function words alone to much of the vocabulary, as consensus trees in stylometry vary them.
const DELTA_WORDS: [usize; 5] = [100, 200, 500, 1_000, 2_000];
/// With fewer leaves, every tree has the same branches.
const FEWEST_LEAVES: usize = 4;

/// For each node of either tree, the share of the other measures' trees that have its branch.
#[derive(Debug, Serialize, Deserialize)]
pub struct Support {
    pub dendrogram: Vec<Option<f64>>,
    pub joined_tree: Vec<Option<f64>>,
    by_compression: Distance,
}

impl Support {
    pub fn sentence(&self) -> String {
        format!(
            "A branch’s support is the share of {} further trees that have it: by {}, by TF-IDF, and by Cosine Delta on {} words.",
            DELTA_WORDS.len() + 2,
            self.by_compression.about().in_sentence,
            listed(DELTA_WORDS.map(number), "and")
        )
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MeasureSupport {
    scope: Scope,
    texts: Vec<Fingerprint>,
}

impl MeasureSupport {
    pub fn plan(plan: &mut Plan) -> Part<Arc<Support>> {
        match plan.report.text_ids() {
            _ if plan.report.texts().len() < FEWEST_LEAVES => Part::NotAsked,
            None => Part::Impossible(
                "Support values need the texts. Add the original files.".to_owned(),
            ),
            Some(texts) if texts.len() > MAX_SUPPORTED_LEAVES => Part::Impossible(format!(
                "Support values are given for up to {MAX_SUPPORTED_LEAVES} texts."
            )),
            Some(texts) => Part::awaiting(plan.scheduler.ask(Self { scope: plan.scope, texts })),
        }
    }
}

impl Work for MeasureSupport {
    type Output = Support;
    const NEEDS_SPACE: bool = true;

    fn texts(&self) -> Vec<Fingerprint> {
        self.texts.clone()
    }

    fn run(&self, worker: &mut Worker) -> Support {
        let texts = worker.texts(&self.texts);
        let by_words = |distance: Distance, words| {
            let triangle = Triangle(distance.measure_words(&texts, words));
            DistanceMatrix::from_fn(texts.len(), |a, b| triangle.get(a, b))
                .expect("word distances are finite")
        };
        let by_sizes = |distance| worker.space().whole(distance).matrix_of_members().into_owned();
        // The most unlike compression distance, since a tree cannot support itself.
        let is_auto = self.scope.distance.about().basis == Basis::Neighbourhoods;
        let by_compression = if is_auto { Distance::Ncd } else { Distance::Auto };
        let mut others = vec![by_sizes(by_compression), by_words(Distance::Tfidf, 0)];
        others.extend(DELTA_WORDS.map(|words| by_words(Distance::Delta, words)));
        let own = by_sizes(self.scope.distance);
        let of = |build: fn(&DistanceMatrix) -> Tree, branches| {
            support(&build(&own), &Vec::from_iter(others.iter().map(build)), branches)
        };
        Support {
            dendrogram: of(average_linkage, Branches::Clades),
            joined_tree: of(
                |matrix| neighbour_joining(matrix).expect("the leaves are few"),
                Branches::Splits,
            ),
            by_compression,
        }
    }
}
