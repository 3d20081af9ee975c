//! Drives a session to its end on a pool of threads, as the page does on web workers.

mod checkpoint;
mod progress;

use anyhow::{Result, ensure};
use textkin_pipeline::words::duration;
use textkin_pipeline::{Goal, Inventory, Problem, Session, Status, Workbench};

pub use checkpoint::Checkpoint;
pub use progress::Bar;

use crate::arguments::Running;
use crate::pool::{Ended, Pool};
use crate::terminal;
use progress::Clock;

/// Works until the session is done or stuck. `watch` sees it before each step.
pub fn drive(
    session: &mut Session,
    threads: usize,
    mut watch: impl FnMut(&mut Session) -> Result<()>,
) -> Result<()> {
    let mut pool = Pool::new("worker", threads, Workbench::run);
    let mut inventories: Vec<Inventory> = (0..threads).map(|_| Inventory::default()).collect();
    loop {
        watch(session)?;
        if !matches!(session.status(), Status::Working(_)) {
            return Ok(());
        }
        while let Some(seat) = pool.free_seat()
            && let Some((key, job)) = session.next_job(&mut inventories[seat])
        {
            pool.give(seat, key, job, None)?;
        }
        ensure!(!pool.is_idle(), "The work has stalled, which is a fault in textkin");
        match pool.wait() {
            Some(Ended { tag: key, output: Ok(outcome), .. }) => session.finish(key, outcome),
            Some(Ended { seat, tag: key, output: Err(_) }) => {
                inventories[seat] = Inventory::default();
                session.fail(key);
            }
            None => {}
        }
    }
}

/// Lists what was left out, and says why if there is no result.
pub fn outcome(session: &Session) -> Result<(), Problem> {
    let skipped =
        session.report().map_or_else(|| session.skipped(), |report| report.skipped.clone());
    skipped.iter().for_each(|skipped| terminal::say("Skipped", &skipped.to_string()));
    match session.status() {
        Status::Stuck(problem) => Err(problem.clone()),
        Status::Empty => Err(Problem::new(
            "At least two usable documents are needed, and there is none. Add more.",
        )),
        _ => Ok(()),
    }
}

/// Like [`drive`], with a progress bar and a checkpoint. Discard that once the results are safe.
pub fn to_end(session: &mut Session, goal: Goal, running: &Running) -> Result<Checkpoint> {
    let bar = Bar::new();
    let mut checkpoint = Checkpoint::new(running.checkpoint.as_deref())?;
    let (mut clock, mut is_long) = (None, false);
    drive(session, running.threads(), |session| {
        if clock.is_none() && session.progress().is_some() {
            bar.aside(|| checkpoint.resume(session, goal))?;
            clock = Some(Clock::default());
        }
        if let Err(error) = checkpoint.catch_up(session) {
            bar.aside(|| {
                terminal::say("Warning", &format!("{error:#}. The run goes on without it."))
            });
        }
        let Status::Working(stage) = *session.status() else { return Ok(()) };
        match session.progress().zip(clock.as_mut()) {
            Some((progress, clock)) => {
                let estimate = clock.estimate(progress, running.checkpoint_after);
                if !is_long && let Some((left, true)) = estimate {
                    is_long = true;
                    bar.aside(|| announce(left, &mut checkpoint, session));
                }
                bar.show(
                    stage.title(),
                    progress.done as f64 / progress.total.max(1) as f64,
                    estimate.map(|(left, _)| left),
                );
            }
            None => bar.show_stage(stage.title()),
        }
        Ok(())
    })?;
    drop(bar);
    outcome(session)?;
    Ok(checkpoint)
}

fn announce(seconds_left: f64, checkpoint: &mut Checkpoint, session: &Session) {
    let promise = match checkpoint.keep(session) {
        Ok(path) => format!("If it is stopped, the same command resumes from {}.", path.display()),
        Err(error) => format!("{error:#}, so it cannot be resumed. Name a file with --checkpoint."),
    };
    terminal::say(
        "Estimate",
        &format!("Compressing will take about {}. {promise}", duration(seconds_left)),
    );
}
