//! Between the saved types and those that the program works with.

use std::collections::HashMap;
use std::sync::Arc;

use textkin_corpus::{self as corpus, Format, Piece};

use super::*;
use crate::{Entry, KnownCluster, Tag, intake, tasks};

/// Converts both ways between two structs with the same fields. A field that is renamed on the
/// program's side stops this from compiling, and then needs a conversion written out.
macro_rules! alike {
    ($saved:path => $own:path { $($field:ident),* } $(each { $($list:ident),* })?) => {
        alike!(@one $saved, $own, { $($field),* } { $($($list),*)? });
        alike!(@one $own, $saved, { $($field),* } { $($($list),*)? });
    };
    (@one $from:path, $to:path, { $($field:ident),* } { $($list:ident),* }) => {
        impl From<$from> for $to {
            fn from(from: $from) -> Self {
                Self { $($field: from.$field.into(),)* $($list: from.$list.into_iter().map(Into::into).collect(),)* }
            }
        }
    };
}

alike!(Place => intake::Place { folder, name });
alike!(FiledSheet => intake::FiledSheet { folder, sheet });
alike!(Sheet => corpus::LabelSheet { name, columns, rows });
alike!(LabelColumn => corpus::LabelColumn { name, values });
alike!(Table => corpus::NumericTable { name, row_names, columns, cells, default_columns, notes } each { labels });
alike!(Matrix => corpus::ReadyMatrix { name, names, lower, notes });
alike!(Network => crate::network::Network { id, neighbours, islands, references });
alike!(Compared => tasks::Collection { preparation, traits } each { texts, skipped });
alike!(Text => tasks::Compared { name, document, id, bytes, word_frequencies, speaker });
alike!(Traits => tasks::Traits { in_capitals, boilerplate, speakers, has_timestamps, from_gutenberg, mostly_markup });
alike!(settings::Preparation => corpus::Preparation {
    ignore_case, ignore_punctuation, ignore_digits, ignore_layout, strip_timestamps,
    dropped_speakers, drop_speaker_tags, drop_boilerplate, length, kept_speakers, by_speaker
});

impl From<corpus::Skipped> for Skipped {
    fn from(corpus::Skipped { name, reason, piece }: corpus::Skipped) -> Self {
        let piece = (piece != Piece::File).then(|| spelt(piece, &Piece::NOUNS));
        Self { name, reason, folder: None, piece }
    }
}

impl From<Skipped> for corpus::Skipped {
    fn from(Skipped { name, reason, piece, folder: _ }: Skipped) -> Self {
        let piece = piece.and_then(|noun| chosen("", &noun, Piece::NOUNS).ok());
        Self { name, reason, piece: piece.unwrap_or_default() }
    }
}

impl From<intake::LeftOut> for Skipped {
    fn from(intake::LeftOut { folder, skipped }: intake::LeftOut) -> Self {
        Self { folder, ..skipped.into() }
    }
}

impl From<Skipped> for intake::LeftOut {
    fn from(saved: Skipped) -> Self {
        Self { folder: saved.folder.clone(), skipped: saved.into() }
    }
}

impl From<KnownCluster> for Cluster {
    fn from(KnownCluster { tag: Tag { number, name }, members }: KnownCluster) -> Self {
        Self { number: u16::try_from(number + 1).unwrap_or(u16::MAX), name, members }
    }
}

impl From<Cluster> for KnownCluster {
    fn from(Cluster { number, name, members }: Cluster) -> Self {
        Self { tag: Tag { number: number.saturating_sub(1).into(), name }, members }
    }
}

/// The kinds of file that format 1 has.
const FIRST_FORMATS: &str = "text markdown html docx odt rtf pdf epub srt vtt csv spreadsheet";

impl From<Entry> for Document {
    fn from(entry: Entry) -> Self {
        let Entry {
            name,
            place,
            id,
            bytes,
            format,
            encoding,
            labels,
            file,
            row,
            given_labels,
            text: _,
        } = entry;
        let (place, format) = (place.into(), format.id().to_owned());
        Self { name, place, id, bytes, format, encoding, labels, file, row, given_labels }
    }
}

impl Document {
    pub fn is_of_later_kind(&self) -> bool {
        !FIRST_FORMATS.split(' ').any(|id| id == self.format)
    }

    pub fn into_entry(self, texts: &HashMap<Fingerprint, Arc<str>>) -> Result<Entry, Problem> {
        let Self { name, place, id, bytes, format, encoding, labels, file, row, given_labels } =
            self;
        let (format, text) = (
            chosen("kind of file", &format, Format::from_id(&format).map(|it| (it.id(), it)))?,
            texts.get(&id).cloned(),
        );
        Ok(Entry {
            name,
            place: place.into(),
            id,
            bytes,
            format,
            encoding,
            labels,
            file,
            row,
            given_labels,
            text,
        })
    }
}
