//! One document: its text, its place and its nearest neighbours.

use textkin_pipeline::words::{bytes, percent};
use textkin_pipeline::{Entry, Neighbour, Report, Subject};
use yew::prelude::*;

use super::{Screen, cells, cluster_number, headings, text};
use crate::state::{Dialog, Message};
use crate::widgets::{Modal, small_table};

pub const NO_TEXT: &str =
    "This analysis was saved without its texts. Add the original files to read them here.";
/// Laying out more than this would stall the page.
const SHOWN_BYTES: usize = 80_000;

pub fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(SHOWN_BYTES)]
}

fn reading_pane(title: &'static str, whole: Option<&str>) -> Html {
    let Some(whole) = whole else { return html! { <p class="muted">{ NO_TEXT }</p> } };
    let shown = opening(whole);
    html! {
        <div class="stack">
            <h3>{ title }</h3>
            <div class="text" dir="auto" role="region" aria-label={title} tabindex="0">{ shown }</div>
            if shown.len() < whole.len() { <p class="muted">{ format!("The first {} of {}.", bytes(shown.len()), bytes(whole.len())) }</p> }
        </div>
    }
}

/// The numbers of some rows of a table, as they are clustered.
pub fn row_values(report: &Report, rows: &[usize]) -> Html {
    let (Subject::Table { columns, .. }, Some(points)) = (&report.subject, report.space.points())
    else {
        return Html::default();
    };
    let value = |row: usize, column: usize| text((points.row(row)[column] * 1e6).round() / 1e6);
    let lines = columns
        .iter()
        .enumerate()
        .take(500)
        .map(|(column, name)| cells(text(name), rows.iter().map(|&row| value(row, column))));
    let first = if report.settings.standardise { "Column, standardised" } else { "Column" };
    small_table("Values", &headings(first, rows.iter().map(|&row| &report.names[row])), lines)
}

pub fn origin(entry: &Entry) -> String {
    let encoding =
        entry.encoding.as_ref().map(|encoding| format!(", {encoding}")).unwrap_or_default();
    let row = entry.row.map(|row| format!(", row {row}")).unwrap_or_default();
    format!("{}{row}{encoding}", entry.format)
}

/// A document as it was read, before any clean-up.
pub fn extracted(Screen { state, .. }: &Screen, place: usize) -> Html {
    let Some(entry) = state.session.inputs().documents.get(place) else { return Html::default() };
    html! {
        <Modal title={html! { <bdi>{ &entry.name }</bdi> }}>
            <p class="muted">{ format!("{}, {}", origin(entry), bytes(entry.bytes)) }</p>
            { reading_pane("The text as it was read", entry.text.as_deref()) }
        </Modal>
    }
}

pub fn compared(Screen { state, around, .. }: &Screen, document: usize) -> Html {
    let Some(report) = &state.shown else { return Html::default() };
    let solution = report.solution.ready();
    let labels = report.labels.columns.iter().filter_map(|column| {
        Some(format!("{}: {}", column.name, column.values[document].as_ref()?))
    });
    let neighbour = |&Neighbour { document: other, distance }: &Neighbour| {
        let onclick = around.on(move |_| Message::Open(Some(Dialog::Pair([document, other]))));
        let name = html! { <button type="button" class="link" {onclick}><bdi>{ &report.names[other] }</bdi></button> };
        let cluster = solution
            .map(|solution| cluster_number(solution.consensus()[other]))
            .unwrap_or_default();
        vec![name, text(format!("{distance:.3}")), cluster]
    };
    let neighbours = report.overview.neighbours[document].iter().map(neighbour);
    let contents = match report.texts().get(document) {
        Some(compared) => reading_pane(
            "The text as it is compared",
            state.session.text(compared.id).map(|text| &**text),
        ),
        None => row_values(report, &[document]),
    };
    html! {
        <Modal key="document" title={html! { <bdi>{ &report.names[document] }</bdi> }}>
            if let Some(solution) = solution {
                <p>
                    { "In cluster " }{ cluster_number(solution.consensus()[document]) }
                    { format!(" by {} of the methods.", percent(solution.agreement.vote_share[document])) }
                </p>
            }
            <p class="muted">{ labels.collect::<Vec<_>>().join(" · ") }</p>
            <div class="columns">
                { contents }
                <div class="stack">
                    <h3>{ "Nearest neighbours" }</h3>
                    { small_table("Nearest neighbours", &["Compare with", report.distance_title(), "Cluster"], neighbours) }
                </div>
            </div>
        </Modal>
    }
}
