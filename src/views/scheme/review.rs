//! The doubtful documents, one at a time and the least sure first.

use std::rc::Rc;

use textkin_collection::{DocId, Edit, Target};
use textkin_telling::Report;
use textkin_telling::words::number;
use yew::prelude::*;

use super::cluster::confidence;
use super::{mover, name};
use crate::state::{Action, Dialog, Message, State};
use crate::views::Screen;
use crate::views::document::contents;
use crate::widgets::Modal;

const MOST_OFFERED: usize = 4;

/// Its own cluster, and then those of its nearest neighbours.
fn likely_clusters(state: &State, report: &Report, document: DocId) -> Vec<usize> {
    // The report may be an edit behind.
    let mut scheme = state.session.inputs().scheme.clusters.iter();
    let latest = scheme.find(|it| state.is_outdated() && it.members.contains(&document));
    let own = latest
        .and_then(|it| report.cluster_numbered(it.tag.number))
        .or(report.cluster_of(document));
    let mut clusters = Vec::from_iter(own);
    let nearest = report.nearest(report.place(document));
    for cluster in nearest.iter().filter_map(|it| report.cluster_of(it.document)) {
        if clusters.len() < MOST_OFFERED
            && !clusters.contains(&cluster)
            && !report.tags[cluster].is_other
        {
            clusters.push(cluster);
        }
    }
    clusters
}

pub fn dialog(Screen { state, around, .. }: &Screen, queue: Rc<[DocId]>, at: usize) -> Html {
    let Some(report) = &state.shown else { return Html::default() };
    let (count, document) =
        (queue.len(), queue.get(at).copied().filter(|&it| report.find(it).is_some()));
    let step = |title: &str, to: usize| {
        let queue = queue.clone();
        around
            .button("quiet", title, move || Message::Open(Some(Dialog::Review(queue.clone(), to))))
    };
    let back = html! { if at > 0 { { step("Back", at - 1) } } };
    let Some(document) = document else {
        return html! { <Modal key="review" class="review" title={html! { "Review" }}><p role="status">{ "That was the last one." }</p><div class="row">{ back }</div></Modal> };
    };
    let (place, clusters) = (report.place(document), likely_clusters(state, report, document));
    let targets =
        Vec::from_iter(clusters.iter().map(|&it| Target::Cluster(report.tags[it].number)));
    let put = move |target| Edit::Move(vec![document], target);
    let offer = |(key, &cluster): (usize, &usize)| {
        let target = targets[key].clone();
        html! {
            <button type="button" {key} class="offer" autofocus={key == 0} onclick={around.on(move |_| Action::Edit(put(target.clone())))}>
                <kbd>{ key + 1 }</kbd>{ if key == 0 { "Keep in " } else { "Move to " } }{ name(report, cluster) }
            </button>
        }
    };
    let offers = Vec::from_iter(clusters.iter().enumerate().map(offer));
    let sender = (*around).clone();
    let onkeydown = move |event: KeyboardEvent| {
        let is_plain = !(event.ctrl_key() || event.meta_key() || event.alt_key() || event.repeat());
        let is_in_list = event.target_dyn_into::<web_sys::HtmlSelectElement>().is_some();
        let target = match event.key().parse::<usize>().ok().filter(|_| is_plain && !is_in_list) {
            Some(0) => Some(Target::Other),
            digit => digit.and_then(|digit| targets.get(digit - 1).cloned()),
        };
        target.into_iter().for_each(|target| sender.send(Action::Edit(put(target))));
    };
    html! {
        <Modal key="review" class="review" title={html! { format!("Review: {} of {}", number(at + 1), number(count)) }}>
            <div class="stack" {onkeydown}>
                <div class="stack" aria-live="polite">
                    <p class="muted"><bdi>{ &report.names[place] }</bdi>{ format!(" · {}", confidence(report, place)) }</p>
                    { contents(state, report, place) }
                </div>
                <div class="stack offers">{ for offers }</div>
                <button type="button" class="offer" onclick={around.on(move |_| Action::Edit(put(Target::Other)))}><kbd>{ 0 }</kbd>{ "Set aside as “other”" }</button>
                <div class="row">{ mover(around, report, ["Move to", "Move"], None, put) }{ step("Skip", at + 1) }{ back }</div>
            </div>
        </Modal>
    }
}
