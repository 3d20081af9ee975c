//! Documents to the texts that are compared.

mod boilerplate;
mod capitals;
mod characters;
mod cleanups;
mod gutenberg;
mod length;
mod markup;
mod non_answers;
mod speakers;
mod stamped;
mod survey;
mod template;

use std::{borrow::Cow, collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

pub use cleanups::{Cleanup, Done};
pub use length::Length;
pub use speakers::Speaker;
pub use survey::{Survey, Traits};

use crate::document::as_lines;
use crate::transcript::timestamps;
use crate::{Document, Piece, Skipped, names::single_spaced};
use boilerplate::SharedLines;
use cleanups::Cleaner;
use speakers::Choice;

/// The clean-up settings. By default only the automatic clean-ups are made.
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
    /// The automatic clean-ups that are not to be made.
    pub switched_off: BTreeSet<Cleanup>,
}

impl Preparation {
    /// Those to keep, and then those to drop.
    pub fn named_speakers(&self) -> impl Iterator<Item = &String> {
        self.kept_speakers.iter().chain(&self.dropped_speakers)
    }

    /// Those that are neither switched off nor made needless by another setting.
    fn automatic_cleanups(&self) -> BTreeSet<Cleanup> {
        let is_needless = |cleanup: &Cleanup| match cleanup {
            Cleanup::Gutenberg => self.drop_boilerplate,
            Cleanup::TimeStamps => self.strip_timestamps,
            Cleanup::Capitals => self.ignore_case,
            Cleanup::Tags | Cleanup::References | Cleanup::Template | Cleanup::NonAnswers => false,
        };
        let is_wanted =
            |cleanup: &Cleanup| !self.switched_off.contains(cleanup) && !is_needless(cleanup);
        Cleanup::ALL.into_iter().filter(is_wanted).collect()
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
    /// The same before it was cleaned up or cut to a sample. A part is its own whole.
    pub whole: Arc<str>,
}

const NOTHING_LEFT: &str = "Nothing is left of it after the clean-up. Leave out less to keep it.";
const NOT_HEARD: &str = "None of the speakers that are kept has words in it. Keep its speakers too, if they go by other names.";
const ONE_SHORT_TURN: &str =
    "It is one short turn, too little for a document. Name the speakers to keep, if you want it.";

/// What one speaker's words in a document are called.
pub fn name_of_role(document: &str, speaker: &str) -> String {
    format!("{document} ({speaker})")
}

/// Cleans and cuts the documents, and says what was done unasked and what may still mislead.
pub fn prepare(documents: &[Document], preparation: &Preparation) -> Prepared {
    let books: Vec<Cow<str>> = documents.iter().map(|document| book(&document.text)).collect();
    let books: Vec<&str> = books.iter().map(|book| &**book).collect();
    let shared_lines = SharedLines::find(&books);
    let mut cleaner = Cleaner::new(documents, preparation.automatic_cleanups());
    let (mut texts, mut skipped, mut unwrapped) = (Vec::new(), Vec::new(), Vec::new());
    let choice = Choice::new(preparation);
    for (origin, (document, &book)) in documents.iter().zip(&books).enumerate() {
        let is_wrapped = book.len() < document.text.len() && !book.trim().is_empty();
        let whole: Cow<str> = if preparation.drop_boilerplate {
            shared_lines.remove_from(book).into()
        } else if is_wrapped && cleaner.wants(Cleanup::Gutenberg) {
            unwrapped.push(origin);
            book.into()
        } else {
            (*document.text).into()
        };
        for (speaker, words) in divide(document, &whole, preparation, &choice, &mut skipped) {
            let name = speaker.map_or_else(
                || document.name.clone(),
                |speaker| name_of_role(&document.name, speaker),
            );
            let words =
                if preparation.strip_timestamps { timestamps::strip(&words).into() } else { words };
            let text =
                if *words == *document.text { document.text.clone() } else { as_lines(&words) };
            texts.push(PreparedText {
                name,
                origin,
                speaker: speaker.map(str::to_owned),
                whole: text.clone(),
                text,
            });
        }
    }
    cleaner.record(Cleanup::Gutenberg, unwrapped);
    cleaner.clean(&mut texts, &mut skipped);
    let survey = Survey::new(documents, &books, &texts, &shared_lines, preparation, cleaner);
    let why_empty = if preparation.kept_speakers.is_empty() { NOTHING_LEFT } else { NOT_HEARD };
    texts.retain_mut(|text| {
        if let Cow::Owned(plain) = simplify(&text.text, preparation) {
            text.text = as_lines(&plain);
        }
        let is_empty = text.text.trim().is_empty();
        skipped.extend(is_empty.then(|| Skipped::new(&text.name, why_empty)));
        !is_empty
    });
    match preparation.length {
        Length::Whole => {}
        Length::EqualSamples => length::cut_to_samples(&mut texts, &mut skipped),
        Length::Parts { bytes } => {
            texts = texts.into_iter().flat_map(|text| length::split(text, bytes)).collect()
        }
    }
    let skipped = skipped.into_iter().map(|skipped| skipped.being(Piece::Document)).collect();
    Prepared { texts, skipped, survey }
}

/// The words that are kept of a document: each speaker's, or all as one text.
fn divide<'a>(
    document: &Document,
    whole: &'a str,
    preparation: &Preparation,
    choice: &Choice,
    skipped: &mut Vec<Skipped>,
) -> Vec<(Option<&'a str>, Cow<'a, str>)> {
    let mut roles = if preparation.by_speaker { choice.roles(whole) } else { Vec::new() };
    if !roles.is_empty() {
        for role in roles.extract_if(.., |role| role.is_too_small) {
            skipped.push(Skipped::new(name_of_role(&document.name, role.speaker), ONE_SHORT_TURN));
        }
        roles.into_iter().map(|role| (Some(role.speaker), role.words.into())).collect()
    } else if preparation.drop_speaker_tags || preparation.named_speakers().next().is_some() {
        vec![(None, choice.filter(whole, preparation.drop_speaker_tags).into())]
    } else {
        vec![(None, whole.into())]
    }
}

fn book(text: &str) -> Cow<'_, str> {
    match gutenberg::books(text)[..] {
        [only] => only.into(),
        ref several => several.concat().into(),
    }
}

/// This comes last, since the other steps look for the lines, colons and digits that it removes.
fn simplify<'a>(text: &'a str, settings: &Preparation) -> Cow<'a, str> {
    let mut text = Cow::from(text);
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
