//! What a worker keeps between jobs, and the record of it that spares sending anything twice.

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Cargo, Fingerprint, Parcel, Runner, Shared, Ticket, Work};

/// Room for the largest collection as it was read and as it is compared.
const MOST_TEXT_BYTES: usize = 512 << 20;
const SHARED_KEPT: usize = 6;
/// Up to this much text, a tool's caches are small enough to keep for the next text that is added.
const LITTLE_TEXT_BYTES: usize = 8 << 20;

pub type Texts = HashMap<Fingerprint, Arc<str>>;
pub type Outcome = Parcel;

/// A piece of work, with those of its inputs that the worker does not have yet.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    kind: String,
    work: Parcel,
    starts_afresh: bool,
    texts: Vec<(Fingerprint, Arc<str>)>,
    shared: Vec<(Fingerprint, Parcel)>,
    /// The shared values to hold on to.
    kept: Vec<Fingerprint>,
}

impl Job {
    pub fn is<W: Work>(&self) -> bool {
        self.kind == std::any::type_name::<W>()
    }
}

/// The planner's record of what one [`Worker`] holds.
#[derive(Debug, Default)]
pub struct Inventory {
    texts: HashSet<Fingerprint>,
    text_bytes: usize,
    /// The last used first.
    shared: Vec<Fingerprint>,
}

impl Inventory {
    pub(crate) fn pack(&mut self, ticket: &Ticket, texts: &Texts) -> Job {
        let starts_afresh = self.text_bytes > MOST_TEXT_BYTES;
        if starts_afresh {
            *self = Self::default();
        }
        let mut needs = (ticket.needs)(&ticket.work);
        let lacking = needs.texts.into_iter().filter(|&id| self.texts.insert(id));
        let texts: Vec<_> = lacking.map(|id| (id, texts[&id].clone())).collect();
        self.text_bytes += texts.iter().map(|(_, text)| text.len()).sum::<usize>();
        needs.shared.retain(|&(id, _)| {
            let is_new = self.shared.extract_if(.., |held| *held == id).count() == 0;
            self.shared.insert(0, id);
            is_new
        });
        self.shared.truncate(SHARED_KEPT);
        let (kind, work, kept) = (ticket.kind.to_owned(), ticket.work.clone(), self.shared.clone());
        Job { kind, work, starts_afresh, texts, shared: needs.shared, kept }
    }
}

/// One for each thread or web worker.
pub struct Worker {
    runners: Vec<Runner>,
    texts: Texts,
    shared: HashMap<Fingerprint, Parcel>,
    tool: Option<Box<dyn Any + Send>>,
}

impl Worker {
    pub fn new(runners: Vec<Runner>) -> Self {
        Self { runners, texts: Texts::new(), shared: HashMap::new(), tool: None }
    }

    pub fn run(&mut self, job: Job) -> Outcome {
        if job.starts_afresh {
            self.texts.clear();
        }
        self.texts.extend(job.texts);
        self.shared.retain(|id, _| job.kept.contains(id));
        let text_bytes = || self.texts.values().map(|text| text.len()).sum::<usize>();
        if !job.shared.is_empty() && text_bytes() > LITTLE_TEXT_BYTES {
            // The work on a large collection needs the room that a tool's caches take.
            self.tool = None;
        }
        self.shared.extend(job.shared);
        let runner = self.runners.iter().find(|runner| runner.kind == job.kind);
        (runner.unwrap_or_else(|| panic!("{} is not among the runners", job.kind)).run)(
            job.work, self,
        )
    }

    pub fn text(&self, id: Fingerprint) -> &Arc<str> {
        &self.texts[&id]
    }

    pub fn texts(&self, ids: &[Fingerprint]) -> Vec<&str> {
        ids.iter().map(|&id| &**self.text(id)).collect()
    }

    pub fn listed_texts(&mut self, list: &Shared<Vec<Fingerprint>>) -> Vec<&str> {
        let ids = self.shared(list);
        self.texts(&ids)
    }

    pub fn shared<T: Cargo>(&mut self, value: &Shared<T>) -> Arc<T> {
        self.shared.get_mut(&value.id).expect("a job names what it needs").open()
    }

    /// Something with caches that a run of like jobs shares, such as a compressor; and the texts.
    pub fn tool<T: Any + Send + Default>(&mut self) -> (&mut T, &Texts) {
        self.tool.take_if(|tool| !tool.is::<T>());
        let tool = self.tool.get_or_insert_with(|| Box::new(T::default()));
        (tool.downcast_mut().expect("it was just made"), &self.texts)
    }
}
