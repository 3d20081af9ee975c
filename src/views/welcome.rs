//! The first screen with the user's analyses, and pasting a text.

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::Screen;
use crate::browser::date_in_words;
use crate::requests::{Delivery, Request};
use crate::state::{Dialog, Listing, Loss, Message, Origin, Route};
use crate::widgets::{Modal, use_surroundings};

pub fn welcome(Screen { state, around, welcome, .. }: &Screen) -> Html {
    let row = |(listing, is_stored): (Listing, bool)| {
        let changed = (listing.changed > 0.0).then(|| date_in_words(listing.changed));
        let when = if is_stored {
            changed
        } else {
            Some("kept only until you close this page".to_owned())
        };
        let facts: Vec<String> =
            [listing.holds].into_iter().chain(when).filter(|fact| !fact.is_empty()).collect();
        let (id, href) = (listing.id.clone(), Route::to(Origin::Own(listing.id)).fragment());
        let onclick =
            around.on(move |_| Message::Open(Some(Dialog::Confirm(Loss::Analysis(id.clone())))));
        html! {
            <li>
                <span><a {href}><bdi>{ &listing.name }</bdi></a>{ " " }<span class="muted">{ facts.join(", ") }</span></span>
                <button type="button" class="link" aria-label={format!("Delete {}", listing.name)} {onclick}>{ "Delete" }</button>
            </li>
        }
    };
    let analyses = state.analyses();
    html! {
        <>
            if !analyses.is_empty() {
                <section class="stack analyses" aria-label="Your analyses">
                    <h2>{ "Your analyses" }</h2>
                    <ul class="plain">{ for analyses.into_iter().map(row) }</ul>
                </section>
            }
            { welcome.cloned().map(Html::VRef) }
        </>
    }
}

pub fn confirmation(Screen { state, around, .. }: &Screen, loss: Loss) -> Html {
    let (question, what, yes) = match &loss {
        Loss::Analysis(id) => {
            let name = state
                .analyses()
                .into_iter()
                .find(|(it, _)| it.id == *id)
                .map(|(it, _)| it.name)
                .unwrap_or_default();
            (
                format!("Delete “{name}”?"),
                "Its texts, labels and names are removed from this browser.",
                "Delete it",
            )
        }
        Loss::Everything => (
            "Forget everything?".into(),
            "All your analyses are removed from this browser, in every tab.",
            "Yes, forget everything",
        ),
        Loss::Memory => (
            "Stop remembering?".into(),
            "All your analyses are removed from this browser. One that is open stays until you close it.",
            "Yes, stop remembering",
        ),
    };
    html! {
        <Modal title={html! { question }} class="brief">
            <p>{ what }{ " This cannot be undone. Your own files are not touched." }</p>
            <p>{ around.button("primary", yes, move || Request::Lose(loss.clone())) }</p>
        </Modal>
    }
}

#[derive(PartialEq, Properties)]
pub struct PasteProps {
    pub usual_name: String,
    /// The name and the text, which outlast the dialog.
    pub draft: (String, String),
}

#[component]
pub fn Paste(props: &PasteProps) -> Html {
    let (around, name, text) = (use_surroundings(), use_node_ref(), use_node_ref());
    let usual_name = props.usual_name.clone();
    let oninput = {
        let (name, text) = (name.clone(), text.clone());
        around.on(move |_| {
            let name = name.cast::<HtmlInputElement>().map(|name| name.value());
            Message::Draft(
                name.unwrap_or_default(),
                text.cast::<HtmlTextAreaElement>().map(|text| text.value()).unwrap_or_default(),
            )
        })
    };
    let onsubmit = {
        let (typed, text) = props.draft.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            let name = typed.trim_matches([' ', '.']).to_owned();
            around.send(Message::Draft(String::new(), String::new()));
            around.send(Message::Open(None));
            around.send(Request::Deliver(Delivery::Pasted { name, text: text.clone() }));
        }
    };
    html! {
        <Modal title={html! { "Paste a text" }}>
            <form class="stack" {onsubmit} {oninput}>
                <label>{ "Text" }<textarea ref={text} value={props.draft.1.clone()} rows="12" dir="auto" required=true autofocus=true /></label>
                <div class="row">
                    <label class="field">{ "Name" }<input ref={name} value={props.draft.0.clone()} type="text" placeholder={usual_name} /></label>
                    <button type="submit" class="primary">{ "Add this text" }</button>
                </div>
            </form>
        </Modal>
    }
}
