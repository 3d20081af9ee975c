//! The kinds of file that documents come from.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How many documents one file gives.
enum Holds {
    One,
    Several,
}

macro_rules! formats {
    ($($format:ident $id:literal $name:literal $holds:ident,)*) => {
        /// The kind of file that a document came from.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Format {
            $(#[serde(rename = $id)] $format,)*
        }

        const FORMATS: &[(Format, &str, &str, Holds)] =
            &[$((Format::$format, $id, $name, Holds::$holds),)*];
    };
}

// Saved analyses hold the ids, so one that has been released never changes.
formats! {
    Text "text" "Plain text" One,
    Markdown "markdown" "Markdown" One,
    Html "html" "HTML" One,
    Docx "docx" "Word" One,
    Odt "odt" "OpenDocument" One,
    Rtf "rtf" "RTF" One,
    Pdf "pdf" "PDF" One,
    Epub "epub" "EPUB" One,
    Srt "srt" "SRT subtitles" One,
    Vtt "vtt" "WebVTT subtitles" One,
    Csv "csv" "CSV" Several,
    Spreadsheet "spreadsheet" "Spreadsheet" Several,
    Xml "xml" "XML" Several,
    Mail "mail" "E-mail" Several,
    Notebook "notebook" "Notebook" One,
    Latex "latex" "LaTeX" One,
    Chat "chat" "CHAT transcript" One,
    Json "json" "JSON" Several,
    Fasta "fasta" "FASTA" Several,
    Jats "jats" "JATS article" Several,
    Alto "alto" "ALTO" One,
    Page "page" "PAGE" One,
    WhatsApp "whatsapp" "WhatsApp chat" Several,
    Telegram "telegram" "Telegram chat" Several,
    Messenger "messenger" "Messenger chat" Several,
    TextGrid "textgrid" "Praat TextGrid" One,
    Elan "elan" "ELAN" One,
    Conllu "conllu" "CoNLL-U" Several,
    Ris "ris" "RIS" Several,
    PubMed "pubmed" "PubMed" Several,
    Bibtex "bibtex" "BibTeX" Several,
    Nexis "nexis" "Nexis" Several,
    Qdpx "qdpx" "REFI-QDA project" Several,
}

impl Format {
    /// Its spelling in a saved analysis.
    pub fn id(self) -> &'static str {
        FORMATS[self as usize].1
    }

    pub fn from_id(id: &str) -> Option<Self> {
        FORMATS.iter().find(|format| format.1 == id).map(|format| format.0)
    }

    /// Whether one file of this kind may hold several documents.
    pub fn can_hold_several(self) -> bool {
        matches!(FORMATS[self as usize].3, Holds::Several)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(FORMATS[*self as usize].2)
    }
}
