//! The limits on a collection. Those on single files are in `textkin-corpus`.

use crate::Refusal;
use crate::words::{bytes, number};

pub const MAX_DOCUMENTS: usize = 100_000;
/// The text of all documents together.
pub const MAX_TOTAL_BYTES: usize = 256 << 20;

/// Refuses a collection past the limits.
pub fn check_limits(documents: usize, text_bytes: usize) -> Result<(), Refusal> {
    if documents > MAX_DOCUMENTS {
        let limit = number(MAX_DOCUMENTS);
        return Err(Refusal::new(format!(
            "That is more than the limit of {limit} documents. Add fewer files."
        )));
    }
    if text_bytes > MAX_TOTAL_BYTES {
        let limit = MAX_TOTAL_BYTES >> 20;
        return Err(Refusal::new(format!(
            "That makes at least {} of text, and the limit is {limit} MB. Add fewer or shorter files.",
            bytes(text_bytes)
        )));
    }
    Ok(())
}
