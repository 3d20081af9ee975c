//! An analysis as it runs.

use std::fmt;
use std::io::BufRead;

use textkin_session::saved::{Contents, Journal, Opening};
use textkin_session::{
    Fingerprint, Inventory, Job, NcdWanted, Outcome, Session, Shard, Status, Worker, worker,
};
use textkin_telling::{Problem, VERSION, title_of_stage};

use crate::collection::read_lines;
use crate::pool::{Ended, Pool};
use crate::{Collection, Distance, Error, Options, Report};

/// How far an analysis goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Clusters and studies.
    Report,
    /// A report with the distances between all documents, and no clusters.
    Distances,
    /// No report, only a share of the compressed sizes, to be saved and joined with the others.
    Shard {
        /// From 1 to `count`.
        number: usize,
        /// How many shares there are.
        count: usize,
    },
}

/// Where a running analysis stands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// In a few words.
    pub stage: &'static str,
    /// While compressing, the work done and the whole, in units of about equal time.
    pub compressed: Option<(u64, u64)>,
    /// How much of the stage is done, from 0 to 1, if that is known.
    pub share: Option<f64>,
}

enum Workers {
    Here(Box<Worker>, Inventory),
    Threads(Pool<Worker, Fingerprint, Job, Outcome>, Vec<Inventory>),
}

/// A collection under one choice of options, worked out step by step.
///
/// ```
/// use textkin_analysis::{Analysis, Collection, Goal, Options};
///
/// let mut texts = Collection::new();
/// texts.add_text("a", "one fish, two fish").add_text("b", "red fish, blue fish");
/// let mut analysis = Analysis::new(texts, &Options::new(), Goal::Distances)?.threads(2);
/// let report = analysis.run(|progress| println!("{}", progress.stage))?;
///
/// let mut reopened = Collection::new();
/// reopened.add_file("fish.textkin", analysis.save(false).collect::<String>());
/// assert_eq!(reopened.analyze(&reopened.options())?.distance(0, 1), report.distance(0, 1));
/// # Ok::<(), textkin_analysis::Error>(())
/// ```
pub struct Analysis {
    pub(crate) session: Session,
    goal: Goal,
    workers: Workers,
    checkpoint: Journal,
}

/// An analysis without its workers, which can go to another thread.
#[derive(Clone, Debug)]
pub struct Snapshot(Session, Goal);

impl Snapshot {
    /// Goes on from there, on the calling thread.
    pub fn resume(self) -> Analysis {
        let (Self(mut session, goal), checkpoint) = (self, Journal::default());
        session.take_all_back();
        let workers = Workers::Here(Box::new(worker()), Inventory::default());
        Analysis { session, goal, workers, checkpoint }
    }
}

fn contents(with_texts: bool) -> Contents {
    if with_texts { Contents::Texts } else { Contents::Sizes }
}

impl Analysis {
    /// Nothing is worked out yet. Files that come with a saved analysis are added to it.
    ///
    /// # Errors
    ///
    /// With input past the limits, or an option out of its range.
    pub fn new(collection: Collection, options: &Options, goal: Goal) -> Result<Self, Error> {
        options.settings.tuning.check().map_err(Problem::from)?;
        let aim = match goal {
            Goal::Report => textkin_session::Goal::Report,
            Goal::Distances => textkin_session::Goal::Distances,
            Goal::Shard { number, count } if (1..=count).contains(&number) => {
                textkin_session::Goal::Sizes(Shard { index: number - 1, count })
            }
            Goal::Shard { .. } => {
                return Err(Error::new("A shard’s number must be from 1 to their count."));
            }
        };
        let mut settings = options.settings.clone();
        if goal != Goal::Report
            && !options.is_distance_chosen
            && settings.distance == Distance::Auto
        {
            settings.distance = Distance::Ncd;
        }
        let session = collection.into_delivery()?.into_session(aim, settings)?;
        Ok(Snapshot(session, goal).resume())
    }

