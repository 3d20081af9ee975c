//! What documents and clusters are known by, from one result to the next.

use std::fmt;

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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tag {
    /// From 0. It gives the colour too.
    pub number: usize,
    /// Empty until the user gives one.
    pub name: String,
}

impl fmt::Display for Tag {
    /// People count clusters from 1.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.number + 1, if self.name.is_empty() { "" } else { " " }, self.name)
    }
}

/// A cluster of an earlier result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KnownCluster {
    pub tag: Tag,
    pub members: Vec<DocId>,
}
