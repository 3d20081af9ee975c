//! Rows that decline to answer, such as "n/a" and "No comment".

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::count_words;
use crate::tokens::tokens;

/// Under each `[kind]`, phrases parted by commas, a language to a line.
const PHRASES: &str = include_str!("non_answers.txt");
const LONGEST_BYTES: usize = 120;
/// Where the usual answer has this many words, "NA" is neither Namibia nor sodium.
const PROSE_WORDS: usize = 3;

/// How surely a phrase declines to answer, the least sure first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// "Sorry", which only goes with another.
    Courtesy,
    /// "Nothing" answers some questions. It counts among prose, if others plainly decline.
    Empty,
    /// "NA" counts among prose, or if it is written "N/A".
    Abbreviation,
    Refusal,
}

/// What is left of a phrase however it was typed: no case, accents, spaces or doubled letters.
fn skeleton(phrase: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() && !('\u{64b}'..='\u{65f}').contains(c);
    let mut letters: Vec<char> = phrase.to_lowercase().nfkd().filter(is_kept).collect();
    letters.dedup();
    letters.into_iter().collect()
}

/// By skeleton, each with its number of words.
struct Phrases(HashMap<String, (Kind, usize)>);

impl Phrases {
    fn new() -> Self {
        let (mut phrases, mut kind) = (HashMap::default(), Kind::Courtesy);
        for line in PHRASES.lines().filter(|line| !line.is_empty()) {
            match line {
                "[courtesy]" => kind = Kind::Courtesy,
                "[empty]" => kind = Kind::Empty,
                "[abbreviation]" => kind = Kind::Abbreviation,
                "[refusal]" => kind = Kind::Refusal,
                _ => phrases.extend(
                    line.split(',')
                        .map(|phrase| (skeleton(phrase), (kind, tokens(phrase).count()))),
                ),
            }
        }
        Self(phrases)
    }

    /// The surest kind of phrase in the text, if it is made of nothing but such phrases.
    fn kind_of(&self, text: &str) -> Option<Kind> {
        let text = text.trim();
        if text.is_empty() || text.len() > LONGEST_BYTES {
            return None;
        }
        let words: Vec<&str> = tokens(text).map(|(word, _)| &text[word]).collect();
        if words.is_empty() {
            // A smiley or a plus says something.
            let is_blank = |c: char| c.is_whitespace() || "-‐–—−_.,…?/\\。？".contains(c);
            return text.chars().all(is_blank).then_some(Kind::Refusal);
        }
        // For each number of words, the surest reading of that many as phrases.
        let mut readings = vec![None; words.len() + 1];
        readings[0] = Some(Kind::Courtesy);
        for start in 0..words.len() {
            let Some(so_far) = readings[start] else { continue };
            let mut phrase = String::new();
            for end in start + 1..=words.len() {
                phrase += words[end - 1];
                let kind = match self.0.get(&skeleton(&phrase)) {
                    Some((Kind::Abbreviation, _)) if text.contains('/') => Some(Kind::Refusal),
                    // A nose is not "no sé".
                    Some(&(Kind::Empty, words)) if words != end - start => None,
                    found => found.map(|found| found.0),
                };
                readings[end] = readings[end].max(kind.map(|kind| kind.max(so_far)));
            }
        }
        readings[words.len()].filter(|&kind| kind > Kind::Courtesy)
    }
}

/// For each text, whether it is a non-answer. None is, if that would leave nothing to compare.
pub(super) fn among(texts: &[&str]) -> Vec<bool> {
    let phrases = Phrases::new();
    let kinds: Vec<Option<Kind>> = texts.iter().map(|text| phrases.kind_of(text)).collect();
    let answers = || texts.iter().zip(&kinds).filter(|(_, kind)| kind.is_none());
    if !(2..texts.len()).contains(&answers().count()) {
        return Vec::new();
    }
    let is_prose = |text: &str| text.len() > LONGEST_BYTES || count_words(text) >= PROSE_WORDS;
    let are_prose = answers().filter(|(text, _)| is_prose(text)).count() * 2 > answers().count();
    let least = match kinds.iter().max() {
        Some(Some(Kind::Abbreviation | Kind::Refusal)) if are_prose => Kind::Empty,
        _ => Kind::Refusal,
    };
    kinds.iter().map(|&kind| kind >= Some(least)).collect()
}
