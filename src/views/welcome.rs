//! The first screen, and pasting a text.

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::Screen;
use crate::requests::{Delivery, Request};
use crate::state::Message;
use crate::widgets::{Modal, notice, use_surroundings};

pub fn welcome(Screen { state, around, welcome, .. }: &Screen) -> Html {
    html! {
        <>
            if state.set_aside.is_some() {
                { notice(false, "Your last analysis is set aside until you close this page.", around.button("", "Bring it back", || Message::BringBack)) }
            }
            { welcome.cloned().map(Html::VRef) }
        </>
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
