//! Lines that most documents share, such as a letterhead or a licence.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use crate::count_words;
use crate::transcript::Transcript;

/// Shorter lines, such as "Article 1" or "Yes.", recur by chance.
pub(super) const SHORTEST_LINE: usize = 16;
const LEAST_DOCUMENTS: usize = 3;
const NOTABLE_SHARE: f64 = 0.05;
const LINES_SHOWN: usize = 20;
/// A line of this many words is no stock reply.
const LONG_REPLY: usize = 6;

pub(super) fn majority(count: usize) -> usize {
    count / 2 + 1
}

/// As many as are worth showing.
pub(super) fn longest<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut lines: Vec<&str> = lines.collect();
    lines.sort_by_key(|&line| (Reverse(line.len()), line));
    lines.dedup();
    lines.into_iter().take(LINES_SHOWN).map(str::to_owned).collect()
}

#[derive(Default)]
struct Uses {
    texts: usize,
    times: usize,
    last_text: Option<usize>,
}

pub(super) struct SharedLines<'a>(HashMap<&'a str, Uses>);

impl<'a> SharedLines<'a> {
    pub fn find(texts: &[&'a str]) -> Self {
        // Copies of one text count once: they are duplicates, not boilerplate.
        let texts = Vec::from_iter(texts.iter().copied().collect::<HashSet<_>>());
        Self::among(&texts, majority(texts.len()).max(LEAST_DOCUMENTS))
    }

    /// The lines that at least `least` of the texts have.
    pub fn among(texts: &[&'a str], least: usize) -> Self {
        let mut lines: HashMap<&str, Uses> = HashMap::default();
        for (at, text) in texts.iter().enumerate() {
            // A line that first turns up late cannot be in enough of the texts.
            let may_be_new = at + least <= texts.len();
            for line in text.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_LINE) {
                if may_be_new || lines.contains_key(line) {
                    let uses = lines.entry(line).or_default();
                    uses.texts += usize::from(uses.last_text.replace(at) != Some(at));
                    uses.times += 1;
                }
            }
        }
        lines.retain(|_, uses| uses.texts >= least);
        lines.shrink_to_fit();
        Self(lines)
    }

    /// "Therapist: Mm-hmm." is in most transcripts, but again and again, and it is their own.
    pub fn without_stock_replies(mut self) -> Self {
        self.0.retain(|line, uses| {
            uses.times <= 2 * uses.texts || !(1..LONG_REPLY).contains(&count_words(line))
        });
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = &'a str> {
        self.0.keys().copied()
    }

    pub fn remove_from(&self, text: &str) -> String {
        let transcript = Transcript::find(text, &[]);
        let is_own = |line: &&str| !self.0.contains_key(line.trim());
        let mut kept = String::with_capacity(text.len());
        for found in &transcript.turns {
            let mut lines = found.lines.split_inclusive('\n');
            let opening = found.opening();
            if transcript.is_conversation && !opening.is_empty() {
                let start = kept.len();
                let tag_lines: Vec<&str> = lines.by_ref().take(opening.lines().count()).collect();
                // A stock question goes, but what follows it must stay with its speaker.
                let words_go = !opening.ends_with('\n') && !tag_lines.last().is_some_and(is_own);
                let goes_on = lines.clone().filter(is_own).any(|line| !line.trim().is_empty());
                if words_go {
                    kept.extend([opening.trim_end(), "\n"]);
                } else {
                    kept.extend(tag_lines);
                }
                if !goes_on && (words_go || opening.ends_with('\n')) {
                    kept.truncate(start);
                }
            }
            kept.extend(lines.filter(is_own));
        }
        kept
    }

    /// Their number and their mean share of a text. `None` unless that is enough to affect the distances.
    pub fn summary(&self, texts: &[&str]) -> Option<(usize, f64)> {
        if self.0.is_empty() {
            return None;
        }
        let share_of = |text: &&str| {
            let shared = text.split_inclusive('\n').filter(|line| self.0.contains_key(line.trim()));
            shared.map(str::len).sum::<usize>() as f64 / text.len().max(1) as f64
        };
        let share = texts.iter().map(share_of).sum::<f64>() / texts.len() as f64;
        (share >= NOTABLE_SHARE).then_some((self.0.len(), share))
    }
}
