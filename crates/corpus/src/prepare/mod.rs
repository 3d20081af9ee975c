//! Documents to the texts that are compared.

mod boilerplate;
mod characters;
mod gutenberg;
mod length;
mod markup;
mod speakers;
mod survey;

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize};

pub use boilerplate::Boilerplate;
pub use length::Length;
pub use speakers::Speaker;
pub use survey::Survey;

use crate::document::as_lines;
use crate::transcript::timestamps;
use crate::{Document, Piece, Skipped, names::single_spaced};
use boilerplate::SharedLines;
use speakers::Choice;

/// The clean-up settings. By default nothing is changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Preparation {
    pub ignore_case: bool,
    /// Removes punctuation and symbols.
    pub ignore_punctuation: bool,
    pub ignore_digits: bool,
    /// Makes each run of white space one space.
    pub ignore_layout: bool,
    pub strip_timestamps: bool,
    /// Whose turns to leave out, in any letter case. A turn runs to the next speaker's tag.
    pub dropped_speakers: Vec<String>,
    /// If any are named, only their turns are kept.
    pub kept_speakers: Vec<String>,
    /// Makes each speaker's words in a transcript a text of their own.
    pub by_speaker: bool,
    /// Removes the `Name:` in front of the turns that are kept.
    pub drop_speaker_tags: bool,
    /// Removes the lines that most documents share, and Project Gutenberg's header and licence.
    pub drop_boilerplate: bool,
    pub length: Length,
}

impl Preparation {
    /// Those to keep, and then those to drop.
    pub fn named_speakers(&self) -> impl Iterator<Item = &String> {
        self.kept_speakers.iter().chain(&self.dropped_speakers)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prepared {
    /// In the order of the documents.
    pub texts: Vec<PreparedText>,
    pub skipped: Vec<Skipped>,
    pub survey: Survey,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PreparedText {
    pub name: String,
    /// The index of the document that this is, or is a part of.
    pub origin: usize,
    /// Whose words it is, if each speaker's are a text of their own.
    pub speaker: Option<String>,
    pub text: Arc<str>,
}

const NOTHING_LEFT: &str = "Nothing is left of it after the clean-up. Leave out less to keep it.";
const NOT_HEARD: &str = "None of the speakers that are kept has words in it. Keep its speakers too, if they go by other names.";
const ONE_SHORT_TURN: &str =
    "It is one short turn, too little for a document. Name the speakers to keep, if you want it.";

/// What one speaker's words in a document are called.
pub fn name_of_role(document: &str, speaker: &str) -> String {
    format!("{document} ({speaker})")
}

/// Cleans and cuts the documents as asked, and surveys them as they were before.
pub fn prepare(documents: &[Document], preparation: &Preparation) -> Prepared {
    let books: Vec<Cow<str>> = documents.iter().map(|document| book(&document.text)).collect();
    let books: Vec<&str> = books.iter().map(|book| &**book).collect();
    let (shared_lines, choice) = (SharedLines::find(&books), Choice::new(preparation));
    let (mut texts, mut skipped) = (Vec::new(), Vec::new());
    for (origin, document) in documents.iter().enumerate() {
        let whole: Cow<str> = if preparation.drop_boilerplate {
            shared_lines.remove_from(books[origin]).into()
        } else {
            (*document.text).into()
        };
        let mut roles = if preparation.by_speaker { choice.roles(&whole) } else { Vec::new() };
        let name_of = |speaker: &str| name_of_role(&document.name, speaker);
        let is_divided = !roles.is_empty();
        for role in roles.extract_if(.., |role| role.is_too_small) {
            skipped.push(Skipped::new(name_of(role.speaker), ONE_SHORT_TURN));
        }
        let mut pieces: Vec<_> =
            roles.into_iter().map(|role| (Some(role.speaker), Cow::Owned(role.words))).collect();
        let filters =
            preparation.drop_speaker_tags || preparation.named_speakers().next().is_some();
        if !is_divided && filters {
            pieces.push((None, choice.filter(&whole, preparation.drop_speaker_tags).into()));
        } else if !is_divided {
            pieces.push((None, Cow::Borrowed(&whole)));
        }
        for (speaker, text) in pieces {
            let name = speaker.map_or_else(|| document.name.clone(), name_of);
            let text = clean(text, preparation);
            if text.trim().is_empty() {
                let is_by_others = !preparation.kept_speakers.is_empty();
                skipped
                    .push(Skipped::new(name, if is_by_others { NOT_HEARD } else { NOTHING_LEFT }));
                continue;
            }
            let text =
                if *text == *document.text { document.text.clone() } else { as_lines(&text) };
            texts.push(PreparedText { name, origin, speaker: speaker.map(str::to_owned), text });
        }
    }
    match preparation.length {
        Length::Whole => {}
        Length::EqualSamples => length::cut_to_samples(&mut texts, &mut skipped),
        Length::Parts { bytes } => {
            texts = texts.into_iter().flat_map(|text| length::split(text, bytes)).collect()
        }
    }
    let skipped = skipped.into_iter().map(|skipped| skipped.being(Piece::Document)).collect();
    Prepared { texts, skipped, survey: Survey::new(documents, &books, &shared_lines, preparation) }
}

fn book(text: &str) -> Cow<'_, str> {
    match gutenberg::books(text)[..] {
        [only] => only.into(),
        ref several => several.concat().into(),
    }
}

/// Steps that look for lines, colons or digits come before those that remove them.
fn clean<'a>(mut text: Cow<'a, str>, settings: &Preparation) -> Cow<'a, str> {
    if settings.strip_timestamps {
        text = timestamps::strip(&text).into();
    }
    if settings.ignore_punctuation || settings.ignore_digits {
        text =
            characters::remove(&text, settings.ignore_punctuation, settings.ignore_digits).into();
    }
    if settings.ignore_case {
        text = text.to_lowercase().into();
    }
    if settings.ignore_layout {
        text = single_spaced(&text).into();
    }
    text
}
