//! The clusters as a scheme that the user shapes: their cards, and the ways to edit them.

mod cluster;
mod mover;
mod review;
mod split;

use textkin_telling::words::{number, some_of};
use textkin_telling::{Card, Cell, Report};
use yew::prelude::*;

pub use cluster::dialog as cluster_dialog;
pub use mover::mover;
pub use review::dialog as review_dialog;
pub use split::dialog as split_dialog;

use super::Screen;
use crate::state::{Action, Dialog, Message};
use crate::widgets::{Surroundings, Swatch, prose};

/// In a larger collection a few names say less than the quotations do.
const MOST_KNOWN_BY_NAME: usize = 120;

/// What stands above the cards.
pub fn controls(Screen { state, around, .. }: &Screen, report: &Report) -> Html {
    let count = report.solution.ready().map_or(0, |it| it.doubtful().count());
    html! {
        <div class="row tools">
            <span class="muted lead">{ "Open a cluster to read, name, merge or split it." }</span>
            if count > 0 {
                { around.button("link", &format!("Review {} in doubt", number(count)), || Action::Review) }
            }
            if state.session.inputs().scheme.edits.is_some() { { around.button("link", "Cluster afresh", || Action::ClusterAfresh) } }
        </div>
    }
}

/// The user's name for it, or else the one that is suggested, set apart.
fn name(report: &Report, cluster: usize) -> Html {
    let tag = report.tag(cluster);
    let suggested =
        report.solution.ready().map(|it| it.suggested_name(cluster)).unwrap_or_default();
    html! {
        <>
            <Swatch number={tag.number} /><span class="number">{ tag.number + 1 }</span>{ " " }
            if !tag.name.is_empty() { <bdi>{ tag.name }</bdi> } else if !suggested.is_empty() { <bdi class="suggested">{ suggested }</bdi> }
        </>
    }
}

pub fn card(
    around: &Surroundings,
    report: &Report,
    Card { cluster, size, grade, details, .. }: &Card,
) -> Html {
    let tag = report.tag(*cluster);
    // They are not in the card itself, which also goes into reports that are passed on.
    let quotations = report.solution.ready().map_or(&[][..], |it| it.quotations_of(*cluster));
    let members = details.iter().find_map(|(_, cell)| match cell {
        Cell::Documents(all) if report.len() <= MOST_KNOWN_BY_NAME || quotations.is_empty() => {
            Some(some_of(all.iter().filter_map(|&it| Some(&report.names[report.find(it)?]))))
        }
        _ => None,
    });
    let onclick = around.on(move |_| Message::Open(Some(Dialog::Cluster(tag.number))));
    html! {
        <div key={tag.number} class="stack cluster">
            <h3><button type="button" class="link name" data-cluster={(tag.number + 1).to_string()} {onclick}>{ name(report, *cluster) }</button></h3>
            <p class="muted">{ size }if let Some(grade) = grade { { " · " }{ *grade } }</p>
            if !tag.note.is_empty() { <p>{ prose(&tag.note) }</p> }
            <>{ for quotations.iter().map(|it| html! { <blockquote dir="auto">{ it.words.clone() }</blockquote> }) }</>
            if let Some(members) = members { <p class="muted" dir="auto">{ members }</p> }
        </div>
    }
}
