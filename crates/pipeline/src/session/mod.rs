//! One analysis as it is worked out and changed.
//!
//! A session does no work itself. After every change it plans afresh from its inputs, its settings
//! and the results that it already has, hands out what is missing as jobs, and takes outcomes back
//! in any order. So a change reruns only what depends on it, and no result can be stale.

mod items;
mod plan;
mod sample;
mod scheduler;
mod selecting;

use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::Arc;

use textkin_corpus::Skipped;

pub(crate) use plan::Plan;
pub(crate) use sample::Sample;
pub(crate) use scheduler::{Scheduler, all};

use crate::network::{Headway, Network};
use crate::sizes::{Matrix, Shard, Stores};
use crate::space::Space;
use crate::tasks::{
    Cleaned, Collection, Compared, FirstLook, Inventory, Job, Labels, Outcome, TakeFirstLook, Task,
    Texts, Ticket, Worker,
};
use crate::{Fingerprint, Inputs, Problem, Report, Settings};
use scheduler::ATTEMPTS;

/// How far to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    #[default]
    Report,
    /// A report without clusters or studies, on all documents.
    Distances,
    /// No report, only compressed sizes to save.
    Sizes(Shard),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Preparing,
    FindingNeighbours,
    Compressing,
    CountingWords,
    ChoosingK,
    Clustering,
    /// The first result is in, and the rest is arriving.
    LookingCloser,
}

impl Stage {
    pub fn title(self) -> &'static str {
        match self {
            Self::Preparing => "Preparing the texts",
            Self::FindingNeighbours => "Finding each text’s neighbours",
            Self::Compressing => "Compressing every pair",
            Self::CountingWords => "Counting the words",
            Self::ChoosingK => "Looking for structure",
            Self::Clustering => "Clustering",
            Self::LookingCloser => "Checking the result",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    /// Nothing has been added.
    #[default]
    Empty,
    Working(Stage),
    Done,
    Stuck(Problem),
}

/// Why planning stopped short of a report.
pub(crate) enum Halt {
    Waiting(Stage),
    Reached,
    Stuck(Problem),
}

impl From<Stage> for Halt {
    fn from(stage: Stage) -> Self {
        Self::Waiting(stage)
    }
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Stuck(problem)
    }
}

/// How much of the compressing is done, in units of about equal time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}

#[derive(Debug, Default)]
pub struct Session {
    pub(crate) inputs: Inputs,
    pub(crate) settings: Settings,
    goal: Goal,
    inspected: Option<[usize; 2]>,
    sought: Option<String>,
    pub(crate) stores: Stores,
    pub(crate) collection: Option<Arc<Collection>>,
    pub(crate) sample: Option<Sample>,
    selected: Option<Arc<selecting::Selected>>,
    pub(crate) network: Option<Arc<Network>>,
    headway: Headway,
    wants_first_look: bool,
    first_look_task: Option<TakeFirstLook>,
    first_look: Option<Arc<FirstLook>>,
    pub(crate) matrix: Option<Matrix>,
    /// The latest, which may be a moment behind the inputs.
    pub(crate) labels: Option<Arc<Labels>>,
    cleaned: Option<Arc<Cleaned>>,
    /// Those that a saved analysis names. It opens even if they match nobody.
    pub(crate) saved_speakers: Vec<String>,
    /// The space that the wanted tasks work on.
    pub(crate) space: Option<Arc<Space>>,
    /// For a ready matrix, which of its rows that space has.
    rows_of_space: Option<Fingerprint>,
    texts: Texts,
    pub(crate) scheduler: Scheduler,
    unanswerable: Option<Problem>,
    revision: u64,
    status: Status,
    report: Option<Arc<Report>>,
}

