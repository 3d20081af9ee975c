//! Word counts: features for sparse k-means, and the words that mark each cluster.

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

/// For each cluster from 0 to the highest label, up to `per_cluster` words that its texts use more
/// than the other texts do, the most telling first.
///
/// Words are ranked by Welch's t on the square roots of their relative frequencies, with the text
/// as the unit (Lijffijt et al. 2016), so one long or repetitive text cannot carry a word.
pub fn distinctive_words(texts: &[&str], labels: &[usize], per_cluster: usize) -> Vec<Vec<String>> {
    let counts = Counts::new(&texts[..texts.len().min(labels.len())]);
    let everywhere = moments(counts.texts.iter());
    let n = counts.texts.len() as f64;
    // The root of a Poisson count has variance 1/4. Adding it keeps t finite for a cluster of one.
    let lengths = counts.texts.iter().filter(|text| text.length > 0);
    let noise = lengths.map(|text| 0.25 / text.length as f64).sum::<f64>() / n;
    let clusters = labels.iter().max().map_or(0, |highest| highest + 1);
    let words_of = |cluster| {
        let members = counts.texts.iter().zip(labels).filter(|&(_, &label)| label == cluster);
        let size = members.clone().count() as f64;
        if size == n {
            return Vec::new();
        }
        let least_users = (size / 4.0).max(2.0).min(size);
        let scores = moments(members.map(|(text, _)| text))
            .into_iter()
            .filter(|(_, inside)| inside.users >= least_users)
            .map(|(word, inside)| {
                let all = &everywhere[&word];
                let (mean_in, error_in) = summarise(inside.sum, inside.squares, size, noise);
                let (mean_out, error_out) =
                    summarise(all.sum - inside.sum, all.squares - inside.squares, n - size, noise);
                (word, (mean_in - mean_out) / libm::sqrt(error_in + error_out))
            })
            .filter(|&(_, t)| t > 1e-6);
        counts.spell(&counts.best(scores.collect(), per_cluster))
    };
    (0..clusters).map(words_of).collect()
}

/// A word's root frequency, summed over some texts.
#[derive(Default)]
struct Moments {
    users: f64,
    sum: f64,
    squares: f64,
}

fn moments<'a>(texts: impl Iterator<Item = &'a TextCounts>) -> HashMap<usize, Moments> {
    let mut by_word: HashMap<usize, Moments> = HashMap::new();
    for &(word, frequency) in texts.flat_map(|text| &text.frequencies) {
        let moments = by_word.entry(word).or_default();
        moments.users += 1.0;
        moments.sum += libm::sqrt(frequency);
        moments.squares += frequency;
    }
    by_word
}

/// The mean of `n` values and its squared standard error.
fn summarise(sum: f64, squares: f64, n: f64, noise: f64) -> (f64, f64) {
    let variance = (squares - sum * sum / n).max(0.0) / (n - 1.0).max(1.0);
    (sum / n, (variance + noise) / n)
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
