//! Everything that can be taken away: a methods paragraph, files, figures and the analysis itself.

use textkin_export::Export;
use textkin_pipeline::Report;
use textkin_pipeline::saved::Contents;
use textkin_pipeline::voice::Figure;
use yew::prelude::*;

use super::methods::Methods;
use super::{Screen, section};
use crate::requests::{Output, Request};
use crate::state::{Message, Origin, View};
use crate::widgets::{FigureButtons, Modal, Shared, Surroundings, tick, use_surroundings};

#[derive(PartialEq, Properties)]
pub struct ExportsProps {
    pub report: Shared<Report>,
    /// What a saved analysis holds, without the texts and with them.
    pub holds: [String; 2],
    pub with_texts: bool,
    pub is_finished: bool,
}

#[component]
pub fn Exports(props: &ExportsProps) -> Html {
    let around = use_surroundings();
    let report = &props.report;
    let has_texts = report.text_ids().is_some();
    let with_texts = has_texts && props.with_texts;
    let contents = if with_texts { Contents::Texts } else { Contents::Sizes };
    let save = html! {
        <>
            if has_texts {
                { tick("Include the texts", "Anyone with the file can then read them.", with_texts, around.on(Message::IncludeTexts)) }
            }
            <div class="row">
                { around.button("primary", "Save the analysis", move || Request::Output(Output::Saved(contents))) }
                { around.button("", "Copy a link to it", || Request::Output(Output::CopyLink(View::default()))) }
            </div>
        </>
    };
    let methods = html! { <Methods report={report.clone()} is_finished={props.is_finished} /> };
    let files = Export::ALL.iter().copied().filter(|export| export.is_available(report)).map(|export| {
        html! { <li key={export.file_name()}>{ around.button("link", export.title(), move || Request::Output(Output::File(export))) }</li> }
    });
    let figures = Figure::all(report).into_iter().map(|figure| {
        html! { <li class="row"><span>{ figure.title(report) }</span><span class="row"><FigureButtons report={report.clone()} {figure} /></span></li> }
    });
    let [bare, full] = &props.holds;
    let holds = if with_texts {
        format!("The file holds {full} The link never holds the texts.")
    } else {
        format!("The file and the link hold {bare}")
    } + " Drop the file on this page to carry on.";
    html! {
        <>
            { section("Save or share", &holds, save) }
            { section("Methods paragraph", "It describes the analysis as it is set now, ready to paste into a paper.", methods) }
            <div class="columns">
                { section("Reports and data", "", html! { <ul class="plain downloads">{ for files }</ul> }) }
                { section("Figures", "", html! { <ul class="plain downloads">{ for figures }</ul> }) }
            </div>
        </>
    }
}

/// What a link will hold, before it is made.
pub fn link_dialog(Screen { state, around, .. }: &Screen, view: View) -> Html {
    let holds = match state.origin {
        Origin::Sample(_) => "It opens this sample with your settings.".to_owned(),
        _ => format!("It holds {}", state.session.describe_saved(Contents::Sizes)),
    };
    let around = Surroundings::clone(around);
    let onclick = move |_| {
        around.send(Message::Open(None));
        around.send(Request::Output(Output::CopyLink(view)));
    };
    html! {
        <Modal title={html! { "A link to this view" }} class="brief">
            <p>{ holds }</p>
            <p><button type="button" class="primary" autofocus=true {onclick}>{ "Copy the link" }</button></p>
        </Modal>
    }
}
