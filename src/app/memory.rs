//! Keeps the user's own analyses in the browser's store, so that they survive a reload or a crash.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use textkin_session::saved::{Change, Journal, Opening};
use textkin_session::{Session, Status};
use textkin_studies::Stage;
use textkin_telling::Problem;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::Event;
use crate::browser::{Pacer, random_id, store};
use crate::requests::Request;
use crate::state::{Listing, Message, Own, State};

const REST_MILLISECONDS: u32 = 60;
/// Longer than local storage takes to reach other tabs.
const CLAIM_MILLISECONDS: u32 = 40;
const NOT_KEPT: &str =
    "That analysis is not kept in this browser. To pass one on, use “Copy link” or the saved file.";

pub async fn recall(id: &str) -> Result<Message, Problem> {
    let listing = store::listing(id).ok_or_else(|| Problem::new(NOT_KEPT))?;
    let failed = |cause: String| {
        Problem::new(format!("“{}” could not be brought back. {cause}", listing.name))
    };
    let lines =
        store::lines(id).await.map_err(|_| failed("This browser’s storage is blocked.".into()))?;
    let (mut opening, mut pacer) = (Opening::default(), Pacer::start());
    for line in lines {
        opening
            .add_line(line.as_string().unwrap_or_default().as_bytes())
            .map_err(|problem| failed(problem.message))?;
        pacer.pause_if_due().await;
    }
    let session = opening.finish().map_err(|problem| failed(problem.message))?;
    Ok(Message::Recall(Box::new(session), listing))
}

/// One batch of one analysis.
struct Writing {
    listing: Listing,
    changes: Vec<Change>,
    /// The journal as it was before, should the store refuse.
    before: Journal,
}

enum Need {
    Nothing,
    Write(Box<Writing>),
    /// The analysis with that id is no longer in the store as this tab left it.
    Fork(String),
}

fn need_of(own: &mut Own, session: &Session) -> Need {
    if !own.is_touched || own.is_refused {
        return Need::Nothing;
    }
    let (id, before) = (own.listing.id.clone(), own.journal.clone());
    let is_as_left = |own: &Own| {
        store::listing(&id).map(|it| it.stamp) == own.stored.as_ref().map(|it| it.stamp.clone())
    };
    if *session.status() == Status::Empty {
        if own.stored.is_some() && is_as_left(own) {
            store::delete(&id);
            own.start_afresh();
        }
        return Need::Nothing;
    }
    let changes = own.journal.catch_up(session);
    if changes.is_empty() && own.stored.as_ref() == Some(&own.listing) {
        own.is_touched = false;
        return Need::Nothing;
    }
    if !is_as_left(own) {
        return Need::Fork(id);
    }
    (own.listing.stamp, own.listing.changed) = (random_id(), js_sys::Date::now());
    own.stored = Some(own.listing.clone());
    Need::Write(Box::new(Writing { listing: own.listing.clone(), changes, before }))
}

fn next_need(state: &mut State) -> Need {
    while let Some(place) = state.closed.iter().position(|(own, _)| !own.is_refused) {
        let (own, session) = &mut state.closed[place];
        match need_of(own, session) {
            Need::Nothing => drop(state.closed.remove(place)),
            need => return need,
        }
    }
    let (stage, is_held) = (state.stage(), state.is_held());
    // While the texts are prepared, the session does not know yet which rows are its own.
    let Some(own) = state.own.as_mut().filter(|_| stage != Some(Stage::Preparing)) else {
        return Need::Nothing;
    };
    let is_computing = matches!(stage, Some(Stage::FindingNeighbours | Stage::Compressing))
        || (stage.is_some() && state.session.progress().is_some());
    // The last rows come as the stage ends, so the journal is asked once more after it.
    own.is_touched |= is_computing || own.was_computing || (own.listing.is_cancelled != is_held);
    (own.listing.is_cancelled, own.was_computing) = (is_held, is_computing);
    need_of(own, &state.session)
}

async fn write(state: &RefCell<State>, Writing { listing, changes, before }: Writing) {
    // The listing first, as a claim. Of two tabs that claim at one moment only the later writes
    // (Fischer's mutual exclusion), which needs no Web Locks and so holds on plain HTTP too.
    let is_claimed = store::set_listing(&listing).is_ok();
    if is_claimed && before.has_header() {
        TimeoutFuture::new(CLAIM_MILLISECONDS).await;
        let holder = store::listing(&listing.id);
        if holder.as_ref().is_none_or(|holder| holder.stamp != listing.stamp) {
            return state.borrow_mut().fork(&listing.id, holder.is_none());
        }
    }
    if is_claimed && store::apply(&listing.id, changes).await.is_ok() {
        return;
    }
    let mut state = state.borrow_mut();
    let Some(own) = state.own_with(&listing.id) else { return };
    // What the store had before is still whole. Half of a new analysis is of no use.
    if before.has_header() {
        own.journal = before;
    } else {
        store::delete(&listing.id);
        own.start_afresh();
    }
    own.is_refused = true;
}

/// Runs as long as the page does.
pub async fn keep_up(state: Rc<RefCell<State>>, events: Callback<Event>) {
    let send = |message| events.emit(Event::Request(Request::Message(message)));
    let mut has_asked = false;
    loop {
        if !has_asked && state.borrow().own.as_ref().is_some_and(|own| own.stored.is_some()) {
            has_asked = true;
            // A browser may ask the user, and writing does not wait for that.
            let events = events.clone();
            spawn_local(async move {
                if !store::persist().await {
                    events.emit(Event::Request(Message::NoPromise.into()));
                }
            });
        }
        if store::has_another_tab_forgotten() {
            send(Message::ForgetAll);
        } else if state.borrow().remembers != store::is_switched_on() {
            send(Message::Remember(store::is_switched_on()));
        } else if state.borrow().remembers {
            let need = next_need(&mut state.borrow_mut());
            match need {
                Need::Nothing => {}
                Need::Fork(id) => {
                    state.borrow_mut().fork(&id, store::listing(&id).is_none());
                    events.emit(Event::Redraw);
                }
                Need::Write(writing) => {
                    write(&state, *writing).await;
                    events.emit(Event::StoreChanged);
                    continue;
                }
            }
        }
        TimeoutFuture::new(REST_MILLISECONDS).await;
    }
}
