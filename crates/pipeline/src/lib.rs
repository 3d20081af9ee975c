//! From files to a report, in tasks that any number of workers can share.
//!
//! The folders follow the data: [`Intake`] makes [`Inputs`] of files; `sizes` and `distances` make
//! a `space` of them, helped by a `network` if they are many; `clusters` and `studies` fill the [`Report`]; `voice` puts it into words. A
//! [`Session`] plans those steps and hands their `tasks` to [`Worker`]s.
//!
//! This crate is internal to textkin; programs should use `textkin-analysis`.

mod clusters;
mod distances;
mod fingerprint;
mod intake;
mod limits;
mod network;
mod part;
mod problem;
mod report;
pub mod saved;
mod session;
mod settings;
mod sizes;
mod sorting;
mod space;
pub mod studies;
mod tasks;
pub mod voice;

pub use clusters::tags::{KnownCluster, Tag, cluster_meant};
pub use clusters::trust::Trust;
pub use clusters::{ChoiceOfK, Moves, Solution};
pub use distances::Distance;
pub use fingerprint::Fingerprint;
pub use intake::{Entry, Fault, File, Inputs, Intake, Place, Provenance, ReadFile, Reading};
pub use limits::*;
pub use part::Part;
pub use problem::{Problem, Remedy};
pub use report::{Items, Report, Subject, roster};
pub use session::{Goal, Progress, Session, Stage, Status};
pub use settings::{SeriesOrder, Settings};
pub use sizes::Shard;
pub use sorting::Arrange;
pub use tasks::{Cleaned, FirstLook, Inventory, Job, Map, Neighbour, Outcome, Worker};
pub use voice::words;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
