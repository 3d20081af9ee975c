//! The things that take part in an analysis.

mod enlisting;
mod lines;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::Points;
use textkin_corpus::{Done, ReadyMatrix, Skipped};

pub use enlisting::{Enlisting, Unfit};
pub(crate) use lines::InputRow;
pub use lines::Line;

use crate::{DocId, Fingerprint, Labels, Segment, Traits};

/// What is analysed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Subject {
    Texts {
        texts: Vec<Segment>,
        traits: Traits,
        has_texts: bool,
    },
    Table {
        name: String,
        columns: Vec<String>,
        /// As they were given, whether or not they are standardised.
        values: Arc<Points>,
        has_unequal_scales: bool,
        notes: Vec<String>,
    },
    Matrix {
        name: String,
        notes: Vec<String>,
        /// The matrix as it was given, and its row for each one that takes part.
        #[serde(skip)]
        given: Option<(Arc<ReadyMatrix>, Vec<usize>)>,
    },
}

impl Subject {
    /// Whether it is a table whose columns are standardised. Without a `choice`, its scales decide.
    pub fn is_standardised(&self, choice: Option<bool>) -> bool {
        matches!(self, &Self::Table { has_unequal_scales, .. } if choice.unwrap_or(has_unequal_scales))
    }

    pub fn cleanups(&self) -> &[Done] {
        if let Self::Texts { traits, .. } = self { &traits.cleanups } else { &[] }
    }
}

/// What one of them is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Noun {
    Document,
    Part,
    Row,
    Item,
}

impl Noun {
    pub fn as_str(self) -> &'static str {
        ["document", "part", "row", "item"][self as usize]
    }
}

impl fmt::Display for Noun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// All that takes part, however many. Every list with a value for each of them follows this order,
/// and a *place* is a position in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Roster {
    /// Equal for rosters of the same texts or numbers in the same order.
    pub key: Fingerprint,
    pub subject: Subject,
    pub kind: Noun,
    pub ids: Vec<DocId>,
    places: HashMap<DocId, u32>,
    pub names: Vec<String>,
    /// Equal for the parts of one document.
    pub origins: Vec<usize>,
    /// Equal for documents that were the same text before any clean-up. Empty unless they are texts.
    pub as_given: Vec<Fingerprint>,
    /// Each one's row in a sheet of texts. Empty if none has one.
    pub rows: Vec<Option<u64>>,
    /// For a sheet of results: all that take part, and the other rows of the user's own sheets.
    pub lines: Vec<Line>,
    pub labels: Arc<Labels>,
    pub skipped: Vec<Skipped>,
    /// The names of what the user has excluded.
    pub excluded: Vec<String>,
    /// Those of which an analysis without its texts holds no measurement.
    pub unplaced: Vec<Segment>,
    /// The documents of which a new version has just come.
    pub replaced: Vec<String>,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// `None` if it takes no part.
    pub fn find(&self, document: DocId) -> Option<usize> {
        self.places.get(&document).map(|&place| place as usize)
    }

    /// For one that is known to take part, as all in a result do.
    pub fn place(&self, document: DocId) -> usize {
        self.places[&document] as usize
    }

    pub fn places(&self, documents: &[DocId]) -> Vec<usize> {
        documents.iter().map(|&document| self.place(document)).collect()
    }

    pub fn ids_at(&self, places: &[usize]) -> Vec<DocId> {
        places.iter().map(|&place| self.ids[place]).collect()
    }

    pub fn name(&self, document: DocId) -> &str {
        &self.names[self.place(document)]
    }

    pub fn noun(&self) -> &'static str {
        self.kind.as_str()
    }

    /// Empty for a table or a matrix.
    pub fn texts(&self) -> &[Segment] {
        match &self.subject {
            Subject::Texts { texts, .. } => texts,
            _ => &[],
        }
    }

    pub fn is_of_texts(&self) -> bool {
        matches!(self.subject, Subject::Texts { .. })
    }

    /// Whether they are lines or brief answers, which show no author and no copying.
    pub fn is_of_short_texts(&self) -> bool {
        self.is_of_texts()
            && self.texts().iter().map(|text| text.bytes).sum::<usize>() < 300 * self.len()
    }

    /// Whether the texts are at hand.
    pub fn has_texts(&self) -> bool {
        matches!(self.subject, Subject::Texts { has_texts: true, .. })
    }

    /// Two things have a distance and nothing more.
    pub fn can_be_clustered(&self) -> bool {
        self.len() > 2
    }
}
