//! A modal dialog. The browser keeps the focus inside it and closes it on Escape.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{refusal, use_surroundings};
use crate::state::Message;

#[derive(PartialEq, Properties)]
pub struct ModalProps {
    pub title: Html,
    #[prop_or_default]
    pub class: &'static str,
    /// It stays open beneath the other dialogs.
    #[prop_or_default]
    pub is_of_contexts: bool,
    pub children: Html,
}

#[component]
pub fn Modal(props: &ModalProps) -> Html {
    let (around, dialog) = (use_surroundings(), use_node_ref());
    use_effect_with(dialog.clone(), |dialog| {
        dialog.cast::<HtmlDialogElement>().and_then(|dialog| dialog.show_modal().ok());
    });
    // Closing it through the browser returns the focus to where it was.
    let onclick = {
        let dialog = dialog.clone();
        move |_| dialog.cast::<HtmlDialogElement>().into_iter().for_each(|dialog| dialog.close())
    };
    let (id, onclose) = match props.is_of_contexts {
        true => ("contexts-title", around.on(|_| Message::Seek(None))),
        false => ("dialog-title", around.on(|_| Message::Open(None))),
    };
    html! {
        <dialog ref={dialog} class={props.class} aria-labelledby={id} {onclose}>
            <div class="stack">
                <header>
                    <h2 {id}>{ props.title.clone() }</h2>
                    <button type="button" {onclick}>{ "Close" }</button>
                </header>
                if let Some(why) = &around.refusal { <div role="alert">{ refusal(&around, why) }</div> }
                { props.children.clone() }
            </div>
        </dialog>
    }
}
