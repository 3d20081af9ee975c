//! What floats at the foot of the window, so that it is seen from anywhere on the page.

use textkin_collection::{Arrange, Edit, Subject};
use textkin_telling::Report;
use textkin_telling::words::counted;
use yew::prelude::*;

use super::scheme::mover;
use super::{Screen, cluster_tag};
use crate::state::{Action, Dialog, Direction, Message};
use crate::widgets::{Entry, Surroundings, prose, refusal};

fn selected(around: &Surroundings, report: &Report) -> Option<Html> {
    let document = around.selection.document?;
    let cluster = report.cluster_of(document);
    Some(html! {
        <div class="row">
            <p><bdi>{ report.name(document) }</bdi>if let Some(cluster) = cluster { { " · cluster " }{ cluster_tag(report, cluster) } }</p>
            { around.button("", "Open", move || Message::Open(Some(Dialog::Document(document)))) }
            { around.button("quiet", "Deselect", || Message::Select(None)) }
        </div>
    })
}

fn picked(around: &Surroundings, report: &Report) -> Option<Html> {
    let picked = Some(&*around.selection.picked).filter(|picked| !picked.is_empty())?;
    let mut pair = <[_; 2]>::try_from(picked).ok();
    pair.iter_mut().for_each(|pair| pair.arrange_by_key(|&document| report.place(document)));
    let documents = around.selection.picked.clone();
    Some(html! {
        <div class="row" role="group" aria-label="Selection">
            <p>{ counted(picked.len(), report.noun()) }{ " selected" }</p>
            if let Some(pair) = pair { { around.button("", "Compare", move || Message::Open(Some(Dialog::Pair(pair)))) } }
            if report.solution.is_ready() { { mover(around, report, ["Move to", "Move"], None, move |to| Edit::Move(documents.to_vec(), to)) } }
            { around.button("", "Analyse only these", || Action::AnalyseOnly) }
            { around.button("", "Exclude", || Action::Exclude) }
            if !matches!(report.subject, Subject::Matrix { .. }) {
                <Entry label="Give them a label" hint="Give a label" value="" set={around.on(Action::Label)} />
            }
            { around.button("quiet", "Select none", || Action::Pick(Vec::new())) }
        </div>
    })
}

pub fn dock(Screen { state, around, .. }: &Screen) -> Html {
    let is_covered = state.dialog.is_some() || state.sought.is_some();
    let report = state.shown.as_ref().filter(|_| !is_covered);
    html! {
        <aside class="dock" aria-label="Messages and selection">
            <div role="alert">
                { around.refusal.as_deref().filter(|_| !is_covered).map(|why| refusal(around, why)) }
            </div>
            <div role="status">
                if let Some(news) = &state.news {
                    <div class="row"><p>{ prose(news) }</p>if state.is_news_of_change { { around.button("", "Undo that", || Message::Go(Direction::Undo)) } }{ around.button("quiet", "Dismiss", || Message::Tell(None)) }</div>
                }
            </div>
            <div aria-live="polite">{ report.and_then(|report| selected(around, report)) }</div>
            <div aria-live="polite">{ report.and_then(|report| picked(around, report)) }</div>
        </aside>
    }
}
