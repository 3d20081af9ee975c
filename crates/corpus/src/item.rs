//! What reading a file gives.

use serde::{Deserialize, Serialize};

use crate::{Document, LabelSheet, NumericTable, ReadyMatrix, Skipped, Source};

/// One thing that a file holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Document(Document),
    Labels(LabelSheet),
    Table(NumericTable),
    Matrix(ReadyMatrix),
    /// A file out of an archive, to be read in its turn.
    Entry(Source),
    Skipped(Skipped),
}

impl Item {
    pub fn name_mut(&mut self) -> &mut String {
        match self {
            Self::Document(Document { name, .. })
            | Self::Labels(LabelSheet { name, .. })
            | Self::Table(NumericTable { name, .. })
            | Self::Matrix(ReadyMatrix { name, .. })
            | Self::Entry(Source { name, .. })
            | Self::Skipped(Skipped { name, .. }) => name,
        }
    }
}

/// What a sheet is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    Labels,
    Table,
    Matrix,
    Texts,
}

/// A value, or the cause and remedy for [`Skipped::reason`].
pub(crate) type Outcome<T> = Result<T, String>;

pub(crate) fn damaged(what: &str) -> String {
    format!("This {what} is damaged or incomplete. Download or save it again.")
}
