//! Everything that can be taken away: a methods paragraph, files, figures and the analysis itself.

use textkin_export::{Export, SheetKind};
use textkin_session::saved::{Contents, Disclosure};
use textkin_telling::{Figure, Report};
use yew::prelude::*;

use super::methods::Methods;
use super::{Screen, section};
use crate::requests::{Output, Request};
use crate::state::{Message, Origin, View};
use crate::widgets::{FigureButtons, Modal, Shared, Surroundings, prose, tick, use_surroundings};

#[derive(PartialEq, Properties)]
pub struct ExportsProps {
    pub report: Shared<Report>,
    /// What a saved analysis holds, without the texts and with them.
    pub holds: [Disclosure; 2],
    /// The names of the user's own sheets that can be handed back.
    pub sheets: Vec<String>,
    pub with_texts: bool,
    pub is_finished: bool,
}

fn disclosure(what: &str, Disclosure { holds, leaves_out }: &Disclosure) -> Html {
    let list = |lead: String, phrases: &[String]| {
        html! {
            if !phrases.is_empty() {
                <p>{ &lead }</p>
                <ul aria-label={lead}>{ for phrases.iter().map(|phrase| html! { <li>{ prose(phrase) }</li> }) }</ul>
            }
        }
    };
    html! { <div class="disclosure">{ list(format!("{what} holds:"), holds) }{ list(format!("{what} leaves out:"), leaves_out) }</div> }
}

#[component]
pub fn Exports(props: &ExportsProps) -> Html {
    let around = use_surroundings();
    let report = &props.report;
    let has_texts = report.has_texts();
    let with_texts = has_texts && props.with_texts;
    let contents = if with_texts { Contents::Texts } else { Contents::Sizes };
    let [bare, full] = &props.holds;
    let save = html! {
        <>
            if has_texts {
                { tick("Include the texts", "Anyone with the file can then read them.", with_texts, around.on(Message::IncludeTexts)) }
            }
            <div class="columns">
                if with_texts { { disclosure("The file", full) }{ disclosure("The link", bare) } } else { { disclosure("Each", bare) } }
            </div>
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
    let sheet = |(place, name): (usize, &String)| {
        let button = |kind, title: &'static str| {
            html! { <button type="button" aria-label={format!("{name} with its codes, as {title}")} onclick={around.on(move |_| Request::Output(Output::Sheet(place, kind)))}>{ title }</button> }
        };
        html! { <li class="row"><bdi>{ name }</bdi>{ button(SheetKind::Xlsx, "Excel") }{ button(SheetKind::Csv, "CSV") }</li> }
    };
    html! {
        <>
            if !props.sheets.is_empty() {
                { section("Your sheet, coded", "Every row and column as it came, with the code, its confidence and whether a person set it.", html! { <ul class="plain stack">{ for props.sheets.iter().enumerate().map(sheet) }</ul> }) }
            }
            { section("Save or share", "Drop the file on this page, or open the link, to carry on.", save) }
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
        Origin::Sample(_) => html! { <p>{ "It opens this sample with your settings." }</p> },
        _ => disclosure("The link", &state.session.disclosure(Contents::Sizes)),
    };
    let around = Surroundings::clone(around);
    let onclick = move |_| {
        around.send(Message::Open(None));
        around.send(Request::Output(Output::CopyLink(view)));
    };
    html! {
        <Modal title={html! { "A link to this view" }} class="brief">
            { holds }
            <p><button type="button" class="primary" autofocus=true {onclick}>{ "Copy the link" }</button></p>
        </Modal>
    }
}