    #[doc(hidden)]
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.session.clone(), self.goal)
    }

    /// Works on so many threads of its own, and not on the calling one. The result is the same.
    #[must_use]
    pub fn threads(self, count: usize) -> Self {
        let inventories = (0..count.max(1)).map(|_| Inventory::default()).collect();
        Self {
            workers: Workers::Threads(Pool::new(count, worker, Worker::run), inventories),
            ..self
        }
    }

    /// Works out NCD for the exports and figures as part of the run. Otherwise the report does so
    /// when they are first asked for, on the calling thread.
    #[must_use]
    pub fn for_export(mut self) -> Self {
        self.session.want_ncd(NcdWanted::Yes);
        self
    }

    /// Works out NCD too, unless the texts are many, so that a file without them can still show it.
    #[must_use]
    pub fn for_saving(mut self) -> Self {
        self.session.want_ncd(NcdWanted::ForSaving);
        self
    }

    /// Works for a moment. `None` once the goal is reached; to cancel, stop calling it.
    ///
    /// # Errors
    ///
    /// If the input and the options allow no result. A wrong label is found before any compressing.
    pub fn step(&mut self) -> Result<Option<Progress>, Error> {
        if self.progress()?.is_some() {
            self.work()?;
        }
        self.progress()
    }

    fn work(&mut self) -> Result<(), Error> {
        let (session, stalled) = (&mut self.session, || {
            Error::of_machine("The work has stalled, which is a fault in textkin")
        });
        match &mut self.workers {
            Workers::Here(worker, inventory) => {
                let (key, job) = session.next_job(inventory).ok_or_else(stalled)?;
                session.finish(key, worker.run(job));
            }
            Workers::Threads(pool, inventories) => {
                while let Some(seat) = pool.free_seat()
                    && let Some((key, job)) = session.next_job(&mut inventories[seat])
                {
                    pool.give(seat, key, job)?;
                }
                if pool.is_idle() {
                    return Err(stalled());
                }
                match pool.wait() {
                    Some(Ended { tag: key, output: Some(outcome), .. }) => {
                        session.finish(key, outcome)
                    }
                    Some(Ended { seat, tag: key, output: None }) => {
                        inventories[seat] = Inventory::default();
                        session.fail(key);
                    }
                    None => {}
                }
            }
        }
        Ok(())
    }

    fn progress(&self) -> Result<Option<Progress>, Error> {
        if let Some(problem) = self.session.unanswerable() {
            return Err(problem.clone().into());
        }
        match self.session.status() {
            Status::Empty => Err(Error::new(
                "At least two usable documents are needed, and there is none. Add more.",
            )),
            Status::Stuck(problem) => Err(problem.clone().into()),
            Status::Working(stage) => {
                let compressed =
                    self.session.progress().map(|progress| (progress.done, progress.total));
                Ok(Some(Progress {
                    stage: title_of_stage(*stage),
                    compressed,
                    share: self.session.share_done(),
                }))
            }
            Status::Done => Ok(None),
        }
    }

    /// Works to the end, and gives the report.
    ///
    /// # Errors
    ///
    /// As [`Self::step`] and [`Self::report`].
    pub fn run(&mut self, mut watch: impl FnMut(Progress)) -> Result<Report, Error> {
        while let Some(progress) = self.step()? {
            watch(progress);
        }
        self.report()
    }

    /// The finished report.
    ///
    /// # Errors
    ///
    /// Before the end, and for a shard.
    pub fn report(&self) -> Result<Report, Error> {
        let report = self.session.report().filter(|_| !self.session.is_working());
        report
            .map(|report| Report::new(report, &self.session))
            .ok_or_else(|| Error::of_machine("There is no report"))
    }

    /// One pair side by side with its shared passages marked, as an HTML page to print. It works
    /// to the end first. The two are named as in the report.
    ///
    /// # Errors
    ///
    /// As [`Self::run`], if either is not there, and without the texts.
    pub fn pair_as_html(&mut self, names: [&str; 2]) -> Result<String, Error> {
        let roster = self.run(drop)?.0.roster.clone();
        let [a, b] = names.map(|name| {
            let place = roster.names.iter().position(|other| other == name);
            place.map(|place| roster.ids[place]).ok_or_else(|| {
                let example = &roster.names[0];
                Error::new(format!(
                    "There is no text “{name}”. Name it as the results do, such as “{example}”."
                ))
            })
        });
        self.session.inspect(Some([a?, b?]));
        let html =
            self.run(drop).map(|report| String::from_iter(report.export(crate::Export::Pair)));
        self.session.inspect(None);
        Some(html?).filter(|html| !html.is_empty()).ok_or_else(|| {
            Error::new("A pair can be shown only with its texts. Add the original files.")
        })
    }

    /// The name of each thing that was left out, and the reason, even where there is no report.
    pub fn skipped(&self) -> Vec<(String, String)> {
        let skipped = self
            .session
            .report()
            .map_or_else(|| self.session.skipped(), |report| report.skipped.clone());
        skipped.into_iter().map(|skipped| (skipped.name, skipped.reason)).collect()
    }

    /// Adds the first few of those, for a caller that does not list them.
    #[doc(hidden)]
    pub fn with_causes(&self, error: Error) -> Error {
        let skipped = self.skipped().into_iter().take(5);
        error.followed_by(&String::from_iter(skipped.map(|(name, why)| format!(" {name}: {why}"))))
    }

    /// Whether it is of texts, rather than of a table or a matrix.
    pub fn is_of_texts(&self) -> bool {
        self.session.inputs().table.is_none() && self.session.inputs().matrix.is_none()
    }

    /// False for an analysis that was saved without its texts, and for a table or a matrix.
    pub fn has_texts(&self) -> bool {
        self.session.inputs().has_texts()
    }

    /// The rows of the matrix that still lack a size: each one's place from 0, and its name.
    pub fn missing_rows(&self) -> Vec<(usize, &str)> {
        self.session.missing_rows()
    }

    /// The saved analysis, in pieces.
    pub fn save(&self, with_texts: bool) -> impl Iterator<Item = String> {
        self.session.saved_lines(contents(with_texts))
    }

    /// A sentence on what [`Self::save`] gives away.
    pub fn describe_saved(&self, with_texts: bool) -> String {
        self.session.disclosure(contents(with_texts)).to_string()
    }

    /// While compressing, a name that is the same for every run that needs the same sizes.
    pub fn checkpoint_name(&self) -> String {
        let texts: Vec<Fingerprint> =
            self.session.segments().iter().map(|text| text.text_id).collect();
        let share = if let Goal::Shard { number, count } = self.goal {
            Some((number - 1, count))
        } else {
            None
        };
        Fingerprint::of(&(VERSION, self.session.settings().compressor, texts, share)).to_string()
    }

    /// While compressing, takes the finished rows from a checkpoint. False, and nothing is taken, if
    /// it holds other texts or sizes, which writing over it would lose.
    ///
    /// # Errors
    ///
    /// If it is damaged.
    pub fn resume_from(&mut self, name: &str, reader: impl BufRead) -> Result<bool, Error> {
        let mut opening = Opening::default();
        read_lines(opening.start_file(name), name, reader)?;
        self.checkpoint = Journal::new(contents(opening.has_texts()));
        Ok(opening.lend_sizes(&mut self.session))
    }

    /// What to append to a checkpoint: at first all that is known, and then what is new.
    pub fn checkpoint_lines(&mut self) -> impl Iterator<Item = String> {
        std::iter::from_fn(|| self.checkpoint.next_lines(&self.session))
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Analysis")
            .field("status", self.session.status())
            .finish_non_exhaustive()
    }
}
