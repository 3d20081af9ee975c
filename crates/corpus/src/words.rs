//! Word counts: features for sparse k-means, Delta and TF-IDF.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};

use crate::tokens::{Unit, folded, tokens};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WordFrequencies {
    /// In lower case, the most frequent first.
    pub words: Vec<String>,
    /// For each text, each word's share of all the words in that text.
    pub rows: Vec<Vec<f64>>,
}

/// The relative frequencies of the `most` commonest words, with every text counting alike.
///
/// Pairs of characters stand in for words in Chinese and Japanese, and runs of four letters in
/// Thai, Lao, Burmese and Khmer. Numbers are not words.
pub fn word_frequencies(texts: &[&str], most: usize) -> WordFrequencies {
    let counts = Counts::new(texts);
    let chosen = counts.commonest(most);
    let row = |text: &TextCounts| {
        let find = |word| text.frequencies.binary_search_by_key(word, |&(word, _)| word);
        chosen.iter().map(|word| find(word).map_or(0.0, |at| text.frequencies[at].1)).collect()
    };
    WordFrequencies { words: counts.spell(&chosen), rows: counts.texts.iter().map(row).collect() }
}

pub(crate) struct Counts {
    pub words: Vec<String>,
    pub texts: Vec<TextCounts>,
}

pub(crate) struct TextCounts {
    pub length: usize,
    /// Sorted by word number.
    pub frequencies: Vec<(usize, f64)>,
}

impl Counts {
    pub fn new(texts: &[&str]) -> Self {
        let mut numbers: HashMap<String, usize> = HashMap::new();
        let mut words = Vec::new();
        let mut word = String::new();
        let mut count = |text: &&str| {
            let mut used = Vec::new();
            for_each_term(text, |term| {
                word.clear();
                word.extend(folded(term));
                used.push(numbers.get(&word).copied().unwrap_or_else(|| {
                    numbers.insert(word.clone(), words.len());
                    words.push(word.clone());
                    words.len() - 1
                }));
            });
            used.sort_unstable();
            let share = |run: &[usize]| (run[0], run.len() as f64 / used.len() as f64);
            TextCounts {
                length: used.len(),
                frequencies: used.chunk_by(|a, b| a == b).map(share).collect(),
            }
        };
        let texts = texts.iter().map(&mut count).collect();
        Self { words, texts }
    }

    /// The words with the greatest summed relative frequency.
    pub fn commonest(&self, most: usize) -> Vec<usize> {
        let mut totals = vec![0.0; self.words.len()];
        for &(word, frequency) in self.texts.iter().flat_map(|text| &text.frequencies) {
            totals[word] += frequency;
        }
        self.best(totals.into_iter().enumerate().collect(), most)
    }

    /// The words with the highest scores; ties go by spelling, so the order given does not matter.
    fn best(&self, mut scores: Vec<(usize, f64)>, most: usize) -> Vec<usize> {
        scores.sort_by(|a, b| {
            b.1.total_cmp(&a.1).then_with(|| self.words[a.0].cmp(&self.words[b.0]))
        });
        scores.into_iter().take(most).map(|(word, _)| word).collect()
    }

    fn spell(&self, words: &[usize]) -> Vec<String> {
        words.iter().map(|&word| self.words[word].clone()).collect()
    }
}

fn for_each_term(text: &str, mut visit: impl FnMut(&str)) {
    let mut tokens = tokens(text).peekable();
    let mut run: Vec<Range<usize>> = Vec::new();
    while let Some((span, unit)) = tokens.next() {
        if unit == Unit::Word {
            if !text[span.clone()].chars().all(char::is_numeric) {
                visit(&text[span]);
            }
            continue;
        }
        let run_goes_on =
            tokens.peek().is_some_and(|next| next.1 == unit && next.0.start == span.end);
        run.push(span);
        if !run_goes_on {
            let n = run.len().min(if unit == Unit::Character { 2 } else { 4 });
            run.windows(n).for_each(|gram| visit(&text[gram[0].start..gram[n - 1].end]));
            run.clear();
        }
    }
}
