//! From documents to a report, in tasks that any number of workers can share.
//!
//! The page and the command both drive a [`Session`]: they change its inputs and settings, hand
//! its jobs to [`Workbench`]es, and draw its [`Report`]. This crate is internal to textkin and may
//! change in any release; programs should use `textkin-analysis`.

mod fingerprint;
mod inputs;
mod limits;
mod problem;
mod report;
mod saved;
mod session;
mod settings;
mod sizes;
mod sorting;
mod space;
mod tasks;
pub mod words;

pub use fingerprint::Fingerprint;
pub use inputs::{Entry, FiledSheet, Found, Inputs, Place, check_limits};
pub use limits::*;
pub use problem::{Problem, Remedy, Topic, Warning};
pub use report::{
    Across, ChoiceOfK, Finding, Group, Groups, Known, Report, Rest, Series, Solution, Subject,
    kappa_in_words,
};
pub use saved::{
    Change, EXTENSION, FORMAT_VERSION, Journal, Opening, is_saved_analysis, open_link, to_link,
};
pub use session::{Goal, Progress, Session, Stage, Status};
pub use settings::{DistanceKind, SeriesOrder, Settings};
pub use sizes::Shard;
pub use sorting::Arrange;
pub use space::Space;
pub use tasks::{
    Attribution, Cleaned, ClosePair, Compared, Description, Inventory, Job, Labels, Map, Neighbour,
    Outcome, Overview, Traits, Trials, Workbench,
};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

impl Session {
    /// Does all the work on the calling thread.
    pub fn run_here(&mut self) {
        let (mut bench, mut inventory) = (Workbench::default(), Inventory::default());
        while let Some((key, job)) = self.next_job(&mut inventory) {
            self.finish(key, bench.run(job));
        }
    }
}
