//! The auto distance: several signals, weighted by what this collection shows of them.
//!
//! Words and runs of characters tell what a text is about. Wording and compression tell how it is
//! put, which they can only where texts are long enough for their two halves to agree.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::Likeness;
use textkin_cluster::graph::{
    Common, Embeddings, Evidence, Neighbours, Repetition, Trial, Vectors, closeness, fuse,
    test_repetition,
};
use textkin_collection::VectorsByText;
use textkin_corpus::{Terms, count_terms, halves};
use textkin_jobs::{Fingerprint, Needs, Shared, Work, Worker};
use textkin_signals::{Sizes, Triangle};

use crate::Focus;
use crate::corrected::Corrected;
use crate::style::{likeness_in_style, to_group};

/// No two different texts are nearer than this.
const LEAST_DISTANCE: f64 = 0.01;
/// The weight of the user's vectors. They tell what a text is about, so as the words and the runs
/// lose weight it falls from the first of these towards the second.
const WEIGHT_OF_VECTORS: [f64; 2] = [0.7, 0.2];

/// Each signal's share of the likeness. They sum to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    pub words: f64,
    pub runs: f64,
    pub wording: f64,
    pub compression: f64,
    /// Of all or of nothing.
    #[serde(default)]
    pub style: f64,
    /// The user's own.
    #[serde(default)]
    pub vectors: f64,
}

impl Weights {
    const NONE: Self =
        Self { words: 0.0, runs: 0.0, wording: 0.0, compression: 0.0, style: 0.0, vectors: 0.0 };

    pub(crate) fn new(focus: Focus, manner_share: f64) -> Self {
        let manner_share = match focus {
            Focus::Both => manner_share,
            Focus::Subject => 0.0,
            Focus::Style => return Self { style: 1.0, ..Self::NONE },
        };
        let (wording, compression) = (0.25 * manner_share, 0.7 * manner_share);
        let half_of_rest = (1.0 - wording - compression) / 2.0;
        Self { words: half_of_rest, runs: half_of_rest, wording, compression, ..Self::NONE }
    }

    /// Vectors that the words do not bear out may be of other texts, or in another order. They
    /// count only where the words show nothing that `repeats`, and then nothing else does.
    fn with_vectors(self, trial: Trial, repeats: bool) -> Self {
        if trial.agrees() {
            let [most, least] = WEIGHT_OF_VECTORS;
            let vectors = least + (most - least) * (self.words + self.runs);
            let [words, runs, wording, compression] =
                [self.words, self.runs, self.wording, self.compression]
                    .map(|it| it * (1.0 - vectors));
            Self { words, runs, wording, compression, vectors, ..self }
        } else if trial.has_structure && !repeats {
            Self { vectors: 1.0, ..Self::NONE }
        } else {
            self
        }
    }

    /// Where not every pair is compared, shapes and wording stand in for style in the search for neighbours.
    fn of_terms(&self) -> [(Terms, f64); 4] {
        let half = self.style / 2.0;
        [
            (Terms::Words, self.words),
            (Terms::Runs, self.runs),
            (Terms::Wording, self.wording + half),
            (Terms::Shapes, half),
        ]
    }
}

/// What is known of a fusion beside its distances and neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fusion {
    pub weights: Weights,
    /// The likeness at which the distance would be 0.
    pub ceiling: f64,
    /// The share of the variation in likeness that went with length, and was taken out.
    pub length_share: f64,
    /// Of the user's own vectors, if there are any.
    #[serde(default)]
    pub trial: Option<Trial>,
}

/// The texts' weighted terms of one kind.
pub fn term_vectors(texts: &[&str], kind: Terms) -> Vectors {
    // All texts have the commonest marks and words, so with those only length would show.
    let common = if kind == Terms::Wording { Common::Dropped } else { Common::Kept };
    Vectors::tfidf(count_terms(texts, kind), common)
}

