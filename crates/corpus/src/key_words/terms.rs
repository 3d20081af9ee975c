//! Texts as numbered words, and the phrases of two or three that they make.

use foldhash::{HashMap, HashMapExt};

use crate::tokens::{Unit, folded, tokens};

/// Stands where punctuation or a number parts two words, so that no phrase spans it.
const BREAK: u32 = u32::MAX;
pub(super) const LONGEST_PHRASE: usize = 3;

pub(super) struct Terms {
    /// Each with whether its script has spaces.
    words: Vec<(String, bool)>,
    pub counts: Vec<usize>,
    pub texts: Vec<Vec<u32>>,
}

impl Terms {
    pub fn new(texts: &[&str]) -> Self {
        let (mut numbers, mut words, mut counts) =
            (HashMap::<String, u32>::new(), Vec::new(), Vec::new());
        let mut word = String::new();
        let mut number_words = |text: &&str| {
            let (mut numbered, mut end) = (Vec::new(), 0);
            for (span, unit) in
                tokens(text).filter(|(span, _)| !text[span.clone()].chars().all(char::is_numeric))
            {
                if !text[end..span.start].trim().is_empty() {
                    numbered.push(BREAK);
                }
                end = span.end;
                word.clear();
                word.extend(folded(&text[span]));
                let number = numbers.get(&word).copied().unwrap_or_else(|| {
                    numbers.insert(word.clone(), words.len() as u32);
                    words.push((word.clone(), unit == Unit::Word));
                    counts.push(0);
                    words.len() as u32 - 1
                });
                counts[number as usize] += 1;
                numbered.push(number);
            }
            numbered
        };
        let texts = texts.iter().map(&mut number_words).collect();
        Self { words, counts, texts }
    }

    pub fn length(&self, text: usize) -> usize {
        self.texts[text].iter().filter(|&&word| word != BREAK).count()
    }

    /// Every run of `length` words in the text, of which each occurs at least `least` times in all.
    pub fn runs(&self, text: usize, length: usize, least: usize) -> impl Iterator<Item = &[u32]> {
        let is_frequent = move |&word: &u32| word != BREAK && self.counts[word as usize] >= least;
        self.texts[text].windows(length).filter(move |run| run.iter().all(is_frequent))
    }

    pub fn spell(&self, term: &[u32]) -> String {
        let words: Vec<_> = term.iter().map(|&word| &self.words[word as usize]).collect();
        let joint = if words.iter().any(|word| word.1) { " " } else { "" };
        words.iter().map(|word| &*word.0).collect::<Vec<_>>().join(joint)
    }
}
