//! Documents and their labels. This crate knows no distance.
//!
//! An [`Intake`] makes [`Inputs`] of files. The clean-up makes [`Segments`] of the documents, and
//! those that take part are the [`Roster`], as are the rows of a table or a matrix.

mod identity;
mod intake;
mod labels;
mod limits;
mod roster;
mod scheme;
mod scope;
mod segments;
mod vectors;

pub use identity::DocId;
pub use intake::*;
pub use labels::{Labels, means_unknown};
pub use limits::*;
pub use roster::{Enlisting, Line, Noun, Roster, Subject, Unfit};
pub use scheme::{Coder, Edit, Edits, EditsDone, KnownCluster, Scheme, Tag, Target};
pub use scope::Outer;
pub use segments::{Cleaned, Prepare, Segment, Segments};
pub use textkin_corpus::{Traits, prose as words};
pub use textkin_jobs::{Arrange, Fingerprint};
pub use vectors::{GivenVectors, VectorsByText, VectorsUnfit};

/// Why files cannot be taken. The message names the file, the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl Refusal {
    fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

pub fn runners() -> Vec<textkin_jobs::Runner> {
    textkin_jobs::runners![Prepare, labels::GatherLabels]
}
