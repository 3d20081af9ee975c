//! The header, the footer, and the choice of what stands between them.

use textkin_pipeline::{Problem, Status, VERSION};
use yew::prelude::*;

use super::{
    Screen, cluster_number, document, documents, pair, progress, reading, remedy_button, result,
    settings, welcome,
};
use crate::browser::asset_address;
use crate::requests::Request;
use crate::state::{Dialog, Message, Origin};
use crate::widgets::{Fold, file_picker, notice, tick};

pub fn page(screen: &Screen) -> Html {
    let Screen { state, around, .. } = *screen;
    let is_busy = screen.is_starting || state.reading.is_some() || state.stage().is_some();
    html! {
        <div class="page">
            { header(screen) }
            <main data-busy={is_busy.to_string()}>{ body(screen) }</main>
            <footer class="row">
                <span>{ format!("textkin {VERSION}. Your texts stay on this device.") }</span>
                { tick("Remember my work in this browser", "", state.remembers, around.on(Request::SwitchMemory)) }
                { around.button("link", "Forget everything", || Message::ForgetAll) }
                <a href={asset_address("notices.txt")} target="_blank">{ "Licences and credits" }</a>
            </footer>
            { dock(screen) }
            { match state.dialog {
                Some(Dialog::Document(place)) => document::compared(screen, place),
                Some(Dialog::Extracted(place)) => document::extracted(screen, place),
                Some(Dialog::Pair(pair)) => pair::dialog(screen, pair),
                Some(Dialog::Reading(place)) => reading::dialog(screen, place),
                Some(Dialog::Paste) => html! { <welcome::Paste number={state.session.inputs().documents.len() + 1} /> },
                None => Html::default(),
            } }
        </div>
    }
}

fn header(Screen { state, around, .. }: &Screen) -> Html {
    let leave = match (&state.origin, &state.set_aside) {
        (Origin::Own, _) | (_, None) => "New analysis",
        _ => "Back to my analysis",
    };
    html! {
        <header>
            <span class="wordmark">{ "text" }<span>{ "kin" }</span></span>
            if !state.is_blank() {
                <div class="row">
                    { file_picker("quiet", "Add files", false) }
                    { file_picker("quiet", "Add a folder", true) }
                    if state.origin == Origin::Own && state.set_aside.is_some() {
                        { around.button("quiet", "Previous analysis", || Message::BringBack) }
                    }
                    { around.button("quiet", leave, || Message::Close) }
                </div>
            }
        </header>
    }
}

fn body(screen: &Screen) -> Html {
    let state = screen.state;
    match (state.session.status(), &state.shown) {
        _ if screen.is_starting => Html::default(),
        (_, Some(report)) => result::result(screen, report),
        _ if state.reading.is_some() => progress::in_full(screen),
        (Status::Empty, _) => welcome::welcome(screen),
        (Status::Stuck(problem), _) => without_result(screen, stuck(screen, problem)),
        _ if state.is_cancelled => without_result(screen, progress::in_full(screen)),
        _ => progress::in_full(screen),
    }
}

fn stuck(Screen { state, around, .. }: &Screen, problem: &Problem) -> Html {
    let buttons = match problem.remedy {
        Some(remedy) => remedy_button(around, state.session.settings(), remedy),
        None if state.session.has_given_up() => around.button("", "Try again", || Message::Resume),
        None => Html::default(),
    };
    html! {
        <div class="stack">
            <h1>{ "There is no result yet." }</h1>
            <div role="alert">{ notice(false, &problem.message, buttons) }</div>
        </div>
    }
}

/// Whatever went wrong, the documents and the settings stay within reach.
fn without_result(screen: &Screen, why: Html) -> Html {
    html! {
        <>
            { why }
            <Fold summary="Settings">{ settings::panel(screen) }</Fold>
            <div class="stack view">{ documents::view(screen) }</div>
        </>
    }
}

/// What floats at the foot of the window, so that it is seen from anywhere on the page.
fn dock(Screen { state, around, .. }: &Screen) -> Html {
    let selected = state.selected.zip(state.shown.as_ref()).filter(|_| state.dialog.is_none()).map(|(document, report)| {
        let cluster = report.solution.ready().map(|solution| solution.consensus()[document]);
        html! {
            <div class="row">
                <p><bdi>{ &report.names[document] }</bdi>if let Some(cluster) = cluster { { " · cluster " }{ cluster_number(cluster) } }</p>
                { around.button("", "Open", move || Message::Open(Some(Dialog::Document(document)))) }
                { around.button("quiet", "Deselect", || Message::Select(None)) }
            </div>
        }
    });
    html! {
        <aside class="dock" aria-label="Messages and selection">
            <div role="alert">
                if let Some(refusal) = &state.refusal {
                    <div class="row refusal"><p>{ refusal }</p>{ around.button("quiet", "Dismiss", || Message::Refuse(None)) }</div>
                }
            </div>
            <div role="status">
                if let Some(news) = &state.news {
                    <div class="row"><p>{ news }</p>{ around.button("quiet", "Dismiss", || Message::Tell(None)) }</div>
                }
            </div>
            { selected }
        </aside>
    }
}
