//! What the user can say about how to read a file, and what a reader chose where they said nothing.

use serde::{Deserialize, Serialize};

use crate::{Inclusion, Item, Omissions, Role};

/// Whatever is not stated is guessed. A column is given by its heading, its letter or its number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hints {
    pub role: Option<Role>,
    pub worksheet: Option<String>,
    /// How many rows at the top are not data. Titles count, and empty rows do not.
    pub header_rows: Option<usize>,
    pub text_column: Option<String>,
    /// An empty one names the texts by their rows.
    pub name_column: Option<String>,
    pub join: Option<Join>,
    /// For rows that are joined. An empty one means that there is none.
    pub speaker_column: Option<String>,
    /// Each with the name of the file that it is for, or with an empty one for all that are not UTF-8.
    pub encodings: Vec<(String, String)>,
    pub footnotes: bool,
}

impl Hints {
    pub fn of_role(role: Role) -> Self {
        Self { role: Some(role), ..Self::default() }
    }

    /// Whether it says something that only a sheet of texts has.
    pub fn asks_for_texts(&self) -> bool {
        self.text_column.is_some() || self.join.is_some()
    }

    pub fn is_about_sheets(&self) -> bool {
        *self
            != Self {
                encodings: self.encodings.clone(),
                footnotes: self.footnotes,
                ..Self::default()
            }
    }
}

/// Which rows of a sheet make one document.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Join {
    /// Each row is a document.
    #[default]
    Nothing,
    /// The rows with one value in this column.
    By(String),
    All,
}

impl Join {
    pub fn column(&self) -> Option<&str> {
        if let Self::By(column) = self { Some(column) } else { None }
    }
}

/// What was read from a file, and how.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    pub items: Vec<Item>,
    pub choices: Choices,
    /// What the file is if the other files call for it: labels, if they name those files, and a
    /// table or a matrix, if there are none.
    pub alternative: Option<(Item, Layout)>,
}

/// The respects in which a file could be read in another way, and what was left out of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    pub layout: Option<Layout>,
    /// The encoding, if the file does not tell it.
    pub encoding: Option<String>,
    pub is_encoding_guessed: bool,
    /// For an archive, the encoding that the names in it were taken to have, if they do not tell it.
    pub guess_for_names: Option<String>,
    pub has_footnotes: bool,
    pub omissions: Omissions,
    /// For a LaTeX file, the others that it takes in.
    pub inclusions: Option<Vec<Inclusion>>,
}

impl Choices {
    /// Whether the file may have to be read again.
    pub fn can_change(&self) -> bool {
        self.layout.is_some()
            || self.encoding.is_some()
            || self.has_footnotes
            || self.inclusions.is_some()
    }
}

/// How a sheet was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// The hints that would give this reading, as far as it got.
    pub taken: Hints,
    pub worksheets: Vec<String>,
    pub columns: Vec<String>,
    /// The numbers of the first and the last row under the header, even if they are blank.
    pub rows: Option<[u64; 2]>,
    /// The first rows, each under its number, with their cells cut short.
    pub preview: Vec<Vec<String>>,
    /// Completes "… is read as".
    pub summary: String,
    /// The guesses that could well be wrong, each in a sentence.
    pub doubts: Vec<(Aspect, String)>,
}

/// Something about a file's reading that the user can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aspect {
    Role,
    HeaderRows,
    TextColumn,
    Join,
    Encoding,
}
