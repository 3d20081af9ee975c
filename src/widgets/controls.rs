//! Small controls, each with its label.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use textkin_charts::{cluster_colour, direction_runs};
use textkin_collection::DocId;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::{Surroundings, use_surroundings};
use crate::state::{Dialog, Message};

pub fn tick(title: &str, hint: &str, checked: bool, set: Callback<bool>) -> Html {
    let onchange =
        set.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! {
        <label class="tick">
            <input type="checkbox" {checked} {onchange} />
            <span>{ title } if !hint.is_empty() { <small>{ hint }</small> }</span>
        </label>
    }
}

/// A drop-down list of values with their titles.
pub fn choice<T: Clone + PartialEq + 'static>(
    title: &str,
    options: Vec<(T, String)>,
    current: &T,
    set: Callback<T>,
) -> Html {
    let place = options.iter().position(|(value, _)| value == current).unwrap_or(0);
    let (values, titles): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let set = set.reform(move |place: usize| values[place].clone());
    html! { <DropDown title={title.to_owned()} {titles} {place} {set} /> }
}

#[derive(PartialEq, Properties)]
struct DropDownProps {
    title: AttrValue,
    titles: Vec<String>,
    place: usize,
    set: Callback<usize>,
}

#[component]
fn DropDown(props: &DropDownProps) -> Html {
    let list = use_node_ref();
    // Once a list has been used, browsers ignore its options' `selected` attribute.
    use_effect_with((list.clone(), props.place, props.titles.clone()), |(list, place, _)| {
        list.cast::<HtmlSelectElement>().inspect(|list| list.set_selected_index(*place as i32));
    });
    let onchange = props.set.reform(|event: Event| {
        event.target_unchecked_into::<HtmlSelectElement>().selected_index().max(0) as usize
    });
    html! {
        <label class="field">
            { &props.title }
            <select ref={list} aria-label={&props.title} {onchange}>{ for props.titles.iter().map(|title| html! { <option>{ title }</option> }) }</select>
        </label>
    }
}

#[derive(PartialEq, Properties)]
pub struct EntryProps {
    pub value: AttrValue,
    pub set: Callback<String>,
    pub label: AttrValue,
    #[prop_or("text")]
    pub kind: &'static str,
    #[prop_or_default]
    pub hint: Option<AttrValue>,
}

/// A box that reports what was typed on Enter or on leaving it. Drawing the page again does not
/// disturb the typing.
#[component]
pub fn Entry(props: &EntryProps) -> Html {
    let field = use_node_ref();
    let show = {
        let (field, value) = (field.clone(), props.value.clone());
        move || {
            field.cast::<HtmlInputElement>().into_iter().for_each(|field| field.set_value(&value))
        }
    };
    // What is taken up comes back as the new value. What is refused must not stay in the box.
    let onchange = props.set.reform({
        let show = show.clone();
        move |event: Event| {
            let typed = event.target_unchecked_into::<HtmlInputElement>().value();
            show();
            typed
        }
    });
    use_effect_with(props.value.clone(), move |_| show());
    html! { <input ref={field} type={props.kind} step={(props.kind == "number").then_some("any")} aria-label={&props.label} placeholder={props.hint.clone()} {onchange} /> }
}

/// An empty box gives `None`. What is not in the range is refused, with the range.
pub fn number_field<T: FromStr + PartialOrd + Display + 'static>(
    around: &Surroundings,
    title: &'static str,
    range: RangeInclusive<T>,
    value: Option<T>,
    set: Callback<Option<T>>,
) -> Html {
    let (value, around) =
        (value.map(|value| value.to_string()).unwrap_or_default(), around.clone());
    let set = Callback::from(move |typed: String| match typed.trim().parse() {
        _ if typed.trim().is_empty() => set.emit(None),
        Ok(number) if range.contains(&number) => set.emit(Some(number)),
        _ => around.send(Message::Refuse(Some(format!(
            "“{title}” cannot be {typed}. Give a {}number from {} to {}.",
            if "0.5".parse::<T>().is_ok() { "" } else { "whole " },
            range.start(),
            range.end()
        )))),
    });
    html! { <label class="field">{ title }<Entry kind="number" label={title.to_owned()} {value} {set} /></label> }
}

/// A sentence that may hold users' words, in whichever direction those run.
pub fn prose(sentence: &str) -> Html {
    let run = |(run, is_isolated): (&str, bool)| match is_isolated {
        true => html! { <bdi>{ run }</bdi> },
        false => run.into(),
    };
    direction_runs(sentence).into_iter().map(run).collect()
}

pub fn refusal(around: &Surroundings, why: &str) -> Html {
    html! { <div class="row refusal"><p>{ prose(why) }</p>{ around.button("quiet", "Dismiss", || Message::Refuse(None)) }</div> }
}

pub fn notice(is_caution: bool, text: &str, buttons: Html) -> Html {
    html! {
        <div class={classes!("notice", is_caution.then_some("caution"))}>
            <p>if is_caution { <strong>{ "Caution: " }</strong> }{ prose(text) }</p>
            <div class="row">{ buttons }</div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct FoldProps {
    pub summary: AttrValue,
    pub children: Html,
}

/// Its contents are built only while it is open.
#[component]
pub fn Fold(props: &FoldProps) -> Html {
    let is_open = use_state_eq(|| false);
    let ontoggle = {
        let is_open = is_open.setter();
        move |event: Event| {
            is_open.set(event.target_unchecked_into::<web_sys::Element>().has_attribute("open"))
        }
    };
    html! { <details {ontoggle}><summary>{ prose(&props.summary) }</summary>if *is_open { { props.children.clone() } }</details> }
}

/// `boot.js` closes it after a click or Escape. `label` is for one whose title says too little unseen.
pub fn menu(title: &'static str, label: Option<String>, items: Html) -> Html {
    html! { <details class="menu"><summary aria-label={label}>{ title }</summary><div>{ items }</div></details> }
}

/// `boot.js` opens the picker, and hands over its files.
pub fn file_picker(class: &'static str, title: &'static str, is_for_folder: bool) -> Html {
    html! {
        <>
            <button type="button" {class} data-opens-picker="">{ title }</button>
            <input type="file" multiple=true hidden=true webkitdirectory={is_for_folder} />
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct NameProps {
    pub document: DocId,
    pub name: AttrValue,
}

/// A document's name, which selects and opens it.
#[component]
pub fn Name(props: &NameProps) -> Html {
    let document = props.document;
    let around = use_surroundings();
    let onclick = around.on(move |_| Message::Open(Some(Dialog::Document(document))));
    let is_selected = around.selection.document == Some(document);
    html! {
        <button type="button" class="link name" aria-current={is_selected.then_some("true")} {onclick}>
            <bdi>{ &props.name }</bdi>
        </button>
    }
}

#[derive(PartialEq, Properties)]
pub struct SwatchProps {
    /// A cluster's tag has it.
    pub number: usize,
}

#[component]
pub fn Swatch(props: &SwatchProps) -> Html {
    let fill = cluster_colour(props.number, use_surroundings().theme);
    html! { <svg class="swatch" viewBox="0 0 1 1" aria-hidden="true"><rect width="1" height="1" {fill} /></svg> }
}
