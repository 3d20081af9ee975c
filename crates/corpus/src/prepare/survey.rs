//! What was cleaned up unasked, and what else about the documents may call for a clean-up.

use serde::{Deserialize, Serialize};

use super::boilerplate::{SharedLines, longest};
use super::cleanups::{Cleaner, Cleanup, Done};
use super::speakers::{Choice, cast};
use super::{Preparation, PreparedText, Speaker, capitals, gutenberg, markup};
use crate::Document;
use crate::transcript::timestamps;

/// What was cleaned up unasked, and what may still call for a clean-up. It is saved, so it quotes nothing from the texts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Traits {
    pub cleanups: Vec<Done>,
    /// The documents that are mostly in capitals, if others are not.
    pub in_capitals: Vec<String>,
    /// How many lines most documents share, and their share of the average document, if that is 5% or more.
    pub boilerplate: Option<(usize, f64)>,
    pub speakers: usize,
    /// Whether a quarter or more of the documents have time stamps on several lines.
    pub has_timestamps: bool,
    /// The documents that still have Project Gutenberg's header or licence.
    pub from_gutenberg: Vec<String>,
    pub mostly_markup: Vec<String>,
}

impl Traits {
    /// Every name of a document in it.
    pub fn names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        [&mut self.in_capitals, &mut self.from_gutenberg, &mut self.mostly_markup]
            .into_iter()
            .chain(self.cleanups.iter_mut().map(|done| &mut done.documents))
            .flatten()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    pub traits: Traits,
    /// The longest lines of the boilerplate that is there, or of the template that was removed.
    pub shared_lines: Vec<String>,
    /// Most words first. Empty unless the texts are transcripts, or the clean-up names a speaker.
    pub speakers: Vec<Speaker>,
    /// The names in the clean-up that no speaker has.
    pub absent_speakers: Vec<String>,
}

impl Survey {
    /// `books` are the documents' texts without Project Gutenberg's additions.
    pub(super) fn new(
        documents: &[Document],
        books: &[&str],
        cleaned: &[PreparedText],
        shared_lines: &SharedLines,
        preparation: &Preparation,
        cleaner: Cleaner,
    ) -> Self {
        let wholes: Vec<&str> = documents.iter().map(|document| &*document.text).collect();
        let names_where = |holds: fn(&str) -> bool| {
            let found = cleaned.iter().filter(|text| holds(&text.text));
            let mut names: Vec<_> = found.map(|text| documents[text.origin].name.clone()).collect();
            names.dedup();
            names
        };
        let unless_seen_to = |cleanup, texts| if cleaner.wants(cleanup) { &[][..] } else { texts };
        let stamped = unless_seen_to(Cleanup::TimeStamps, books)
            .iter()
            .filter(|text| timestamps::stamps_lines(text))
            .count();
        let in_capitals = capitals::in_capitals(unless_seen_to(Cleanup::Capitals, &wholes));
        let cast = cast(books, &Choice::new(preparation));
        let absent =
            preparation.named_speakers().zip(&cast.are_heard).filter(|(_, heard)| !**heard);
        let absent_speakers = absent.map(|(name, _)| name.clone()).collect();
        let are_listed = cast.are_transcripts || !cast.are_heard.is_empty();
        let speakers = if are_listed { cast.speakers } else { Vec::new() };
        let boilerplate =
            shared_lines.summary(books).filter(|_| !cleaner.has_done(Cleanup::Template));
        let traits = Traits {
            cleanups: cleaner.done,
            in_capitals: in_capitals.into_iter().map(|at| documents[at].name.clone()).collect(),
            boilerplate,
            speakers: speakers.len(),
            has_timestamps: stamped > 0 && stamped * 4 >= documents.len(),
            from_gutenberg: names_where(gutenberg::is_wrapped),
            mostly_markup: names_where(markup::is_mostly_markup),
        };
        let shared_lines = boilerplate.map_or(cleaner.template, |_| longest(shared_lines.iter()));
        Self { traits, shared_lines, speakers, absent_speakers }
    }
}

/// Enough of a text to show what it is like.
pub(super) fn middle(text: &str) -> &str {
    const BYTES: usize = 1 << 16;
    let start = text.len().saturating_sub(BYTES) / 2;
    &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + BYTES)]
}
