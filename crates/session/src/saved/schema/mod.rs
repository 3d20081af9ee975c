//! The saved format, as types of its own. They are frozen: a field is never renamed, retyped or
//! removed, and a later format only adds fields that may be absent. Format 1 is all that is unmarked.

#[macro_use]
mod conversions;
mod readings;
mod scheme;
mod settings;

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub use scheme::Scheme;
pub use settings::{Settings, compressor, settings_from_json, settings_to_json};

use textkin_jobs::Fingerprint;
use textkin_telling::Problem;

pub const NEWEST_FORMAT: u32 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub textkin: u32,
    pub written_by: String,
    pub settings: Settings,
    pub documents: Vec<Document>,
    pub label_sheets: Vec<FiledSheet>,
    pub skipped: Vec<Skipped>,
    pub table: Option<Table>,
    pub matrix: Option<Matrix>,
    pub compared: Option<Compared>,
    /// The texts that each row's `followed_by` runs over.
    pub columns: Vec<Fingerprint>,
    /// Format 2 only. The lower triangle over `columns` of a distance that needs the texts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub word_distances: Option<Vec<f32>>,
    /// Format 2 only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub network: Option<Network>,
    /// Format 2 only, if any has a name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clusters: Vec<Cluster>,
    // Format 3.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shelved: Vec<Scheme>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outer: Vec<Outer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<readings::Reading>,
    /// Of the user's own vectors, if any were given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vector_dimensions: Option<u16>,
}

/// What held before a selection was analysed alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outer {
    pub selection: String,
    pub k: Option<usize>,
    /// As a scheme gives its members.
    pub hidden: Vec<u32>,
    pub scheme: Scheme,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cluster {
    /// From 1.
    pub number: u16,
    pub name: String,
    pub members: Vec<String>,
}

/// Texts are given by their places among the different ones that are compared, in the order of their ids.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Network {
    pub neighbours: Vec<Vec<u32>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    Text {
        id: Fingerprint,
        content: Arc<str>,
        /// Format 3. A signed byte for each dimension, in base64.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        vector: Option<String>,
    },
    Row {
        id: Fingerprint,
        /// The fingerprint of the header's `columns`: a row of another analysis must never be used.
        columns: Fingerprint,
        compressor: String,
        alone: u32,
        followed_by: Vec<u32>,
    },
    /// Format 3.
    Scheme(Scheme),
    /// Format 3, and only in the browser's own copy. The bytes of a sheet, in base64.
    Sheet { id: Fingerprint, bytes: String },
    /// Format 3. A result that only the texts can give, and the stamp `of` what it rests on.
    Learnt { name: String, of: Fingerprint, check: Fingerprint, value: Box<RawValue> },
}

pub fn spell_vector(vector: &[i8]) -> String {
    BASE64_STANDARD.encode(Vec::from_iter(vector.iter().map(|it| it.cast_unsigned())))
}

pub fn read_vector(spelt: &str) -> Option<Arc<[i8]>> {
    Some(BASE64_STANDARD.decode(spelt).ok()?.into_iter().map(u8::cast_signed).collect())
}

pub fn check_of(name: &str, of: Fingerprint, value: &str) -> Fingerprint {
    Fingerprint::of_text(&format!("{name} {of} {value}"))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Document {
    pub name: String,
    pub place: Place,
    pub id: Fingerprint,
    pub bytes: usize,
    pub format: String,
    pub encoding: Option<String>,
    pub labels: Vec<(String, String)>,
    // Format 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given_labels: Vec<String>,
    // Format 3.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub named_by_content: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    pub folder: Option<String>,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FiledSheet {
    pub folder: Option<String>,
    pub sheet: Sheet,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Skipped {
    pub name: String,
    pub reason: String,
    // Format 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// Absent for a file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub piece: Option<String>,
    /// Format 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table {
    pub name: String,
    pub row_names: Vec<String>,
    pub columns: Vec<String>,
    pub cells: Vec<Vec<Option<f64>>>,
    pub labels: Vec<LabelColumn>,
    pub default_columns: Vec<usize>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LabelColumn {
    pub name: String,
    pub values: Vec<Option<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Matrix {
    pub name: String,
    pub names: Vec<String>,
    pub lower: Vec<f32>,
    pub notes: Vec<String>,
}

/// The texts after the clean-up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Compared {
    pub preparation: settings::Preparation,
    pub texts: Vec<Text>,
    pub skipped: Vec<Skipped>,
    pub traits: Traits,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Text {
    pub name: String,
    pub document: String,
    pub id: Fingerprint,
    pub bytes: usize,
    /// Formats 1 and 2 only.
    #[serde(default, skip_serializing)]
    pub word_frequencies: Vec<f64>,
    /// Format 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Traits {
    pub in_capitals: Vec<String>,
    pub boilerplate: Option<(usize, f64)>,
    pub speakers: usize,
    pub has_timestamps: bool,
    // Format 2.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub from_gutenberg: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mostly_markup: Vec<String>,
    // Format 3.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cleanups: Vec<Done>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Done {
    pub cleanup: settings::Cleanup,
    pub documents: Vec<String>,
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data always serialises")
}

pub fn from_json<T: DeserializeOwned>(
    json: &str,
    damaged: fn(&str) -> Problem,
) -> Result<T, Problem> {
    serde_json::from_str(json).map_err(|error| {
        let cause = error.to_string();
        match cause.split('`').nth(1) {
            Some(name) if cause.starts_with("unknown ") => {
                from_later_release(&format!("the setting “{name}”"))
            }
            _ => damaged(&cause),
        }
    })
}

pub fn damaged(cause: &str) -> Problem {
    Problem::new(format!(
        "This saved analysis is damaged: {cause}. Save it again, or analyse the original files."
    ))
}

fn from_later_release(what: &str) -> Problem {
    Problem::new(format!(
        "This analysis uses {what}, which this release of textkin does not have. Update textkin, or \
         reload the page, and open it again."
    ))
}

/// The one of `choices` that is spelt `id`.
fn chosen<T>(
    setting: &str,
    id: &str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T, Problem> {
    let found = choices.into_iter().find(|choice| choice.0 == id);
    found
        .map(|choice| choice.1)
        .ok_or_else(|| from_later_release(&format!("“{id}” as its {setting}")))
}

fn spelt<T: PartialEq>(value: T, choices: &[(&str, T)]) -> String {
    choices.iter().find(|choice| choice.1 == value).unwrap_or(&choices[0]).0.to_owned()
}
