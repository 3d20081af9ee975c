//! Undo and Redo.

use textkin_collection::Inputs;
use textkin_session::Session;
use textkin_studies::Settings;

use super::Own;

const MOST_STEPS: usize = 100;
/// Each step lists all documents, though it shares their texts.
const MOST_DOCUMENTS_LISTED: usize = 500_000;

struct Step {
    /// Completes "Undo …".
    title: String,
    inputs: Inputs,
    settings: Settings,
    /// The analysis's name and the sample that it began as, if it was the user's own.
    known_as: Option<(String, Option<String>)>,
}

impl Step {
    fn of(title: String, session: &Session, own: Option<&Own>) -> Self {
        let known_as =
            own.map(|Own { listing, .. }| (listing.name.clone(), listing.sample.clone()));
        Self {
            title,
            inputs: session.inputs().clone(),
            settings: session.settings().clone(),
            known_as,
        }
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
    pub fn record(&mut self, title: String, session: &Session, own: Option<&Own>) {
        let [done, undone] = &mut self.0;
        undone.clear();
        done.push(Step::of(title, session, own));
        let most =
            (MOST_DOCUMENTS_LISTED / session.inputs().documents.len().max(1)).min(MOST_STEPS);
        done.drain(..done.len().saturating_sub(most));
    }

    pub fn next(&self, direction: Direction) -> Option<&str> {
        self.0[direction as usize].last().map(|step| &*step.title)
    }

    /// Gives the title of the change.
    pub fn go(
        &mut self,
        direction: Direction,
        session: &mut Session,
        own: Option<&mut Own>,
    ) -> Option<String> {
        let Step { title, inputs, settings, known_as } = self.0[direction as usize].pop()?;
        self.0[1 - direction as usize].push(Step::of(title.clone(), session, own.as_deref()));
        if let Some((Own { listing, .. }, known_as)) = own.zip(known_as) {
            (listing.name, listing.sample) = known_as;
        }
        session.change_all(inputs, settings);
        Some(title)
    }
}
