//! A saved analysis: lines of JSON, as docs/saved-format.md describes.
//!
//! The same lines make the file, the page's memory between visits, a checkpoint and a link. Rows
//! may repeat and come in any order, so a run can append them as they finish.

mod journal;
mod link;
mod opening;
mod privacy;
pub(crate) mod schema;
mod writing;

pub use journal::{Change, Journal};
pub use link::{link_contents, link_of, open_link};
pub use opening::{Opening, is_saved_analysis, starts_as_saved_analysis};
pub use privacy::Contents;
pub use schema::{settings_from_json, settings_to_json};

use crate::Session;

pub const EXTENSION: &str = "textkin";

impl Session {
    /// The saved analysis, a few whole lines at a time.
    pub fn saved_lines(&self, contents: Contents) -> impl Iterator<Item = String> + '_ {
        let mut journal = Journal::new(contents);
        std::iter::from_fn(move || journal.next_lines(self))
    }
}
