//! Everything that can be taken away: a methods paragraph, files, figures and the analysis itself.

use textkin_charts::Figure;
use textkin_export::{Export, methods_paragraph};
use textkin_pipeline::Subject;
use yew::prelude::*;

use super::{ViewProps, section};
use crate::app::{Event, Output};
use crate::state::View;
use crate::widgets::{FigureButtons, tick, use_surroundings};

#[component]
pub fn Exports(props: &ViewProps) -> Html {
    let (around, wants_texts) = (use_surroundings(), use_state(|| false));
    let report = &props.report;
    let (with_texts, has_texts) =
        (*wants_texts, matches!(report.subject, Subject::Texts { has_texts: true, .. }));
    let save = html! {
        <>
            if has_texts {
                { tick("Include the texts", "Anyone with the file can then read them.", with_texts, Callback::from(move |on| wants_texts.set(on))) }
            }
            <div class="row">
                { around.button("primary", "Save the analysis", move || Event::Output(Output::Saved { with_texts })) }
                { around.button("", "Copy a link to it", || Event::Output(Output::CopyLink(View::default()))) }
            </div>
        </>
    };
    let methods = html! {
        <>
            <div class="text methods" role="region" aria-label="Methods paragraph" tabindex="0">{ methods_paragraph(report) }</div>
            <p>{ around.button("", "Copy the paragraph", || Event::Output(Output::CopyMethods)) }</p>
        </>
    };
    let files = Export::ALL.into_iter().filter(|export| export.is_available(report)).map(|export| {
        html! { <li key={export.file_name()}>{ around.button("link", export.title(), move || Event::Output(Output::File(export))) }</li> }
    });
    let figures = Figure::all(report).into_iter().map(|figure| {
        html! { <li class="row"><span>{ figure.title(report) }</span><span class="row"><FigureButtons report={report.clone()} {figure} /></span></li> }
    });
    let holds = match report.texts().is_empty() {
        true => {
            "The file and the link hold your numbers, names and settings. Drop the file on this page to carry on."
        }
        false => {
            "The file and the link hold the file names, labels, settings and compressed sizes, but none of the text. Drop the file on this page to carry on."
        }
    };
    html! {
        <>
            { section("Save or share", holds, save) }
            { section("Methods paragraph", "It describes the analysis as it is set now, ready to paste into a paper.", methods) }
            <div class="columns">
                { section("Reports and data", "", html! { <ul class="plain downloads">{ for files }</ul> }) }
                { section("Figures", "", html! { <ul class="plain downloads">{ for figures }</ul> }) }
            </div>
        </>
    }
}
