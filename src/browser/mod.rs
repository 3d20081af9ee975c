//! Everything that touches the browser, apart from drawing.

pub mod files;
pub mod output;
pub mod remote;
pub mod store;

use gloo::timers::future::TimeoutFuture;
use gloo::utils::{document, document_element, window};
use web_sys::Node;

/// The address of one of this release's own files.
pub fn asset_address(name: &str) -> String {
    document_element().get_attribute("data-assets").unwrap_or_default() + name
}

/// The welcome in `index.html`, whose controls `boot.js` looks after.
pub fn take_first_screen() -> Option<Node> {
    document().query_selector(".welcome").ok().flatten().map(Node::from)
}

/// Seconds since the page opened.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now() / 1000.0)
}

/// Notes the moment on the browser's own timeline, for profilers and benchmarks.
pub fn mark(name: &str) {
    window().performance().and_then(|performance| performance.mark(name).ok());
}

pub fn random_id() -> String {
    format!("{:010x}", (js_sys::Math::random() * (1_u64 << 40) as f64) as u64)
}

/// As the user's system writes a date and a time.
pub fn date_in_words(milliseconds: f64) -> String {
    js_sys::Date::new(&milliseconds.into())
        .to_locale_string("default", &wasm_bindgen::JsValue::UNDEFINED)
        .into()
}

pub fn cores() -> usize {
    (window().navigator().hardware_concurrency() as usize).max(1)
}

/// Breaks a long loop into slices, so that the page keeps answering clicks.
pub struct Pacer {
    slice_start: f64,
}

impl Pacer {
    const SLICE_SECONDS: f64 = 0.02;

    pub fn start() -> Self {
        Self { slice_start: now() }
    }

    pub async fn pause_if_due(&mut self) {
        if now() - self.slice_start > Self::SLICE_SECONDS {
            TimeoutFuture::new(0).await;
            self.slice_start = now();
        }
    }
}
