//! Turns of speech. Every reader of transcripts writes them as text, and every filter of speakers
//! finds them again in text, so a document needs to be nothing but its text.

mod layouts;
mod tags;
pub(crate) mod timestamps;

use crate::names::{fold, single_spaced};
use tags::Tag;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turn<'a> {
    /// Empty before the first speaker, and where the one before goes on.
    pub speaker: &'a str,
    /// Empty unless it stands before the words, where it is compared along with them.
    pub time: &'a str,
    pub words: &'a str,
}

impl<'a> Turn<'a> {
    pub fn new(speaker: &'a str, words: &'a str) -> Self {
        Self { speaker, time: "", words }
    }

    /// Appends it as one line, so that nothing in its words can be taken for a tag.
    pub fn write(self, text: &mut String) {
        let words = single_spaced(self.words);
        if words.is_empty() {
            return;
        }
        let speaker = tags::writable(self.speaker);
        let separator = match &*speaker {
            "" => "",
            name if tags::is_plain_name(name) => ": ",
            _ => tags::SURE_SEPARATOR,
        };
        text.extend([&speaker, separator, &words, "\n"]);
    }
}

/// Whether a table's column with this heading tells who speaks.
pub(crate) fn is_speaker_heading(heading: &str) -> bool {
    const WORDS: [&str; 12] = [
        "speaker",
        "interlocutor",
        "who",
        "role",
        "participant",
        "character",
        "person",
        "name",
        "sprecher",
        "locuteur",
        "hablante",
        "spreker",
    ];
    let heading = heading.to_lowercase();
    heading.starts_with("speaker") || WORDS.contains(&heading.trim().trim_end_matches(':'))
}

/// A line in square brackets, such as a stage direction, is nobody's words.
pub(crate) fn is_aside(line: &str) -> bool {
    let inside = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inside.is_some_and(|inside| !inside.contains(['[', ']']))
}

pub(crate) fn write_aside(aside: &str, text: &mut String) {
    let aside = single_spaced(&aside.replace(['[', ']'], ""));
    if !aside.is_empty() {
        text.extend(["[", &aside, "]\n"]);
    }
}

/// A turn where it stands in a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found<'a> {
    pub turn: Turn<'a>,
    /// The speaker with and without what follows the name in brackets.
    spellings: [&'a str; 2],
    /// Its whole lines, the tag included.
    pub lines: &'a str,
}

impl Found<'_> {
    /// Whether the speaker is the one with that [`key`].
    pub fn is_by(&self, wanted: &str) -> bool {
        !self.turn.speaker.is_empty() && self.spellings.iter().any(|name| key(name) == wanted)
    }

    /// All before the words.
    pub fn opening(&self) -> &str {
        &self.lines[..self.lines.len() - self.turn.words.len()]
    }
}

/// What is left of a name however it was typed.
pub(crate) fn key(name: &str) -> String {
    let name = name.trim().trim_end_matches([':', '：']).trim_start_matches('*');
    let bare = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    fold(bare.unwrap_or(name).trim_end_matches('.'))
}

pub(crate) struct Transcript<'a> {
    /// Together their lines are the whole text.
    pub turns: Vec<Found<'a>>,
    /// Whether speakers take turns, as against a letter's "From:" and "To:".
    pub is_conversation: bool,
}

impl<'a> Transcript<'a> {
    /// Names with the `wanted` keys need less evidence than others.
    pub fn find(text: &'a str, wanted: &[String]) -> Self {
        let (tags, is_conversation) = layouts::choose(text, wanted);
        let first = tags.first().map_or(text.len(), |tag| tag.start);
        let mut turns = Vec::with_capacity(tags.len() + 1);
        if first > 0 {
            let lines = &text[..first];
            turns.push(Found { turn: Turn::new("", lines), spellings: [""; 2], lines });
        }
        for (at, &Tag { name, bare_name, listed, time, start, words }) in tags.iter().enumerate() {
            let end = tags.get(at + 1).map_or(text.len(), |next| next.start);
            turns.push(Found {
                turn: Turn { speaker: listed, time, words: &text[words.min(end)..end] },
                spellings: [name, bare_name],
                lines: &text[start..end],
            });
        }
        Self { turns, is_conversation }
    }
}
