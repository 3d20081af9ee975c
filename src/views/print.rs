//! A figure as a journal wants it: the options, and the picture that they give.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use gloo::file::{Blob, ObjectUrl};
use textkin_charts::{Names, Style};
use textkin_telling::{Figure, Report};
use textkin_workers::Wanted;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::output::written;
use crate::requests::{Output, Request};
use crate::state::Message;
use crate::widgets::{Entry, Modal, Shared, choice, number_field, tick, use_ncd, use_surroundings};

/// From a journal's narrow column to a poster.
const MILLIMETRES: RangeInclusive<u32> = 70..=600;

#[derive(Clone, PartialEq, Properties)]
pub struct PrintProps {
    pub report: Shared<Report>,
    pub figure: Figure,
    pub style: Style,
}

#[hook]
fn use_preview(props: &PrintProps) -> Option<String> {
    let address = use_state(|| None::<ObjectUrl>);
    let arrive = address.setter();
    use_effect_with(props.clone(), |props| {
        let (PrintProps { report, figure, style }, is_outdated) =
            (props.clone(), Rc::new(Cell::new(false)));
        let outdate = is_outdated.clone();
        spawn_local(async move {
            let svg = written(Wanted::Figure(figure, style), &report).await;
            if !is_outdated.get() {
                arrive.set(
                    svg.map(|svg| Blob::new_with_options(&*svg, Some("image/svg+xml")).into()),
                );
            }
        });
        move || outdate.set(true)
    });
    address.as_deref().map(str::to_owned)
}

fn changed<T>(
    style: &Style,
    change: impl Fn(&mut Style, T) + 'static,
) -> impl Fn(T) -> Message + 'static {
    let style = style.clone();
    move |value| {
        let mut style = style.clone();
        change(&mut style, value);
        Message::Restyle(style)
    }
}

#[component]
pub fn ForPrint(props @ PrintProps { report, figure, style }: &PrintProps) -> Html {
    let (around, preview) = (use_surroundings(), use_preview(props));
    use_ncd(report, *figure);
    let save = |title, output: fn(Figure, Style) -> Output| {
        let output = output(*figure, style.clone());
        around.button("primary", title, move || Request::Output(output.clone()))
    };
    let names =
        [(Names::WhereTheyFit, "where they fit"), (Names::All, "all"), (Names::None, "none")];
    let width = changed(style, |style, width: Option<u32>| {
        style.millimetres = width.unwrap_or(Style::default().millimetres)
    });
    html! {
        <Modal title={html! { "The figure for print" }}>
            <label class="field wide">
                { "Title" }
                <Entry label="Title" value={style.title.clone().unwrap_or_else(|| figure.title(report))} set={around.on(changed(style, |style, title| style.title = Some(title)))} />
            </label>
            <div class="row choices">
                { number_field(&around, "Width in mm", MILLIMETRES, Some(style.millimetres), around.on(width)) }
                { choice("Names", names.map(|(names, title)| (names, title.to_owned())).into(), &style.names, around.on(changed(style, |style, names| style.names = names))) }
                { tick("Legend", "", style.has_legend, around.on(changed(style, |style, is_on| style.has_legend = is_on))) }
                { tick("Greyscale", "", style.is_grey, around.on(changed(style, |style, is_on| style.is_grey = is_on))) }
            </div>
            <div class="row">{ save("Save SVG", Output::Svg) }{ save("Save PNG", Output::Png) }<span class="muted">{ "The PNG has 300 dots per inch, unless that is too large for the browser." }</span></div>
            if let Some(src) = preview { <img class="proof" {src} alt="The figure as it will be saved" /> }
        </Modal>
    }
}
