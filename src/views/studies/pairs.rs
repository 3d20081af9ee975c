//! Marking the sources, and saying whose text each is.

use textkin_telling::Report;
use yew::prelude::*;

use super::label_options;
use crate::views::{Screen, setter};
use crate::widgets::{choice, tick};

const MOST_OFFERED: usize = 2_000;

pub fn controls(Screen { state, around, .. }: &Screen, report: &Report) -> Html {
    if !report.has_texts() {
        return Html::default();
    }
    let settings = state.session.settings();
    let mut documents: Vec<&String> = report.texts().iter().map(|text| &text.document).collect();
    documents.dedup();
    documents.retain(|name| !settings.sources.contains(name));
    let mut options = vec![(None, "choose…".to_owned())];
    options.extend(
        documents.into_iter().take(MOST_OFFERED).map(|name| (Some(name.clone()), name.clone())),
    );
    let add =
        setter(around, settings, |settings, name: Option<String>| settings.sources.extend(name));
    let source = |name: &String| {
        let own = name.clone();
        let remove = setter(around, settings, move |settings, _| {
            settings.sources.retain(|other| *other != own)
        });
        html! { <span key={name.clone()}>{ tick(&format!("Source: {name}"), "", true, remove) }</span> }
    };
    html! {
        <>
            <div class="row controls">
                { choice("Mark as a source", options, &None, add) }
                if !report.labels.columns.is_empty() {
                    { choice("Whose text it is", label_options(report, Some("not known")), &settings.owner, setter(around, settings, |settings, owner| settings.owner = owner)) }
                }
            </div>
            if settings.sources.is_empty() {
                <p class="muted">{ "A source is what everyone was free to quote, such as the task sheet or the set reading." }</p>
            } else {
                <div class="row controls">{ for settings.sources.iter().map(source) }</div>
            }
        </>
    }
}
