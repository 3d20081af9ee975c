//! What a worker keeps between tasks, and the record of it that spares sending anything twice.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_ncd::{Compressor, Engine};

use super::{Outcome, Task};
use crate::space::Space;
use crate::{CRITERIA_SAMPLE, Fingerprint, MAX_TOTAL_BYTES};

pub type Texts = HashMap<Fingerprint, Arc<str>>;

/// A task, with those of its inputs that the worker does not have yet.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    task: Arc<Task>,
    starts_afresh: bool,
    texts: Vec<(Fingerprint, Arc<str>)>,
    space: Option<Arc<Space>>,
}

/// The scheduler's record of what one [`Worker`] holds.
#[derive(Debug, Default)]
pub struct Inventory {
    texts: HashSet<Fingerprint>,
    text_bytes: usize,
    space: Option<Fingerprint>,
}

impl Inventory {
    pub(crate) fn pack(
        &mut self,
        task: Arc<Task>,
        texts: &Texts,
        space: Option<&Arc<Space>>,
    ) -> Job {
        // Room for a whole collection as it was read and as it is compared.
        let starts_afresh = self.text_bytes > 2 * MAX_TOTAL_BYTES;
        if starts_afresh {
            *self = Self::default();
        }
        let lacking = task.texts().into_iter().filter(|&id| self.texts.insert(id));
        let texts: Vec<_> = lacking.map(|id| (id, texts[&id].clone())).collect();
        self.text_bytes += texts.iter().map(|(_, text)| text.len()).sum::<usize>();
        let space =
            space.filter(|space| task.needs_space() && self.space != Some(space.id())).cloned();
        self.space = space.as_ref().map(|space| space.id()).or(self.space);
        Job { task, starts_afresh, texts, space }
    }
}

/// One for each thread or web worker.
#[derive(Default)]
pub struct Worker {
    engine: Option<(Compressor, Engine)>,
    texts: Texts,
    space: Option<Arc<Space>>,
}

impl Worker {
    pub fn run(&mut self, job: Job) -> Outcome {
        if job.starts_afresh {
            *self = Self::default();
        }
        self.texts.extend(job.texts);
        if let Some(space) = job.space {
            // A large matrix needs the room that the engine's caches take.
            if space.len() > CRITERIA_SAMPLE {
                self.engine = None;
            }
            self.space = Some(space);
        }
        job.task.run(self)
    }

    pub(crate) fn text(&self, id: Fingerprint) -> &Arc<str> {
        &self.texts[&id]
    }

    pub(crate) fn texts(&self, ids: &[Fingerprint]) -> Vec<&str> {
        ids.iter().map(|&id| &**self.text(id)).collect()
    }

    pub(crate) fn space(&self) -> &Space {
        self.space.as_ref().expect("a job brings the space that its task needs")
    }

    pub(crate) fn engine_and_texts(&mut self, compressor: Compressor) -> (&mut Engine, &Texts) {
        self.engine.take_if(|(current, _)| *current != compressor);
        (
            &mut self.engine.get_or_insert_with(|| (compressor, Engine::new(compressor))).1,
            &self.texts,
        )
    }
}
