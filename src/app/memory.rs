//! Keeps the user's own work in the browser's store, so that it survives a reload or a crash.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use textkin_pipeline::saved::{Change, Contents, Journal, Opening};
use textkin_pipeline::{Problem, Session, Stage};
use yew::Callback;

use crate::browser::{Pacer, store};
use crate::state::{Message, Origin, State};

const REST_MILLISECONDS: u32 = 250;
const UNAVAILABLE: &str = "This browser’s storage is full or blocked, so your work will not survive a reload. \
                           Everything else works; save the analysis under Export to keep it.";

/// The work of an earlier visit, if there is any.
pub async fn recall() -> Result<Option<Session>, Problem> {
    // A blocked store holds nothing, and the user hears of it when there is something to keep.
    let lines = store::lines().await.unwrap_or_default();
    if lines.is_empty() {
        return Ok(None);
    }
    let (mut opening, mut pacer) = (Opening::default(), Pacer::start());
    for line in lines {
        opening.add_line(line.as_string().unwrap_or_default().as_bytes())?;
        pacer.pause_if_due().await;
    }
    opening.finish().map(Some)
}

pub async fn forget() -> Result<(), store::Unavailable> {
    store::apply(vec![Change::Remove { prefix: String::new() }]).await
}

struct Keeper {
    /// Tells this tab's writing from another's.
    tab: String,
    /// With the number of the session that it follows.
    journal: Option<(u64, Journal)>,
}

impl Keeper {
    fn changes(&mut self, state: &State) -> Vec<Change> {
        if !state.remembers || !store::is_switched_on() {
            self.journal = None;
            return Vec::new();
        }
        // While the texts are prepared, the session does not know yet which rows are its own.
        if state.origin != Origin::Own || state.stage() == Some(Stage::Preparing) {
            return Vec::new();
        }
        // "New analysis" clears what this tab kept. A tab that has kept nothing leaves the store alone.
        if state.is_blank() {
            if self.journal.take().is_some() {
                return vec![Change::Remove { prefix: String::new() }];
            }
            return Vec::new();
        }
        self.journal.take_if(|(number, _)| *number != state.session_number);
        let (_, journal) = self
            .journal
            .get_or_insert_with(|| (state.session_number, Journal::new(Contents::Everything)));
        let changes = journal.catch_up(&state.session);
        if changes.is_empty() || !store::take_over(&self.tab) {
            return changes;
        }
        *journal = Journal::new(Contents::Everything);
        journal.catch_up(&state.session)
    }
}

/// Call it straight after [`recall`]; it runs as long as the page does.
pub fn keep_up(state: Rc<RefCell<State>>, send: Callback<Message>) {
    let mut keeper = Keeper { tab: js_sys::Math::random().to_string(), journal: None };
    if !state.borrow().is_blank() {
        let recalled = state.borrow();
        store::take_over(&keeper.tab);
        keeper.journal = Some((recalled.session_number, Journal::continuing(&recalled.session)));
    }
    wasm_bindgen_futures::spawn_local(write_changes(keeper, state, send));
}

async fn write_changes(mut keeper: Keeper, state: Rc<RefCell<State>>, send: Callback<Message>) {
    loop {
        let changes = keeper.changes(&state.borrow());
        if changes.is_empty() {
            TimeoutFuture::new(REST_MILLISECONDS).await;
        } else if store::apply(changes).await.is_err() {
            // Half an analysis is worse than none.
            forget().await.ok();
            send.emit(Message::Remember(false));
            send.emit(Message::Refuse(Some(UNAVAILABLE.to_owned())));
        }
    }
}
