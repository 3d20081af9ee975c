//! What a document is known by, from one result to the next.

use serde::{Deserialize, Serialize};

use crate::Fingerprint;

/// A document, a segment of one, or a row of a table. It stays the same whatever else is added,
/// removed or renamed, and when a new version of the file comes. No result depends on its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DocId(pub u64);

impl DocId {
    pub fn of(origin: &impl Serialize) -> Self {
        Self(Fingerprint::of(origin).0 as u64)
    }

    /// `suffix` is what the segment's name adds to the document's.
    pub(crate) fn of_segment(self, suffix: &str) -> Self {
        if suffix.is_empty() { self } else { Self::of(&(self, suffix)) }
    }
}
