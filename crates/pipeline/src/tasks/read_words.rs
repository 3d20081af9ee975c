//! The tasks that read the texts for words: what marks a cluster, and what a pair shares.

use serde::{Deserialize, Serialize};
use textkin_corpus::{
    SharedPassages, WordFrequencies, distinctive_words, shared_passages, word_frequencies,
};

use super::{Work, Worker};
use crate::Fingerprint;

const WORDS_PER_CLUSTER: usize = 10;
/// Sparse k-means chooses among this many of the commonest words.
const FEATURE_WORDS: usize = 200;
const PASSAGES_SHOWN: usize = 300;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindDistinctiveWords {
    pub texts: Vec<Fingerprint>,
    pub labels: Vec<usize>,
}

impl Work for FindDistinctiveWords {
    type Output = Vec<Vec<String>>;

    fn texts(&self) -> Vec<Fingerprint> {
        self.texts.clone()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        distinctive_words(&worker.texts(&self.texts), &self.labels, WORDS_PER_CLUSTER)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CountWords {
    pub texts: Vec<Fingerprint>,
}

impl Work for CountWords {
    type Output = WordFrequencies;

    fn texts(&self) -> Vec<Fingerprint> {
        self.texts.clone()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        word_frequencies(&worker.texts(&self.texts), FEATURE_WORDS)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindPassages {
    pub pair: [Fingerprint; 2],
}

impl Work for FindPassages {
    type Output = SharedPassages;

    fn texts(&self) -> Vec<Fingerprint> {
        self.pair.to_vec()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        shared_passages(worker.text(self.pair[0]), worker.text(self.pair[1]), PASSAGES_SHOWN)
    }
}
