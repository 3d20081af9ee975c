//! One document: its text, its place and its nearest neighbours.

use std::sync::Arc;

use textkin_collection::{DocId, Edit, Entry, Fingerprint, Subject};
use textkin_studies::Neighbour;
use textkin_telling::words::{bytes, measurement, number, percent};
use textkin_telling::{Report, distance_title};
use yew::prelude::*;

use super::scheme::mover;
use super::{Screen, cells, cluster_tag, document_table, headings, text};
use crate::state::{Dialog, Message, State, View};
use crate::widgets::{Modal, prose, small_table};

pub const NO_TEXT: &str =
    "This analysis was saved without its texts. Add the original files to read them here.";
/// Laying out more than this would stall the page.
const SHOWN_BYTES: usize = 80_000;

pub fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(SHOWN_BYTES)]
}

#[derive(PartialEq, Properties)]
struct ReaderProps {
    title: &'static str,
    whole: Arc<str>,
}

/// A long text is shown a page at a time.
#[component]
fn Reader(ReaderProps { title, whole }: &ReaderProps) -> Html {
    let (page, pages) = (use_state(|| 0), whole.len().div_ceil(SHOWN_BYTES));
    let boundary = |page: usize| whole.floor_char_boundary(page * SHOWN_BYTES);
    let turn = |label: &'static str, to: usize| {
        let page = page.setter();
        html! { <button type="button" onclick={move |_| page.set(to % pages)}>{ label }</button> }
    };
    html! {
        <div class="stack">
            <h3>{ *title }</h3>
            <div>
                <div key={*page} class="text" dir="auto" role="region" aria-label={*title} tabindex="0">{ &whole[boundary(*page)..boundary(*page + 1)] }</div>
            </div>
            if pages > 1 {
                <div class="row">{ turn("Earlier page", *page + pages - 1) }<span>{ format!("Page {} of {pages}", *page + 1) }</span>{ turn("Later page", *page + 1) }</div>
            }
        </div>
    }
}

fn reading_pane(title: &'static str, id: Fingerprint, whole: Option<&Arc<str>>) -> Html {
    match whole {
        Some(whole) => {
            html! { <div><Reader key={id.to_string()} {title} whole={whole.clone()} /></div> }
        }
        None => html! { <p class="muted">{ NO_TEXT }</p> },
    }
}

/// The numbers of some rows of a table, as they were given.
pub fn row_values(report: &Report, rows: &[usize]) -> Html {
    let Subject::Table { columns, values: points, .. } = &report.subject else {
        return Html::default();
    };
    let value = |row: usize, column: usize| text(points.row(row)[column]);
    let lines = columns
        .iter()
        .enumerate()
        .take(500)
        .map(|(column, name)| cells(text(name), rows.iter().map(|&row| value(row, column))));
    small_table("Values", &headings("Column", rows.iter().map(|&row| &report.names[row])), lines)
}

pub fn origin(entry: &Entry) -> String {
    let encoding =
        entry.encoding.as_ref().map(|encoding| format!(", {encoding}")).unwrap_or_default();
    let row = entry.row.map(|row| format!(", row {row}")).unwrap_or_default();
    format!("{}{row}{encoding}", entry.format)
}

/// A document as it was read, before any clean-up.
pub fn extracted(Screen { state, .. }: &Screen, document: DocId) -> Html {
    let Some(entry) = state.session.inputs().documents.iter().find(|it| it.id == document) else {
        return Html::default();
    };
    html! {
        <Modal title={html! { <bdi>{ &entry.name }</bdi> }}>
            <p class="muted">{ format!("{}, {}", origin(entry), bytes(entry.bytes)) }</p>
            { reading_pane("The text as it was read", entry.text_id, entry.text.as_ref()) }
        </Modal>
    }
}

/// In the table's order if that is in view, and otherwise cluster by cluster, the most typical first.
fn previous_and_next(
    Screen { state, around, .. }: &Screen,
    report: &Report,
    document: DocId,
) -> Html {
    let order = match report.solution.ready() {
        Some(solution) if state.visible_view() != View::Documents => {
            let members = solution.members_by_fit();
            report
                .clusters_in_order()
                .into_iter()
                .flat_map(|it| report.ids_at(&members[it]))
                .collect()
        }
        _ => document_table::order(state),
    };
    let Some(place) = order.iter().position(|&other| other == document) else {
        return Html::default();
    };
    let step = |title, by: usize| {
        let other = order[(place + by) % order.len()];
        around.button("", title, move || Message::Open(Some(Dialog::Document(other))))
    };
    html! { <div class="row">{ step("Previous", order.len() - 1) }{ step("Next", 1) }<span class="muted">{ format!("{} of {}", number(place + 1), number(order.len())) }</span></div> }
}

/// Its text as it is compared, or its numbers.
pub fn contents(state: &State, report: &Report, place: usize) -> Html {
    match report.texts().get(place) {
        Some(compared) => reading_pane(
            "The text as it is compared",
            compared.text_id,
            state.session.text(compared.text_id),
        ),
        None => row_values(report, &[place]),
    }
}

pub fn compared(screen @ Screen { state, around, .. }: &Screen, document: DocId) -> Html {
    let Some(report) = &state.shown else { return Html::default() };
    let steps = previous_and_next(screen, report, document);
    let place = report.place(document);
    let solution = report.solution.ready();
    let labels =
        report.labels.columns.iter().filter_map(|column| {
            Some(format!("{}: {}", column.name, column.values[place].as_ref()?))
        });
    let neighbour = |Neighbour { document: other, distance }| {
        let onclick = around.on(move |_| Message::Open(Some(Dialog::Pair([document, other]))));
        let name = html! { <button type="button" class="link" {onclick}><bdi>{ report.name(other) }</bdi></button> };
        let cluster = report
            .cluster_of(other)
            .map(|cluster| cluster_tag(report, cluster))
            .unwrap_or_default();
        vec![name, text(measurement(distance)), cluster]
    };
    let neighbours = report.nearest(place).into_iter().map(neighbour);
    html! {
        <Modal key="document" title={html! { <bdi>{ &report.names[place] }</bdi> }}>
            { steps }
            if let Some(solution) = solution {
                <p>
                    { "In cluster " }{ cluster_tag(report, solution.clusters[place]) }
                    { format!(", where {} of the methods put it.", percent(solution.agreement.vote_share[place])) }
                    { if solution.fits_nowhere(place) { " It fits no cluster well." } else { "" } }
                </p>
                { mover(around, report, ["Move to", "Move"], Some(solution.clusters[place]), move |to| Edit::Move(vec![document], to)) }
            }
            <p class="muted">{ prose(&labels.collect::<Vec<_>>().join(" · ")) }</p>
            <div class="columns">
                { contents(state, report, place) }
                <div class="stack">
                    <h3>{ "Nearest neighbours" }</h3>
                    { small_table("Nearest neighbours", &["Compare with", distance_title(report), "Cluster"], neighbours) }
                </div>
            </div>
        </Modal>
    }
}
