//! Texts as numbered words, and the phrases of two or three that they make.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};
use icu_segmenter::WordSegmenter;

use crate::tokens::{Unit, folded, is_unspaced, tokens};

/// Stands where punctuation or a number parts two words, so that no phrase spans it.
const BREAK: u32 = u32::MAX;
pub(super) const LONGEST_PHRASE: usize = 3;

/// Gives where the words end in a run of a script without spaces.
pub type Cutter = fn(&str) -> Vec<usize>;

/// For Chinese, Japanese, Thai, Lao, Burmese and Khmer. Its dictionaries take 4 MB, so only a
/// program that names it links them.
pub fn cut_by_dictionary(run: &str) -> Vec<usize> {
    WordSegmenter::new_dictionary(Default::default()).segment_str(run).skip(1).collect()
}

/// By its opening.
pub fn needs_dictionary(text: &str) -> bool {
    let opening = &text[..text.floor_char_boundary(400)];
    !opening.is_ascii() && opening.chars().filter(|&it| is_unspaced(it)).nth(1).is_some()
}

/// Without a cutter, each character of a script without spaces is a word.
fn words_of(text: &str, cutter: Option<Cutter>) -> impl Iterator<Item = (Range<usize>, Unit)> {
    let (mut tokens, mut ends, mut start) = (tokens(text).peekable(), Vec::new(), 0);
    std::iter::from_fn(move || {
        if ends.is_empty() {
            let (mut run, unit) = tokens.next()?;
            let Some(cut) = cutter.filter(|_| unit != Unit::Word) else { return Some((run, unit)) };
            while let Some(next) = tokens.next_if(|it| it.1 == unit && it.0.start == run.end) {
                run.end = next.0.end;
            }
            start = run.start;
            ends.extend(cut(&text[run]).into_iter().rev().map(|end| start + end));
        }
        let end = ends.pop()?;
        Some((std::mem::replace(&mut start, end)..end, Unit::Character))
    })
}

pub(super) struct Terms {
    /// Each with whether its script has spaces.
    pub words: Vec<(String, bool)>,
    pub counts: Vec<usize>,
    pub texts: Vec<Vec<u32>>,
}

impl Terms {
    pub fn new(texts: &[&str], cutter: Option<Cutter>) -> Self {
        let (mut numbers, mut words, mut counts) =
            (HashMap::<String, u32>::new(), Vec::new(), Vec::new());
        let mut word = String::new();
        let mut number_words = |text: &&str| {
            let (mut numbered, mut end) = (Vec::new(), 0);
            for (span, unit) in words_of(text, cutter)
                .filter(|(span, _)| !text[span.clone()].chars().all(char::is_numeric))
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
            numbered.shrink_to_fit();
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
