//! Texts in capitals, which a compressor takes for another language.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;

use super::survey::middle;
use crate::tokens::tokens;

/// In a title, a few acronyms may outweigh the other words. They do not come to this many letters.
const MANY_CAPITALS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Capitals,
    Usual,
    /// In a script without capitals, or too short to tell.
    Neither,
}

fn case_of(text: &str) -> Case {
    let (mut upper, mut lower, mut all) = (0, 0, 0);
    for c in middle(text).chars() {
        upper += usize::from(c.is_uppercase());
        lower += usize::from(c.is_lowercase());
        all += 1;
    }
    if (upper + lower) * 3 <= all {
        Case::Neither
    } else if upper <= lower {
        Case::Usual
    } else if upper > 3 * lower || upper >= MANY_CAPITALS {
        Case::Capitals
    } else {
        Case::Neither
    }
}

/// The places of the texts in capitals, and of those in the usual case. Without the second, none.
fn by_case(texts: &[&str]) -> [Vec<usize>; 2] {
    let cases: Vec<Case> = texts.iter().map(|text| case_of(text)).collect();
    let places = |case| (0..cases.len()).filter(|&at| cases[at] == case).collect();
    if cases.contains(&Case::Usual) {
        [Case::Capitals, Case::Usual].map(places)
    } else {
        Default::default()
    }
}

pub(super) fn in_capitals(texts: &[&str]) -> Vec<usize> {
    let [in_capitals, _] = by_case(texts);
    in_capitals
}

/// Where a word stands, which may decide its first letter.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    OpensSentence,
    OpensLine,
    Within,
}

fn placed_words(text: &str) -> impl Iterator<Item = (Range<usize>, Place)> {
    let mut end = 0;
    tokens(text).map(move |(word, _)| {
        let gap = &text[end..word.start];
        let ends_sentence = gap.contains(['.', '!', '?']) && gap.contains(char::is_whitespace);
        let place = if end == 0 || ends_sentence || gap.contains("\n\n") {
            Place::OpensSentence
        } else if gap.contains('\n') {
            Place::OpensLine
        } else {
            Place::Within
        };
        end = word.end;
        (word, place)
    })
}

/// How the other texts write the words of those in capitals.
struct Usage<'a> {
    /// For a word in capitals, how often each spelling stands within a sentence.
    spellings: HashMap<String, BTreeMap<&'a str, usize>>,
    /// By `Place`, how many more words start with a capital than without.
    lead_of_capitals: [i64; 3],
}

impl<'a> Usage<'a> {
    fn learn(wanted: impl Iterator<Item = &'a str>, models: impl Iterator<Item = &'a str>) -> Self {
        let words = wanted.flat_map(|text| tokens(text).map(|(word, _)| text[word].to_owned()));
        let mut spellings: HashMap<_, _> = words.map(|word| (word, BTreeMap::new())).collect();
        let (mut lead_of_capitals, mut key) = ([0; 3], String::new());
        for text in models {
            for (word, place) in placed_words(text) {
                let word = &text[word];
                lead_of_capitals[place as usize] += i64::from(word.starts_with(char::is_uppercase))
                    - i64::from(word.starts_with(char::is_lowercase));
                key.clear();
                key.extend(word.chars().flat_map(char::to_uppercase));
                if let Some(counts) = spellings.get_mut(&key).filter(|_| place == Place::Within) {
                    *counts.entry(word).or_default() += 1;
                }
            }
        }
        Self { spellings, lead_of_capitals }
    }

    fn respell(&self, text: &str) -> String {
        let (mut respelt, mut end) = (String::with_capacity(text.len()), 0);
        for (span, place) in placed_words(text) {
            let word = &text[span.clone()];
            if word.contains(char::is_lowercase) {
                continue;
            }
            let commonest = self.spellings[word].iter().min_by_key(|(_, count)| Reverse(**count));
            let usual = commonest.map_or_else(|| word.to_lowercase(), |(&usual, _)| usual.into());
            respelt.push_str(&text[end..span.start]);
            let mut letters = usual.chars();
            if place != Place::Within && self.lead_of_capitals[place as usize] > 0 {
                respelt.extend(letters.next().into_iter().flat_map(char::to_uppercase));
            }
            respelt.extend(letters);
            end = span.end;
        }
        respelt + &text[end..]
    }
}

/// The places of the texts in capitals, each with its text as the others would write it. Plain
/// lower case would still set them apart, and the others would lose a mark of style if it were
/// taken from all.
pub(super) fn in_usual_case(texts: &[&str]) -> Vec<(usize, String)> {
    let [in_capitals, usual] = by_case(texts);
    if in_capitals.is_empty() {
        return Vec::new();
    }
    let models = usual.iter().map(|&at| middle(texts[at]));
    let usage = Usage::learn(in_capitals.iter().map(|&at| texts[at]), models);
    in_capitals.into_iter().map(|at| (at, usage.respell(texts[at]))).collect()
}
