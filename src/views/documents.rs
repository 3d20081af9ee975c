//! What was loaded and what was left out. It works with or without a result.

use textkin_telling::words::counted;
use yew::prelude::*;

use super::document_table::{list, remove_button};
use super::{Screen, headings, reading, section, speakers, text};
use crate::state::{Dialog, Message};
use crate::widgets::Table;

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
            { list(screen) }
            { reading::list(screen) }
            if let Some(cleaned) = state.session.cleaned().filter(|cleaned| !cleaned.speakers.is_empty()) {
                { section("Speakers", "", speakers::list(around, state.session.settings(), cleaned)) }
            }
            if !others.is_empty() { { section("Tables and labels", "", html! { <ul class="plain">{ for others }</ul> }) } }
            if inputs.table.is_none() && inputs.matrix.is_none() {
                <p>{ around.button("", "Paste a text", || Message::Open(Some(Dialog::Paste))) }</p>
            }
        </>
    }
}
