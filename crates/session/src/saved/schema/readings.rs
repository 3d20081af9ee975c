//! Format 3: how each file was read.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_collection::{self as collection, ReadFile};
use textkin_corpus::{self as corpus, Aspect, Choices, Join, Role};
use textkin_jobs::Fingerprint;

use super::{Place, chosen, spelt};

const ROLES: [(&str, Role); 4] = [
    ("texts", Role::Texts),
    ("labels", Role::Labels),
    ("table", Role::Table),
    ("matrix", Role::Matrix),
];
const ASPECTS: [(&str, Aspect); 5] = [
    ("role", Aspect::Role),
    ("header-rows", Aspect::HeaderRows),
    ("text-column", Aspect::TextColumn),
    ("join", Aspect::Join),
    ("encoding", Aspect::Encoding),
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reading {
    place: Place,
    bytes: Option<Fingerprint>,
    hints: Hints,
    layout: Option<Layout>,
    encoding: Option<String>,
    is_encoding_guessed: bool,
    has_footnotes: bool,
    /// Kinds and amounts. They are only told, so a list with a kind that is not known is passed over.
    omissions: serde_json::Value,
    typed_rows: Vec<TypedRow>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Hints {
    role: Option<String>,
    worksheet: Option<String>,
    header_rows: Option<usize>,
    text_column: Option<String>,
    name_column: Option<String>,
    /// `rows`, `all`, or `by ` and a column.
    join: Option<String>,
    speaker_column: Option<String>,
    encodings: Vec<(String, String)>,
    footnotes: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Layout {
    taken: Hints,
    worksheets: Vec<String>,
    columns: Vec<String>,
    summary: String,
    doubts: Vec<(String, String)>,
    rows: Option<[u64; 2]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct TypedRow {
    worksheet: Option<String>,
    joined_by: Option<String>,
    row: Option<u64>,
    name: Option<String>,
    labels: Vec<(String, String)>,
}

alike!(TypedRow => collection::TypedRow { worksheet, joined_by, row, name, labels });
alike!(Hints => corpus::Hints {
    worksheet, header_rows, text_column, name_column, speaker_column, encodings, footnotes
} spelt {
    role: |role| chosen("", &role, ROLES).ok(), |role| Some(spelt(role, &ROLES));
    join: |join| Some(read_join(&join)), |join| Some(spell_join(join));
});

fn read_join(join: &str) -> Join {
    match join.strip_prefix("by ") {
        Some(column) => Join::By(column.to_owned()),
        None if join == "all" => Join::All,
        None => Join::Nothing,
    }
}

fn spell_join(join: Join) -> String {
    match join {
        Join::By(column) => format!("by {column}"),
        Join::All => "all".to_owned(),
        _ => "rows".to_owned(),
    }
}

impl From<corpus::Layout> for Layout {
    fn from(
        corpus::Layout { taken, worksheets, columns, summary, doubts, rows, preview: _ }: corpus::Layout,
    ) -> Self {
        let doubts =
            doubts.into_iter().map(|(aspect, doubt)| (spelt(aspect, &ASPECTS), doubt)).collect();
        Self { taken: taken.into(), worksheets, columns, summary, doubts, rows }
    }
}

impl From<Layout> for corpus::Layout {
    fn from(Layout { taken, worksheets, columns, summary, doubts, rows }: Layout) -> Self {
        let known =
            |(aspect, doubt): (String, String)| Some((chosen("", &aspect, ASPECTS).ok()?, doubt));
        let doubts = doubts.into_iter().filter_map(known).collect();
        Self {
            taken: taken.into(),
            worksheets,
            columns,
            summary,
            doubts,
            rows,
            preview: Vec::new(),
        }
    }
}

impl From<Arc<ReadFile>> for Reading {
    fn from(file: Arc<ReadFile>) -> Self {
        let ReadFile { place, hints, choices, bytes, typed_rows, source: _ } =
            Arc::unwrap_or_clone(file);
        Self {
            place: place.into(),
            bytes,
            hints: Arc::unwrap_or_clone(hints).into(),
            layout: choices.layout.map(Into::into),
            encoding: choices.encoding,
            is_encoding_guessed: choices.is_encoding_guessed,
            has_footnotes: choices.has_footnotes,
            omissions: serde_json::json!(choices.omissions),
            typed_rows: typed_rows.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<Reading> for Arc<ReadFile> {
    fn from(saved: Reading) -> Self {
        let mut choices = Choices::default();
        (choices.layout, choices.encoding) = (saved.layout.map(Into::into), saved.encoding);
        (choices.is_encoding_guessed, choices.has_footnotes) =
            (saved.is_encoding_guessed, saved.has_footnotes);
        choices.omissions = serde_json::from_value(saved.omissions).unwrap_or_default();
        Arc::new(ReadFile {
            place: saved.place.into(),
            hints: Arc::new(saved.hints.into()),
            choices,
            bytes: saved.bytes,
            typed_rows: saved.typed_rows.into_iter().map(Into::into).collect(),
            source: None,
        })
    }
}
