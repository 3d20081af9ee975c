//! What was loaded and what was left out. It works with or without a result.

use std::collections::HashMap;

use textkin_pipeline::words::{bytes, counted};
use textkin_pipeline::{Entry as Loaded, Report};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::document::origin;
use super::{Screen, headings, reading, section, speakers, text};
use crate::state::{Dialog, Message};
use crate::widgets::{Entry, Surroundings, Table};

/// Typed labels go here when there is no other label yet.
const TYPED_COLUMN: &str = "label";

fn remove_button(around: &Surroundings, name: &str) -> Html {
    let removed = name.to_owned();
    let around = around.clone();
    // By the second click of a double one, the next document's button is under the pointer.
    let onclick = move |event: MouseEvent| {
        if event.detail() < 2 {
            around.send(Message::Remove(removed.clone()));
        }
    };
    html! { <button type="button" class="link" aria-label={format!("Remove {name}")} {onclick}>{ "Remove" }</button> }
}

/// The label in focus, and each document's value.
fn labels(report: Option<&Report>) -> (String, HashMap<&str, &str>) {
    let found = report.and_then(|report| {
        let name = report.known_labels().first().map_or(TYPED_COLUMN, |known| &known.column);
        let column = &report.labels.columns[report.labels.find(name).ok()?];
        let values = report
            .texts()
            .iter()
            .zip(&column.values)
            .filter_map(|(text, value)| Some((&*text.document, value.as_deref()?)));
        Some((column.name.clone(), values.collect()))
    });
    found.unwrap_or_else(|| (TYPED_COLUMN.to_owned(), HashMap::new()))
}

fn list(Screen { state, around, .. }: &Screen) -> Html {
    let inputs = state.session.inputs();
    let (column, values) = labels(state.shown.as_deref());
    let words = state.search.to_lowercase();
    let with_label = |(place, entry): (usize, &Loaded)| {
        let own = entry.labels.iter().find(|(name, _)| *name == column).map(|(_, value)| &**value);
        (
            place,
            entry.clone(),
            own.or(values.get(&*entry.name).copied()).unwrap_or_default().to_owned(),
        )
    };
    let found = inputs
        .documents
        .iter()
        .enumerate()
        .filter(|(_, entry)| entry.name.to_lowercase().contains(&words));
    let found: Vec<_> = found.map(with_label).collect();
    let label_heading =
        if column == TYPED_COLUMN { "Label".to_owned() } else { format!("Label “{column}”") };
    let (count, head) =
        (found.len(), headings("Document", [&label_heading, "Read as", "Length", "Remove"]));
    let in_rows = Surroundings::clone(around);
    let row = Callback::from(move |row: usize| {
        let (place, entry, label) = found[row].clone();
        let (document, column) = (entry.name.clone(), column.clone());
        let set = in_rows.on(move |value| Message::SetLabel {
            document: document.clone(),
            column: column.clone(),
            value,
        });
        let onclick = in_rows.on(move |_| Message::Open(Some(Dialog::Extracted(place))));
        vec![
            html! { <button type="button" class="link name" {onclick}><bdi>{ &entry.name }</bdi></button> },
            html! { <Entry label={format!("Label of {}", entry.name)} value={label} {set} /> },
            text(origin(&entry)),
            html! { <span class="unbroken">{ bytes(entry.bytes) }</span> },
            remove_button(&in_rows, &entry.name),
        ]
    });
    let oninput = around.on(|event: InputEvent| {
        Message::Search(event.target_unchecked_into::<HtmlInputElement>().value())
    });
    let body = html! {
        <>
            <label class="field">{ "Find by name" }<input type="search" value={state.search.clone()} {oninput} /></label>
            <Table title="Documents" {head} {count} {row} first=50 />
        </>
    };
    let title =
        format!("{}, {}", counted(inputs.documents.len(), "document"), bytes(inputs.text_bytes()));
    section(
        &title,
        "Open a document to check that it was read properly. Type a label to say what you know of it.",
        body,
    )
}

pub fn view(screen: &Screen) -> Html {
    let Screen { state, around, .. } = *screen;
    let inputs = state.session.inputs();
    let skipped = state
        .shown
        .as_ref()
        .map_or_else(|| state.session.skipped(), |report| report.skipped.clone());
    let skipped_count = skipped.len();
    let left_out = Callback::from(move |row: usize| {
        vec![html! { <bdi>{ &skipped[row].name }</bdi> }, text(&skipped[row].reason)]
    });
    let table = inputs.table.iter().map(|table| {
        format!(
            "{}: {} and {} of numbers.",
            table.name,
            counted(table.cells.len(), "row"),
            counted(table.columns.len(), "column")
        )
    });
    let matrix = inputs.matrix.iter().map(|matrix| {
        format!("{}: distances between {}.", matrix.name, counted(matrix.names.len(), "item"))
    });
    let sheets = inputs.sheets.iter().map(|filed| {
        let sheet = &filed.sheet;
        html! { <li><bdi>{ &sheet.name }</bdi>{ format!(": labels in {}. ", counted(sheet.rows.len(), "row")) }{ remove_button(around, &sheet.name) }</li> }
    });
    let others: Vec<Html> =
        table.chain(matrix).map(|line| html! { <li>{ line }</li> }).chain(sheets).collect();
    html! {
        <>
            if skipped_count > 0 {
                { section("Left out", "", html! { <Table title="Left out" head={headings("Name", ["Why, and what to do"])} count={skipped_count} row={left_out} /> }) }
                if !inputs.skipped.is_empty() { <p>{ around.button("", "Clear this list", || Message::ClearLeftOut) }</p> }
            }
            { reading::list(screen) }
            if let Some(cleaned) = state.session.cleaned().filter(|cleaned| !cleaned.speakers.is_empty()) {
                { section("Speakers", "", speakers::list(around, state.session.settings(), cleaned)) }
            }
            if !inputs.documents.is_empty() { { list(screen) } }
            if !others.is_empty() { { section("Tables and labels", "", html! { <ul class="plain">{ for others }</ul> }) } }
            if inputs.table.is_none() && inputs.matrix.is_none() {
                <p>{ around.button("", "Paste a text", || Message::Open(Some(Dialog::Paste))) }</p>
            }
        </>
    }
}
