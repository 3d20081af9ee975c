//! A file before it is read, and the reasons for leaving one out.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::limits::{MAX_ARCHIVE_BYTES, MAX_FILE_BYTES, MB};

/// A file's name and bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The path below the folder that was given, with `/` between its parts.
    pub name: String,
    pub bytes: Vec<u8>,
    /// How many archives this file came out of.
    pub(crate) depth: u8,
    /// How many bytes it may unpack to, should it be an archive.
    pub(crate) budget: u64,
    pub(crate) among_others: bool,
}

impl Source {
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), bytes, depth: 0, budget: MAX_ARCHIVE_BYTES, among_others: false }
    }

    /// Makes an archive count as a folder of its own name, so that the `a.txt` of `en.zip` and of
    /// `de.zip` become `en/a.txt` and `de/a.txt`. Archives in a folder or an archive always do.
    #[must_use]
    pub fn among_others(self) -> Self {
        Self { among_others: true, ..self }
    }
}

/// Something that was left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    pub name: String,
    /// The cause and the remedy, in whole sentences that do not repeat the name.
    pub reason: String,
    pub piece: Piece,
    /// Its number, for a row of a sheet of texts.
    pub row: Option<u64>,
}

/// What kind of thing was left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    #[default]
    File,
    Worksheet,
    Column,
    Row,
    Document,
}

impl Piece {
    pub const NOUNS: [(&str, Self); 5] = [
        ("file", Self::File),
        ("worksheet", Self::Worksheet),
        ("column", Self::Column),
        ("row", Self::Row),
        ("document", Self::Document),
    ];
}

impl Skipped {
    pub fn new(name: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { name: name.into(), reason: reason.into(), piece: Piece::File, row: None }
    }

    pub(crate) fn being_row(self, row: u64) -> Self {
        Self { piece: Piece::Row, row: Some(row), ..self }
    }

    #[must_use]
    pub fn being(self, piece: Piece) -> Self {
        Self { piece, ..self }
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.reason)
    }
}

impl std::error::Error for Skipped {}

/// Whether a path below the chosen folder is hidden, or was left there by a system or a program.
pub fn is_clutter(path: &str) -> bool {
    const NAMES: [&str; 6] =
        ["__MACOSX", "Thumbs.db", "ehthumbs.db", "desktop.ini", "$RECYCLE.BIN", "Icon\r"];
    path.split(['/', '\\']).any(|part| {
        (part.starts_with('.') && part != "." && part != "..")
            || part.starts_with("~$")
            || part.ends_with('~')
            || NAMES.iter().any(|name| part.eq_ignore_ascii_case(name))
    })
}

/// Refuses a file of `len` bytes that is too large, so that it need not be loaded.
pub fn check_size(name: &str, len: u64) -> Result<(), Skipped> {
    if len <= MAX_FILE_BYTES {
        return Ok(());
    }
    let (size, limit) = (len.div_ceil(MB), MAX_FILE_BYTES / MB);
    let reason =
        format!("The file is {size} MB, and the limit is {limit} MB. Split it into smaller files.");
    Err(Skipped::new(name, reason))
}
