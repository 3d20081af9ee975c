//! What a program can say about how to read a file.

use std::sync::Arc;

use textkin_corpus::{Join, check_encoding};

use crate::{Error, Role};

/// How to read a file. Whatever is not stated is guessed.
///
/// A column is given by its heading, its letter or its number from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Hints(pub(crate) Arc<textkin_corpus::Hints>);

macro_rules! setters {
    ($($(#[$doc:meta])+ $name:ident($($value:ident: $kind:ty)?) => $field:ident = $new:expr;)*) => {$(
        $(#[$doc])+
        pub fn $name(mut self $(, $value: $kind)?) -> Self {
            Arc::make_mut(&mut self.0).$field = $new;
            self
        }
    )*};
}

impl Hints {
    /// Nothing is stated.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// What the file is for. It is then an error if it cannot serve as that.
        role(role: Role) => role = Some(role);
        /// A workbook's sheet, by its name or number.
        worksheet(name: impl Into<String>) => worksheet = Some(name.into());
        /// How many rows at the top are not data. Titles count, and empty rows do not.
        header_rows(count: usize) => header_rows = Some(count);
        /// The column or field that holds the texts.
        text_column(column: impl Into<String>) => text_column = Some(column.into());
        /// The one that names them. An empty one names them by their rows.
        name_column(column: impl Into<String>) => name_column = Some(column.into());
        /// Makes one document of the rows that have the same value in this column.
        join_by(column: impl Into<String>) => join = Some(Join::By(column.into()));
        /// Makes one document of all the rows.
        join_all() => join = Some(Join::All);
        /// Who speaks in each of the rows that are joined.
        speaker_column(column: impl Into<String>) => speaker_column = Some(column.into());
        /// Keeps footnotes and endnotes, after the text.
        footnotes(keep: bool) => footnotes = keep;
    }

    /// The encoding of the file of that name, or of all files that are not in UTF-8.
    ///
    /// # Errors
    ///
    /// If there is no encoding of that name.
    pub fn encoding(mut self, file: Option<&str>, name: &str) -> Result<Self, Error> {
        check_encoding(name).map_err(Error::new)?;
        let file = file.unwrap_or_default().to_owned();
        Arc::make_mut(&mut self.0).encodings.push((file, name.to_owned()));
        Ok(self)
    }
}
