//! The parts that a cluster would be split into, before it is.

use textkin_collection::Edit;
use textkin_studies::Split;
use textkin_telling::Report;
use textkin_telling::words::counted;
use yew::prelude::*;

use super::name;
use crate::state::{Action, Dialog, Message, State};
use crate::views::document_table::opening_line;
use crate::views::{Screen, why_not};
use crate::widgets::{Modal, Surroundings, choice};

const MOST_PARTS: usize = 8;
const QUOTED: usize = 3;
const CHARACTERS_QUOTED: usize = 160;

fn parts(
    state: &State,
    around: &Surroundings,
    report: &Report,
    Split { parts, words, .. }: &Split,
) -> Html {
    if parts.len() < 2 {
        return html! { <p>{ "Its members are all the same, so it has no parts." }</p> };
    }
    let quotation = |&place: &usize| {
        let whole = report.texts().get(place).and_then(|it| state.session.text(it.text_id));
        let shown = whole
            .map_or_else(|| report.names[place].clone(), |it| opening_line(it, CHARACTERS_QUOTED));
        html! { <blockquote dir="auto">{ shown }</blockquote> }
    };
    let part = |(at, places): (usize, &Vec<usize>)| {
        let suggested = words.get(at).map(|it| it.name.clone()).filter(|it| !it.is_empty());
        html! {
            <div class="stack cluster">
                <h3><bdi class="suggested">{ suggested.unwrap_or_else(|| format!("Part {}", at + 1)) }</bdi></h3>
                <p class="muted">{ counted(places.len(), report.noun()) }</p>
                <>{ for places.iter().take(QUOTED).map(quotation) }</>
            </div>
        }
    };
    let leaving = Vec::from_iter(parts[1..].iter().map(|places| report.ids_at(places)));
    html! {
        <>
            <div class="clusters">{ for parts.iter().enumerate().map(part) }</div>
            <p class="muted">{ "Any cluster can be split, whether or not its parts are real. The first part keeps its number and name." }</p>
            <p>{ around.button("primary", "Split it", move || Action::Edit(Edit::Split(leaving.clone()))) }</p>
        </>
    }
}

pub fn dialog(Screen { state, around, .. }: &Screen, asked @ [number, count]: [usize; 2]) -> Html {
    let Some((report, cluster)) =
        state.shown.as_ref().and_then(|it| Some((it, it.cluster_numbered(number)?)))
    else {
        return Html::default();
    };
    let counts = (2..=MOST_PARTS).map(|count| (count, counted(count, "part")));
    let set = around.on(move |count| Message::Open(Some(Dialog::Split([number, count]))));
    let found = report.split.ready().filter(|it| it.asked == asked && !state.is_outdated());
    html! {
        <Modal key="split" title={html! { <>{ "Split cluster " }{ name(report, cluster) }</> }}>
            { choice("Into", counts.collect(), &count, set) }
            { found.map_or_else(|| why_not(&report.split), |split| parts(state, around, report, split)) }
        </Modal>
    }
}
