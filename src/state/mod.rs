//! Everything that the page knows, as a plain value that changes only by messages.

mod route;
mod samples;
#[cfg(test)]
mod tests;
mod update;
mod view;

use std::sync::Arc;

use textkin_pipeline::{Intake, Report, Session, Settings, Stage, Status};

pub use route::{Origin, Route};
pub use samples::Sample;
pub use view::View;

pub enum Message {
    Show(View),
    Select(Option<usize>),
    Open(Option<Dialog>),
    Change(Box<Settings>),
    /// What was typed for k; empty for the recommendation.
    TypeK(String),
    Add(Box<Intake>),
    Remove(String),
    SetLabel {
        document: String,
        column: String,
        value: String,
    },
    Search(String),
    /// Takes the place of the present analysis.
    Replace(Box<Session>, Origin),
    /// Follows an address to the analysis that is open already.
    Follow(Box<Route>),
    /// Leaves a sample or a link, or puts the user's own work aside.
    Close,
    /// Leaves a sample or a link; the user's own work stays.
    Leave,
    /// Swaps in the work that was set aside.
    BringBack,
    ForgetAll,
    Remember(bool),
    Reading(Option<Reading>),
    Cancel,
    Resume,
    Tell(Option<String>),
    Refuse(Option<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Document(usize),
    Pair([usize; 2]),
    /// A loaded document by its place among the inputs, which works without a result.
    Extracted(usize),
    /// How a file is read, by its place among the inputs' files.
    Reading(usize),
    Paste,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub done: usize,
    pub total: usize,
}

/// So little compressing takes a second or two, and is not worth a screen of its own.
const BRIEF_WORK: u64 = 400 << 20;

#[derive(Default)]
pub struct State {
    pub session: Session,
    /// Changes whenever `session` is another one.
    pub session_number: u64,
    pub origin: Origin,
    /// Those that the sample or the link came with.
    original_settings: Settings,
    /// The user's own work, while something else is open.
    pub set_aside: Option<Session>,
    /// The latest report. It stays on the page, dimmed, while a quick change is worked out.
    pub shown: Option<Arc<Report>>,
    /// `None` until the user chooses one.
    view: Option<View>,
    pub selected: Option<usize>,
    pub dialog: Option<Dialog>,
    pub search: String,
    pub reading: Option<Reading>,
    pub is_cancelled: bool,
    pub remembers: bool,
    /// A passing word, such as that a link was copied.
    pub news: Option<String>,
    /// Why the last thing that the user did was not carried out.
    pub refusal: Option<String>,
}

/// An analysis with nothing in it yet.
fn new_session() -> Session {
    let mut session = Session::default();
    session.change_settings(|settings| *settings = Settings::recommended());
    session
}

impl State {
    pub fn new() -> Self {
        Self { session: new_session(), ..Self::default() }
    }

    pub fn is_blank(&self) -> bool {
        *self.session.status() == Status::Empty
    }

    /// The stage that the workers should be at.
    pub fn stage(&self) -> Option<Stage> {
        match self.session.status() {
            Status::Working(stage) if !self.is_cancelled => Some(*stage),
            _ => None,
        }
    }

    pub fn is_outdated(&self) -> bool {
        self.session.report().is_none()
    }

    /// The view asked for; at first, the one on the question that the headline answers.
    pub fn view(&self) -> View {
        let answered = self.shown.as_ref().and_then(|report| report.findings.answered);
        self.view.or(answered.map(View::Section)).unwrap_or_default()
    }

    /// That view, if this result has it.
    pub fn visible_view(&self) -> View {
        if self.shown.as_ref().is_some_and(|report| self.view().suits(report)) {
            self.view()
        } else {
            View::default()
        }
    }

    /// The address that leads back to this, at the given view.
    pub fn route(&self, view: View) -> Route {
        let mut route = Route::to(self.origin.clone());
        if !self.is_blank() {
            route.view = Some(view);
        }
        match self.origin {
            Origin::Own => route,
            _ => route.with_changes(&self.original_settings, self.session.settings()),
        }
    }

    /// Brings what is shown into line with the session. Call it after any job has finished.
    pub fn refresh(&mut self) {
        let is_quick_change = self.stage().is_some()
            && self.session.progress().is_none_or(|progress| progress.total < BRIEF_WORK);
        let next =
            self.session.report().or(self.shown.as_ref().filter(|_| is_quick_change)).cloned();
        let [before, after] = [&self.shown, &next]
            .map(|report| report.as_ref().map_or(&[][..], |report| &report.names));
        if before != after {
            // Documents are known by their places, and those have moved.
            self.selected = self
                .selected
                .and_then(|place| after.iter().position(|name| Some(name) == before.get(place)));
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Document(_) | Dialog::Pair(_)));
        }
        self.shown = next;
    }
}