/// By what they are about alone.
pub fn likeness_in_subject(texts: &[&str]) -> impl Fn(usize, usize) -> f64 + use<> {
    closeness(&[Terms::Words, Terms::Runs].map(|kind| term_vectors(texts, kind)))
}

fn log_sizes(texts: &[&str]) -> Vec<f64> {
    // The difference between one short word and another is no difference in length.
    texts.iter().map(|text| libm::log(text.len() as f64 + 10.0)).collect()
}

#[derive(Serialize, Deserialize)]
pub struct TestRepetition {
    pub texts: Shared<Vec<Fingerprint>>,
    pub focus: Focus,
    pub seed: u32,
}

impl Work for TestRepetition {
    type Output = Repetition;

    fn needs(&self) -> Needs {
        Needs::listed_texts(&self.texts)
    }

    fn run(&self, worker: &mut Worker) -> Repetition {
        repetition_of(&worker.listed_texts(&self.texts), self.focus, self.seed.into())
    }
}

/// Whether groups repeat between the halves of some different texts.
pub fn repetition_of(texts: &[&str], focus: Focus, seed: u64) -> Repetition {
    let halves = Vec::from_iter(texts.iter().copied().flat_map(halves));
    let kinds = if focus == Focus::Style {
        [Terms::Shapes, Terms::Characters]
    } else {
        [Terms::Words, Terms::Runs]
    };
    test_repetition(
        &kinds.map(|kind| term_vectors(&halves, kind)).each_ref(),
        &log_sizes(texts),
        seed,
    )
}

#[derive(Serialize, Deserialize)]
pub struct Fuse {
    pub texts: Shared<Vec<Fingerprint>>,
    /// Positions among them.
    pub sample: Vec<usize>,
    /// Of the sample, if all of its pairs have been compressed.
    pub sizes: Option<Shared<Sizes>>,
    pub weights: Weights,
    /// The user's own, and whether groups repeat between the halves of the texts.
    pub vectors: Option<(Shared<VectorsByText>, bool)>,
}

#[derive(Serialize, Deserialize)]
pub struct Fused {
    pub fusion: Fusion,
    /// Among the sample.
    pub distances: Arc<Triangle>,
    /// `None` if the sample has every text.
    pub neighbours: Option<Arc<Neighbours>>,
}

impl Work for Fuse {
    type Output = Fused;
    const IS_LARGE: bool = true;

    fn needs(&self) -> Needs {
        let needs = self.sizes.iter().fold(Needs::listed_texts(&self.texts), Needs::and);
        self.vectors.iter().map(|vectors| &vectors.0).fold(needs, Needs::and)
    }

    fn run(&self, worker: &mut Worker) -> Fused {
        let sizes = self.sizes.as_ref().map(|sizes| worker.shared(sizes));
        let given = self.vectors.as_ref().map(|(vectors, repeats)| {
            let (vectors, texts) = (worker.shared(vectors), worker.shared(&self.texts));
            (Embeddings::new(texts.iter().map(|text| vectors[text].clone()).collect()), *repeats)
        });
        Fused::new(
            &worker.listed_texts(&self.texts),
            &self.sample,
            sizes.as_deref(),
            given,
            self.weights,
        )
    }
}

