//! The units of work. Each is a pure function of its fields, so its fingerprint names its result.
//!
//! A new task is a type that implements [`Work`] and one line in the list below.

mod choose_k;
mod cluster;
mod compress;
mod first_look;
mod label;
mod layout;
mod overview;
mod prepare;
mod read_words;
mod support;
mod worker;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use choose_k::{ApplyCriterion, FindLevels, JudgeStructure};
pub use cluster::{Agree, Cluster, Describe, Description, FindChanceLevels, MeasureStability};
pub use compress::CompressOutsiders;
pub use first_look::{FirstLook, TakeFirstLook};
pub use label::{Label, Labels};
pub use layout::{DrawMap, JoinNeighbours, Map};
pub use overview::{Neighbour, Overview, TakeOverview, keep_least, log_sizes, nearest, pairs_of};
pub use prepare::{Cleaned, Collection, Compared, Prepare, Traits, wholes};
pub use read_words::{CountWords, FindDistinctiveWords, MeasureWords};
pub use support::{MeasureSupport, Support};
pub use worker::{Inventory, Job, Texts, Worker};

use crate::network::{CompressRows, FindCandidates, Link, Spread};
use crate::sizes::Tile;
use crate::studies;
use crate::{Distance, Fingerprint};

pub trait Work {
    type Output;
    /// Whether it runs on the space named by its [`Scope`].
    const NEEDS_SPACE: bool = false;

    /// The texts that the worker must hold.
    fn texts(&self) -> Vec<Fingerprint> {
        Vec::new()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output;
}

/// Finds a task's own output in an [`Outcome`].
pub trait Listed: Work + Into<Task> {
    fn output(outcome: &Outcome) -> Option<&Arc<Self::Output>>;
}

/// The distances that a task works on, and its seed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scope {
    pub space: Fingerprint,
    pub distance: Distance,
    pub seed: u64,
}

/// A task and its fingerprint.
#[derive(Clone, Debug)]
pub struct Ticket {
    pub key: Fingerprint,
    pub task: Arc<Task>,
}

impl Ticket {
    pub fn new(task: impl Into<Task>) -> Self {
        let task = task.into();
        Self { key: Fingerprint::of(&task), task: Arc::new(task) }
    }
}

macro_rules! tasks {
    ($($task:ident $(in $study:ident)?,)*) => {
        $($(use studies::$study::$task;)?)*

        #[derive(Debug, Serialize, Deserialize)]
        pub enum Task { $($task($task),)* }

        #[derive(Debug, Serialize, Deserialize)]
        pub enum Outcome { $($task(Arc<<$task as Work>::Output>),)* }

        impl Task {
            fn needs_space(&self) -> bool {
                match self { $(Self::$task(_) => $task::NEEDS_SPACE,)* }
            }

            fn texts(&self) -> Vec<Fingerprint> {
                match self { $(Self::$task(task) => task.texts(),)* }
            }

            fn run(&self, worker: &mut Worker) -> Outcome {
                match self { $(Self::$task(task) => Outcome::$task(Arc::new(task.run(worker))),)* }
            }
        }

        $(
            impl From<$task> for Task {
                fn from(task: $task) -> Self {
                    Self::$task(task)
                }
            }

            impl Listed for $task {
                fn output(outcome: &Outcome) -> Option<&Arc<Self::Output>> {
                    if let Outcome::$task(output) = outcome { Some(output) } else { None }
                }
            }
        )*
    };
}

tasks! {
    Prepare,
    Label,
    Tile,
    TakeFirstLook,
    FindCandidates,
    CompressRows,
    Link,
    Spread,
    CompressOutsiders,
    TakeOverview,
    JudgeStructure,
    FindLevels,
    FindChanceLevels,
    ApplyCriterion,
    CountWords,
    Cluster,
    Agree,
    Describe,
    MeasureStability,
    FindDistinctiveWords,
    MeasureWords,
    MeasureSupport,
    DrawMap,
    JoinNeighbours,
    CompareWithLabel in labels,
    Attribute in labels,
    FindPhases in series,
    FindClosePairs in pairs,
    MeasureOverlaps in pairs,
    FindSharedText in pairs,
    FindPassages in pairs,
    FindKeyWords in words,
    FindContexts in words,
    FindBonds in words,
    AskOtherMeasure in second_opinion,
}
