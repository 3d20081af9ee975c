//! Why something cannot be worked out.

use serde::{Deserialize, Serialize};
use textkin_collection::{Noun, Roster};
use textkin_likeness::Distance;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Obstacle {
    /// The analysis was saved without them.
    NeedsTexts(Need),
    /// With the number of documents.
    TooManyPairs(usize),
    TooFewToCluster(Noun),
    TooFewToStudy(Noun),
    /// There are only `most` different things.
    K {
        k: usize,
        most: usize,
        noun: Noun,
    },
    Method(textkin_cluster::Error),
    OneCluster,
    OneClusterOrClass,
    NoSuchLabel {
        name: String,
        others: Vec<String>,
    },
    NoClasses(String),
    /// Only `found` of the label's values have more than k members.
    NoGroups {
        label: String,
        k: usize,
        found: usize,
        noun: Noun,
    },
    NoOrder {
        label: String,
        cause: String,
    },
    SeriesTooShort(Noun),
    NobodyHasASeries(Noun),
    NoSuchFolder {
        name: String,
        others: Vec<String>,
    },
    NoSuchSource(String),
    AmbiguousSource {
        name: String,
        fitting: Vec<String>,
    },
    TooManyLeaves,
}

/// What the texts are needed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Need {
    Sizes,
    Distance(Distance),
    SparseKMeans,
    Passages,
    Words,
    Support,
    Study,
}

/// The place of the label of that name.
pub fn find_label(roster: &Roster, name: &str) -> Result<usize, Obstacle> {
    let others = || roster.labels.columns.iter().map(|column| column.name.clone()).collect();
    roster
        .labels
        .find(name)
        .ok_or_else(|| Obstacle::NoSuchLabel { name: name.to_owned(), others: others() })
}

/// Refuses a k that `most` different things cannot give.
pub(crate) fn check_k(k: usize, most: usize, noun: Noun) -> Result<(), Obstacle> {
    if (1..=most).contains(&k) { Ok(()) } else { Err(Obstacle::K { k, most, noun }) }
}
