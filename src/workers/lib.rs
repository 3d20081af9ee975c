//! The line between the page and its workers. Each request gets one reply, in postcard's encoding.
//!
//! The workers are a package of their own so that they are built for speed and the page for size.

use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use textkin_charts::Style;
use textkin_export::{Export, OwnSheet, SheetKind};
use textkin_telling::Figure;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// What the writer is to make. All but a sheet come with the report.
#[derive(Serialize, Deserialize)]
pub enum Wanted {
    /// An export, by its file name.
    File(String),
    /// As SVG, for print.
    Figure(Figure, Style),
    Sheet(Box<OwnSheet>, SheetKind),
}

#[derive(Serialize, Deserialize)]
pub enum Written {
    Text(String),
    /// Or why not, in words for the user.
    Sheet(Result<Vec<u8>, String>),
}

impl From<Export> for Wanted {
    fn from(export: Export) -> Self {
        Self::File(export.file_name().to_owned())
    }
}

/// The message, and what it hands over without a copy.
pub fn encode(value: &impl Serialize) -> (JsValue, Array) {
    let bytes = postcard::to_allocvec(value).expect_throw("plain data always serialises");
    let array = Uint8Array::from(bytes.as_slice());
    let transfer = Array::of1(&array.buffer());
    (array.into(), transfer)
}

pub fn decode<T: DeserializeOwned>(data: JsValue) -> postcard::Result<T> {
    postcard::from_bytes(&data.unchecked_into::<Uint8Array>().to_vec())
}

/// The worker's end: answers every request until the page ends the worker.
pub fn serve<Request: DeserializeOwned, Reply: Serialize>(
    mut answer: impl FnMut(Request) -> Reply + 'static,
) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let page = scope.clone();
    EventListener::new(&scope, "message", move |event| {
        let request =
            decode(event.unchecked_ref::<MessageEvent>().data()).expect_throw("a request");
        let (message, transfer) = encode(&answer(request));
        page.post_message_with_transfer(&message, &transfer).expect_throw("a reply");
    })
    .forget();
    scope.post_message(&JsValue::NULL).expect_throw("the ready message");
}
