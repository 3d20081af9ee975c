//! Undo and Redo.

use std::sync::Arc;

use textkin_collection::{Inputs, Scheme};
use textkin_session::Session;
use textkin_studies::Settings;

use super::Own;

const MOST_STEPS: usize = 100;
/// A step that may touch anything lists all documents, though it shares their texts.
const MOST_DOCUMENTS_LISTED: usize = 500_000;

/// How much a change may touch.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Anything,
    Scheme,
}

enum Before {
    Everything(Box<(Inputs, Settings)>),
    Scheme(Arc<Scheme>),
}

struct Step {
    /// Completes "Undo …".
    title: String,
    before: Before,
    /// The analysis's name and the sample that it began as, if it was the user's own.
    known_as: Option<(String, Option<String>)>,
}

impl Step {
    fn of(title: String, extent: Extent, session: &Session, own: Option<&Own>) -> Self {
        let known_as =
            own.map(|Own { listing, .. }| (listing.name.clone(), listing.sample.clone()));
        let before = match extent {
            Extent::Anything => {
                Before::Everything(Box::new((session.inputs().clone(), session.settings().clone())))
            }
            Extent::Scheme => Before::Scheme(session.inputs().scheme.clone()),
        };
        Self { title, before, known_as }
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
    pub fn record(&mut self, title: String, extent: Extent, session: &Session, own: Option<&Own>) {
        let [done, undone] = &mut self.0;
        undone.clear();
        done.push(Step::of(title, extent, session, own));
        let most = MOST_DOCUMENTS_LISTED / session.inputs().documents.len().max(1);
        let large =
            done.iter().enumerate().filter(|it| matches!(it.1.before, Before::Everything(_)));
        let too_old = large.rev().nth(most).map_or(0, |(at, _)| at + 1);
        done.drain(..too_old.max(done.len().saturating_sub(MOST_STEPS)));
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
        let Step { title, before, known_as } = self.0[direction as usize].pop()?;
        let extent = if let Before::Scheme(_) = before { Extent::Scheme } else { Extent::Anything };
        self.0[1 - direction as usize].push(Step::of(
            title.clone(),
            extent,
            session,
            own.as_deref(),
        ));
        if let Some((Own { listing, .. }, known_as)) = own.zip(known_as) {
            (listing.name, listing.sample) = known_as;
        }
        match before {
            Before::Everything(all) => session.change_all(all.0, all.1),
            Before::Scheme(scheme) => session.change_scheme(scheme),
        }
        Some(title)
    }
}
