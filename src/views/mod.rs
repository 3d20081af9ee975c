//! The page, drawn from the state.

mod blocks;
mod comparison;
mod contexts;
mod dock;
mod document;
mod document_table;
mod documents;
mod export;
mod frame;
mod methods;
mod navigation;
mod pair;
mod print;
mod progress;
mod reading;
mod result;
mod scheme;
mod search;
mod settings;
mod speakers;
mod studies;
mod welcome;

use textkin_studies::{Part, Settings};
use textkin_telling::{Problem, Remedy, Report};
use yew::prelude::*;

pub use frame::page;

use crate::state::{Message, State};
use crate::widgets::{Surroundings, Swatch};

/// Everything that the page as a whole is drawn from.
pub struct Screen<'a> {
    pub state: &'a State,
    pub around: &'a Surroundings,
    pub seconds_left: Option<f64>,
    /// The work of an earlier visit may still be on its way.
    pub is_starting: bool,
    pub welcome: Option<&'a web_sys::Node>,
}

/// A callback that changes one setting.
fn setter<T>(
    around: &Surroundings,
    settings: &Settings,
    change: impl Fn(&mut Settings, T) + 'static,
) -> Callback<T> {
    let settings = settings.clone();
    around.on(move |value| {
        let mut settings = settings.clone();
        change(&mut settings, value);
        Message::Change(Box::new(settings))
    })
}

fn remedy_button(around: &Surroundings, settings: &Settings, remedy: Remedy) -> Html {
    let onclick = setter(around, settings, move |settings, _| remedy.apply(settings));
    html! { <button type="button" {onclick}>{ remedy.title_and_flag().0 }</button> }
}

fn section(title: &str, explanation: &str, body: Html) -> Html {
    html! {
        <section class="stack">
            <h2>{ title }</h2>
            if !explanation.is_empty() { <p class="muted">{ explanation }</p> }
            { body }
        </section>
    }
}

fn text(text: impl ToString) -> Html {
    text.to_string().into()
}

fn headings(first: impl ToString, others: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    std::iter::once(first.to_string())
        .chain(others.into_iter().map(|heading| heading.to_string()))
        .collect()
}

/// A row of a table: its heading and its other cells.
fn cells(first: Html, others: impl IntoIterator<Item = Html>) -> Vec<Html> {
    std::iter::once(first).chain(others).collect()
}

fn cluster_tag(report: &Report, cluster: usize) -> Html {
    let tag = report.tag(cluster);
    html! { <span class="unbroken"><Swatch number={tag.number} /><bdi>{ tag.to_string() }</bdi></span> }
}

/// A word or a phrase, which opens its contexts.
fn word(around: &Surroundings, words: &str) -> Html {
    let sought = words.to_owned();
    let onclick = around.on(move |_| Message::Seek(Some(sought.clone())));
    html! { <button type="button" class="link name word" {onclick}><bdi>{ words }</bdi></button> }
}

fn not_yet() -> Html {
    html! { <p class="muted">{ "This is still being worked out." }</p> }
}

/// In place of a result that is not there.
fn why_not<T>(part: &Part<T>) -> Html {
    part.obstacle().map_or_else(not_yet, |why| text(Problem::from(why).message))
}
