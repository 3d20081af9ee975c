//! What marks a cluster's style, in terms that a reader can look for in its texts.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::tokens::{Unit, folded, tokens};

/// The words that most texts use stand in for a list of function words, in any language.
const FUNCTION_WORDS: usize = 100;
/// A longer word, or one that few texts use within a cluster or outside it, likely names a subject.
const LONGEST_FUNCTION_WORD: usize = 6;
const FEWEST_USERS: f64 = 1.0 / 3.0;
const LONG_WORD: usize = 8;
/// Welch's t, below which a habit is not worth naming.
const LEAST_T: f64 = 2.0;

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
    /// Its mean uses in 1,000 words, in the cluster's texts and in the others.
    pub rates: [f64; 2],
}

/// For each cluster from 0 to the highest label, up to `most` traits that it has more or less of
/// than the other texts, the most telling first. The text is the unit, so no one text carries any.
pub fn habits(texts: &[&str], labels: &[usize], most: usize) -> Vec<Vec<Habit>> {
    let mut uses: BTreeMap<Trait, Vec<(usize, f64)>> = BTreeMap::new();
    // The root of a Poisson count has variance 1/4. Adding it keeps t finite for a cluster of one.
    let mut noise = 0.0;
    for (number, text) in super::openings(texts).into_iter().enumerate() {
        let (counts, words) = count(text);
        noise += 250.0 / words / texts.len() as f64;
        for (of, count) in counts {
            uses.entry(of).or_default().push((number, 1000.0 * count / words));
        }
    }
    let (mut words, others): (Vec<_>, Vec<_>) =
        uses.into_iter().partition(|it| matches!(it.0, Trait::Word(_)));
    words.sort_by_key(|word| Reverse(word.1.len()));
    words.truncate(FUNCTION_WORDS);

    let of_cluster = |cluster: usize| {
        let size = labels.iter().filter(|&&label| label == cluster).count();
        let sizes = [size as f64, (labels.len() - size) as f64];
        let rated = words.iter().chain(&others).filter_map(|(of, uses)| {
            let mut sides = [Rates::default(); 2];
            uses.iter()
                .for_each(|&(text, rate)| sides[usize::from(labels[text] != cluster)].add(rate));
            let [inside, outside] = [0, 1].map(|side| sides[side].summary(sizes[side], noise));
            let t = ((inside.0 - outside.0) / (inside.1 + outside.1).sqrt()).abs();
            let is_topical = matches!(of, Trait::Word(_))
                && (0..2).any(|side| sides[side].users < FEWEST_USERS * sizes[side]);
            let habit =
                Habit { of: of.clone(), rates: [0, 1].map(|side| sides[side].sum / sizes[side]) };
            (t >= LEAST_T && !is_topical).then_some((t, habit))
        });
        let mut rated = Vec::from_iter(rated);
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        rated.into_iter().take(most).map(|it| it.1).collect()
    };
    (0..labels.iter().max().map_or(0, |highest| highest + 1)).map(of_cluster).collect()
}

#[derive(Clone, Copy, Default)]
struct Rates {
    users: f64,
    roots: f64,
    sum: f64,
}

impl Rates {
    fn add(&mut self, rate: f64) {
        *self =
            Self { users: self.users + 1.0, roots: self.roots + rate.sqrt(), sum: self.sum + rate };
    }

    /// The mean root of `n` texts' rates, and its squared standard error.
    fn summary(&self, n: f64, noise: f64) -> (f64, f64) {
        let variance = (self.sum - self.roots * self.roots / n).max(0.0) / (n - 1.0).max(1.0);
        (self.roots / n, (variance + noise) / n)
    }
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
