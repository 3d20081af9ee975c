//! A word or a phrase in its contexts.

use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::names::single_spaced;
use crate::tokens::{folded, tokens};

const MOST_CONTEXTS: usize = 500;
/// Bytes on either side.
const CONTEXT: usize = 70;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Concordance {
    /// Each text that has it, with how often, the most first.
    pub counts: Vec<(usize, usize)>,
    /// In the same order, as many from each text as there is room for: the text, and what stands
    /// before, at and after the place.
    pub contexts: Vec<(usize, [String; 3])>,
}

/// Finds whole words in any letter case, or with a final `*` any that start so. Punctuation parts a phrase.
pub fn concordance(texts: &[&str], query: &str) -> Concordance {
    let spans: Vec<Range<usize>> = tokens(query).map(|token| token.0).collect();
    let words: Vec<String> =
        spans.iter().map(|span| folded(&query[span.clone()]).collect()).collect();
    let is_open = query.trim_end().ends_with('*');
    let is_punctuated =
        |text: &str, pair: &[Range<usize>]| !text[pair[0].end..pair[1].start].trim().is_empty();
    let allows_punctuation = spans.windows(2).any(|pair| is_punctuated(query, pair));
    let places_in = |text: &str| -> Vec<Range<usize>> {
        let spans: Vec<Range<usize>> = tokens(text).map(|token| token.0).collect();
        let fits = |run: &&[Range<usize>]| {
            let is_same = |(at, (span, word)): (usize, (&Range<usize>, &String))| {
                let letters = if is_open && at + 1 == words.len() {
                    word.chars().count()
                } else {
                    usize::MAX
                };
                folded(&text[span.clone()]).take(letters).eq(word.chars())
            };
            run.iter().zip(&words).enumerate().all(is_same)
                && (allows_punctuation || !run.windows(2).any(|pair| is_punctuated(text, pair)))
        };
        spans
            .windows(words.len())
            .filter(fits)
            .map(|run| run[0].start..run[run.len() - 1].end)
            .collect()
    };
    if words.is_empty() {
        return Concordance::default();
    }
    let mut found: Vec<_> = texts
        .iter()
        .map(|text| places_in(text))
        .enumerate()
        .filter(|(_, places)| !places.is_empty())
        .collect();
    found.sort_by_key(|(_, places)| Reverse(places.len()));
    let from_each = (MOST_CONTEXTS / found.len().max(1)).max(1);
    let places = found
        .iter()
        .flat_map(|(text, places)| places.iter().take(from_each).map(move |place| (*text, place)));
    Concordance {
        contexts: places
            .take(MOST_CONTEXTS)
            .map(|(text, place)| (text, around(texts[text], place)))
            .collect(),
        counts: found.iter().map(|(text, places)| (*text, places.len())).collect(),
    }
}

fn around(text: &str, place: &Range<usize>) -> [String; 3] {
    let start = text.floor_char_boundary(place.start.saturating_sub(CONTEXT));
    let end = text.floor_char_boundary(place.end + CONTEXT);
    let before = &text[start..place.start];
    let after = &text[place.end..end];
    // Words that were cut go whole.
    let before = before
        .split_once(char::is_whitespace)
        .filter(|_| start > 0)
        .map_or(before, |parts| parts.1);
    let after = after
        .rsplit_once(char::is_whitespace)
        .filter(|_| end < text.len())
        .map_or(after, |parts| parts.0);
    [before.replace('\n', " "), single_spaced(&text[place.clone()]), after.replace('\n', " ")]
}