impl Session {
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// The texts as they are compared, once they are prepared.
    pub fn compared(&self) -> &[Compared] {
        self.collection.as_ref().map_or(&[], |collection| &collection.texts)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Always of the present inputs and settings, and complete once the status is `Done`.
    pub fn report(&self) -> Option<&Arc<Report>> {
        self.report.as_ref()
    }

    /// Why a study that the settings ask for cannot be made. It is known before any compressing,
    /// as far as the labels show it. The rest of the analysis goes on.
    pub fn unanswerable(&self) -> Option<&Problem> {
        self.unanswerable.as_ref()
    }

    /// Rises whenever anything but the compressed sizes may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The speakers and the shared lines found in the texts.
    pub fn cleaned(&self) -> Option<&Arc<Cleaned>> {
        self.cleaned.as_ref()
    }

    /// A document's text, or a text as it is compared.
    pub fn text(&self, id: Fingerprint) -> Option<&Arc<str>> {
        self.texts.get(&id)
    }

    /// What was left out on reading and by the clean-up.
    pub fn skipped(&self) -> Vec<Skipped> {
        let in_clean_up = self.collection.iter().flat_map(|collection| &collection.skipped);
        self.inputs.named_skipped().into_iter().chain(in_clean_up.cloned()).collect()
    }

    pub fn change_inputs<T>(&mut self, change: impl FnOnce(&mut Inputs) -> T) -> T {
        let result = change(&mut self.inputs);
        self.space = None;
        self.inspected = None;
        self.start_over();
        result
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.start_over();
    }

    pub fn change_all(&mut self, inputs: Inputs, settings: Settings) {
        self.settings = settings;
        self.change_inputs(|current| *current = inputs);
    }

    pub fn set_goal(&mut self, goal: Goal) {
        (self.goal, self.matrix) = (goal, None);
        self.start_over();
    }

    /// Makes long runs from now on start with a provisional finding.
    pub fn offer_first_looks(&mut self) {
        if !std::mem::replace(&mut self.wants_first_look, true) && self.is_working() {
            self.start_over();
        }
    }

    /// Until there is a report.
    pub fn first_look(&self) -> Option<&FirstLook> {
        self.first_look.as_deref().filter(|_| self.report.is_none())
    }

    /// Asks for the passages that two documents of the report share.
    pub fn inspect(&mut self, pair: Option<[usize; 2]>) {
        self.inspected = pair;
        self.plan();
    }

    /// Asks for the contexts of a word or a phrase.
    pub fn seek(&mut self, query: Option<String>) {
        self.sought = query;
        self.plan();
    }

    /// Makes the next result's clusters take their numbers from this one's. Call it before a change.
    pub fn remember_clusters(&mut self) {
        if let Some(report) = self.report.as_ref().filter(|report| report.tags.len() > 1) {
            self.inputs.clusters = Arc::new(report.clusters_to_remember(&self.inputs.clusters));
        }
    }

    /// Plans afresh, and gives tasks that failed another chance.
    pub fn start_over(&mut self) {
        self.scheduler.note_change();
        (self.collection, self.selected) = (None, None);
        (self.first_look_task, self.first_look) = (None, None);
        if !self.inputs.has_texts() {
            self.cleaned = None;
        }
        self.texts = self
            .inputs
            .documents
            .iter()
            .filter_map(|entry| Some((entry.id, entry.text.clone()?)))
            .collect();
        self.plan();
    }

    fn plan(&mut self) {
        self.revision += 1;
        self.scheduler.wanted.clear();
        (self.report, self.unanswerable) = (None, None);
        if self.inputs.is_empty() && self.inputs.skipped.is_empty() && self.inputs.sheets.is_empty()
        {
            self.status = Status::Empty;
            return;
        }
        self.status = match self.plan_report() {
            Ok(report) => {
                self.report = Some(Arc::new(report));
                if self.scheduler.wanted.is_empty() {
                    Status::Done
                } else {
                    Status::Working(Stage::LookingCloser)
                }
            }
            Err(Halt::Waiting(stage)) => Status::Working(stage),
            Err(Halt::Reached) => Status::Done,
            Err(Halt::Stuck(problem)) => Status::Stuck(problem),
        };
        self.stop_if_hopeless();
    }

    /// Whether it is stuck because workers kept dying, so that trying again may help.
    pub fn has_given_up(&self) -> bool {
        self.scheduler.is_hopeless()
    }

    fn stop_if_hopeless(&mut self) {
        if self.scheduler.is_hopeless() {
            self.status = Status::Stuck(Problem::new(format!(
                "The work stopped {ATTEMPTS} times at the same step, most likely for lack of memory. The documents and \
                 the finished rows are kept. Close other programs and try again, or use fewer or shorter documents."
            )));
        }
    }

    pub fn is_working(&self) -> bool {
        matches!(self.status, Status::Working(_))
    }

    /// The matrix that is being filled.
    fn filling(&self) -> Option<&Matrix> {
        self.matrix.as_ref().filter(|_| self.status == Status::Working(Stage::Compressing))
    }

    /// Whether the job with that key is still of use.
    pub fn wants(&self, key: Fingerprint) -> bool {
        self.is_working() && self.scheduler.wanted.iter().any(|ticket| ticket.key == key)
    }

    /// The most pressing job for the worker with that inventory. Answer it, by its key, with
    /// [`Self::finish`], [`Self::fail`] or [`Self::take_back`].
    pub fn next_job(&mut self, inventory: &mut Inventory) -> Option<(Fingerprint, Job)> {
        if !self.is_working() {
            return None;
        }
        let ticket = self.scheduler.start_next()?;
        Some((ticket.key, inventory.pack(ticket.task, &self.texts, self.space.as_ref())))
    }

    pub fn finish(&mut self, key: Fingerprint, outcome: Outcome) {
        let Some(task) = self.scheduler.release(key) else { return };
        let (Task::Tile(tile), Outcome::Tile(sizes)) = (&*task, &outcome) else {
            self.scheduler.learn(key, outcome);
            let is_one_of_many =
                matches!(*task, Task::CompressRows(_) | Task::CompressOutsiders(_));
            self.scheduler.wanted.retain(|ticket| ticket.key != key);
            let is_alike = |ticket: &Ticket| discriminant(&*ticket.task) == discriminant(&*task);
            if !(is_one_of_many && self.scheduler.wanted.iter().any(is_alike)) {
                self.plan();
            }
            return;
        };
        let store = self.stores.of_mut(tile.compressor);
        let ys = store.columns(&tile.ys);
        for ((&x, &alone), row) in
            tile.xs.iter().zip(&sizes.singles).zip(sizes.pairs.chunks(ys.len()))
        {
            store.record(x, alone, &ys, row);
        }
        if let Some(matrix) = &mut self.matrix {
            matrix.missing.retain(|(ticket, _)| ticket.key != key);
        }
        // One tile of thousands changes no plan, until it is the last.
        self.scheduler.wanted.retain(|ticket| ticket.key != key);
        if self.matrix.as_ref().is_none_or(|matrix| matrix.missing.is_empty()) {
            self.plan();
        }
    }

    /// The job's worker died. It is handed out again, a few times at most.
    pub fn fail(&mut self, key: Fingerprint) {
        self.take_back(key);
        self.scheduler.count_failure(key);
        self.stop_if_hopeless();
    }

    /// The job's worker was stopped on purpose.
    pub fn take_back(&mut self, key: Fingerprint) {
        self.scheduler.release(key);
    }

    /// Does all the work on the calling thread.
    pub fn run_here(&mut self) {
        let (mut worker, mut inventory) = (Worker::default(), Inventory::default());
        while let Some((key, job)) = self.next_job(&mut inventory) {
            self.finish(key, worker.run(job));
        }
    }

    /// The rows of the matrix that still lack a size: their places, and a name of each one's text.
    pub fn missing_rows(&self) -> Vec<(usize, &str)> {
        let Some(matrix) = self.matrix.as_ref().filter(|matrix| !matrix.missing.is_empty()) else {
            return Vec::new();
        };
        let names: HashMap<Fingerprint, &str> =
            self.compared().iter().rev().map(|text| (text.id, text.name.as_str())).collect();
        let named = |row: usize| Some((row, *names.get(&matrix.different[row])?));
        matrix.missing_rows().filter_map(named).collect()
    }

    /// `None` except while compressing.
    pub fn progress(&self) -> Option<Progress> {
        self.filling().map(|matrix| Progress {
            done: matrix.total_work - matrix.work_left(),
            total: matrix.total_work,
        })
    }

    /// Of the present stage, from 0 to 1, if that is known. Sizes from earlier runs count as done.
    pub fn share_done(&self) -> Option<f64> {
        if let Some(matrix) = self.filling() {
            return Some(1.0 - (matrix.work_left() as f64 / matrix.whole_work() as f64).min(1.0));
        }
        let Headway { rounds_done, batches } = self.headway;
        let of_round =
            batches.saturating_sub(self.scheduler.wanted.len()) as f64 / batches.max(1) as f64;
        (self.status == Status::Working(Stage::FindingNeighbours))
            .then_some((rounds_done as f64 + of_round) / 2.0)
    }

    /// The number of documents in the matrix that is being filled, and their rough distances so far.
    pub fn early_distances(&self) -> Option<(usize, impl Fn(usize, usize) -> Option<f64>)> {
        let matrix = self.filling()?;
        Some((matrix.slots.len(), |a, b| {
            matrix.early_distance(self.stores.of(matrix.compressor), a, b)
        }))
    }

    /// Z(x), Z(y), Z(xy) and Z(yx) in bits, for two documents of the report with different texts.
    pub fn four_sizes(&self, a: usize, b: usize) -> Option<[u32; 4]> {
        let (matrix, report) = (self.matrix.as_ref()?, self.report.as_ref()?);
        let (store, columns) = (self.stores.of(matrix.compressor), &matrix.columns);
        let slot = |document: usize| {
            matrix
                .different
                .iter()
                .position(|id| Some(*id) == report.texts().get(document).map(|text| text.id))
        };
        let (x, y) = (slot(a)?, slot(b)?);
        (x != y).then(|| {
            [
                store.alone(columns, x),
                store.alone(columns, y),
                store.pair(columns, x, y),
                store.pair(columns, y, x),
            ]
        })
    }

    /// Roughly the memory that each worker with its own copy of the data needs at this stage.
    pub fn bytes_per_worker(&self) -> u64 {
        const PREPARED_PER_BYTE: u64 = 12;
        const ENGINE_CACHE: u64 = 200 << 20;
        const PER_PAIR: u64 = 18;
        let texts = self.filling().map_or(0, |matrix| matrix.text_bytes as u64);
        let count =
            self.space.as_ref().filter(|_| texts == 0).map_or(0, |space| space.len() as u64);
        (16 << 20)
            + texts
            + (PREPARED_PER_BYTE * texts).min(ENGINE_CACHE)
            + PER_PAIR * count * count
    }
}
