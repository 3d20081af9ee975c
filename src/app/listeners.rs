//! The events of the window as a whole.

use gloo::events::EventListener;
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{CustomEvent, MediaQueryList};
use yew::Callback;

use super::Event;
use crate::browser::files::Dropped;
use crate::requests::{Delivery, Request};
use crate::state::{Dialog, Message, Route};

pub fn dark_scheme() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok().flatten()
}

pub fn address() -> Route {
    Route::parse(&window().location().hash().unwrap_or_default())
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
    ];
    let events = events.clone();
    listeners
        .extend(dark_scheme().map(|query| {
            EventListener::new(&query, "change", move |_| events.emit(Event::Redraw))
        }));
    listeners
}
