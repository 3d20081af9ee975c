//! Threads that take one job at a time, and start afresh if they panic.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use crate::Error;

/// Readers recurse into nested documents.
pub const STACK_BYTES: usize = 64 << 20;
const TICK: Duration = Duration::from_millis(200);

/// A job that has ended. Without an output it panicked, and its seat's state is a fresh one.
pub struct Ended<Tag, Output> {
    pub seat: usize,
    pub tag: Tag,
    pub output: Option<Output>,
}

struct Seat<Tag, Job> {
    thread: Option<Sender<Job>>,
    busy_with: Option<Tag>,
}

type Answer<Output> = (usize, Option<Output>);

/// Each thread keeps a `State` between its jobs. A job's `Tag` stays here and comes back with it.
pub struct Pool<State, Tag, Job, Output> {
    start: fn() -> State,
    work: fn(&mut State, Job) -> Output,
    seats: Vec<Seat<Tag, Job>>,
    answers: (Sender<Answer<Output>>, Receiver<Answer<Output>>),
}

impl<State: 'static, Tag, Job: Send + 'static, Output: Send + 'static>
    Pool<State, Tag, Job, Output>
{
    pub fn new(threads: usize, start: fn() -> State, work: fn(&mut State, Job) -> Output) -> Self {
        let seats = (0..threads.max(1)).map(|_| Seat { thread: None, busy_with: None }).collect();
        Self { start, work, seats, answers: channel() }
    }

    pub fn free_seat(&self) -> Option<usize> {
        self.seats.iter().position(|seat| seat.busy_with.is_none())
    }

    pub fn is_idle(&self) -> bool {
        self.seats.iter().all(|seat| seat.busy_with.is_none())
    }

    pub fn give(&mut self, seat: usize, tag: Tag, job: Job) -> Result<(), Error> {
        let thread = self.seats[seat].thread.take().map_or_else(|| self.start_thread(seat), Ok)?;
        thread.send(job).map_err(|_| Error::of_machine("A thread has gone"))?;
        self.seats[seat] = Seat { thread: Some(thread), busy_with: Some(tag) };
        Ok(())
    }

    fn start_thread(&self, seat: usize) -> Result<Sender<Job>, Error> {
        let (sender, jobs) = channel();
        let (start, work, answers) = (self.start, self.work, self.answers.0.clone());
        let serve = move || {
            let mut state = start();
            for job in jobs {
                let output = panic::catch_unwind(AssertUnwindSafe(|| work(&mut state, job))).ok();
                if output.is_none() {
                    state = start();
                }
                // Nobody listens once the pool has been dropped.
                let _ = answers.send((seat, output));
            }
        };
        let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(serve);
        started.map_err(|_| Error::of_machine("No more threads can be started; use fewer"))?;
        Ok(sender)
    }

    /// The next job to end, or `None` after a moment.
    pub fn wait(&mut self) -> Option<Ended<Tag, Output>> {
        let (seat, output) = self.answers.1.recv_timeout(TICK).ok()?;
        Some(Ended { seat, tag: self.seats[seat].busy_with.take()?, output })
    }
}

#[test]
fn a_job_that_panics_costs_only_itself() {
    let mut pool = Pool::new(
        1,
        || 0,
        |jobs_done: &mut u32, is_fine: bool| {
            assert!(is_fine, "on purpose");
            *jobs_done += 1;
            *jobs_done
        },
    );
    let outputs = [true, true, false, true].map(|job| {
        pool.give(0, (), job).unwrap();
        std::iter::repeat_with(|| pool.wait()).flatten().next().unwrap().output
    });
    assert_eq!(outputs, [Some(1), Some(2), None, Some(1)]);
}
