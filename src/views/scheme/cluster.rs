//! One cluster, opened: its name and note, its words, and its members to read and to move.

use std::sync::Arc;

use textkin_collection::{Coder, Edit, Tag};
use textkin_telling::words::{counted, percent, score};
use textkin_telling::{Cell, Report, card_of};
use yew::prelude::*;

use super::{mover, name};
use crate::state::{Action, Dialog, Message};
use crate::views::blocks::Layout;
use crate::views::document_table::{opening_line, ticked_name};
use crate::views::{Screen, text};
use crate::widgets::{Entry, Modal, Shared, Table, prose};

const CHARACTERS_QUOTED: usize = 240;

/// How sure its place is, or who chose it.
pub(super) fn confidence(report: &Report, place: usize) -> String {
    let Some(solution) = report.solution.ready() else { return String::new() };
    match (solution.coder_of(place), solution.confidence_of(place)) {
        (Some(Coder::Person), _) => "set by you".to_owned(),
        (Some(_), Some(probability)) => format!("{} likely", percent(probability)),
        (Some(_), None) => "added later".to_owned(),
        (None, vote) => vote.map(|it| format!("fit {}", score(it))).unwrap_or_default(),
    }
}

fn members(
    Screen { state, around, .. }: &Screen,
    report: &Arc<Report>,
    places: Vec<usize>,
) -> Html {
    let whole = |&place: &usize| state.session.text(report.texts().get(place)?.text_id).cloned();
    let texts = Vec::from_iter(places.iter().map(whole));
    let has_texts = report.has_texts();
    let head = [Some("Name"), has_texts.then_some("Text"), Some("How sure")];
    let (count, around, report) = (places.len(), (*around).clone(), report.clone());
    let row = Callback::from(move |row: usize| {
        let (place, opening) =
            (places[row], texts[row].as_deref().map(|it| opening_line(it, CHARACTERS_QUOTED)));
        let name = ticked_name(&around, report.ids[place], &report.names[place]);
        let opening = has_texts.then(|| html! { <span dir="auto">{ opening }</span> });
        [name].into_iter().chain(opening).chain([text(confidence(&report, place))]).collect()
    });
    html! { <div class="answers"><Table title="Members" head={Vec::from_iter(head.into_iter().flatten().map(String::from))} {count} {row} /></div> }
}

pub fn dialog(screen @ Screen { state, around, .. }: &Screen, number: usize) -> Html {
    let Some(report) = &state.shown else { return Html::default() };
    let Some((solution, cluster)) = report.solution.ready().zip(report.cluster_numbered(number))
    else {
        return Html::default();
    };
    let places = solution.members_by_fit().swap_remove(cluster);
    let (card, Tag { name: given, note, .. }) =
        (card_of(report, solution, cluster, &places), report.tag(cluster));
    let layout = Layout {
        report: Shared(report.clone()),
        settings: report.settings.clone().into(),
        around: (*around).clone(),
    };
    let details = card
        .details
        .iter()
        .filter(|(_, cell)| !matches!(cell, Cell::Documents(_) | Cell::Document(_)));
    let typed = |edit: fn(usize, String) -> Edit| {
        around.on(move |typed: String| Action::Edit(edit(number, typed.trim().to_owned())))
    };
    let (picked, all, sender) =
        (around.selection.picked.clone(), report.ids_at(&places), (*around).clone());
    let select = move |_| {
        sender.send(Action::Pick(all.clone()));
        sender.send(Message::Open(None));
    };
    html! {
        <Modal key="cluster" title={html! { <>{ "Cluster " }{ name(report, cluster) }</> }}>
            <p class="muted">{ format!("{}, {} of all", card.size, card.share) }if let Some(grade) = card.grade { { " · " }{ grade } }</p>
            <div class="row">
                <label class="field wide">{ "Name" }<Entry label={format!("Name of cluster {}", number + 1)} hint={solution.suggested_name(cluster)} value={given} set={typed(Edit::Name)} /></label>
                <label class="field wide">{ "Note" }<Entry label={format!("Note on cluster {}", number + 1)} hint="What belongs here, for the codebook" value={note} set={typed(Edit::Note)} /></label>
            </div>
            <>{ for details.map(|(term, cell)| html! { <div><span class="muted">{ *term }{ ": " }</span>{ layout.cell(cell) }</div> }) }</>
            <div class="row">
                if solution.count() > 1 {
                    { mover(around, report, ["Merge into", "Merge"], Some(cluster), move |into| Edit::Merge { from: number, into }) }
                }
                if places.len() > 1 { { around.button("", "Split…", move || Message::Open(Some(Dialog::Split([number, 2])))) } }
                <button type="button" onclick={select}>{ "Select all" }</button>
            </div>
            <h3>{ "Members, the most typical first" }</h3>
            { members(screen, report, places) }
            <p class="muted">{ prose(&card.figures) }</p>
            if !picked.is_empty() {
                <div class="row ticked">
                    <span>{ counted(picked.len(), report.noun()) }{ " selected" }</span>
                    { mover(around, report, ["Move to", "Move"], None, move |to| Edit::Move(picked.to_vec(), to)) }
                </div>
            }
        </Modal>
    }
}
