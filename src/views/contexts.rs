//! A word or a phrase, wherever it stands in the texts.

use textkin_pipeline::words::counted;
use yew::prelude::*;

use super::{Screen, cluster_tag, headings, not_yet, text};
use crate::state::Action;
use crate::widgets::{Modal, Name, Table};

pub fn dialog(Screen { state, around, .. }: &Screen, words: &str) -> Html {
    let Some(report) = state.shown.clone() else { return Html::default() };
    let body = match report
        .contexts
        .ready()
        .filter(|(of, _)| of == words)
        .map(|(_, found)| found.clone())
    {
        None => report.contexts.obstacle().map_or_else(not_yet, text),
        Some(found) if found.counts.is_empty() => {
            html! { <p>{ "No text has it. Whole words are sought; end with * to find all that start so." }</p> }
        }
        Some(found) => {
            let (total, count) =
                (found.counts.iter().map(|(_, times)| times).sum(), found.contexts.len());
            let summary = format!(
                "{} in {}.{}",
                counted(total, "time"),
                counted(found.counts.len(), "text"),
                if count < total { " Some from each are listed." } else { "" }
            );
            let texts: Vec<usize> = found.counts.iter().map(|&(document, _)| document).collect();
            let row = Callback::from(move |row: usize| {
                let (document, [before, found, after]) = &found.contexts[row];
                let cluster = report.solution.ready().and_then(|it| it.consensus().get(*document));
                vec![
                    html! { <Name document={*document} name={report.name(*document).to_owned()} /> },
                    cluster.map(|&cluster| cluster_tag(&report, cluster)).unwrap_or_default(),
                    html! { <span dir="auto">{ before }<mark>{ found }</mark>{ after }</span> },
                ]
            });
            html! {
                <>
                    <div class="row"><p>{ summary }</p>{ around.button("link", "Select these texts", move || Action::Pick(texts.clone())) }</div>
                    <Table title="Contexts" head={headings("Text", ["Cluster", "Context"])} {count} {row} />
                </>
            }
        }
    };
    html! { <Modal is_of_contexts=true title={html! { <>{ "“" }<bdi>{ words }</bdi>{ "” in the texts" }</> }}>{ body }</Modal> }
}