impl Fused {
    fn new(
        texts: &[&str],
        sample: &[usize],
        sizes: Option<&Sizes>,
        given: Option<(Embeddings, bool)>,
        mut weights: Weights,
    ) -> Self {
        let is_searched = sample.len() < texts.len();
        let uses_terms = is_searched || given.is_some() || weights.style == 0.0;
        let counted = weights.of_terms().into_iter().filter(|signal| uses_terms && signal.1 > 0.0);
        let mut counted =
            Vec::from_iter(counted.map(|(kind, weight)| (term_vectors(texts, kind), weight)));
        let (mut log_sizes, mut neighbours) = (log_sizes(texts), None);
        let trial = given.as_ref().map(|(given, repeats)| {
            let trial = given.try_against(&[&counted[0].0, &counted[1].0], &log_sizes);
            weights = weights.with_vectors(trial, *repeats);
            counted.iter_mut().zip(weights.of_terms()).for_each(|(old, new)| old.1 = new.1);
            counted.retain(|signal| signal.1 > 0.0);
            trial
        });
        let mut given = given.map(|given| given.0).filter(|_| weights.vectors > 0.0);
        if is_searched {
            let signals =
                Vec::from_iter(counted.iter().map(|(vectors, weight)| (vectors, *weight)));
            let by_given = given.as_ref().map(|given| (given, weights.vectors));
            neighbours = Some(Arc::new(Neighbours::search(&signals, by_given, &log_sizes)));
            given = given.map(|given| given.subset(sample));
            counted.iter_mut().for_each(|signal| signal.0 = signal.0.subset(sample));
            log_sizes = sample.iter().map(|&at| log_sizes[at]).collect();
        }
        // Texts without a term in common still have their bytes.
        let is_wordless = counted.iter().all(|signal| signal.0.share_nothing());
        let weights = match sizes {
            Some(_) if is_wordless && weights.style == 0.0 && given.is_none() => {
                Weights { compression: 1.0, ..Weights::NONE }
            }
            _ => weights,
        };
        let corrected = sizes.filter(|_| weights.compression > 0.0).map(Corrected::matrix);
        let by_terms =
            counted.iter().map(|(vectors, weight)| (Evidence::Vectors(vectors), *weight));
        let by_compression =
            corrected.iter().map(|it| (Evidence::Distances(it), weights.compression));
        let by_given = given.iter().map(|it| (Evidence::Embeddings(it), weights.vectors));
        let signals = by_terms.chain(by_given).chain(by_compression);
        let likeness = if weights.style > 0.0 {
            let texts = Vec::from_iter(sample.iter().map(|&at| texts[at]));
            Likeness::of(texts.len(), likeness_in_style(&texts, &to_group(&texts)))
        } else {
            fuse(&Vec::from_iter(signals), &log_sizes)
        };

        let in_graph =
            neighbours.iter().flat_map(|all| all.lists()).filter_map(|list| list.first());
        let greatest = in_graph.map(|likest| likest.1.into()).fold(likeness.greatest(), f64::max);
        let ceiling = rounded(greatest + LEAST_DISTANCE);
        let distances =
            Triangle::from_fn(sample.len(), |a, b| rounded(ceiling - likeness.get(a, b)));
        let fusion = Fusion { weights, ceiling, length_share: likeness.length_share(), trial };
        Self { fusion, distances: Arc::new(distances), neighbours }
    }
}

/// So that a saved analysis is short.
fn rounded(value: f64) -> f64 {
    libm::round(value * 1e3) / 1e3
}

#[derive(Serialize, Deserialize)]
pub struct ListPairs(pub Shared<Neighbours>);

impl Work for ListPairs {
    type Output = Vec<(u32, Vec<u32>)>;
    const IS_LARGE: bool = true;

    fn needs(&self) -> Needs {
        Needs::shared(&self.0)
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        worker.shared(&self.0).pairs_to_compress()
    }
}

/// Lets compression reorder each text's nearest neighbours.
#[derive(Serialize, Deserialize)]
pub struct Reorder {
    pub neighbours: Shared<Neighbours>,
    pub share: f64,
    /// For each text, each other that it was compressed with and the bits that this saved.
    pub saved_bits: Shared<Vec<Vec<(u32, u32)>>>,
}

impl Work for Reorder {
    type Output = Neighbours;
    const IS_LARGE: bool = true;

    fn needs(&self) -> Needs {
        Needs::shared(&self.neighbours).and(&self.saved_bits)
    }

    fn run(&self, worker: &mut Worker) -> Neighbours {
        worker
            .shared(&self.neighbours)
            .with_compression(self.share, &worker.shared(&self.saved_bits))
    }
}
