//! The header, the footer, and the choice of what stands between them.

use std::sync::Arc;

use textkin_session::Status;
use textkin_session::saved::Contents;
use textkin_telling::{Problem, VERSION};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::dock::dock;
use super::print::ForPrint;
use super::search::Search;
use super::{
    Screen, contexts, document, documents, export, pair, progress, reading, remedy_button, result,
    scheme, settings, welcome,
};
use crate::browser::asset_address;
use crate::requests::{Output, Request};
use crate::state::{Action, Dialog, Direction, Loss, Message, Origin, Route};
use crate::widgets::{Entry, Fold, Modal, Shared, file_picker, menu, notice, tick};

const NOT_KEPT: &str = "This browser’s storage is full or blocked, so your latest work will not survive a reload. \
                        Save it as a file, or delete other analyses to make room.";

const MAY_BE_CLEARED: &str = "This browser has not promised to keep your work, and may clear it.";

fn save_button(Screen { around, .. }: &Screen, class: &'static str) -> Html {
    around.button(class, "Save with the texts", || Request::Output(Output::Saved(Contents::Texts)))
}

fn to_copy(text: Arc<str>) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    html! {
        <Modal title={html! { "Copy it from here" }}>
            <label>{ "This browser does not let the page copy." }<textarea rows="8" readonly=true autofocus=true value={text.to_string()} {onfocus} /></label>
        </Modal>
    }
}

pub fn page(screen: &Screen) -> Html {
    let Screen { state, around, .. } = *screen;
    let is_busy = screen.is_starting || state.reading.is_some() || state.stage().is_some();
    html! {
        <div class={classes!("page", state.shown.is_some().then_some("wide"))}>
            { header(screen) }
            <main data-busy={is_busy.to_string()}>
                <div role="alert" class="unkept">if state.own.as_ref().is_some_and(|own| own.is_refused) { { notice(true, NOT_KEPT, save_button(screen, "")) } }</div>
                if state.may_be_cleared() { <p class="muted may-be-cleared">{ MAY_BE_CLEARED }if !state.is_blank() { { " Under File, you can save it." } }</p> }
                if let Some(outer) = state.session.inputs().outer.last() {
                    { notice(false, &format!("Only {} is analysed.", outer.selection), around.button("", "Go back out", || Action::Return)) }
                }
                { body(screen) }
            </main>
            <footer class="row">
                <span>{ format!("textkin {VERSION}. Your texts stay on this device.") }</span>
                { tick("Remember my work in this browser", "", state.remembers, around.on(Request::SwitchMemory)) }
                { around.button("link", "Forget everything", || Message::Open(Some(Dialog::Confirm(Loss::Everything)))) }
                <a href={asset_address("manual/index.html")} target="_blank">{ "Manual" }</a>
                <a href={asset_address("notices.txt")} target="_blank">{ "Licences and credits" }</a>
            </footer>
            { dock(screen) }
            if let Some(words) = &state.sought { { contexts::dialog(screen, words) } }
            { match state.dialog.clone() {
                Some(Dialog::Document(id)) => document::compared(screen, id),
                Some(Dialog::Extracted(id)) => document::extracted(screen, id),
                Some(Dialog::Pair(pair)) => pair::dialog(screen, pair),
                Some(Dialog::Cluster(number)) => scheme::cluster_dialog(screen, number),
                Some(Dialog::Split(asked)) => scheme::split_dialog(screen, asked),
                Some(Dialog::Review(queue, at)) => scheme::review_dialog(screen, queue, at),
                Some(Dialog::Link(view)) => export::link_dialog(screen, view),
                Some(Dialog::Figure(figure)) => html! { if let Some(report) = state.shown.clone() { <ForPrint report={Shared(report)} {figure} style={state.style.clone()} /> } },
                Some(Dialog::Reading(place)) => reading::dialog(screen, place),
                Some(Dialog::Paste) => html! { <welcome::Paste usual_name={state.name_for_pasted()} draft={state.draft.clone()} /> },
                Some(Dialog::Confirm(loss)) => welcome::confirmation(screen, loss),
                Some(Dialog::Copy(text)) => to_copy(text),
                None => Html::default(),
            } }
        </div>
    }
}

fn header(screen @ Screen { state, around, .. }: &Screen) -> Html {
    let go = |title: &'static str, direction| {
        let hint = state.history.next(direction).map(|change| format!("{title} {change}"));
        let onclick = around.on(move |_| Message::Go(direction));
        // Not disabled, which would take the keyboard's focus from it.
        html! { <button type="button" class="quiet" aria-disabled={hint.is_none().to_string()} title={hint} {onclick}>{ title }</button> }
    };
    let view = state.visible_view();
    let is_visiting = matches!(state.origin, Origin::Sample(_) | Origin::Link(_));
    let last_own = state
        .last_own
        .clone()
        .filter(|id| is_visiting && state.analyses().iter().any(|(it, _)| it.id == *id));
    html! {
        <header>
            <div class="row">
                <span class="wordmark">{ "text" }<span>{ "kin" }</span></span>
                if let Some(own) = state.own.as_ref().filter(|_| !state.is_blank()) {
                    <Entry label="Name of this analysis" value={own.listing.name.clone()} set={around.on(Message::Rename)} />
                }
            </div>
            if let Some(report) = state.shown.clone() { <Search report={Shared(report)} /> }
            <div class="row">
                if [Direction::Undo, Direction::Redo].iter().any(|&it| state.history.next(it).is_some()) {
                    { go("Undo", Direction::Undo) }
                    if state.history.next(Direction::Redo).is_some() { { go("Redo", Direction::Redo) } }
                }
                if !state.is_blank() {
                    if let Some(id) = last_own { <a href={Route::to(Origin::Own(id)).fragment()}>{ "Back to my analysis" }</a> }
                    { menu("File", None, html! {
                        <>
                            { file_picker("quiet", "Add files", false) }
                            { file_picker("quiet", "Add a folder", true) }
                            { save_button(screen, "quiet") }
                            if state.shown.is_some() { { around.button("quiet", "Copy link", move || Message::Open(Some(Dialog::Link(view)))) } }
                            { around.button("quiet", "New analysis", || Message::Close) }
                        </>
                    }) }
                }
            </div>
        </header>
    }
}

fn body(screen: &Screen) -> Html {
    let state = screen.state;
    match (state.session.status(), &state.shown) {
        _ if screen.is_starting => Html::default(),
        (_, Some(report)) => result::result(screen, report),
        (Status::Empty, _) if state.reading.is_some() => progress::in_full(screen),
        _ if state.reading.is_some() => without_result(screen, progress::in_full(screen)),
        (Status::Empty, _) => welcome::welcome(screen),
        (Status::Stuck(problem), _) => without_result(screen, stuck(screen, problem)),
        _ => without_result(screen, progress::in_full(screen)),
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

/// Whatever is going on or went wrong, the documents and the settings stay within reach.
fn without_result(screen: &Screen, why: Html) -> Html {
    html! {
        <>
            { why }
            <Fold summary="Settings">{ settings::panel(screen) }</Fold>
            <div class="stack view">{ documents::view(screen) }</div>
        </>
    }
}
