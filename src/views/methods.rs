//! The methods paragraph. The writer words it, which keeps its sentences out of the page's program.

use std::cell::Cell;
use std::rc::Rc;

use textkin_export::Export;
use textkin_telling::Report;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::output::written;
use crate::requests::{Output, Request};
use crate::widgets::{Shared, use_surroundings};

const UNWRITTEN: &str = "The browser could not write the paragraph. Reload the page and try again.";

#[derive(PartialEq, Properties)]
pub struct MethodsProps {
    pub report: Shared<Report>,
    pub is_finished: bool,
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
    let text = match &*latest {
        Some((report, Some(text))) if *report == props.report && props.is_finished => {
            text.trim_end()
        }
        Some((_, None)) => UNWRITTEN,
        _ => "Waiting for the result…",
    };
    html! {
        <>
            <div class="text methods" role="region" aria-label="Methods paragraph" tabindex="0">{ text }</div>
            <p>{ around.button("", "Copy the paragraph", || Request::Output(Output::CopyMethods)) }</p>
        </>
    }
}
