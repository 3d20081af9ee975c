//! Between the saved types and those that the program works with.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use textkin_collection::{self as collection, DocId, Entry};
use textkin_corpus::{self as corpus, Format, Piece};

use super::*;

/// Converts both ways between two structs with the same fields. A field that is renamed on the
/// program's side stops this from compiling, and then needs a conversion written out.
/// An optional field may be `spelt` differently, with a function to read it and one to write it.
macro_rules! alike {
    ($saved:path => $own:path { $($field:ident),* } $(each { $($list:ident),* })?
     $(spelt { $($spelt:ident: $read:expr, $write:expr;)* })?) => {
        alike!(@one $saved, $own, { $($field),* } { $($($list),*)? } { $($($spelt $read),*)? });
        alike!(@one $own, $saved, { $($field),* } { $($($list),*)? } { $($($spelt $write),*)? });
    };
    (@one $from:path, $to:path, { $($field:ident),* } { $($list:ident),* } { $($spelt:ident $change:expr),* }) => {
        impl From<$from> for $to {
            fn from(from: $from) -> Self {
                Self {
                    $($field: from.$field.into(),)*
                    $($list: from.$list.into_iter().map(Into::into).collect(),)*
                    $($spelt: from.$spelt.and_then($change),)*
                }
            }
        }
    };
}

alike!(Place => collection::Place { folder, name });
alike!(FiledSheet => collection::FiledSheet { folder, sheet });
alike!(Sheet => corpus::LabelSheet { name, columns, rows });
alike!(LabelColumn => corpus::LabelColumn { name, values });
alike!(Table => corpus::NumericTable { name, row_names, columns, cells, default_columns, notes } each { labels });
alike!(Matrix => corpus::ReadyMatrix { name, names, lower, notes });
alike!(Compared => collection::Segments { preparation, traits } each { texts, skipped });
alike!(Traits => collection::Traits { in_capitals, boilerplate, speakers, has_timestamps, from_gutenberg, mostly_markup } each { cleanups });
alike!(Done => corpus::Done { cleanup, documents });
alike!(settings::Preparation => corpus::Preparation {
    ignore_case, ignore_punctuation, ignore_digits, ignore_layout, strip_timestamps,
    dropped_speakers, drop_speaker_tags, drop_boilerplate, length, kept_speakers, by_speaker,
    switched_off
});

impl From<BTreeSet<corpus::Cleanup>> for settings::AllBut {
    fn from(off: BTreeSet<corpus::Cleanup>) -> Self {
        Self(
            corpus::Cleanup::ALL
                .into_iter()
                .filter(|it| !off.contains(it))
                .map(Into::into)
                .collect(),
        )
    }
}

impl From<settings::AllBut> for BTreeSet<corpus::Cleanup> {
    fn from(settings::AllBut(on): settings::AllBut) -> Self {
        corpus::Cleanup::ALL.into_iter().filter(|&it| !on.contains(&it.into())).collect()
    }
}

/// Converts both ways between two enums with the same variants.
macro_rules! same_variants {
    (@one $from:ty, $to:ty, $($variant:ident $({ $field:ident })?),*) => {
        impl From<$from> for $to {
            fn from(from: $from) -> Self {
                type Source = $from;
                match from { $(Source::$variant $({ $field })? => Self::$variant $({ $field })?,)* }
            }
        }
    };
    ($saved:ty => $own:ty { $($variants:tt)* }) => {
        same_variants!(@one $saved, $own, $($variants)*);
        same_variants!(@one $own, $saved, $($variants)*);
    };
}

same_variants!(settings::Cleanup => corpus::Cleanup { Gutenberg, Tags, TimeStamps, Capitals, References, Template, NonAnswers });
same_variants!(settings::Length => corpus::Length { Whole, EqualSamples, Parts { bytes } });

impl From<corpus::Skipped> for Skipped {
    fn from(corpus::Skipped { name, reason, piece, row }: corpus::Skipped) -> Self {
        let piece = (piece != Piece::File).then(|| spelt(piece, &Piece::NOUNS));
        Self { name, reason, folder: None, piece, row }
    }
}

impl From<Skipped> for corpus::Skipped {
    fn from(Skipped { name, reason, piece, row, folder: _ }: Skipped) -> Self {
        let piece = piece.and_then(|noun| chosen("", &noun, Piece::NOUNS).ok());
        Self { name, reason, piece: piece.unwrap_or_default(), row }
    }
}

impl From<collection::LeftOut> for Skipped {
    fn from(collection::LeftOut { folder, skipped }: collection::LeftOut) -> Self {
        Self { folder, ..skipped.into() }
    }
}

impl From<Skipped> for collection::LeftOut {
    fn from(saved: Skipped) -> Self {
        Self { folder: saved.folder.clone(), skipped: saved.into() }
    }
}

impl From<collection::Segment> for Text {
    fn from(
        collection::Segment { name, document, text_id, bytes, speaker, .. }: collection::Segment,
    ) -> Self {
        Self { name, document, id: text_id, bytes, speaker, word_frequencies: Vec::new() }
    }
}

impl From<Text> for collection::Segment {
    fn from(Text { name, document, id, bytes, speaker, word_frequencies: _ }: Text) -> Self {
        Self { name, document, text_id: id, whole_id: id, bytes, speaker }
    }
}

impl From<Entry> for Document {
    fn from(entry: Entry) -> Self {
        Self {
            name: entry.name,
            place: entry.place.into(),
            id: entry.text_id,
            bytes: entry.bytes,
            format: entry.format.id().to_owned(),
            encoding: entry.encoding,
            labels: entry.labels,
            file: entry.file,
            row: entry.row,
            given_labels: entry.given_labels,
            named_by_content: entry.is_named_by_content,
        }
    }
}

impl Document {
    pub fn into_entry(self, texts: &HashMap<Fingerprint, Arc<str>>) -> Result<Entry, Problem> {
        Ok(Entry {
            id: DocId::of(&(&self.name, self.id)),
            name: self.name,
            place: self.place.into(),
            text_id: self.id,
            bytes: self.bytes,
            format: chosen(
                "kind of file",
                &self.format,
                Format::from_id(&self.format).map(|it| (it.id(), it)),
            )?,
            encoding: self.encoding,
            labels: self.labels,
            file: self.file,
            row: self.row,
            is_named_by_content: self.named_by_content,
            was_saved: true,
            given_labels: self.given_labels,
            text: texts.get(&self.id).cloned(),
        })
    }
}
