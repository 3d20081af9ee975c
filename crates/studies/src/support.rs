//! How far other measures bear out the branches of the two trees.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::support::{Branches, support};
use textkin_cluster::{DistanceMatrix, Tree, average_linkage, neighbour_joining};
use textkin_jobs::{Fingerprint, Needs, Shared, Work, Worker};
use textkin_likeness::{Distance, Space};
use textkin_signals::Material;

use crate::plan::Plan;
use crate::{Halt, Need, Obstacle};

/// The branches of a tree with more leaves get no support values.
pub const MAX_SUPPORTED_LEAVES: usize = 300;

/// From function words alone to much of the vocabulary, as consensus trees in stylometry vary them.
const SUPPORTING_WORDS: [usize; 5] = [100, 200, 500, 1_000, 2_000];
/// With fewer leaves, every tree has the same branches.
const FEWEST_LEAVES: usize = 4;

/// For each node of either tree, the share of the other measures' trees that have its branch.
#[derive(Debug, Serialize, Deserialize)]
pub struct Support {
    pub dendrogram: Vec<Option<f64>>,
    pub joined_tree: Vec<Option<f64>>,
    /// `None` where the distance in use compresses nothing.
    pub by_compression: Option<Distance>,
    pub by_tfidf: bool,
    /// The number of words of each tree by Cosine Delta.
    pub by_delta: Vec<usize>,
}

impl Plan<'_> {
    pub(crate) fn support(&mut self) -> Result<Arc<Support>, Halt> {
        let sample = self.measured.sample.clone();
        match sample.places().len() {
            leaves if leaves < FEWEST_LEAVES || !self.roster.is_of_texts() => Err(Halt::NotAsked),
            leaves if leaves > MAX_SUPPORTED_LEAVES => Err(Obstacle::TooManyLeaves.into()),
            _ => self.remembered(
                "support",
                &(self.basis_of_distances().0, sample.places()),
                |plan| {
                    let texts = sample.per_member(&plan.texts(Need::Support)?);
                    plan.ask(MeasureSupport {
                        space: plan.measured.space.clone(),
                        texts,
                        delta_words: plan.settings.words_for_delta(),
                    })
                },
            ),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct MeasureSupport {
    space: Shared<Space>,
    texts: Vec<Fingerprint>,
    delta_words: usize,
}

impl Work for MeasureSupport {
    type Output = Support;

    fn needs(&self) -> Needs {
        Needs::texts(&self.texts).and(&self.space)
    }

    fn run(&self, worker: &mut Worker) -> Support {
        let (space, texts) = (worker.shared(&self.space), &worker.texts(&self.texts));
        let by_words = |distance: Distance, words| {
            let triangle = distance.measure(Material { texts, sizes: None }, words);
            DistanceMatrix::from_fn(texts.len(), |a, b| triangle.get(a, b))
                .expect("word distances are finite")
        };
        let by = |distance| space.fit_by(distance).matrix_of_members().into_owned();
        // The most unlike compression distance, since a tree cannot support itself.
        let by_compression = space
            .sizes()
            .map(|_| if space.distance == Distance::Auto { Distance::Ncd } else { Distance::Auto });
        let mut others = Vec::from_iter(by_compression.map(by));
        let by_tfidf = space.distance != Distance::Tfidf;
        let is_own =
            |&words: &usize| space.distance == Distance::Delta && words == self.delta_words;
        let by_delta = Vec::from_iter(SUPPORTING_WORDS.into_iter().filter(|words| !is_own(words)));
        others.extend(by_tfidf.then(|| by_words(Distance::Tfidf, 0)));
        others.extend(by_delta.iter().map(|&words| by_words(Distance::Delta, words)));
        let own = by(space.distance);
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
            by_tfidf,
            by_delta,
        }
    }
}
