//! What marks a cluster's style, in terms that a reader can look for in its texts.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::key_words::log_likelihood;
use crate::tokens::{Unit, folded, tokens};

/// The words that most texts use stand in for a list of function words, in any language.
const FUNCTION_WORDS: usize = 100;
/// A longer word, or one that few texts use within a cluster or outside it, likely names a subject.
const LONGEST_FUNCTION_WORD: usize = 6;
const FEWEST_USERS: f64 = 1.0 / 3.0;
const LONG_WORD: usize = 8;
/// The 5% point of G². Traits are far fewer than words, so they need less than a key word does.
const LEAST_KEYNESS: f64 = 3.84;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Trait {
    Word(String),
    Mark(char),
    LineEnds,
    CapitalisedWords,
    /// Of eight letters or more.
    LongWords,
    Numbers,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Habit {
    pub of: Trait,
    /// Its uses in 1,000 words, in the cluster's texts and in the others.
    pub rates: [f64; 2],
}

/// For each cluster from 0 to the highest label, up to `most` traits that it has more or less of
/// than the other texts, the most telling first.
pub fn habits(texts: &[&str], labels: &[usize], most: usize) -> Vec<Vec<Habit>> {
    let mut uses: BTreeMap<Trait, Vec<(usize, f64)>> = BTreeMap::new();
    let mut lengths = Vec::new();
    for (number, text) in super::openings(texts).into_iter().enumerate() {
        let (counts, words) = count(text);
        lengths.push((number, words));
        counts
            .into_iter()
            .for_each(|(of, count)| uses.entry(of).or_default().push((number, count)));
    }
    let (mut words, others): (Vec<_>, Vec<_>) =
        uses.into_iter().partition(|it| matches!(it.0, Trait::Word(_)));
    words.sort_by_key(|word| Reverse(word.1.len()));
    words.truncate(FUNCTION_WORDS);

    let of_cluster = |cluster: usize| {
        // How many texts have a value, and its sum, in the cluster and outside it.
        let tally = |values: &[(usize, f64)]| {
            let (mut texts, mut sums) = ([0.0; 2], [0.0; 2]);
            for &(text, value) in values {
                let side = usize::from(labels[text] != cluster);
                texts[side] += 1.0;
                sums[side] += value;
            }
            (texts, sums)
        };
        let (sizes, lengths) = tally(&lengths);
        let rated = words.iter().chain(&others).filter_map(|(of, uses)| {
            let (users, counts) = tally(uses);
            let rates = [0, 1].map(|side| 1000.0 * counts[side] / lengths[side]);
            let is_usual = [0, 1].map(|side| users[side] >= FEWEST_USERS * sizes[side]);
            // A few texts must not speak for the side that has more of it.
            let is_habit = is_usual[usize::from(rates[1] > rates[0])]
                && (is_usual == [true; 2] || !matches!(of, Trait::Word(_)));
            let keyness = log_likelihood(counts, lengths);
            (is_habit && keyness >= LEAST_KEYNESS)
                .then(|| (keyness, Habit { of: of.clone(), rates }))
        });
        let mut rated = Vec::from_iter(rated);
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        rated.into_iter().take(most).map(|it| it.1).collect()
    };
    (0..labels.iter().max().map_or(0, |highest| highest + 1)).map(of_cluster).collect()
}

/// With the number of words, which is at least 1.
fn count(text: &str) -> (BTreeMap<Trait, f64>, f64) {
    let (mut counts, mut words) = (BTreeMap::new(), 0.0_f64);
    let mut add = |of: Trait| *counts.entry(of).or_insert(0.0) += 1.0;
    for (span, unit) in tokens(text) {
        let word = &text[span];
        words += 1.0;
        match word.chars().count() {
            _ if word.starts_with(char::is_numeric) => add(Trait::Numbers),
            LONG_WORD.. => add(Trait::LongWords),
            ..=LONGEST_FUNCTION_WORD if unit != Unit::Letter => {
                add(Trait::Word(folded(word).collect()))
            }
            _ => {}
        }
        if word.starts_with(char::is_uppercase) {
            add(Trait::CapitalisedWords);
        }
    }
    for c in text.trim().chars().filter(|&c| !crate::tokens::is_word_char(c)) {
        match c {
            '\n' => add(Trait::LineEnds),
            _ if c.is_whitespace() || c.is_control() => {}
            _ => add(Trait::Mark(c)),
        }
    }
    (counts, words.max(1.0))
}
