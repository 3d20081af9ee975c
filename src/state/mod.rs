//! Everything that the page knows, as a plain value that changes only by messages.

mod editing;
mod history;
mod own;
mod route;
mod samples;
mod selection;
#[cfg(test)]
mod sequences;
mod switching;
#[cfg(test)]
mod tests;
mod update;
mod view;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use textkin_charts::Style;
use textkin_collection::{DocId, Intake, KnownCluster};
use textkin_session::{NcdWanted, Session, Status};
use textkin_studies::{Part, Settings, Stage};
use textkin_telling::{Figure, Report};

pub use history::{Direction, History};
pub use own::{FIRST, Listing, Own, contents_of};
pub use route::{Origin, Route};
pub use samples::Sample;
pub use selection::{Action, Kept, Selection};
pub use view::{View, questions};

pub enum Message {
    Show(View),
    /// An option within a view, such as "Colour by", and its value.
    Choose(String, String),
    Select(Option<DocId>),
    Act(Action),
    /// For the figures that are saved from "Options".
    Restyle(Style),
    Open(Option<Dialog>),
    /// Opens or closes the contexts of a word or a phrase.
    Seek(Option<String>),
    /// The numbers of two clusters, whose words are held against each other.
    Contrast(Option<[usize; 2]>),
    Change(Box<Settings>),
    /// What was typed for k; empty for the recommendation.
    TypeK(String),
    Add(Box<Intake>),
    Remove(String),
    ClearLeftOut,
    /// In a saved file.
    IncludeTexts(bool),
    Go(Direction),
    /// The name and the text in "Paste a text".
    Draft(String, String),
    SetLabel {
        document: String,
        column: String,
        value: String,
    },
    Search(String),
    /// For a figure, an export or a file that needs NCD beside the distance in use.
    WantNcd(NcdWanted),
    /// A sample or a link takes the place of the present analysis.
    Visit(Box<Session>, Origin),
    /// A saved file does, under this name.
    Adopt(Box<Session>, String),
    /// One from the browser's store does.
    Recall(Box<Session>, Listing),
    /// One of those that are closed, but not in the store, does.
    Reopen(String),
    /// Follows an address to the analysis that is open already.
    Follow(Box<Route>),
    /// Goes to the first screen. The user's own work stays listed there.
    Close,
    Rename(String),
    Delete(String),
    /// What the browser's store lists.
    Stored(Vec<Listing>),
    ForgetAll,
    Remember(bool),
    /// The browser would not promise to keep what is stored.
    NoPromise,
    Reading(Option<Reading>),
    Cancel,
    Resume,
    Tell(Option<String>),
    Refuse(Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Document(DocId),
    Pair([DocId; 2]),
    /// By its number.
    Cluster(usize),
    /// A cluster's number, and into how many parts.
    Split([usize; 2]),
    /// The doubtful documents as they were when it was opened, and the position of the one in question.
    Review(Rc<[DocId]>, usize),
    /// What a link to that view will hold.
    Link(View),
    Figure(Figure),
    /// A loaded document, which works without a result.
    Extracted(DocId),
    /// How a file is read, by its place among the inputs' files.
    Reading(usize),
    Paste,
    Confirm(Loss),
    /// A text that the browser would not copy.
    Copy(Arc<str>),
}

/// What cannot be undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loss {
    /// By its id.
    Analysis(String),
    Everything,
    Memory,
}

/// What Cancel holds up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Hold {
    #[default]
    Nothing,
    /// After a change or a reload, only the long part waits for Resume.
    Compressing,
    Everything,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub done: usize,
    pub total: usize,
}

/// So little compressing takes a second or two, and is not worth a screen of its own.
const BRIEF_WORK: u64 = 400 << 20;
/// So little text has its words counted in a moment.
const BRIEF_TEXT: usize = 3 << 20;

#[derive(Default)]
pub struct State {
    pub session: Session,
    /// Changes whenever `session` is another one.
    pub session_number: u64,
    pub origin: Origin,
    /// Those that the sample or the link came with.
    original_settings: Settings,
    /// `None` for a sample, a link and the first screen.
    pub own: Option<Own>,
    /// The user's analyses that are closed, until the store has them.
    pub closed: Vec<(Own, Session)>,
    stored: Vec<Listing>,
    /// The id of the user's own analysis that was open last.
    pub last_own: Option<String>,
    /// Sets this tab's ids apart from others'.
    tab: String,
    ids_given: usize,
    pub history: History,
    pub choices: BTreeMap<String, String>,
    pub includes_texts: bool,
    pub draft: (String, String),
    /// The latest report. It stays on the page, dimmed, while a quick change is worked out.
    pub shown: Option<Arc<Report>>,
    is_behind: bool,
    /// `None` until the user chooses one.
    view: Option<View>,
    pub selection: Selection,
    /// The clusters before the last change.
    pub previous: Option<Arc<Vec<KnownCluster>>>,
    pub kept: Option<Kept>,
    pub style: Style,
    pub dialog: Option<Dialog>,
    /// The words whose contexts are open. They stay so beneath a document that is opened from them.
    pub sought: Option<String>,
    /// The label that was typed in last. Its column stays in the table, though another may fit better.
    pub column_typed_in: Option<String>,
    pub search: String,
    pub reading: Option<Reading>,
    hold: Hold,
    pub remembers: bool,
    lacks_promise: bool,
    /// A passing word, such as that a link was copied.
    pub news: Option<String>,
    /// Whether the news is of the last change, and so offers Undo.
    pub is_news_of_change: bool,
    /// Why the last thing that the user did was not carried out.
    pub refusal: Option<String>,
}

