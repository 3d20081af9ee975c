//! Removes punctuation and digits without gluing words together or leaving gaps that betray them.

use crate::tokens::{is_apostrophe, is_word_char};

pub(super) fn remove(text: &str, punctuation: bool, digits: bool) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut after_removal = false;
    let mut needs_space = false;
    for c in text.chars() {
        let is_punctuation = !is_word_char(c) && !c.is_whitespace();
        if (punctuation && is_punctuation) || (digits && c.is_numeric()) {
            after_removal = true;
            // Chinese and Japanese marks stand between words that have no spaces.
            needs_space |= is_punctuation && !is_apostrophe(c) && c < '\u{3000}';
            continue;
        }
        if after_removal {
            let at_gap = kept.is_empty() || kept.ends_with(char::is_whitespace);
            if c == '\n' {
                kept.truncate(kept.trim_end_matches(' ').len());
            } else if c.is_whitespace() && at_gap {
                continue;
            } else if needs_space && !at_gap && !c.is_whitespace() {
                kept.push(' ');
            }
            (after_removal, needs_space) = (false, false);
        }
        kept.push(c);
    }
    kept
}
