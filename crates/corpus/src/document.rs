//! A named text.

use std::{ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::Format;
use crate::tokens::{Unit, tokens};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub name: String,
    /// In NFC, each line ending in LF, without a byte-order mark or white space at a line's end.
    pub text: Arc<str>,
    pub format: Format,
    /// The encoding of the file, for formats that are stored as text.
    pub encoding: Option<String>,
    /// For one of several in a file, its position: the row of a sheet, or the number of a record.
    pub row: Option<u64>,
    /// Whether its name is free words from the file, such as a title, and so as private as its text.
    pub is_named_by_content: bool,
    /// Column names and values, for a text that came from a row of a sheet.
    pub labels: Vec<(String, String)>,
}

impl Document {
    pub fn new(name: String, text: Arc<str>, format: Format) -> Self {
        Self {
            name,
            text,
            format,
            encoding: None,
            row: None,
            is_named_by_content: false,
            labels: Vec::new(),
        }
    }
}

/// Ends the last line like any other. An ordinary text file is then compared byte for byte as it is
/// on disk, as other tools compare it, and one that lacks the last line end is the same text.
pub(crate) fn as_lines(text: &str) -> Arc<str> {
    format!("{}\n", text.trim_start_matches('\n').trim_end()).into()
}

/// Roughly how many words a phrase has, in any script. Numbers do not count.
pub fn count_words(phrase: &str) -> usize {
    let quarters = |(span, unit): (Range<usize>, Unit)| match unit {
        Unit::Word if phrase[span].starts_with(char::is_numeric) => 0,
        Unit::Word => 4,
        Unit::Character => 2,
        Unit::Letter => 1,
    };
    tokens(phrase).map(quarters).sum::<usize>().div_ceil(4)
}
