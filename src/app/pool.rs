//! The workers that run a session's jobs.

use std::collections::HashMap;

use futures::future::{AbortHandle, abortable};
use textkin_collection::Fingerprint;
use textkin_session::{Inventory, Job, Outcome, Session};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use crate::browser::remote::Remote;
use crate::browser::{cores, now};

/// What the workers may take together, since each has its own copy of the data.
const MEMORY: u64 = 700 << 20;
/// A job that is no longer wanted is left to finish for this long; a new worker takes time too.
const PATIENCE_SECONDS: f64 = 0.3;
const USUAL: &str = "analyser";

#[derive(Default)]
pub struct Worker {
    remote: Option<Remote>,
    inventory: Inventory,
    is_for_rare_jobs: bool,
}

pub enum Ending {
    Done(Box<Worker>, Outcome),
    Died,
    NeverStarted,
}

pub struct Reply {
    key: Fingerprint,
    /// Tells this attempt from an earlier one at the same job.
    attempt: u64,
    ending: Ending,
}

struct Busy {
    attempt: u64,
    since: f64,
    handle: AbortHandle,
}

#[derive(Default)]
pub struct Pool {
    idle: Vec<Worker>,
    busy: HashMap<Fingerprint, Busy>,
    attempts: u64,
}

impl Worker {
    async fn run(mut self, job: Job) -> Ending {
        let remote = match self.remote.take() {
            Some(remote) => remote.ready().await,
            None => Remote::start(if self.is_for_rare_jobs { "segmenter" } else { USUAL }).await,
        };
        let Ok(remote) = remote.map(|it| self.remote.insert(it)) else {
            return Ending::NeverStarted;
        };
        match remote.call(&job).await {
            Ok(outcome) => Ending::Done(Box::new(self), outcome),
            Err(_) => Ending::Died,
        }
    }
}

impl Pool {
    /// Lets the first worker load and warm up while files are being read.
    pub fn expect_work(&mut self) {
        if self.idle.is_empty() && self.busy.is_empty() {
            self.idle.push(Worker { remote: Remote::launch(USUAL).ok(), ..Worker::default() });
        }
    }

    /// Gives waiting jobs to as many workers as the machine has room for.
    pub fn dispatch(&mut self, session: &mut Session, replies: &Callback<Reply>) {
        let size = cores().min(((MEMORY / session.bytes_per_worker()) as usize).max(2));
        self.stop(session, |session, key, busy| {
            now() - busy.since > PATIENCE_SECONDS && !session.wants(key)
        });
        let spare = self.idle.iter().filter(|it| it.is_for_rare_jobs).count().min(1);
        self.idle.truncate(size.saturating_sub(self.busy.len()) + spare);
        while self.busy.len() < size {
            let is_for_rare_jobs = session.is_next_job_rare();
            let fitting = self.idle.iter().rposition(|it| it.is_for_rare_jobs == is_for_rare_jobs);
            let new = || Worker { is_for_rare_jobs, ..Worker::default() };
            let mut worker = fitting.map_or_else(new, |at| self.idle.remove(at));
            let Some((key, job)) = session.next_job(&mut worker.inventory) else {
                self.idle.extend(worker.remote.is_some().then_some(worker));
                return;
            };
            self.attempts += 1;
            let (attempt, replies) = (self.attempts, replies.clone());
            let (work, handle) = abortable(worker.run(job));
            self.busy.insert(key, Busy { attempt, since: now(), handle });
            spawn_local(async move {
                if let Ok(ending) = work.await {
                    replies.emit(Reply { key, attempt, ending });
                }
            });
        }
    }

    /// Passes a reply on to the session. False if workers cannot be started at all.
    pub fn receive(
        &mut self,
        session: &mut Session,
        Reply { key, attempt, ending }: Reply,
    ) -> bool {
        if self.busy.get(&key).is_none_or(|busy| busy.attempt != attempt) {
            return true;
        }
        self.busy.remove(&key);
        let has_started = !matches!(ending, Ending::NeverStarted);
        match ending {
            Ending::Done(worker, outcome) => {
                self.idle.push(*worker);
                session.finish(key, outcome);
            }
            Ending::Died => session.fail(key),
            Ending::NeverStarted => session.take_back(key),
        }
        has_started
    }

    /// Ends every busy worker at once.
    pub fn stop_all(&mut self, session: &mut Session) {
        self.stop(session, |_, _, _| true);
    }

    fn stop(
        &mut self,
        session: &mut Session,
        should_stop: impl Fn(&Session, Fingerprint, &Busy) -> bool,
    ) {
        self.busy.retain(|&key, busy| {
            let stops = should_stop(session, key, busy);
            if stops {
                busy.handle.abort();
                session.take_back(key);
            }
            !stops
        });
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.busy.values().for_each(|busy| busy.handle.abort());
    }
}
