//! One analysis as it is worked out, changed and saved. This crate does not know what a study means.
//!
//! It is internal to textkin; programs should use `textkin-analysis`.

mod delivery;
mod gathering;
mod progress;
mod renaming;
pub mod saved;
mod session;

pub use delivery::Delivery;
pub use renaming::follow_renames;
pub use session::{Goal, NcdWanted, Session, Status};
pub use textkin_jobs::{Fingerprint, Inventory, Job, Outcome, Worker};
pub use textkin_signals::{Filling, Shard};

/// A worker that can do every job of a session.
pub fn worker() -> Worker {
    let runners = [
        textkin_collection::runners(),
        textkin_signals::runners(),
        textkin_likeness::runners(),
        textkin_studies::runners(),
    ];
    Worker::new(runners.concat())
}
