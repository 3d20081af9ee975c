//! The events of the window as a whole.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, DragEvent, MediaQueryList};
use yew::Callback;

use super::Event;
use crate::browser::files::Dropped;
use crate::requests::{Delivery, Request};
use crate::state::Route;

pub fn dark_scheme() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok().flatten()
}

pub fn address() -> Route {
    Route::parse(&window().location().hash().unwrap_or_default())
}

/// Dragged text or links are none of our business.
fn dragged_files(event: &web_sys::Event) -> Option<DataTransfer> {
    event
        .dyn_ref::<DragEvent>()?
        .data_transfer()
        .filter(|transfer| transfer.types().includes(&"Files".into(), 0))
}

pub fn listen(events: &Callback<Event>) -> Vec<EventListener> {
    let on = |kind: &'static str, react: fn(&web_sys::Event) -> Option<Event>| {
        let events = events.clone();
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), kind, options, move |event| {
            if let Some(event) = react(event) {
                events.emit(event);
            }
        })
    };
    let mut listeners = vec![
        on("hashchange", |_| Some(Event::Navigate)),
        on("resize", |_| Some(Event::Redraw)),
        on("dragover", |event| {
            dragged_files(event)?.set_drop_effect("copy");
            event.prevent_default();
            Some(Event::Drag(true))
        }),
        on("dragleave", |event| {
            event.dyn_ref::<DragEvent>()?.related_target().is_none().then_some(Event::Drag(false))
        }),
        on("drop", |event| {
            let transfer = dragged_files(event)?;
            event.prevent_default();
            Some(Event::Request(Request::Deliver(Delivery::Files(Dropped::take(&transfer)))))
        }),
    ];
    let events = events.clone();
    listeners
        .extend(dark_scheme().map(|query| {
            EventListener::new(&query, "change", move |_| events.emit(Event::Redraw))
        }));
    listeners
}
