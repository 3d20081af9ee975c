//! What can be wrong with the input, in words for the user.

use serde::{Deserialize, Serialize};

/// Why a request cannot be carried out. Rows and columns count from 0, and from 1 in messages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("There is nothing to cluster. Add some documents or rows.")]
    Empty,
    #[error("k is {k}, but {}.", accepted_k(*.k, *.distinct))]
    KOutOfRange { k: usize, distinct: usize },
    #[error(
        "The distance in row {}, column {} cannot be used. Distances must be numbers from 0 to 1e30.",
        .row + 1, .column + 1
    )]
    BadDistance { row: usize, column: usize },
    #[error(
        "The value in row {}, column {} cannot be used. Values must be numbers between -1e20 and 1e20.",
        .row + 1, .column + 1
    )]
    BadValue { row: usize, column: usize },
    #[error("The table is incomplete. Every row needs the same number of values, at least one.")]
    Ragged,
    #[error("The table has {rows} rows, but there are distances for {items}. They must match.")]
    Mismatch { rows: usize, items: usize },
    #[error("The setting {name} must be {accepted}.")]
    BadSetting { name: String, accepted: String },
    #[error(
        "A neighbour-joining tree holds at most {limit} documents, and there are {items}. \
         Use the average-linkage tree, or fewer documents."
    )]
    TreeTooLarge { items: usize, limit: usize },
}

fn accepted_k(k: usize, distinct: usize) -> String {
    match (k, distinct) {
        (_, 1) => "the documents are all the same, so k can only be 1".into(),
        (0, _) => format!("it must be from 1 to {distinct}"),
        _ => {
            format!("there are only {distinct} different documents. Choose k from 1 to {distinct}")
        }
    }
}
