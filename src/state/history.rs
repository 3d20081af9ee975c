//! Undo and Redo.

use textkin_pipeline::{Inputs, Session, Settings};

const MOST_STEPS: usize = 100;
/// Each step lists all documents, though it shares their texts.
const MOST_DOCUMENTS_LISTED: usize = 500_000;

struct Step {
    /// Completes "Undo …".
    title: String,
    inputs: Inputs,
    settings: Settings,
}

impl Step {
    fn of(title: String, session: &Session) -> Self {
        Self { title, inputs: session.inputs().clone(), settings: session.settings().clone() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub struct History([Vec<Step>; 2]);

impl History {
    /// Call it before the change.
    pub fn record(&mut self, title: String, session: &Session) {
        let [done, undone] = &mut self.0;
        undone.clear();
        done.push(Step::of(title, session));
        let most =
            (MOST_DOCUMENTS_LISTED / session.inputs().documents.len().max(1)).min(MOST_STEPS);
        done.drain(..done.len().saturating_sub(most));
    }

    pub fn next(&self, direction: Direction) -> Option<&str> {
        self.0[direction as usize].last().map(|step| &*step.title)
    }

    /// Gives the title of the change.
    pub fn go(&mut self, direction: Direction, session: &mut Session) -> Option<String> {
        let Step { title, inputs, settings } = self.0[direction as usize].pop()?;
        self.0[1 - direction as usize].push(Step::of(title.clone(), session));
        session.change_all(inputs, settings);
        Some(title)
    }
}
