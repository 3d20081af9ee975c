//! Asks for results. What is not known yet becomes wanted, in the order of asking.

use std::collections::HashMap;
use std::sync::Arc;

use crate::tasks::{Listed, Outcome, Task};
use crate::{Fingerprint, Space};

/// A result outlives this many changes of mind, so that going back is immediate.
const CHANGES_REMEMBERED: u64 = 20;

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

#[derive(Debug, Default)]
pub struct Planner {
    /// Each with the change at which it was last asked for.
    known: HashMap<Fingerprint, (Outcome, u64)>,
    change: u64,
    pub wanted: Vec<Ticket>,
    /// The space that the wanted tasks work on.
    pub space: Option<Arc<Space>>,
}

impl Planner {
    pub fn ask<T: Listed>(&mut self, task: T) -> Option<Arc<T::Output>> {
        let ticket = Ticket::new(task);
        let Some((outcome, last_asked)) = self.known.get_mut(&ticket.key) else {
            self.wanted.push(ticket);
            return None;
        };
        *last_asked = self.change;
        T::output(outcome).cloned()
    }

    /// Asks for every one of them, so that they run side by side.
    pub fn ask_all<T: Listed>(
        &mut self,
        tasks: impl IntoIterator<Item = T>,
    ) -> Option<Vec<Arc<T::Output>>> {
        all(tasks.into_iter().map(|task| self.ask(task)))
    }

    pub fn learn(&mut self, key: Fingerprint, outcome: Outcome) {
        self.known.insert(key, (outcome, self.change));
    }

    /// Counts a change of inputs or settings, and forgets what has long been out of use.
    pub fn note_change(&mut self) {
        let change = self.change;
        self.known.retain(|_, (outcome, last_asked)| match outcome {
            // These hold whole collections of texts.
            Outcome::Prepare(_) => *last_asked == change,
            _ => *last_asked + CHANGES_REMEMBERED > change,
        });
        self.change += 1;
    }
}

/// Like collecting into an `Option`, but it never stops early: each answer is asked for.
pub fn all<T>(answers: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    answers.collect::<Vec<_>>().into_iter().collect()
}
