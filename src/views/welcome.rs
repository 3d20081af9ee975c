//! The first screen, and pasting a text.

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::Screen;
use crate::requests::{Delivery, Request};
use crate::state::{Dialog, Message, Route, Sample};
use crate::widgets::{FilePicker, Modal, notice, use_surroundings};

pub fn welcome(Screen { state, around, .. }: &Screen) -> Html {
    let sample = |sample: Sample| {
        let about = sample.about();
        html! {
            <li>
                <a href={Route::to_try(sample).fragment()}>
                    <strong>{ about.title }</strong>
                    <span class="muted">{ about.description }</span>
                </a>
            </li>
        }
    };
    html! {
        <div class="welcome">
            if state.set_aside.is_some() {
                { notice(false, "Your last analysis is set aside until you close this page.", around.button("", "Bring it back", || Message::BringBack)) }
            }
            <h1>{ "See which texts belong together, and how far to trust that." }</h1>
            <div class="drop-zone">
                <strong>{ "Drop files or a folder here" }</strong>
                <div class="row">
                    <FilePicker title="Choose files" class="primary" />
                    <FilePicker title="Choose a folder" folder=true />
                    { around.button("", "Paste a text", || Message::Open(Some(Dialog::Paste))) }
                </div>
                <p class="muted">
                    { "Any language, as plain text, Word, PDF, HTML, subtitles, spreadsheets or a zip of them. \
                       Tables of numbers work too." }
                </p>
                <p>{ "Nothing is uploaded: your texts stay on this device." }</p>
            </div>
            <section class="stack">
                <h2>{ "Or try a sample" }</h2>
                <ul class="samples plain">{ for Sample::ALL.map(sample) }</ul>
            </section>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct PasteProps {
    pub number: usize,
}

#[component]
pub fn Paste(props: &PasteProps) -> Html {
    let (around, name, text) = (use_surroundings(), use_node_ref(), use_node_ref());
    let usual_name = format!("Text {}", props.number);
    let onsubmit = {
        let (name, text, usual_name) = (name.clone(), text.clone(), usual_name.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let typed =
                name.cast::<HtmlInputElement>().map(|name| name.value()).unwrap_or_default();
            let name = Some(typed.trim_matches([' ', '.']))
                .filter(|name| !name.is_empty())
                .unwrap_or(&usual_name);
            let text =
                text.cast::<HtmlTextAreaElement>().map(|text| text.value()).unwrap_or_default();
            around.send(Message::Open(None));
            around.send(Request::Deliver(Delivery::Pasted { name: format!("{name}.txt"), text }));
        }
    };
    html! {
        <Modal title={html! { "Paste a text" }}>
            <form class="stack" {onsubmit}>
                <label>{ "Text" }<textarea ref={text} rows="12" dir="auto" required=true autofocus=true /></label>
                <div class="row">
                    <label class="field">{ "Name" }<input ref={name} type="text" placeholder={usual_name} /></label>
                    <button type="submit" class="primary">{ "Add this text" }</button>
                </div>
            </form>
        </Modal>
    }
}
