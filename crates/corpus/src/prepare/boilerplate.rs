//! Lines that most documents share, such as a letterhead or a licence.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use serde::{Deserialize, Serialize};

use super::speakers;
use crate::Document;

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
    pub fn find(documents: &'a [Document]) -> Self {
        // Copies of one text count once: they are duplicates, not boilerplate.
        let texts: HashSet<&str> = documents.iter().map(|document| &*document.text).collect();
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
        let lines: Vec<&str> = text.lines().collect();
        let tags = speakers::tags(text, &[]);
        let is_transcript = speakers::is_transcript(text, &tags);
        let mut kept = String::with_capacity(text.len());
        for (at, line) in lines.iter().enumerate() {
            let rest = if self.0.contains(line.trim()) {
                // A stock question goes, but what follows it must stay with its speaker.
                let turn_goes_on = tags.get(at + 1).is_some_and(Option::is_none)
                    && !lines[at + 1].is_empty()
                    && !self.0.contains(lines[at + 1].trim());
                match &tags[at] {
                    Some(tag) if turn_goes_on && is_transcript => line[..tag.end].trim_end(),
                    _ => continue,
                }
            } else {
                line
            };
            kept.push_str(rest);
            kept.push('\n');
        }
        kept
    }

    /// `None` unless there is enough of it to affect the distances.
    pub fn summary(&self, documents: &[Document]) -> Option<Boilerplate> {
        if self.0.is_empty() {
            return None;
        }
        let share_of = |document: &Document| {
            let shared =
                document.text.split_inclusive('\n').filter(|line| self.0.contains(line.trim()));
            shared.map(str::len).sum::<usize>() as f64 / document.text.len().max(1) as f64
        };
        let share = documents.iter().map(share_of).sum::<f64>() / documents.len() as f64;
        let mut lines: Vec<&str> = self.0.iter().copied().collect();
        lines.sort_by_key(|&line| (Reverse(line.len()), line));
        (share >= NOTABLE_SHARE).then(|| Boilerplate {
            line_count: lines.len(),
            lines: lines.into_iter().take(LINES_SHOWN).map(str::to_owned).collect(),
            share,
        })
    }
}
