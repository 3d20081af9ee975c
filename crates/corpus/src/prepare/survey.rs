//! What was cleaned up unasked, and what else about the documents may call for a clean-up.

use serde::{Deserialize, Serialize};

use super::cleanups::{Cleaner, Cleanup, Done};
use super::speakers::{Choice, cast};
use super::{
    Boilerplate, Preparation, PreparedText, Speaker, boilerplate::SharedLines, capitals, gutenberg,
    markup,
};
use crate::Document;
use crate::transcript::timestamps;

/// What an automatic clean-up has dealt with is in `done`, and in no other field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    pub done: Vec<Done>,
    /// The longest passages of the template that was removed, at most 20.
    pub template: Vec<String>,
    /// Most words first. Empty unless the texts are transcripts, or the clean-up names a speaker.
    pub speakers: Vec<Speaker>,
    /// The names in the clean-up that no speaker has.
    pub absent_speakers: Vec<String>,
    /// Whether a quarter or more of the documents have time stamps on several lines.
    pub has_timestamps: bool,
    /// The lines that most documents share, if they make up 5% or more of the average document.
    pub boilerplate: Option<Boilerplate>,
    /// The names of the documents that are mostly in capitals, if others are not.
    pub in_capitals: Vec<String>,
    /// Those with Project Gutenberg's header or licence, even after the clean-up.
    pub from_gutenberg: Vec<String>,
    pub mostly_markup: Vec<String>,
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
        Self {
            absent_speakers: absent.map(|(name, _)| name.clone()).collect(),
            speakers: if cast.are_transcripts || !cast.are_heard.is_empty() {
                cast.speakers
            } else {
                Vec::new()
            },
            has_timestamps: stamped > 0 && stamped * 4 >= documents.len(),
            boilerplate: shared_lines
                .summary(books)
                .filter(|_| !cleaner.has_done(Cleanup::Template)),
            in_capitals: in_capitals.into_iter().map(|at| documents[at].name.clone()).collect(),
            from_gutenberg: names_where(gutenberg::is_wrapped),
            mostly_markup: names_where(markup::is_mostly_markup),
            done: cleaner.done,
            template: cleaner.template,
        }
    }
}

/// Enough of a text to show what it is like.
pub(super) fn middle(text: &str) -> &str {
    const BYTES: usize = 1 << 16;
    let start = text.len().saturating_sub(BYTES) / 2;
    &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + BYTES)]
}
