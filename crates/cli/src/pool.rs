//! Threads that take one job at a time, and that are replaced if they panic or hang.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::terminal;

/// Panics on threads of this name are the file's fault, and are reported as such.
pub const READER: &str = "reader";
/// Readers recurse into nested documents, and an overflow would end the whole program.
const STACK_BYTES: usize = 64 << 20;
const TICK: Duration = Duration::from_millis(200);

/// A panic's own message may quote a text, so it is never printed raw.
pub fn quieten_panics() {
    panic::set_hook(Box::new(|panic| {
        if thread::current().name() != Some(READER) {
            terminal::say("Fault in textkin", &panic.to_string().replace('\n', " "));
        }
    }));
}

#[derive(Debug, PartialEq)]
pub enum Fault {
    Panicked,
    Overdue,
}

/// A job that has ended. After a fault, its seat gets a new thread with a fresh state.
pub struct Ended<Tag, Output> {
    pub seat: usize,
    pub tag: Tag,
    pub output: Result<Output, Fault>,
}

struct Busy<Tag> {
    ticket: u64,
    tag: Tag,
    deadline: Option<Instant>,
}

struct Seat<Tag, Job> {
    thread: Option<Sender<(u64, Job)>>,
    busy: Option<Busy<Tag>>,
}

type Answer<Output> = (u64, Result<Output, Fault>);

/// Each thread keeps a `State` between its jobs. A job's `Tag` stays here and comes back with it.
pub struct Pool<State, Tag, Job, Output> {
    name: &'static str,
    work: fn(&mut State, Job) -> Output,
    seats: Vec<Seat<Tag, Job>>,
    answers: (Sender<Answer<Output>>, Receiver<Answer<Output>>),
    tickets: u64,
}

impl<State: Default + 'static, Tag, Job: Send + 'static, Output: Send + 'static>
    Pool<State, Tag, Job, Output>
{
    pub fn new(name: &'static str, threads: usize, work: fn(&mut State, Job) -> Output) -> Self {
        let seats = (0..threads).map(|_| Seat { thread: None, busy: None }).collect();
        Self { name, work, seats, answers: channel(), tickets: 0 }
    }

    pub fn free_seat(&self) -> Option<usize> {
        self.seats.iter().position(|seat| seat.busy.is_none())
    }

    pub fn is_idle(&self) -> bool {
        self.seats.iter().all(|seat| seat.busy.is_none())
    }

    pub fn give(
        &mut self,
        seat: usize,
        tag: Tag,
        job: Job,
        patience: Option<Duration>,
    ) -> Result<()> {
        let thread = self.seats[seat].thread.take().map_or_else(|| self.start_thread(), Ok)?;
        self.tickets += 1;
        thread.send((self.tickets, job)).ok().context("A thread has gone")?;
        let busy = Busy {
            ticket: self.tickets,
            tag,
            deadline: patience.map(|time| Instant::now() + time),
        };
        self.seats[seat] = Seat { thread: Some(thread), busy: Some(busy) };
        Ok(())
    }

    fn start_thread(&self) -> Result<Sender<(u64, Job)>> {
        let (sender, jobs) = channel();
        let (work, answers) = (self.work, self.answers.0.clone());
        let serve = move || {
            let mut state = State::default();
            for (ticket, job) in jobs {
                let output = panic::catch_unwind(AssertUnwindSafe(|| work(&mut state, job)));
                // Nobody listens once the pool has been dropped.
                let _ = answers.send((ticket, output.map_err(|_| Fault::Panicked)));
            }
        };
        let builder = thread::Builder::new().name(self.name.to_owned()).stack_size(STACK_BYTES);
        builder.spawn(serve).context("No more threads can be started; use fewer with --threads")?;
        Ok(sender)
    }

    /// The next job to end, or `None` after a moment. An overdue thread cannot be stopped: it is
    /// left behind, and ends with the program.
    pub fn wait(&mut self) -> Option<Ended<Tag, Output>> {
        let now = Instant::now();
        let seat_where = |test: &dyn Fn(&Busy<Tag>) -> bool| {
            self.seats.iter().position(|seat| seat.busy.as_ref().is_some_and(test))
        };
        let (seat, output) = match self.answers.1.recv_timeout(TICK) {
            Ok((ticket, output)) => (seat_where(&|busy| busy.ticket == ticket)?, output),
            Err(_) => (
                seat_where(&|busy| busy.deadline.is_some_and(|end| end <= now))?,
                Err(Fault::Overdue),
            ),
        };
        self.seats[seat].thread.take_if(|_| output.is_err());
        Some(Ended { seat, tag: self.seats[seat].busy.take()?.tag, output })
    }
}

#[test]
fn a_job_that_panics_or_hangs_costs_only_itself() {
    let count_jobs = |jobs_done: &mut u32, job: &str| {
        match job {
            "panic" => panic!("on purpose"),
            "hang" => thread::sleep(Duration::MAX),
            _ => *jobs_done += 1,
        }
        *jobs_done
    };
    let mut pool = Pool::new("test", 1, count_jobs);
    let outputs = ["fine", "fine", "panic", "fine", "hang", "fine"].map(|job| {
        pool.give(0, (), job, (job == "hang").then_some(Duration::ZERO)).unwrap();
        std::iter::repeat_with(|| pool.wait()).flatten().next().unwrap().output
    });
    assert_eq!(outputs, [Ok(1), Ok(2), Err(Fault::Panicked), Ok(1), Err(Fault::Overdue), Ok(1)]);
}
