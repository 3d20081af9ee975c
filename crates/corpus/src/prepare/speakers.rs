//! Turns in transcripts: `Name:` at the start of a line, up to the next such name.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
};

use serde::{Deserialize, Serialize};

use super::timestamps::after_stamp;
use crate::{Document, names::fold, tokens::is_word_char};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speaker {
    pub name: String,
    pub turns: usize,
    /// How many documents they speak in.
    pub documents: usize,
}

const LONGEST_NAME: usize = 48;

/// A line's `Name: `, which a time stamp may precede.
pub(super) struct Tag<'a> {
    name: &'a str,
    key: String,
    start: usize,
    pub end: usize,
}

impl<'a> Tag<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let unstamped = after_stamp(line.trim_start(), true).unwrap_or(line);
        let from_name = unstamped.trim_start_matches([' ', '\t', '-', '*', '>']);
        let in_name = |c: char| is_word_char(c) || " .-_'’".contains(c);
        let (name_end, _) = from_name
            .char_indices()
            .take(LONGEST_NAME)
            .find(|&(at, c)| !in_name(c) || after_stamp(&from_name[at..], false).is_some())?;
        let (name, mut rest) = (from_name[..name_end].trim_end(), &from_name[name_end..]);
        // "Ann [00:12]:" and "Ann (laughing):".
        if let Some(after) =
            after_stamp(rest, false).or_else(|| Some(rest.strip_prefix('(')?.split_once(')')?.1))
        {
            rest = after;
        }
        let speech = rest.trim_start().strip_prefix([':', '：'])?;
        let is_time_or_address = speech.starts_with(['/', '\\'])
            || (name.ends_with(|c: char| c.is_ascii_digit())
                && speech.starts_with(|c: char| c.is_ascii_digit()));
        let is_name = name.starts_with(char::is_alphabetic) && name.split_whitespace().count() <= 4;
        (is_name && !is_time_or_address).then(|| Self {
            name,
            key: fold(name),
            start: line.len() - unstamped.trim_start().len(),
            end: line.len() - speech.trim_start().len(),
        })
    }

    /// "Dr. Lee" and "Speaker 2" are, "She said" is not.
    fn is_capitalised(&self) -> bool {
        !self.name.split_whitespace().any(|word| word.starts_with(char::is_lowercase))
    }
}

/// For each line, the speaker whose turn it opens. Words before a colon are a speaker if they are
/// capitalised like a name, open three lines, or are among the `known` folded names.
pub(super) fn tags<'a>(text: &'a str, known: &[String]) -> Vec<Option<Tag<'a>>> {
    let mut tags: Vec<_> = text.lines().map(Tag::parse).collect();
    let mut evidence: HashMap<String, usize> = HashMap::new();
    for tag in tags.iter().flatten() {
        *evidence.entry(tag.key.clone()).or_default() += if tag.is_capitalised() { 3 } else { 1 };
    }
    for tag in &mut tags {
        tag.take_if(|tag| evidence[&tag.key] < 3 && !known.contains(&tag.key));
    }
    tags
}

/// Whether speakers take turns, come back, and open a fair share of the lines.
pub(super) fn is_transcript(text: &str, tags: &[Option<Tag>]) -> bool {
    let mut turns: Vec<&str> = tags.iter().flatten().map(|tag| &*tag.key).collect();
    let tagged = turns.len();
    turns.dedup();
    let returns = turns.len() - turns.iter().collect::<HashSet<_>>().len();
    returns > 0
        && returns * 3 >= turns.len()
        && tagged * 12 >= text.lines().filter(|line| !line.is_empty()).count()
}

pub(super) fn filter(text: &str, dropped: &[String], drop_tags: bool) -> String {
    let dropped: Vec<String> =
        dropped.iter().map(|name| fold(name.trim().trim_end_matches(':'))).collect();
    let mut kept = String::with_capacity(text.len());
    let mut keeping = true;
    for (line, tag) in text.lines().zip(tags(text, &dropped)) {
        keeping = tag.as_ref().map_or(keeping, |tag| !dropped.contains(&tag.key));
        match tag {
            _ if !keeping => {}
            Some(tag) if drop_tags && tag.end == line.len() => {}
            Some(tag) if drop_tags => kept.extend([&line[..tag.start], &line[tag.end..], "\n"]),
            _ => kept.extend([line, "\n"]),
        }
    }
    kept
}

/// The speakers, most turns first, if at least a third of the documents are transcripts.
pub(super) fn survey(documents: &[Document]) -> Vec<Speaker> {
    // With each speaker, the last document they spoke in and whether they ever spoke twice in one.
    let mut speakers: BTreeMap<String, (Speaker, usize, bool)> = BTreeMap::new();
    let mut transcripts = 0;
    for (at, document) in documents.iter().enumerate() {
        let tags = tags(&document.text, &[]);
        transcripts += usize::from(is_transcript(&document.text, &tags));
        for tag in tags.into_iter().flatten() {
            let new = || {
                (Speaker { name: tag.name.to_owned(), turns: 0, documents: 0 }, usize::MAX, false)
            };
            let (speaker, last_seen, returns) = speakers.entry(tag.key).or_insert_with(new);
            speaker.turns += 1;
            speaker.documents += usize::from(*last_seen != at);
            *returns |= *last_seen == at;
            *last_seen = at;
        }
    }
    if transcripts * 3 < documents.len() {
        return Vec::new();
    }
    // A heading such as "Date:" stands once in each document.
    let mut speakers: Vec<_> =
        speakers.into_values().filter(|entry| entry.2).map(|entry| entry.0).collect();
    speakers.sort_by_key(|speaker| Reverse(speaker.turns));
    speakers
}
