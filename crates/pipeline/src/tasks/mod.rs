//! The units of work. Each is a pure function of its fields, so its fingerprint names its result.
//!
//! A new task is a type that implements [`Work`] and one line in the list below.

mod choose_k;
mod cluster;
mod compress;
mod known;
mod label;
mod layout;
mod overview;
mod prepare;
mod wording;
mod workbench;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use choose_k::{ApplyCriterion, JudgeStructure};
pub use cluster::{Agree, Cluster, Describe, Description, MeasureStability};
pub use known::{Attribute, Attribution, CompareWithKnown, Trials};
pub use label::{Label, Labels};
pub use layout::{DrawMap, FindPhases, JoinNeighbours, Map};
pub use overview::{ClosePair, Neighbour, Overview, TakeOverview};
pub use prepare::{Cleaned, Collection, Compared, Prepare, Traits};
pub use wording::{CountWords, FindDistinctiveWords, FindPassages, MeasureOverlaps};
pub use workbench::{Inventory, Job, Texts, Workbench};

use crate::sizes::Tile;
use crate::{DistanceKind, Fingerprint};

pub trait Work {
    type Output;
    /// Whether it runs on the space named by its [`Scope`].
    const NEEDS_SPACE: bool = false;

    /// The texts that the workbench must hold.
    fn texts(&self) -> Vec<Fingerprint> {
        Vec::new()
    }

    fn run(&self, bench: &mut Workbench) -> Self::Output;
}

/// Finds a task's own output in an [`Outcome`].
pub trait Listed: Work + Into<Task> {
    fn output(outcome: &Outcome) -> Option<&Arc<Self::Output>>;
}

/// The distances that a task works on, and its seed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scope {
    pub space: Fingerprint,
    pub distance: DistanceKind,
    pub seed: u64,
}

macro_rules! tasks {
    ($($task:ident,)*) => {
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

            fn run(&self, bench: &mut Workbench) -> Outcome {
                match self { $(Self::$task(task) => Outcome::$task(Arc::new(task.run(bench))),)* }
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
    TakeOverview,
    JudgeStructure,
    ApplyCriterion,
    CountWords,
    Cluster,
    Agree,
    Describe,
    MeasureStability,
    FindDistinctiveWords,
    MeasureOverlaps,
    FindPassages,
    CompareWithKnown,
    Attribute,
    DrawMap,
    JoinNeighbours,
    FindPhases,
}
