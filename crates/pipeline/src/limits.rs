//! The limits on a collection. Those on single files are in `textkin-corpus`.

use crate::Problem;
use crate::words::{bytes, number};

pub const MAX_DOCUMENTS: usize = 100_000;
/// The text of all documents together.
pub const MAX_TOTAL_BYTES: usize = 256 << 20;
/// Above this many documents, a sample is clustered unless the user asks for more.
pub const USUAL_EXACT_DOCUMENTS: usize = 5_000;
/// The most documents that are ever compared pair by pair.
pub const MAX_EXACT_DOCUMENTS: usize = 20_000;
pub const DEFAULT_SAMPLE: usize = 2_000;
/// Above this many documents, the auto distance compresses only the pairs that matter.
pub const USUAL_EXACT_FOR_AUTO: usize = 2_000;
/// It then compares a random sample of this many pair by pair, and the small groups that it would miss.
pub const NETWORK_SAMPLE: usize = 700;
/// The criteria for NCD, tables and matrices try each k up to this.
pub const MAX_AUTOMATIC_K: usize = 15;
/// The criteria and the stability of clusters are judged on a sample of at most this many.
pub const CRITERIA_SAMPLE: usize = 1_000;
/// The branches of a tree with more leaves get no support values.
pub const MAX_SUPPORTED_LEAVES: usize = 300;
pub const USUAL_PART_BYTES: usize = 5_000;
pub const MAX_GROUPS: usize = 50;
pub const MAX_LINK_CHARACTERS: usize = 32_000;

/// Refuses a collection past the limits.
pub fn check_limits(documents: usize, text_bytes: usize) -> Result<(), Problem> {
    if documents > MAX_DOCUMENTS {
        let limit = number(MAX_DOCUMENTS);
        return Err(Problem::new(format!(
            "That is more than the limit of {limit} documents. Add fewer files."
        )));
    }
    if text_bytes > MAX_TOTAL_BYTES {
        let limit = MAX_TOTAL_BYTES >> 20;
        return Err(Problem::new(format!(
            "That makes at least {} of text, and the limit is {limit} MB. Add fewer or shorter files.",
            bytes(text_bytes)
        )));
    }
    Ok(())
}
