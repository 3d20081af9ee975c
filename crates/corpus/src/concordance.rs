//! A word or a phrase in its contexts.

use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::names::single_spaced;
use crate::tokens::{folded, is_word_char, tokens};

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

/// The words of a text, and its signs one by one.
fn words_and_signs(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut end) = (Vec::new(), 0);
    for word in tokens(text).map(|token| token.0).chain(std::iter::once(text.len()..text.len())) {
        let signs = text[end..word.start].char_indices().filter(|(_, sign)| !sign.is_whitespace());
        spans.extend(signs.map(|(at, sign)| end + at..end + at + sign.len_utf8()));
        end = word.end;
        spans.extend((!word.is_empty()).then_some(word));
    }
    spans
}

/// Finds whole words in any letter case, or with a final `*` any that start so. Signs and
/// punctuation count as they stand, so they part a phrase unless it has them too.
pub fn concordance(texts: &[&str], query: &str) -> Concordance {
    let stem = query.trim_end().strip_suffix('*').filter(|stem| stem.ends_with(is_word_char));
    let (query, is_open) = (stem.unwrap_or(query), stem.is_some());
    let sought: Vec<String> =
        words_and_signs(query).into_iter().map(|span| folded(&query[span]).collect()).collect();
    let places_in = |text: &str| -> Vec<Range<usize>> {
        let is_same = |(at, (span, word)): (usize, (&Range<usize>, &String))| {
            let is_stem = is_open && at + 1 == sought.len();
            let letters = if is_stem { word.chars().count() } else { usize::MAX };
            folded(&text[span.clone()]).take(letters).eq(word.chars())
        };
        words_and_signs(text)
            .windows(sought.len())
            .filter(|run| run.iter().zip(&sought).enumerate().all(is_same))
            .map(|run| run[0].start..run[run.len() - 1].end)
            .collect()
    };
    if sought.is_empty() {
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
