//! One result against an earlier one: what the last change moved, and the result that was kept.

use std::sync::Arc;

use textkin_collection::KnownCluster;
use textkin_telling::words::counted;
use textkin_telling::{Moves, Report, distance_title};
use yew::prelude::*;

use super::blocks::Layout;
use super::{Screen, section, settings};
use crate::state::Action;
use crate::widgets::{Shared, prose, use_surroundings};

#[derive(PartialEq, Properties)]
struct MovesProps {
    report: Shared<Report>,
    earlier: Shared<Vec<KnownCluster>>,
}

#[component]
fn InBrief(MovesProps { report, earlier }: &MovesProps) -> Html {
    let sentence = Moves::new(report, earlier).sentence();
    html! { if let Some(sentence) = sentence { <p class="muted moves">{ "After the last change: " }{ prose(&sentence) }</p> } }
}

#[component]
fn InFull(MovesProps { report, earlier }: &MovesProps) -> Html {
    let layout = Layout {
        report: report.clone(),
        settings: report.settings.clone().into(),
        around: use_surroundings(),
    };
    layout.all(&Moves::new(report, earlier).blocks())
}

pub fn what_moved(Screen { state, .. }: &Screen, report: &Arc<Report>) -> Option<Html> {
    let earlier =
        Shared(state.previous.clone().filter(|_| !state.is_outdated() && report.tags.len() > 1)?);
    Some(html! { <InBrief report={Shared(report.clone())} {earlier} /> })
}

fn described(report: &Report) -> String {
    let (clusters, items) =
        (counted(report.tags.len(), "cluster"), counted(report.len(), report.noun()));
    format!("{clusters} of {items}, by {}. {}", distance_title(report), settings::in_effect(report))
        .trim_end()
        .to_owned()
}

pub fn view(Screen { state, around, .. }: &Screen, report: &Arc<Report>) -> Html {
    let description = described(report);
    let body = html! {
        <>
            <p>{ around.button("", "Keep this result", move || Action::Keep(description.clone())) }</p>
            if let Some(kept) = &state.kept {
                <p>{ "Kept: " }{ &kept.description }<br />{ "Now: " }{ described(report) }</p>
                <InFull report={Shared(report.clone())} earlier={Shared(kept.clusters.clone())} />
            }
        </>
    };
    let explanation = "Keep a result, change a setting or the documents, and see here what moves. It is kept until you close this analysis or reload.";
    section("Does a change matter?", explanation, body)
}
