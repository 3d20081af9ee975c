//! A word or a phrase, wherever it stands in the texts.

use textkin_collection::{Edit, Target};
use textkin_telling::words::counted;
use yew::prelude::*;

use super::{Screen, cluster_tag, headings, why_not};
use crate::state::{Action, Message};
use crate::widgets::{Modal, Name, Table};

pub fn dialog(Screen { state, around, .. }: &Screen, words: &str) -> Html {
    let Some(report) = state.shown.clone() else { return Html::default() };
    let body = match report
        .contexts
        .ready()
        .filter(|(of, _)| of == words)
        .map(|(_, found)| found.clone())
    {
        None => why_not(&report.contexts),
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
            let texts: Vec<_> = found.counts.iter().map(|&(place, _)| report.ids[place]).collect();
            let (name, can_be_edited) =
                (words.trim_end_matches('*').to_owned(), report.solution.is_ready());
            let new = Edit::Move(texts.clone(), Target::New(name));
            let sender = (*around).clone();
            let onclick = move |_| {
                sender.send(Message::Seek(None));
                sender.send(Action::Edit(new.clone()));
            };
            let row = Callback::from(move |row: usize| {
                let (place, [before, found, after]) = &found.contexts[row];
                let document = report.ids[*place];
                vec![
                    html! { <Name {document} name={report.name(document).to_owned()} /> },
                    report
                        .cluster_of(document)
                        .map(|cluster| cluster_tag(&report, cluster))
                        .unwrap_or_default(),
                    html! { <span dir="auto">{ before }<mark>{ found }</mark>{ after }</span> },
                ]
            });
            html! {
                <>
                    <div class="row"><p>{ summary }</p>{ around.button("link", "Select these texts", move || Action::Pick(texts.clone())) }if can_be_edited { <button type="button" {onclick}>{ "Make a cluster of them" }</button> }</div>
                    <Table title="Contexts" head={headings("Text", ["Cluster", "Context"])} {count} {row} />
                </>
            }
        }
    };
    html! { <Modal is_of_contexts=true title={html! { <>{ "“" }<bdi>{ words }</bdi>{ "” in the texts" }</> }}>{ body }</Modal> }
}
