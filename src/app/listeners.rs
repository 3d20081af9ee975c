//! The events of the window as a whole.

use gloo::events::EventListener;
use gloo::utils::{history, window};
use wasm_bindgen::JsCast;
use web_sys::{CustomEvent, Element, KeyboardEvent, MediaQueryList};
use yew::Callback;

use super::Event;
use crate::browser::files::Dropped;
use crate::requests::{Delivery, Request};
use crate::state::{Dialog, Direction, Message, Route};

pub fn dark_scheme() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok().flatten()
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

pub fn address() -> Route {
    let mut route = Route::parse(&fragment());
    // The page marks its own entries in the history. A link that is typed or followed has no mark.
    route.is_revisited = history().state().is_ok_and(|mark| mark.is_truthy());
    route
}

/// What `boot.js` hands over: files from a drop or a picker, or a wish from the first screen.
fn brought(event: &web_sys::Event) -> Option<Event> {
    let detail = event.dyn_ref::<CustomEvent>()?.detail();
    Some(Event::Request(match detail.as_string().as_deref() {
        Some("paste") => Message::Open(Some(Dialog::Paste)).into(),
        Some(wish) => Request::SwitchMemory(wish == "remember"),
        None => Request::Deliver(Delivery::Files(Dropped::of(detail.dyn_ref()?))),
    }))
}

/// Ctrl+Z and Ctrl+Shift+Z, except where they belong to a box that is typed in.
fn shortcut(event: &web_sys::Event) -> Option<Event> {
    let key = event.dyn_ref::<KeyboardEvent>().filter(|it| it.ctrl_key() || it.meta_key())?;
    let target: Element = event.target()?.dyn_into().ok()?;
    let is_typing = target.matches("textarea, input:not([type=checkbox])").unwrap_or(false);
    let direction = if key.shift_key() { Direction::Redo } else { Direction::Undo };
    (key.key().eq_ignore_ascii_case("z") && !is_typing)
        .then(|| Event::Request(Message::Go(direction).into()))
}

pub fn listen(events: &Callback<Event>) -> Vec<EventListener> {
    let on = |kind: &'static str, react: fn(&web_sys::Event) -> Option<Event>| {
        let events = events.clone();
        EventListener::new(&window(), kind, move |event| {
            if let Some(event) = react(event) {
                events.emit(event);
            }
        })
    };
    let mut listeners = vec![
        on("hashchange", |_| Some(Event::Navigate)),
        on("resize", |_| Some(Event::Redraw)),
        on("brought", brought),
        on("storage", |_| Some(Event::StoreChanged)),
        on("keydown", shortcut),
    ];
    let events = events.clone();
    listeners
        .extend(dark_scheme().map(|query| {
            EventListener::new(&query, "change", move |_| events.emit(Event::Redraw))
        }));
    listeners
}
