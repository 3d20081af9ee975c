//! The one table of documents: what each is, where it was placed, and how well it fits there.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use textkin_collection::{Arrange, DocId, TYPED_COLUMN};
use textkin_telling::Report;
use textkin_telling::words::{bytes, counted, number, score};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::document::origin;
use super::{Screen, cluster_tag, section, text};
use crate::state::{Action, Dialog, Message, State};
use crate::widgets::{Entry, Name, Sorting, Surroundings, Table};

/// The title of the choice, and its values. A falling order has a minus sign in front.
const SORTED_BY: &str = "Sort by";
const SORTS: [&str; 5] = ["name", "cluster", "label", "fit", "words"];
const OPENING_CHARACTERS: usize = 70;

#[derive(Default)]
struct Row {
    name: String,
    /// If it is compared.
    document: Option<DocId>,
    /// The loaded document that it is, or is a part of: its id, its name, and how it was read.
    entry: Option<(DocId, String, String)>,
    is_excluded: bool,
    cluster: Option<usize>,
    label: String,
    typed_label: String,
    fit: Option<f64>,
    words: Option<usize>,
    text: Option<Arc<str>>,
}

pub fn remove_button(around: &Surroundings, name: &str) -> Html {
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

fn label_in_focus(state: &State) -> &str {
    let known = state.shown.as_ref().and_then(|report| report.known_labels().first());
    let typed_in =
        state.column_typed_in.as_ref().filter(|_| state.session.settings().label.is_none());
    typed_in.or(known.map(|known| &known.column)).map_or(TYPED_COLUMN, |column| column)
}

fn compared_rows(state: &State, report: &Report) -> Vec<Row> {
    let solution = report.solution.ready();
    let values = |column: &str| {
        report.labels.columns.iter().find(|it| it.name == column).map_or(&[][..], |it| &it.values)
    };
    let labels = [label_in_focus(state), TYPED_COLUMN].map(values);
    let row = |(at, name): (usize, &String)| {
        let id = report.texts().get(at).map(|text| text.text_id);
        let [label, typed_label] =
            labels.map(|values| values.get(at).cloned().flatten().unwrap_or_default());
        Row {
            name: name.clone(),
            document: Some(report.ids[at]),
            cluster: solution.map(|it| it.clusters[at]),
            label,
            typed_label,
            fit: solution.filter(|it| it.count() > 1).and_then(|it| it.fits.get(at)).copied(),
            words: id.and_then(|id| state.session.cleaned()?.word_counts.get(&id).copied()),
            text: id.and_then(|id| state.session.text(id).cloned()),
            ..Row::default()
        }
    };
    report.names.iter().enumerate().map(row).collect()
}

/// What is compared, then what is excluded, then whatever else is loaded.
fn all_rows(state: &State) -> Vec<Row> {
    let (entries, report) = (&state.session.inputs().documents, state.shown.as_deref());
    let mut rows = report.map(|report| compared_rows(state, report)).unwrap_or_default();
    let excluded = report.iter().flat_map(|report| &report.excluded);
    rows.extend(excluded.map(|name| Row {
        name: name.clone(),
        is_excluded: true,
        ..Row::default()
    }));
    let places: HashMap<&str, usize> = entries.iter().map(|entry| &*entry.name).zip(0..).collect();
    let place_of = |row: &Row| {
        let whole = report
            .zip(row.document)
            .and_then(|(report, document)| report.texts().get(report.place(document)))
            .map_or(&row.name, |text| &text.document);
        places.get(&**whole).copied()
    };
    let listed: HashSet<usize> = rows.iter().filter_map(place_of).collect();
    let others = entries.iter().enumerate().filter(|(place, _)| !listed.contains(place));
    rows.extend(others.map(|(_, entry)| Row { name: entry.name.clone(), ..Row::default() }));
    for row in &mut rows {
        let Some(entry) = place_of(row).map(|place| &entries[place]) else {
            continue;
        };
        row.entry = Some((entry.id, entry.name.clone(), origin(entry)));
        row.text = row.text.take().or_else(|| entry.text.clone());
        if let Some((_, own)) =
            entry.labels.iter().find(|(column, _)| column == label_in_focus(state))
        {
            row.label.clone_from(own);
        }
    }
    // A document that has just been removed is in the report until the next one comes.
    rows.retain(|row| row.entry.is_some() || row.is_excluded || entries.is_empty());
    rows
}

fn sorted_by(state: &State) -> Option<(usize, bool)> {
    let chosen = state.choices.get(SORTED_BY)?;
    Some((
        SORTS.iter().position(|sort| *sort == chosen.trim_start_matches('-'))?,
        chosen.starts_with('-'),
    ))
}

fn rows(state: &State) -> Vec<Row> {
    let (mut rows, words) = (all_rows(state), state.search.to_lowercase());
    rows.retain(|row| words.is_empty() || row.name.to_lowercase().contains(&words));
    let Some((column, falls)) = sorted_by(state) else { return rows };
    let number = |row: &Row| {
        state
            .shown
            .as_ref()
            .zip(row.cluster)
            .and_then(|(report, at)| report.tags.get(at))
            .map_or(usize::MAX, |tag| tag.number)
    };
    let fit = |row: &Row| row.fit.unwrap_or(if falls { -2.0 } else { 2.0 });
    rows.arrange_by(|a, b| {
        let order = match SORTS[column] {
            "name" => textkin_corpus::natural_cmp(&a.name, &b.name),
            "cluster" => number(a).cmp(&number(b)).then(fit(b).total_cmp(&fit(a))),
            "label" => textkin_corpus::natural_cmp(&a.label, &b.label),
            "fit" => fit(a).total_cmp(&fit(b)),
            _ => a.words.cmp(&b.words),
        };
        if falls { order.reverse() } else { order }
    });
    rows
}

/// The compared documents, as they are listed.
pub fn order(state: &State) -> Vec<DocId> {
    rows(state).iter().filter_map(|row| row.document).collect()
}

pub fn opening_line(text: &str, characters: usize) -> String {
    let start = &text[..text.floor_char_boundary(8 * characters)];
    let line = start.split_whitespace().collect::<Vec<_>>().join(" ");
    let end =
        line.char_indices().nth(characters).map(|(at, _)| line[..at].rfind(' ').unwrap_or(at));
    end.map_or_else(|| line.clone(), |end| format!("{}…", &line[..end]))
}

pub fn ticked_name(around: &Surroundings, document: DocId, name: &str) -> Html {
    let onchange = around.on(move |event: Event| {
        Action::Tick(document, event.target_unchecked_into::<HtmlInputElement>().checked())
    });
    html! { <div class="tick"><input type="checkbox" aria-label={format!("Select {name}")} checked={around.selection.has(document)} {onchange} /><Name {document} name={name.to_owned()} /></div> }
}

fn name_cell(around: &Surroundings, row: &Row) -> Html {
    match (row.document, &row.entry) {
        (Some(document), _) => ticked_name(around, document, &row.name),
        (None, &Some((id, ..))) => around
            .button("link name", &row.name, move || Message::Open(Some(Dialog::Extracted(id)))),
        (None, None) => html! { <bdi>{ &row.name }</bdi> },
    }
}

fn cells(around: &Surroundings, report: Option<&Report>, column: &str, row: &Row) -> Vec<Html> {
    let name = row.name.clone();
    let cluster = match report.zip(row.cluster) {
        Some((report, cluster)) => cluster_tag(report, cluster),
        None if row.is_excluded => {
            html! { <>{ "excluded " }<button type="button" class="link" aria-label={format!("Include {name}")} onclick={around.on(move |_| Action::Include(name.clone()))}>{ "Include" }</button></> }
        }
        None => Html::default(),
    };
    let label = match &row.entry {
        Some((_, document, _)) => {
            let (document, column) = (document.clone(), column.to_owned());
            let set = around.on(move |value| Message::SetLabel {
                document: document.clone(),
                column: column.clone(),
                value,
            });
            html! { <Entry label={format!("Label of {}", row.name)} value={row.label.clone()} {set} /> }
        }
        None => text(&row.label),
    };
    let label = html! { <>{ label }if column != TYPED_COLUMN && !row.typed_label.is_empty() { <div><bdi>{ &row.typed_label }</bdi></div> }</> };
    let mut cells =
        vec![name_cell(around, row), cluster, label, text(row.fit.map(score).unwrap_or_default())];
    if let &Some((id, ref document, ref origin)) = &row.entry {
        cells.extend([
            text(row.words.map(number).unwrap_or_default()),
            html! { <span class="muted opening" dir="auto">{ row.text.as_deref().map(|text| opening_line(text, OPENING_CHARACTERS)) }</span> },
            html! { <div class="row">{ around.button("link name", origin, move || Message::Open(Some(Dialog::Extracted(id)))) }{ remove_button(around, document) }</div> },
        ]);
    }
    cells
}

pub fn list(Screen { state, around, .. }: &Screen) -> Html {
    let (inputs, rows, column) =
        (state.session.inputs(), rows(state), label_in_focus(state).to_owned());
    let label =
        if column == TYPED_COLUMN { "Label".to_owned() } else { format!("Label “{column}”") };
    let mut head = ["Name", "Cluster", &label, "Fit", "Words", "Opening", "Read as"]
        .map(String::from)
        .to_vec();
    let (title, explanation) = match &state.shown {
        _ if !inputs.documents.is_empty() => (
            format!(
                "{}, {}",
                counted(inputs.documents.len(), "document"),
                bytes(inputs.text_bytes())
            ),
            "A name opens the text as it is compared, and “Read as” the text as it was read. Type a label to say what you know.",
        ),
        Some(report) => {
            head.truncate(4);
            (counted(report.len(), report.noun()), "")
        }
        None => return Html::default(),
    };
    let listed: Vec<DocId> = rows.iter().filter_map(|row| row.document).collect();
    let marked = state
        .selection
        .document
        .and_then(|document| rows.iter().position(|row| row.document == Some(document)));
    let (count, in_rows, report) = (rows.len(), Surroundings::clone(around), state.shown.clone());
    let row =
        Callback::from(move |row: usize| cells(&in_rows, report.as_deref(), &column, &rows[row]));
    let set = around.on(|(column, falls): (usize, bool)| {
        Message::Choose(
            SORTED_BY.to_owned(),
            format!("{}{}", if falls { "-" } else { "" }, SORTS[column]),
        )
    });
    let sorting = Sorting { columns: SORTS.len(), by: sorted_by(state), set };
    let oninput = around.on(|event: InputEvent| {
        Message::Search(event.target_unchecked_into::<HtmlInputElement>().value())
    });
    let body = html! {
        <>
            <div class="row choices">
                <label class="field">{ "Only names with" }<input type="search" value={state.search.clone()} {oninput} /></label>
                if !listed.is_empty() { { around.button("link", "Select all listed", move || Action::Pick(listed.clone())) } }
            </div>
            <Table title="Documents" {head} {count} {row} {sorting} {marked} first=50 />
        </>
    };
    section(&title, explanation, body)
}
