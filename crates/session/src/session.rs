//! One analysis as it is worked out and changed.
//!
//! A session does no work itself. After every change it plans afresh from its inputs, its settings
//! and the results that it already has, hands out what is missing as jobs, and takes outcomes back
//! in any order. So a change reruns only what depends on it, and no result can be stale.

use std::sync::Arc;

use textkin_collection::{Cleaned, DocId, Inputs, MAX_DOCUMENTS, Roster, Scheme, Segment};
use textkin_corpus::Skipped;
use textkin_jobs::{ATTEMPTS, Fingerprint, Inventory, Job, Outcome, Scheduler};
use textkin_likeness::{Delay, MAX_EXACT_DOCUMENTS, Measuring, USUAL_SAMPLE};
use textkin_signals::{Compressing, Shard, Source};
use textkin_studies::questions::Answers;
use textkin_studies::{Halt, Requests, Settings, Stage, first_look, study};
use textkin_telling::{Problem, Provisional, Report};

use crate::follow_renames;
use crate::gathering::Gathered;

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

/// Whether to work out NCD where the distance in use does not need it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NcdWanted {
    #[default]
    No,
    /// Unless the texts are many, so that a file without them can still show it.
    ForSaving,
    Yes,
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

impl From<Problem> for Status {
    fn from(problem: Problem) -> Self {
        Self::Stuck(problem)
    }
}

impl From<Halt> for Status {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::NotAsked => Self::Done,
            Halt::Waiting(stage) => Self::Working(stage),
            Halt::Stuck(obstacle) => Self::Stuck((&obstacle).into()),
        }
    }
}

/// What is asked for the moment. It is not saved, and changes no other result.
#[derive(Clone, Debug, Default)]
struct Asked {
    pair: Option<[DocId; 2]>,
    query: Option<String>,
    contrast: Option<[usize; 2]>,
    split: Option<[usize; 2]>,
    ncd: NcdWanted,
    first_look: bool,
}

/// What the last plan came to.
#[derive(Clone, Debug, Default)]
struct Standing {
    status: Status,
    report: Option<Arc<Report>>,
    unanswerable: Option<Problem>,
    first_look: Option<Provisional>,
}

#[derive(Clone, Debug, Default)]
pub struct Session {
    pub(crate) inputs: Inputs,
    pub(crate) settings: Settings,
    pub(crate) goal: Goal,
    asked: Asked,
    pub(crate) gathered: Gathered,
    pub(crate) scheduler: Scheduler,
    pub(crate) sizes: Compressing,
    revision: u64,
    /// Counts the changes of anything but the scheme.
    pub(crate) starts: u64,
    standing: Standing,
}