/// An analysis with nothing in it yet.
fn new_session() -> Session {
    let mut session = Session::default();
    session.offer_first_looks();
    session
}

/// Nothing if the clusters have the numbers that they would get afresh.
fn numbers_of(report: &Report) -> Vec<(usize, String)> {
    let is_as_new = report.tags.iter().zip(0..).all(|(tag, place)| tag.number == place);
    let clusters = if is_as_new { Vec::new() } else { report.clusters_as_known() };
    let with_member =
        |it: KnownCluster| Some((it.tag.number, report.name(*it.members.first()?).to_owned()));
    clusters.into_iter().filter_map(with_member).collect()
}

impl State {
    pub fn new(tab: String) -> Self {
        Self { session: new_session(), tab, ..Self::default() }
    }

    pub fn is_blank(&self) -> bool {
        *self.session.status() == Status::Empty
    }

    /// The stage that the workers should be at.
    pub fn stage(&self) -> Option<Stage> {
        match self.session.status() {
            Status::Working(stage) if !self.is_cancelled() => Some(*stage),
            _ => None,
        }
    }

    pub fn is_cancelled(&self) -> bool {
        match (self.hold, self.session.status()) {
            (Hold::Compressing, Status::Working(Stage::FindingNeighbours | Stage::Compressing)) => {
                true
            }
            (hold, status) => hold == Hold::Everything && matches!(status, Status::Working(_)),
        }
    }

    /// Whether the long part of the work is to wait, now and after a reload.
    pub fn is_held(&self) -> bool {
        self.hold != Hold::Nothing && self.session.report().is_none()
    }

    /// The sample that this is, or began as.
    pub fn sample(&self) -> Option<Sample> {
        match &self.origin {
            Origin::Sample(sample) => Some(*sample),
            _ => Sample::from_id(self.own.as_ref()?.listing.sample.as_ref()?),
        }
    }

    pub fn may_be_cleared(&self) -> bool {
        let is_stored = self.own.as_ref().map_or(self.is_blank(), |own| !own.is_refused);
        self.lacks_promise && self.remembers && is_stored && !self.stored.is_empty()
    }

    /// One that nothing loaded or left out has, so that it replaces nothing.
    pub fn name_for_pasted(&self) -> String {
        let inputs = self.session.inputs();
        let loaded = inputs.documents.iter().map(|entry| &entry.place.name);
        let names = loaded.chain(inputs.skipped.iter().map(|left| &left.skipped.name));
        let number = |name: &String| name.strip_prefix("Text ")?.strip_suffix(".txt")?.parse().ok();
        format!(
            "Text {}",
            names.filter_map(number).max().map_or(1, |last: u32| u64::from(last) + 1)
        )
    }

    pub fn is_outdated(&self) -> bool {
        self.is_behind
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
            (route.view, route.choices) = (Some(view), self.choices.clone());
        }
        match self.origin {
            Origin::Nowhere | Origin::Own(_) => route,
            _ => {
                route.numbers = self.session.report().map(|it| numbers_of(it)).unwrap_or_default();
                route.with_changes(&self.original_settings, self.session.settings())
            }
        }
    }

    /// Brings what is shown into line with the session. Call it after any job has finished.
    pub fn refresh(&mut self) {
        if self.hold == Hold::Compressing && self.session.report().is_some() {
            self.hold = Hold::Nothing;
        }
        let is_quick_change = self.stage().is_some_and(|stage| stage != Stage::FindingNeighbours)
            && self.session.progress().is_none_or(|progress| progress.total < BRIEF_WORK);
        // Or the cards would lose their names and quotations for a moment after every edit.
        let lacks_words = |report: &Report| {
            report.solution.ready().is_some_and(|it| it.quotations == Part::Working)
        };
        let is_worth_waiting = |report: &&Arc<Report>| {
            is_quick_change
                && lacks_words(report)
                && self
                    .shown
                    .as_ref()
                    .is_some_and(|it| Arc::ptr_eq(&it.roster, &report.roster) && !lacks_words(it))
                && self.session.inputs().text_bytes() < BRIEF_TEXT
        };
        let latest = self.session.report().filter(|report| !is_worth_waiting(report));
        self.is_behind = latest.is_none();
        let next = latest.or(self.shown.as_ref().filter(|_| is_quick_change)).cloned();
        let is_gone = |number| next.as_ref().is_none_or(|it| it.cluster_numbered(number).is_none());
        self.dialog.take_if(|it| matches!(*it, Dialog::Cluster(number) | Dialog::Split([number, _]) if is_gone(number)));
        let takes_part =
            |document: &DocId| next.as_ref().is_some_and(|it| it.find(*document).is_some());
        if next.as_ref().map(|it| Arc::as_ptr(&it.roster))
            != self.shown.as_ref().map(|it| Arc::as_ptr(&it.roster))
        {
            self.selection.retain(takes_part);
            self.dialog.take_if(|dialog| match dialog {
                Dialog::Document(document) => !takes_part(document),
                Dialog::Pair(pair) => !pair.iter().all(takes_part),
                Dialog::Review(queue, _) => !queue.iter().all(takes_part),
                Dialog::Figure(_) | Dialog::Link(_) => next.is_none(),
                _ => false,
            });
        }
        self.shown = next;
    }
}
