//! Runs an analysis to its end, with a progress bar and a checkpoint.

mod checkpoint;
mod progress;

use anyhow::Result;
use textkin_analysis::Analysis;
use textkin_analysis::internal::words::duration;

pub use checkpoint::Checkpoint;
pub use progress::Bar;

use crate::arguments::Running;
use crate::terminal;
use progress::Clock;

/// Discard the checkpoint once the results are safe.
pub fn to_end(analysis: &mut Analysis, running: &Running) -> Result<Checkpoint> {
    let mut checkpoint = Checkpoint::new(running.checkpoint.as_deref());
    let outcome = watch(analysis, &mut checkpoint, running.checkpoint_after);
    terminal::list_skipped(&analysis.skipped());
    outcome.map(|()| checkpoint)
}

fn watch(analysis: &mut Analysis, checkpoint: &mut Checkpoint, long_seconds: u32) -> Result<()> {
    let bar = Bar::new();
    let (mut clock, mut is_long) = (None::<Clock>, false);
    loop {
        let progress = analysis.step()?;
        let compressed = progress.and_then(|progress| progress.compressed);
        if let Err(error) = checkpoint.catch_up(analysis, compressed.is_some()) {
            bar.aside(|| {
                terminal::say("Warning", &format!("{error:#}. The run goes on without it."))
            });
        }
        let Some(progress) = progress else { return Ok(()) };
        match (compressed, &mut clock) {
            (None, _) => match progress.share {
                Some(share) => bar.show(progress.stage, share, None),
                None => bar.show_stage(progress.stage),
            },
            (Some(_), None) => {
                bar.aside(|| checkpoint.resume(analysis))?;
                clock = Some(Clock::default());
            }
            (Some((done, total)), Some(clock)) => {
                let estimate = clock.estimate((done, total), long_seconds);
                if !is_long && let Some((left, true)) = estimate {
                    is_long = true;
                    bar.aside(|| announce(left, checkpoint, analysis));
                }
                bar.show(
                    progress.stage,
                    done as f64 / total.max(1) as f64,
                    estimate.map(|(left, _)| left),
                );
            }
        }
    }
}

fn announce(seconds_left: f64, checkpoint: &mut Checkpoint, analysis: &mut Analysis) {
    let promise = match checkpoint.keep(analysis) {
        Ok(path) => format!("If it is stopped, the same command resumes from {}.", path.display()),
        Err(error) => format!("{error:#}, so it cannot be resumed. Name a file with --checkpoint."),
    };
    terminal::say(
        "Estimate",
        &format!("Compressing will take about {}. {promise}", duration(seconds_left)),
    );
}
