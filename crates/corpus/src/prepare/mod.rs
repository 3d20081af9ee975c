//! Documents to the texts that are compared.

mod boilerplate;
mod characters;
mod length;
mod speakers;
mod survey;
mod timestamps;

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize};

pub use boilerplate::Boilerplate;
pub use length::Length;
pub use speakers::Speaker;
pub use survey::Survey;

use crate::document::as_lines;
use crate::{Document, Skipped, names::single_spaced};
use boilerplate::SharedLines;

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
    /// Whose turns to leave out, in any letter case. A turn runs from `Name:` to the next speaker.
    pub dropped_speakers: Vec<String>,
    /// Removes the `Name:` in front of the turns that are kept.
    pub drop_speaker_tags: bool,
    /// Removes the lines that most documents share.
    pub drop_boilerplate: bool,
    pub length: Length,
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
    pub text: Arc<str>,
}

/// Cleans and cuts the documents as asked, and surveys them as they were before.
pub fn prepare(documents: &[Document], preparation: &Preparation) -> Prepared {
    let shared_lines = SharedLines::find(documents);
    let (mut texts, mut skipped) = (Vec::new(), Vec::new());
    for (origin, document) in documents.iter().enumerate() {
        let name = document.name.clone();
        let text = match clean(&document.text, preparation, &shared_lines) {
            Cow::Borrowed(_) => Arc::clone(&document.text),
            Cow::Owned(cleaned) => as_lines(&cleaned),
        };
        if text.trim().is_empty() {
            let reason = "Nothing is left of it after the clean-up. Leave out less to keep it.";
            skipped.push(Skipped::new(name, reason));
        } else {
            texts.push(PreparedText { name, origin, text });
        }
    }
    match preparation.length {
        Length::Whole => {}
        Length::EqualSamples => length::cut_to_samples(&mut texts, &mut skipped),
        Length::Parts { bytes } => {
            texts = texts.into_iter().flat_map(|text| length::split(text, bytes)).collect()
        }
    }
    Prepared { texts, skipped, survey: Survey::new(documents, &shared_lines) }
}

/// Steps that look for lines, colons or digits come before those that remove them.
fn clean<'a>(text: &'a str, settings: &Preparation, shared_lines: &SharedLines) -> Cow<'a, str> {
    let mut text = Cow::Borrowed(text);
    if settings.drop_boilerplate {
        text = shared_lines.remove_from(&text).into();
    }
    if settings.drop_speaker_tags || !settings.dropped_speakers.is_empty() {
        text =
            speakers::filter(&text, &settings.dropped_speakers, settings.drop_speaker_tags).into();
    }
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
