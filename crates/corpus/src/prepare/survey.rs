//! Facts about the documents that may call for a clean-up.

use serde::{Deserialize, Serialize};

use super::speakers::{Choice, cast};
use super::{Boilerplate, Preparation, Speaker, boilerplate::SharedLines, gutenberg, markup};
use crate::Document;
use crate::transcript::timestamps;

/// What the documents are like before any clean-up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey {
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
        shared_lines: &SharedLines,
        preparation: &Preparation,
    ) -> Self {
        let wholes: Vec<&str> = documents.iter().map(|document| &*document.text).collect();
        let texts = if preparation.drop_boilerplate { books } else { &wholes };
        let names_where = |holds: fn(&str) -> bool| {
            let found = documents.iter().zip(texts).filter(|(_, text)| holds(text));
            found.map(|(document, _)| document.name.clone()).collect()
        };
        let stamped = books.iter().filter(|text| timestamps::stamps_lines(text)).count();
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
            boilerplate: shared_lines.summary(books),
            in_capitals: in_capitals(documents),
            from_gutenberg: names_where(gutenberg::is_wrapped),
            mostly_markup: names_where(|text| markup::is_mostly_markup(middle(text))),
        }
    }
}

/// Enough of a text to show what it is like.
fn middle(text: &str) -> &str {
    const BYTES: usize = 1 << 16;
    let start = text.len().saturating_sub(BYTES) / 2;
    &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + BYTES)]
}

fn in_capitals(documents: &[Document]) -> Vec<String> {
    let verdicts: Vec<_> =
        documents.iter().map(|document| is_in_capitals(middle(&document.text))).collect();
    if !verdicts.contains(&Some(false)) {
        return Vec::new();
    }
    let shouting = documents.iter().zip(verdicts).filter(|(_, verdict)| *verdict == Some(true));
    shouting.map(|(document, _)| document.name.clone()).collect()
}

/// `None` for a text that is mainly in a script without capitals.
fn is_in_capitals(text: &str) -> Option<bool> {
    let (mut upper, mut lower, mut all) = (0_u64, 0_u64, 0_u64);
    for c in text.chars() {
        upper += u64::from(c.is_uppercase());
        lower += u64::from(c.is_lowercase());
        all += 1;
    }
    ((upper + lower) * 3 > all).then_some(upper > lower)
}
