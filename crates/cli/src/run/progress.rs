//! The progress bar, which only a terminal gets, and the time left.

use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use textkin_analysis::internal::words::duration;

const STEPS: u64 = 1_000;
const LEAST_SECONDS_TIMED: f64 = 3.0;

pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        Self(ProgressBar::new(STEPS).with_finish(ProgressFinish::AndClear))
    }

    fn draw(&self, template: &str, title: &'static str) {
        if self.0.message() != title {
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            self.0.set_style(style.progress_chars("━╸─"));
        }
        self.0.set_message(title);
    }

    pub fn show(&self, title: &'static str, share: f64, seconds_left: Option<f64>) {
        self.draw("{msg} {bar:24} {percent:>3}% {prefix}", title);
        self.0.set_position((share * STEPS as f64) as u64);
        self.0.set_prefix(
            seconds_left.map(|left| format!("{} left", duration(left))).unwrap_or_default(),
        );
    }

    /// For a stage of unknown length.
    pub fn show_stage(&self, title: &'static str) {
        self.draw("{msg} {spinner}", title);
        self.0.tick();
    }

    /// Takes the bar away while something else is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

/// Times the compressing from the end of its first job, which fills an engine's caches and so says
/// little about the pace.
#[derive(Default)]
pub struct Clock(Option<(Instant, u64)>);

impl Clock {
    /// The seconds left, and whether the whole will take longer than `long_seconds`.
    pub fn estimate(
        &mut self,
        (done, total): (u64, u64),
        long_seconds: u32,
    ) -> Option<(f64, bool)> {
        // A run may fill a second matrix.
        self.0.take_if(|(_, done_at_start)| done < *done_at_start);
        let (start, done_at_start) = match self.0 {
            Some(start) => start,
            None if done > 0 => *self.0.insert((Instant::now(), done)),
            None => return None,
        };
        let (spent, long) = (start.elapsed().as_secs_f64(), f64::from(long_seconds));
        let left = spent * (total - done) as f64 / (done - done_at_start).max(1) as f64;
        (done > done_at_start && spent >= LEAST_SECONDS_TIMED.min(long))
            .then_some((left, spent + left > long))
    }
}
