//! Lines that most documents share, such as a letterhead or a licence.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use serde::{Deserialize, Serialize};

use crate::transcript::Transcript;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boilerplate {
    /// The longest of the shared lines, at most 20.
    pub lines: Vec<String>,
    /// How many different lines are shared.
    pub line_count: usize,
    /// Their share of a document's bytes, averaged over the documents.
    pub share: f64,
}

/// Shorter lines, such as "Article 1" or "Yes.", recur by chance.
const SHORTEST_LINE: usize = 16;
const LEAST_DOCUMENTS: usize = 3;
const NOTABLE_SHARE: f64 = 0.05;
const LINES_SHOWN: usize = 20;

pub(super) struct SharedLines<'a>(HashSet<&'a str>);

impl<'a> SharedLines<'a> {
    pub fn find(texts: &[&'a str]) -> Self {
        // Copies of one text count once: they are duplicates, not boilerplate.
        let texts: HashSet<&str> = texts.iter().copied().collect();
        if texts.len() < LEAST_DOCUMENTS {
            return Self(HashSet::new());
        }
        let mut counts: HashMap<&str, (usize, usize)> = HashMap::new();
        for (at, text) in texts.iter().enumerate() {
            for line in text.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_LINE) {
                let (count, last_seen) = counts.entry(line).or_insert((1, at));
                *count += usize::from(*last_seen != at);
                *last_seen = at;
            }
        }
        let least = (texts.len() / 2 + 1).max(LEAST_DOCUMENTS);
        Self(
            counts
                .into_iter()
                .filter(|(_, (count, _))| *count >= least)
                .map(|(line, _)| line)
                .collect(),
        )
    }

    pub fn remove_from(&self, text: &str) -> String {
        let transcript = Transcript::find(text, &[]);
        let is_own = |line: &&str| !self.0.contains(line.trim());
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

    /// `None` unless there is enough of it to affect the distances.
    pub fn summary(&self, texts: &[&str]) -> Option<Boilerplate> {
        if self.0.is_empty() {
            return None;
        }
        let share_of = |text: &&str| {
            let shared = text.split_inclusive('\n').filter(|line| self.0.contains(line.trim()));
            shared.map(str::len).sum::<usize>() as f64 / text.len().max(1) as f64
        };
        let share = texts.iter().map(share_of).sum::<f64>() / texts.len() as f64;
        let mut lines: Vec<&str> = self.0.iter().copied().collect();
        lines.sort_by_key(|&line| (Reverse(line.len()), line));
        (share >= NOTABLE_SHARE).then(|| Boilerplate {
            line_count: lines.len(),
            lines: lines.into_iter().take(LINES_SHOWN).map(str::to_owned).collect(),
            share,
        })
    }
}
