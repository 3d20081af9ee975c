//! Cuts a text in two, so that what one half shows can be tested on the other.

use crate::tokens::tokens;

/// A cut between sentences must leave each side this share of the text.
const LEAST_SHARE: usize = 10;

/// The cut is between the sentences nearest the middle, since the parts of one sentence are alike
/// in any collection. Failing that it is between words. A text of one word has an empty half.
pub fn halves(text: &str) -> [&str; 2] {
    let from_middle = |at: &usize| at.abs_diff(text.len() / 2);
    let ends_sentence = |&(at, mark): &(usize, &str)| {
        !matches!(mark, "." | "!" | "?") || text[at + 1..].starts_with(char::is_whitespace)
    };
    let between_sentences = text
        .match_indices(['.', '!', '?', '。', '！', '？', '؟', '।'])
        .filter(ends_sentence)
        .map(|(at, mark)| at + mark.len())
        .min_by_key(from_middle)
        .filter(|&at| at.min(text.len() - at) > text.len() / LEAST_SHARE);
    let between_words = || tokens(text).skip(1).map(|token| token.0.start).min_by_key(from_middle);
    text.split_at(between_sentences.or_else(between_words).unwrap_or(text.len())).into()
}
