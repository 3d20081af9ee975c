//! A named text.

use std::{fmt, ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::tokens::{Unit, tokens};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub name: String,
    /// In NFC, each line ending in LF, without a byte-order mark or white space at a line's end.
    pub text: Arc<str>,
    pub format: Format,
    /// The encoding of the file, for formats that are stored as text.
    pub encoding: Option<String>,
    /// For a text from a sheet, the row in which it starts.
    pub row: Option<u64>,
    /// Column names and values, for a text that came from a row of a sheet.
    pub labels: Vec<(String, String)>,
}

impl Document {
    pub fn new(name: String, text: Arc<str>, format: Format) -> Self {
        Self { name, text, format, encoding: None, row: None, labels: Vec::new() }
    }
}

/// Ends the last line like any other. An ordinary text file is then compared byte for byte as it is
/// on disk, as other tools compare it, and one that lacks the last line end is the same text.
pub(crate) fn as_lines(text: &str) -> Arc<str> {
    format!("{}\n", text.trim_start_matches('\n').trim_end()).into()
}

/// The kind of file that a document came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    Text,
    Markdown,
    Html,
    Docx,
    Odt,
    Rtf,
    Pdf,
    Epub,
    Srt,
    Vtt,
    Csv,
    Spreadsheet,
    Xml,
    Mail,
    Notebook,
    Latex,
    Chat,
    Json,
    Fasta,
}

impl Format {
    /// Whether one file of this kind may hold several documents.
    pub fn can_hold_several(self) -> bool {
        matches!(
            self,
            Self::Csv | Self::Spreadsheet | Self::Xml | Self::Mail | Self::Json | Self::Fasta
        )
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Text => "Plain text",
            Self::Markdown => "Markdown",
            Self::Html => "HTML",
            Self::Docx => "Word",
            Self::Odt => "OpenDocument",
            Self::Rtf => "RTF",
            Self::Pdf => "PDF",
            Self::Epub => "EPUB",
            Self::Srt => "SRT subtitles",
            Self::Vtt => "WebVTT subtitles",
            Self::Csv => "CSV",
            Self::Spreadsheet => "Spreadsheet",
            Self::Xml => "XML",
            Self::Mail => "E-mail",
            Self::Notebook => "Notebook",
            Self::Latex => "LaTeX",
            Self::Chat => "CHAT transcript",
            Self::Json => "JSON",
            Self::Fasta => "FASTA",
        })
    }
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
