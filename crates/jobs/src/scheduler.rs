//! The one queue of work. What is asked for and not known yet is wanted, in the order of asking.

use std::collections::HashMap;
use std::sync::Arc;

use crate::parcel::Anything;
use crate::{Fingerprint, Inventory, Job, Memory, Outcome, Texts, Ticket, Work};

/// A result outlives this many changes of mind, so that going back is immediate.
const CHANGES_REMEMBERED: u64 = 20;
/// A job that ends this many workers is not tried again.
pub const ATTEMPTS: u32 = 3;

#[derive(Clone, Debug, Default)]
pub struct Scheduler {
    /// The texts that jobs can be given.
    pub texts: Texts,
    /// Stands in for the jobs that would read texts that are not at hand.
    pub memory: Memory,
    pub wanted: Vec<Ticket>,
    /// Each of these two has the last change that it is kept for.
    known: HashMap<Fingerprint, (Outcome, u64)>,
    derived: HashMap<Fingerprint, (Anything, u64)>,
    change: u64,
    running: HashMap<Fingerprint, Ticket>,
    failures: HashMap<Fingerprint, u32>,
}

impl Scheduler {
    pub fn ask<W: Work>(&mut self, work: W) -> Option<Arc<W::Output>> {
        self.ask_for(Ticket::new(work), W::IS_LARGE).map(Outcome::open)
    }

    fn ask_for(&mut self, ticket: Ticket, is_large: bool) -> Option<&mut Outcome> {
        let Some((outcome, kept_until)) = self.known.get_mut(&ticket.key) else {
            self.wanted.push(ticket);
            return None;
        };
        *kept_until = self.change + if is_large { 1 } else { CHANGES_REMEMBERED };
        Some(outcome)
    }

    /// A value that the planner makes itself, but need not make in every plan. Equal keys must
    /// mean equal values.
    pub fn derive<T: Send + Sync + 'static>(
        &mut self,
        key: Fingerprint,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let (value, kept_until) = self.derived.entry(key).or_insert_with(|| (Arc::new(make()), 0));
        *kept_until = self.change + 1;
        value.clone().downcast().expect("a key stands for one type")
    }

    /// The most pressing job that no worker has.
    pub fn next(&self) -> Option<&Ticket> {
        self.wanted.iter().find(|ticket| !self.running.contains_key(&ticket.key))
    }

    /// That job, packed for the worker with that inventory.
    pub fn start_next(&mut self, inventory: &mut Inventory) -> Option<(Fingerprint, Job)> {
        let next = self.next()?.clone();
        self.running.insert(next.key, next.clone());
        Some((next.key, inventory.pack(&next, &self.texts)))
    }

    /// No worker has that job any more. `None` if none had.
    pub fn release(&mut self, key: Fingerprint) -> Option<Ticket> {
        self.running.remove(&key)
    }

    /// No worker has any job. For a copy that goes on by itself.
    pub fn release_all(&mut self) {
        self.running.clear();
    }

    pub fn count_failure(&mut self, key: Fingerprint) {
        *self.failures.entry(key).or_default() += 1;
    }

    /// Whether a wanted job has ended too many workers.
    pub fn is_hopeless(&self) -> bool {
        self.wanted.iter().any(|ticket| self.failures.get(&ticket.key) >= Some(&ATTEMPTS))
    }

    pub fn learn(&mut self, key: Fingerprint, outcome: Outcome) {
        self.known.insert(key, (outcome, self.change + 1));
    }

    /// Counts a change of inputs or settings, forgets what has long been out of use, and gives
    /// jobs that failed another chance.
    pub fn note_change(&mut self) {
        self.change += 1;
        self.known.retain(|_, (_, kept_until)| *kept_until >= self.change);
        self.derived.retain(|_, (_, kept_until)| *kept_until >= self.change);
        self.failures.clear();
    }
}
