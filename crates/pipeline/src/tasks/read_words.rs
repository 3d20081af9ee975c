//! The tasks that read the texts for words: distances, features, and what marks a cluster.

use serde::{Deserialize, Serialize};
use textkin_corpus::{WordFrequencies, distinctive_words, word_frequencies};

use super::{Work, Worker};
use crate::space::Triangle;
use crate::{Distance, Fingerprint, Settings};

const WORDS_PER_CLUSTER: usize = 10;
/// Sparse k-means chooses among this many of the commonest words.
const FEATURE_WORDS: usize = 200;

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
pub struct MeasureWords {
    texts: Vec<Fingerprint>,
    distance: Distance,
    most_words: usize,
}

impl MeasureWords {
    pub fn new(texts: Vec<Fingerprint>, settings: &Settings) -> Self {
        Self { texts, distance: settings.distance, most_words: settings.words_for_delta() }
    }
}

impl Work for MeasureWords {
    type Output = Triangle;

    fn texts(&self) -> Vec<Fingerprint> {
        self.texts.clone()
    }

    fn run(&self, worker: &mut Worker) -> Triangle {
        Triangle(self.distance.measure_words(&worker.texts(&self.texts), self.most_words))
    }
}
