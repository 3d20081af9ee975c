//! The tasks that read the texts for words: what marks a cluster, and what a pair shares.

use serde::{Deserialize, Serialize};
use textkin_corpus::{
    SharedPassages, WordFrequencies, distinctive_words, shared_passages, word_frequencies,
};

use super::{Work, Workbench};
use crate::Fingerprint;

const WORDS_PER_CLUSTER: usize = 10;
/// Sparse k-means chooses among this many of the commonest words.
const FEATURE_WORDS: usize = 200;
const PASSAGES_SHOWN: usize = 300;

fn look_up<'a>(bench: &'a Workbench, ids: &[Fingerprint]) -> Vec<&'a str> {
    ids.iter().map(|&id| &**bench.text(id)).collect()
}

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

    fn run(&self, bench: &mut Workbench) -> Self::Output {
        distinctive_words(&look_up(bench, &self.texts), &self.labels, WORDS_PER_CLUSTER)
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

    fn run(&self, bench: &mut Workbench) -> Self::Output {
        word_frequencies(&look_up(bench, &self.texts), FEATURE_WORDS)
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

    fn run(&self, bench: &mut Workbench) -> Self::Output {
        shared_passages(bench.text(self.pair[0]), bench.text(self.pair[1]), PASSAGES_SHOWN)
    }
}

/// For each pair, the share of either text's words that lie in shared passages.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MeasureOverlaps {
    pub pairs: Vec<[Fingerprint; 2]>,
}

impl Work for MeasureOverlaps {
    type Output = Vec<[f64; 2]>;

    fn texts(&self) -> Vec<Fingerprint> {
        self.pairs.concat()
    }

    fn run(&self, bench: &mut Workbench) -> Self::Output {
        let shared =
            self.pairs.iter().map(|&[a, b]| shared_passages(bench.text(a), bench.text(b), 0));
        shared.map(|shared| [shared.share_a, shared.share_b]).collect()
    }
}
