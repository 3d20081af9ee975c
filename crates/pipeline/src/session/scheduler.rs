//! The one queue of work. What is asked for and not known yet is wanted, in the order of asking.

use std::collections::HashMap;
use std::sync::Arc;

use crate::Fingerprint;
use crate::tasks::{Listed, Outcome, Task, Ticket};

/// A result outlives this many changes of mind, so that going back is immediate.
const CHANGES_REMEMBERED: u64 = 20;
/// A task that ends this many workers is not tried again.
pub const ATTEMPTS: u32 = 3;

#[derive(Debug, Default)]
pub struct Scheduler {
    /// Each with the change at which it was last asked for.
    known: HashMap<Fingerprint, (Outcome, u64)>,
    change: u64,
    pub wanted: Vec<Ticket>,
    running: HashMap<Fingerprint, Arc<Task>>,
    failures: HashMap<Fingerprint, u32>,
}

impl Scheduler {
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

    /// The most pressing task that no worker has.
    pub fn start_next(&mut self) -> Option<Ticket> {
        let next = self.wanted.iter().find(|ticket| !self.running.contains_key(&ticket.key))?;
        self.running.insert(next.key, next.task.clone());
        Some(next.clone())
    }

    /// No worker has that task any more. `None` if none had.
    pub fn release(&mut self, key: Fingerprint) -> Option<Arc<Task>> {
        self.running.remove(&key)
    }

    pub fn count_failure(&mut self, key: Fingerprint) {
        *self.failures.entry(key).or_default() += 1;
    }

    /// Whether a wanted task has ended too many workers.
    pub fn is_hopeless(&self) -> bool {
        self.wanted.iter().any(|ticket| self.failures.get(&ticket.key) >= Some(&ATTEMPTS))
    }

    pub fn learn(&mut self, key: Fingerprint, outcome: Outcome) {
        self.known.insert(key, (outcome, self.change));
    }

    /// Counts a change of inputs or settings, forgets what has long been out of use, and gives
    /// tasks that failed another chance.
    pub fn note_change(&mut self) {
        let change = self.change;
        self.known.retain(|_, (outcome, last_asked)| match outcome {
            // These hold whole collections of texts.
            Outcome::Prepare(_) => *last_asked == change,
            _ => *last_asked + CHANGES_REMEMBERED > change,
        });
        self.change += 1;
        self.failures.clear();
    }
}

/// Like collecting into an `Option`, but it never stops early: each answer is asked for.
pub fn all<T>(answers: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    answers.collect::<Vec<_>>().into_iter().collect()
}
