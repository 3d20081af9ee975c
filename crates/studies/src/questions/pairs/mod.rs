//! Who shares text with whom: by passages, and by compression.

mod closest;
mod roles;
mod shared;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_collection::Roster;
use textkin_corpus::shared_text::SharedText;
use textkin_jobs::{Runner, runners};

pub use closest::{ClosePair, ClosePairs};
use roles::Role;
pub use roles::folders;
pub(crate) use shared::passages;
pub use shared::{Copies, Excerpt, MarkedPair, Quotes};

use super::Study;
use crate::plan::Plan;
use crate::{Halt, Obstacle, Part, Settings, Solution};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pairs {
    pub shared: Part<Copies>,
    pub closest: Arc<ClosePairs>,
}

impl Pairs {
    pub fn found(&self) -> Option<&SharedText> {
        self.shared.ready().map(|shared| &*shared.found)
    }

    pub fn is_asked(settings: &Settings) -> bool {
        !settings.sources.is_empty() || !settings.archives.is_empty() || settings.owner.is_some()
    }
}

impl Study for Pairs {
    const NEEDS_CLUSTERS: bool = false;

    fn runners() -> Vec<Runner> {
        runners![closest::FindClosePairs, shared::FindSharedText, shared::FindPassages]
    }

    fn is_demanded(settings: &Settings) -> bool {
        Self::is_asked(settings)
    }

    fn check(roster: &Roster, settings: &Settings) -> Result<(), Obstacle> {
        Role::of_each(roster, settings).map(drop)
    }

    fn plan(plan: &mut Plan, _: Option<&Solution>) -> Result<Self, Halt> {
        if !plan.roster.is_of_texts() {
            return Err(Halt::NotAsked);
        }
        let roles = Role::of_each(plan.roster, plan.settings)?;
        let shared = shared::plan(plan, roles).into();
        Ok(Self { shared, closest: closest::plan(plan)? })
    }
}