impl Session {
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// The texts as they are compared, once they are prepared. Excluded ones are among them.
    pub fn segments(&self) -> &[Segment] {
        self.gathered.segments.as_ref().map_or(&[], |segments| &segments.texts)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn status(&self) -> &Status {
        &self.standing.status
    }

    /// Always of the present inputs and settings, and complete once the status is `Done`.
    pub fn report(&self) -> Option<&Arc<Report>> {
        self.standing.report.as_ref()
    }

    /// Why a study that the settings ask for cannot be made. It is known before any compressing,
    /// as far as the labels show it. The rest of the analysis goes on.
    pub fn unanswerable(&self) -> Option<&Problem> {
        self.standing.unanswerable.as_ref()
    }

    /// While a long run compresses, and until there is a report.
    pub fn first_look(&self) -> Option<&Provisional> {
        self.standing.first_look.as_ref()
    }

    /// Rises whenever anything but the compressed sizes may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The speakers and the shared lines found in the texts.
    pub fn cleaned(&self) -> Option<&Arc<Cleaned>> {
        self.gathered.cleaned.as_ref()
    }

    /// A document's text, or a text as it is compared.
    pub fn text(&self, id: Fingerprint) -> Option<&Arc<str>> {
        self.scheduler.texts.get(&id)
    }

    /// What was left out on reading and by the clean-up.
    pub fn skipped(&self) -> Vec<Skipped> {
        let in_clean_up = self.gathered.segments.iter().flat_map(|segments| &segments.skipped);
        self.inputs.named_skipped().into_iter().chain(in_clean_up.cloned()).collect()
    }

    pub fn change_inputs<T>(&mut self, change: impl FnOnce(&mut Inputs) -> T) -> T {
        let before = self.inputs.documents.clone();
        let result = change(&mut self.inputs);
        follow_renames(&mut self.settings, &before, &self.inputs.documents);
        self.start_over();
        result
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings.clone();
        change(&mut settings);
        self.take_settings(settings);
        self.start_over();
    }

    /// Clusters that were only named give way to those that are asked for, and their names follow.
    pub(crate) fn take_settings(&mut self, settings: Settings) {
        let scheme = &mut self.inputs.scheme;
        if scheme.edits.is_some()
            && !scheme.is_reshaped()
            && settings.ask_for_other_clusters(&self.settings)
        {
            *scheme = Arc::new(scheme.without_edits());
        }
        self.settings = settings;
    }

    /// Quicker than a change of the inputs, since the documents stay as they were gathered.
    pub fn change_scheme(&mut self, scheme: Arc<Scheme>) {
        self.inputs.scheme = scheme;
        // A plan that was cut short has not asked for all that must be kept.
        if self.report().is_some() {
            self.scheduler.note_change();
        }
        self.plan();
    }

    pub fn change_all(&mut self, inputs: Inputs, settings: Settings) {
        (self.inputs, self.settings) = (inputs, settings);
        self.start_over();
    }

    pub fn set_goal(&mut self, goal: Goal) {
        self.goal = goal;
        self.start_over();
    }

    /// Makes long runs from now on start with a provisional finding.
    pub fn offer_first_looks(&mut self) {
        if !std::mem::replace(&mut self.asked.first_look, true) && self.is_working() {
            self.plan();
        }
    }

    /// Asks for what two documents share.
    pub fn inspect(&mut self, pair: Option<[DocId; 2]>) {
        self.asked.pair = pair;
        self.plan();
    }

    /// Asks for the contexts of a word or a phrase.
    pub fn seek(&mut self, query: Option<String>) {
        self.asked.query = query;
        self.plan();
    }

    /// Asks for the words that tell the clusters with these numbers apart.
    pub fn contrast(&mut self, numbers: Option<[usize; 2]>) {
        self.asked.contrast = numbers;
        self.plan();
    }

    pub fn contrasted(&self) -> Option<[usize; 2]> {
        self.asked.contrast
    }

    /// Asks what the cluster with the first number would become in so many parts.
    pub fn try_split(&mut self, split: Option<[usize; 2]>) {
        if std::mem::replace(&mut self.asked.split, split) != split {
            self.plan();
        }
    }

    pub fn want_ncd(&mut self, wanted: NcdWanted) {
        if std::mem::replace(&mut self.asked.ncd, wanted) != wanted {
            self.plan();
        }
    }

    /// The scheme with all that the present result adds to it.
    pub fn scheme(&self) -> Arc<Scheme> {
        let later = self.report().and_then(|report| report.scheme_to_remember(&self.inputs.scheme));
        later.map_or_else(|| self.inputs.scheme.clone(), Arc::new)
    }

    /// Makes the next result follow this one. Call it before a change.
    pub fn remember_clusters(&mut self) {
        self.inputs.scheme = self.scheme();
    }

    /// Plans afresh, and gives jobs that failed another chance.
    pub fn start_over(&mut self) {
        self.starts += 1;
        self.scheduler.note_change();
        (self.gathered.segments, self.gathered.roster, self.standing.first_look) =
            (None, None, None);
        if !self.inputs.has_texts() {
            self.gathered.cleaned = None;
        }
        let documents = self.inputs.documents.iter();
        self.scheduler.texts =
            documents.filter_map(|it| Some((it.text_id, it.text.clone()?))).collect();
        self.plan();
    }

    fn plan(&mut self) {
        self.revision += 1;
        self.scheduler.wanted.clear();
        self.scheduler.memory.start_plan(self.inputs.restored.is_none());
        self.sizes.start_plan();
        (self.standing.report, self.standing.unanswerable) = (None, None);
        if self.inputs.is_empty() && self.inputs.skipped.is_empty() && self.inputs.sheets.is_empty()
        {
            self.standing.status = Status::Empty;
            return;
        }
        self.standing.status = match self.gather().and_then(|roster| Ok(self.pursue(&roster)?)) {
            Ok(()) if self.scheduler.wanted.is_empty() => Status::Done,
            Ok(()) => Status::Working(Stage::LookingCloser),
            Err(status) => status,
        };
        self.stop_if_hopeless();
    }

    fn pursue(&mut self, roster: &Arc<Roster>) -> Result<(), Halt> {
        let Self { inputs, settings, goal, asked, gathered, scheduler, sizes, standing, .. } = self;
        let vectors = gathered.vectors.clone();
        let mut measuring = Measuring { scheduler, sizes, recipe: settings.recipe(), vectors };
        if *goal != Goal::Report {
            measuring.recipe.sample = Some(MAX_DOCUMENTS);
        }
        if let Goal::Sizes(shard) = *goal {
            return measure_share(measuring, roster, shard);
        }
        if *goal == Goal::Report {
            standing.unanswerable =
                Answers::check(roster, settings).err().as_ref().map(Problem::from);
        }
        let segments = gathered.segments.as_ref().map_or(&[][..], |segments| &segments.texts);
        let is_saving =
            asked.ncd != NcdWanted::No && segments.len() <= USUAL_SAMPLE && roster.has_texts();
        let requests = Requests {
            clusters: *goal == Goal::Report,
            ncd: is_saving || asked.ncd == NcdWanted::Yes,
            pair: asked.pair,
            query: asked.query.clone(),
            contrast: asked.contrast,
            split: asked.split,
        };
        if is_saving && !roster.excluded.is_empty() {
            // So that they can be let in again.
            let all = measuring.different(Fingerprint::of(&segments), segments).1;
            measuring.sizes.fill(measuring.scheduler, &all, Shard::WHOLE)?;
        }
        let studied = study(measuring, roster, settings, &inputs.scheme, &requests);
        let is_long =
            sizes.filling().is_some_and(|it| it.is_of_all_pairs && 2 * it.total > it.whole);
        if studied.is_ok() {
            standing.first_look = None;
        } else if asked.first_look && is_long && roster.has_texts() {
            standing.first_look =
                first_look(scheduler, roster, settings).as_deref().map(Provisional::from);
        }
        let results = studied?;
        if *goal == Goal::Distances && !results.sample.is_whole() {
            return Err(Delay::NoSizes.into());
        }
        standing.unanswerable =
            standing.unanswerable.take().or(results.unmet_demand().as_ref().map(Problem::from));
        let remarks = gathered.roster.as_ref().map_or(&[][..], |gathered| &gathered.1);
        standing.report = Some(Arc::new(Report::new(results, remarks)));
        Ok(())
    }

    /// Whether it is stuck because workers kept dying, so that trying again may help.
    pub fn has_given_up(&self) -> bool {
        self.scheduler.is_hopeless()
    }

    fn stop_if_hopeless(&mut self) {
        if self.has_given_up() {
            self.standing.status = Status::Stuck(Problem::new(format!(
                "The work stopped {ATTEMPTS} times at the same step, most likely for lack of memory. The documents and \
                 the finished rows are kept. Close other programs and try again, or use fewer or shorter documents."
            )));
        }
    }

    /// Whether the job with that key is still of use.
    pub fn wants(&self, key: Fingerprint) -> bool {
        self.is_working() && self.scheduler.wanted.iter().any(|ticket| ticket.key == key)
    }

    pub fn is_next_job_rare(&self) -> bool {
        self.scheduler.next().is_some_and(|ticket| ticket.is_rare)
    }

    /// The most pressing job for the worker with that inventory. Answer it, by its key, with
    /// [`Self::finish`], [`Self::fail`] or [`Self::take_back`].
    pub fn next_job(&mut self, inventory: &mut Inventory) -> Option<(Fingerprint, Job)> {
        self.is_working().then(|| self.scheduler.start_next(inventory)).flatten()
    }

    pub fn finish(&mut self, key: Fingerprint, mut outcome: Outcome) {
        let Some(ticket) = self.scheduler.release(key) else { return };
        self.scheduler.wanted.retain(|ticket| ticket.key != key);
        // One tile of thousands changes no plan, until it is the last.
        let changes_plan = self.sizes.take(&ticket, &mut outcome).unwrap_or_else(|| {
            self.scheduler.learn(key, outcome);
            true
        });
        if changes_plan {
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

    /// No worker has any of its jobs, as none has a copy's.
    pub fn take_all_back(&mut self) {
        self.scheduler.release_all();
    }

    /// Does all the work on the calling thread.
    pub fn run_here(&mut self) {
        self.take_all_back();
        let (mut worker, mut inventory) = (crate::worker(), Inventory::default());
        while let Some((key, job)) = self.next_job(&mut inventory) {
            self.finish(key, worker.run(job));
        }
    }
}

/// A shard has its share of the sizes. It also has the distances that count words, which are quick,
/// since the shards are joined without the texts.
fn measure_share(mut measuring: Measuring, roster: &Roster, shard: Shard) -> Result<(), Halt> {
    if roster.len() > MAX_EXACT_DOCUMENTS {
        return Err(Delay::TooMany(roster.len()).into());
    }
    let texts = measuring.different(roster.key, roster.texts()).1;
    measuring.sizes.fill(measuring.scheduler, &texts, shard)?;
    if measuring.recipe.distance.source() == Source::Texts && roster.has_texts() {
        measuring.roster(roster)?;
    }
    Ok(())
}
