//! A saved analysis: lines of JSON, as docs/saved-format.md describes.
//!
//! The same lines make the file, the page's memory between visits, a checkpoint and a link. Rows
//! may repeat and come in any order, so a run can append them as they finish.

mod journal;
mod link;
mod migration;
mod opening;
mod privacy;
pub(crate) mod schema;
mod writing;

pub use journal::{Change, Journal};
pub use link::{MAX_LINK_CHARACTERS, link_contents, link_of, open_link};
pub use opening::{Opening, starts_as_saved_analysis};
pub use privacy::{Contents, Disclosure};
pub use schema::{settings_from_json, settings_to_json};

use textkin_telling::Report;

use crate::Session;

/// The report for scripts. It spells the settings as a saved analysis does.
pub fn report_as_json(report: &Report) -> String {
    let settings =
        textkin_studies::Settings { distance: report.distance, ..report.settings.clone() };
    report.to_json(serde_json::json!(schema::Settings::from(&settings)))
}

impl Session {
    /// The saved analysis, a few whole lines at a time.
    pub fn saved_lines(&self, contents: Contents) -> impl Iterator<Item = String> + '_ {
        let mut journal = Journal::new(contents);
        std::iter::from_fn(move || journal.next_lines(self))
    }
}
