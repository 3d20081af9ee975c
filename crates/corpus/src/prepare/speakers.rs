//! Who speaks in the documents, and whose words are kept.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Preparation;
use crate::count_words;
use crate::transcript::{Found, Transcript, is_aside, key};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speaker {
    pub name: String,
    pub turns: usize,
    pub words: usize,
    /// How many documents they speak in.
    pub documents: usize,
    /// Whether the clean-up keeps their words.
    pub is_kept: bool,
}

/// One turn with less than this share of a transcript is a heading such as "Date:", or too little
/// to be a document.
const LEAST_SHARE_OF_ONE_TURN: f64 = 0.05;

/// Whose words the user wants.
pub(super) struct Choice {
    /// The keys of those to keep, and then of those to drop.
    names: Vec<String>,
    kept: usize,
}

/// One speaker's words in one document.
pub(super) struct Role<'a> {
    pub speaker: &'a str,
    pub words: String,
    pub is_too_small: bool,
}

impl Choice {
    pub fn new(preparation: &Preparation) -> Self {
        let names = preparation.named_speakers().map(|name| key(name)).collect();
        Self { names, kept: preparation.kept_speakers.len() }
    }

    pub fn transcript<'a>(&self, text: &'a str) -> Transcript<'a> {
        Transcript::find(text, &self.names)
    }

    fn keeps(&self, found: &Found) -> bool {
        let (kept, dropped) = self.names.split_at(self.kept);
        let is_among = |names: &[String]| names.iter().any(|name| found.is_by(name));
        (kept.is_empty() || is_among(kept)) && !is_among(dropped)
    }

    pub fn filter(&self, text: &str, drop_tags: bool) -> String {
        let mut kept = String::with_capacity(text.len());
        for found in self.transcript(text).turns.iter().filter(|found| self.keeps(found)) {
            let has_own_line = found.opening().ends_with('\n');
            kept.push_str(match drop_tags {
                true if has_own_line => "",
                true => found.turn.time,
                false => found.opening(),
            });
            if self.kept > 0 {
                push_spoken(found, &mut kept);
            } else {
                kept.push_str(found.turn.words);
            }
        }
        kept
    }

    /// In the order in which they first speak. Empty if the text is no transcript.
    pub fn roles<'a>(&self, text: &'a str) -> Vec<Role<'a>> {
        let transcript = self.transcript(text);
        let mut roles: BTreeMap<String, (usize, usize, Role)> = BTreeMap::new();
        let is_spoken = |found: &&Found| !found.turn.speaker.is_empty() && self.keeps(found);
        for (place, found) in transcript.turns.iter().filter(is_spoken).enumerate() {
            let speaker = found.turn.speaker;
            let new = || (place, 0, Role { speaker, words: String::new(), is_too_small: false });
            let (_, turns, role) = roles.entry(key(speaker)).or_insert_with(new);
            *turns += 1;
            push_spoken(found, &mut role.words);
        }
        if !transcript.is_conversation && self.kept == 0 && roles.values().all(|role| role.1 == 1) {
            return Vec::new();
        }
        let mut roles: Vec<_> = roles.into_values().collect();
        roles.sort_by_key(|role| role.0);
        let sized = |(_, turns, role): (usize, usize, Role<'a>)| Role {
            is_too_small: self.kept == 0
                && turns == 1
                && (role.words.len() as f64) < LEAST_SHARE_OF_ONE_TURN * text.len() as f64,
            ..role
        };
        roles.into_iter().map(sized).collect()
    }
}

fn push_spoken(found: &Found, text: &mut String) {
    let mut lines = found.turn.words.split_inclusive('\n');
    if !found.opening().ends_with('\n') {
        text.extend(lines.next());
    }
    text.extend(lines.filter(|line| !is_aside(line)));
}

#[derive(Default)]
pub(super) struct Cast {
    /// Every tag that opens a turn, most words first.
    pub speakers: Vec<Speaker>,
    /// Whether a third or more of the documents are conversations.
    pub are_transcripts: bool,
    /// For each name in the choice, whether anyone has it.
    pub are_heard: Vec<bool>,
}

pub(super) fn cast(texts: &[&str], choice: &Choice) -> Cast {
    let transcripts = texts.iter().map(|text| choice.transcript(text));
    let is_of_use = |found: &Transcript| found.is_conversation || !choice.names.is_empty();
    // With each speaker, the last document that they spoke in.
    let mut speakers: BTreeMap<String, (Speaker, usize)> = BTreeMap::new();
    let (mut conversations, mut are_heard) = (0, vec![false; choice.names.len()]);
    let mut others = Vec::new();
    let mut count = |at: usize, transcript: &Transcript| {
        for found in transcript.turns.iter().filter(|found| !found.turn.speaker.is_empty()) {
            let name = found.turn.speaker;
            let new = || (Speaker { name: name.to_owned(), ..Speaker::default() }, usize::MAX);
            let (speaker, last_seen) = speakers.entry(key(name)).or_insert_with(new);
            speaker.turns += 1;
            speaker.words += count_words(found.turn.words);
            speaker.documents += usize::from(std::mem::replace(last_seen, at) != at);
            speaker.is_kept |= choice.keeps(found);
            for (name, is_heard) in choice.names.iter().zip(&mut are_heard) {
                *is_heard = *is_heard || found.is_by(name);
            }
        }
    };
    for (at, transcript) in transcripts.enumerate() {
        conversations += usize::from(transcript.is_conversation);
        if is_of_use(&transcript) {
            count(at, &transcript);
        } else {
            others.push((at, transcript));
        }
    }
    let are_transcripts = conversations > 0 && conversations * 3 >= texts.len();
    if are_transcripts {
        others.iter().for_each(|(at, transcript)| count(*at, transcript));
    }
    let mut speakers: Vec<_> = speakers.into_values().map(|entry| entry.0).collect();
    speakers.sort_by_key(|speaker| Reverse(speaker.words));
    Cast { speakers, are_transcripts, are_heard }
}
