//! One analysis as it is worked out, changed and saved. This crate does not know what a study means.
//!
//! It is internal to textkin; programs should use `textkin-analysis`.

mod delivery;
mod gathering;
mod progress;
mod renaming;
pub mod saved;
mod session;

use textkin_jobs::Runner;

pub use delivery::Delivery;
pub use renaming::follow_renames;
pub use session::{Goal, NcdWanted, Session, Status};
pub use textkin_jobs::{Fingerprint, Inventory, Job, Outcome, Worker};
pub use textkin_signals::{Filling, Shard};

fn usual_runners() -> Vec<Runner> {
    let runners = [
        textkin_collection::runners(),
        textkin_signals::runners(),
        textkin_likeness::runners(),
        textkin_studies::runners(),
    ];
    runners.concat()
}

/// A worker that can do every job of a session.
pub fn worker() -> Worker {
    Worker::new([usual_runners(), textkin_studies::rare_runners()].concat())
}

/// The page has two kinds, so that most visitors never fetch the code of the rare jobs.
pub fn worker_for_usual_jobs() -> Worker {
    Worker::new(usual_runners())
}

pub fn worker_for_rare_jobs() -> Worker {
    Worker::new(textkin_studies::rare_runners())
}
