//! A modal dialog. The browser keeps the focus inside it and closes it on Escape.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::use_surroundings;
use crate::state::Message;

#[derive(PartialEq, Properties)]
pub struct ModalProps {
    pub title: Html,
    #[prop_or_default]
    pub class: &'static str,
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
    html! {
        <dialog ref={dialog} class={props.class} aria-labelledby="dialog-title" onclose={around.on(|_| Message::Open(None))}>
            <div class="stack">
                <header>
                    <h2 id="dialog-title">{ props.title.clone() }</h2>
                    <button type="button" {onclick}>{ "Close" }</button>
                </header>
                { props.children.clone() }
            </div>
        </dialog>
    }
}
