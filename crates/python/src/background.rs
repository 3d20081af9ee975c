//! Work on a thread of its own, so that Python stays free to show progress and to be interrupted.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, ensure};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use textkin_analysis::Analysis;

use crate::InputError;

const TICK: Duration = Duration::from_millis(50);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// What the work and the waiting thread tell each other.
#[derive(Default)]
pub struct Watch {
    stage: Mutex<Option<(&'static str, Option<f64>)>>,
    is_abandoned: AtomicBool,
}

impl Watch {
    /// Returns whether the result is still wanted.
    pub fn note(&self, stage: &'static str, share: Option<f64>) -> bool {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = Some((stage, share));
        !self.is_abandoned.load(Ordering::Relaxed)
    }

    pub fn finish(&self, analysis: &mut Analysis) -> Result<()> {
        ensure!(!self.is_abandoned.load(Ordering::Relaxed), "Stopped");
        while let Some(progress) = analysis.step().map_err(|error| analysis.with_causes(error))? {
            ensure!(self.note(progress.stage, progress.share), "Stopped");
        }
        Ok(())
    }
}

fn exception(error: anyhow::Error) -> PyErr {
    match textkin::explain(&error) {
        (message, true) => InputError::new_err(message),
        (message, false) if error.is::<std::io::Error>() => PyOSError::new_err(message),
        (message, false) => PyRuntimeError::new_err(message),
    }
}

/// `progress` is called with the stage and its share. If it raises, or a signal's handler does,
/// this returns at once, and the threads end with the jobs that they have in hand.
pub fn run<T: Send + 'static>(
    progress: &Bound<'_, PyAny>,
    work: impl FnOnce(&Watch) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let (py, watch, (sender, mut receiver)) =
        (progress.py(), Arc::new(Watch::default()), channel());
    let theirs = watch.clone();
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || sender.send(work(&theirs)))?;
    let mut wait = || loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(TICK)) {
            Ok(outcome) => return outcome.map_err(exception),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err(
                    "The work broke down, which is a fault in textkin.",
                ));
            }
        }
        let stage = *watch.stage.lock().unwrap_or_else(PoisonError::into_inner);
        stage.map(|stage| progress.call1(stage)).transpose()?;
    };
    wait().inspect_err(|_| watch.is_abandoned.store(true, Ordering::Relaxed))
}
