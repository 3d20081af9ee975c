//! Choosing the label, and adding labels.

use textkin_collection::Arrange;
use textkin_telling::Report;
use textkin_telling::words::quoted_list;
use yew::prelude::*;

use super::label_options;
use crate::state::{Action, Message, View};
use crate::views::{Screen, setter};
use crate::widgets::{Fold, Surroundings, choice, file_picker, tick};

const VALUES_LISTED: usize = 60;

pub(super) fn how_to_add(around: &Surroundings) -> Html {
    html! {
        <>
            <p>{ "Labels say what you already know, such as each text’s author, language or year. They come from:" }</p>
            <ul>
                <li>{ "the names of the folders that the files are in;" }</li>
                <li>{ "the part of each file name before “_”, as in madison_10.txt;" }</li>
                <li>{ "a CSV or Excel file with a column of file names and any number of other columns;" }</li>
                <li>{ "what you type into the list of documents." }</li>
            </ul>
            <div class="row">{ file_picker("", "Add a labels file", false) }{ around.button("", "Type labels", || Message::Show(View::Documents)) }</div>
        </>
    }
}

/// Which label is in focus, and which of its values mean "not known".
pub fn controls(Screen { state, around, .. }: &Screen, report: &Report) -> Html {
    let (labels, settings) = (&report.labels, state.session.settings());
    if labels.columns.is_empty() {
        return how_to_add(around);
    }
    let current = report.known_labels().first().map(|label| label.column.clone());
    let columns = label_options(report, current.is_none().then_some("choose…"));
    let column = labels.columns.iter().find(|column| Some(&column.name) == current.as_ref());
    let mut values: Vec<&String> =
        column.iter().flat_map(|column| column.values.iter().flatten()).collect();
    values.arrange();
    values.dedup();
    let value = |value: &&String| {
        let spelt = value.to_lowercase();
        let set = setter(around, settings, move |settings, is_unknown: bool| {
            settings.unknown.retain(|other| other.to_lowercase() != spelt);
            settings.unknown.extend(is_unknown.then(|| spelt.clone()));
        });
        tick(value, "", settings.means_unknown(value), set)
    };
    let unknown = quoted_list(values.iter().filter(|value| settings.means_unknown(value)), "and");
    let summary = format!(
        "Values that mean “not known”: {}",
        if unknown.is_empty() { "none" } else { &unknown }
    );
    html! {
        <>
            <div class="row">
                { choice("Label", columns, &current, setter(around, settings, |settings, label| settings.label = label)) }
                if let Some(label) = current.clone() { { around.button("", "Use it as the coding scheme", move || Action::CodeByLabel(label.clone())) } }
            </div>
            if settings.closed || report.answers.labels.ready().is_some_and(|it| it.answers().is_some()) {
                { tick("The right one is surely among the candidates", "", settings.closed, setter(around, settings, |settings, is_closed| settings.closed = is_closed)) }
            }
            if !values.is_empty() { <Fold {summary}><div class="row">{ for values.iter().take(VALUES_LISTED).map(value) }</div></Fold> }
            <Fold summary="Add more labels"><div class="stack">{ how_to_add(around) }</div></Fold>
        </>
    }
}
