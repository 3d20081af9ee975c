//! The methods paragraph. The writer words it, which keeps its sentences out of the first download.

use std::cell::Cell;
use std::rc::Rc;

use textkin_export::Export;
use textkin_pipeline::Report;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::output::written;
use crate::requests::{Output, Request};
use crate::widgets::{Shared, use_surroundings};

const UNWRITTEN: &str = "The browser could not write the paragraph. Reload the page and try again.";

#[derive(PartialEq, Properties)]
pub struct MethodsProps {
    pub report: Shared<Report>,
}

#[component]
pub fn Methods(props: &MethodsProps) -> Html {
    let (around, latest) = (use_surroundings(), use_state(|| None));
    let arrive = latest.setter();
    use_effect_with(props.report.clone(), |report| {
        let (report, is_outdated) = (report.clone(), Rc::new(Cell::new(false)));
        let outdate = is_outdated.clone();
        spawn_local(async move {
            let text = written(Export::Methods.into(), &report.without_distances()).await;
            if !is_outdated.get() {
                arrive.set(Some((report, text)));
            }
        });
        move || outdate.set(true)
    });
    let (text, is_current) = match &*latest {
        Some((report, Some(text))) => (text.trim_end().to_owned(), *report == props.report),
        Some((_, None)) => (UNWRITTEN.to_owned(), false),
        None => ("Writing…".to_owned(), false),
    };
    let copied = text.clone();
    let onclick = around.on(move |_| Request::Output(Output::CopyMethods(copied.clone())));
    html! {
        <>
            <div class="text methods" role="region" aria-label="Methods paragraph" tabindex="0">{ text }</div>
            <p><button type="button" disabled={!is_current} {onclick}>{ "Copy the paragraph" }</button></p>
        </>
    }
}
