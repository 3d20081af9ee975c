//! A saved analysis: lines of JSON, as docs/saved-format.md describes.
//!
//! The same lines make the file, the page's memory between visits, a checkpoint and a link. Rows
//! may repeat and come in any order, so a run can append them as they finish.

mod journal;
mod lines;
mod link;
mod opening;

pub use journal::{Change, Journal};
pub use link::{open_link, to_link};
pub use opening::{Opening, is_saved_analysis};

use crate::Session;

/// The version of the format that is written. Every earlier one must still open.
pub const FORMAT_VERSION: u32 = 1;
pub const EXTENSION: &str = "textkin";

impl Session {
    /// The saved analysis, one line at a time and without line ends.
    pub fn saved_lines(&self, with_texts: bool) -> impl Iterator<Item = String> + '_ {
        let mut journal = Journal::new(with_texts);
        let batches = std::iter::from_fn(move || {
            Some(journal.catch_up(self)).filter(|changes| !changes.is_empty())
        });
        batches.flatten().filter_map(Change::into_line)
    }
}
