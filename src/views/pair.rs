//! Why these two? Both texts side by side, their shared passages, and the sizes behind the number.

use std::sync::Arc;

use gloo::utils::document;
use textkin_collection::DocId;
use textkin_corpus::Bond;
use textkin_export::Export;
use textkin_likeness::Distance;
use textkin_studies::Inspection;
use textkin_studies::questions::pairs::MarkedPair;
use textkin_telling::questions::pairs::{class_of_kind, name_of_kind, of_marks};
use textkin_telling::words::{measurement, number};
use textkin_telling::{Report, distance_title};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::document::{NO_TEXT, opening, row_values};
use super::{Screen, not_yet, text, why_not, word};
use crate::requests::{Output, Request};
use crate::widgets::{Fold, Modal, Shared, Surroundings, small_table};

const PASSAGES_LISTED: usize = 30;
const QUOTED_CHARACTERS: usize = 90;

fn ncd_of([x, y, xy, yx]: [u32; 4]) -> f64 {
    textkin_signals::ncd([x, y, xy + yx])
}

fn arithmetic(report: &Report, [a, b]: [DocId; 2], sizes @ [x, y, xy, yx]: [u32; 4]) -> Html {
    let in_bytes = |bits: u32| f64::from(bits) / 8.0;
    let (first, second) = (report.name(a), report.name(b));
    let named = [
        (first.to_owned(), x),
        (second.to_owned(), y),
        (format!("{first}, then {second}"), xy),
        (format!("{second}, then {first}"), yx),
    ];
    let rows = named
        .into_iter()
        .map(|(what, bits)| vec![text(what), text(format!("{:.1}", in_bytes(bits)))]);
    let sum = format!(
        "NCD = (mean of both orders − the smaller) / the larger = ({:.1} − {:.1}) / {:.1} = {:.3}",
        (in_bytes(xy) + in_bytes(yx)) / 2.0,
        in_bytes(x.min(y)),
        in_bytes(x.max(y)),
        ncd_of(sizes)
    );
    html! { <div class="stack">{ small_table("Compressed sizes", &["Compressed", "Bytes"], rows) }<p>{ sum }</p></div> }
}

/// The words and phrases that both have and few others do.
fn bonds(around: &Surroundings, inspection: Option<&Inspection>) -> Option<Html> {
    let bonds = inspection?.bonds.ready().filter(|bonds| !bonds.is_empty())?;
    let row = |bond: &Bond| {
        vec![
            word(around, &bond.term),
            text(format!("{} and {}", bond.counts[0], bond.counts[1])),
            text(number(bond.others)),
        ]
    };
    let head = ["Word or phrase", "Times in the two", "Other texts with it"];
    Some(
        html! { <><h3>{ "What draws these two together" }</h3><div class="bonds">{ small_table("What draws these two together", &head, bonds.iter().map(row)) }</div></> },
    )
}

pub fn dialog(Screen { state, around, .. }: &Screen, pair @ [a, b]: [DocId; 2]) -> Html {
    let Some(report) = &state.shown else { return Html::default() };
    let title =
        html! { <><bdi>{ report.name(a) }</bdi>{ " and " }<bdi>{ report.name(b) }</bdi></> };
    let (places, inspection) =
        (pair.map(|it| report.place(it)), report.inspection.as_ref().filter(|it| it.pair == pair));
    let sizes = inspection.and_then(|it| it.sizes.ready()).copied();
    let in_use = report
        .between(places)
        .map(|distance| format!("{} {}.", distance_title(report), measurement(distance)));
    let ncd = sizes.filter(|_| report.distance != Distance::Ncd || in_use.is_none());
    let mut summary = in_use.unwrap_or_default();
    summary.extend(ncd.map(|sizes| format!(" NCD {:.3}.", ncd_of(sizes))));
    let texts =
        places.map(|place| state.session.text(report.texts().get(place)?.whole_id).cloned());
    let shared = inspection.and_then(|it| it.passages.ready()).cloned().map(Shared);
    if let Some(shared) = &shared {
        summary += &format!(" {}", of_marks(report, &shared.marked));
    }
    let can_be_saved = shared.is_some();
    let body = match (texts, shared) {
        ([Some(first), Some(second)], Some(shared)) => {
            html! { <SideBySide texts={[first, second]} names={pair.map(|document| report.name(document).to_owned())} {shared} /> }
        }
        ([Some(_), Some(_)], None) => inspection.map_or_else(not_yet, |it| why_not(&it.passages)),
        _ if report.texts().is_empty() => row_values(report, &places),
        _ => html! { <p class="muted">{ NO_TEXT }</p> },
    };
    html! {
        <Modal {title}>
            <p>{ summary }</p>
            { body }
            if can_be_saved {
                <p>{ around.button("", "Save this pair, to print", || Request::Output(Output::File(Export::Pair))) }</p>
            }
            <>{ bonds(around, inspection) }</>
            if let Some(sizes) = sizes {
                <Fold summary="The four compressed sizes behind the number">{ arithmetic(report, pair, sizes) }</Fold>
            }
        </Modal>
    }
}

#[derive(PartialEq, Properties)]
struct SideBySideProps {
    texts: [Arc<str>; 2],
    names: [String; 2],
    shared: Shared<MarkedPair>,
}

fn mark_id(side: usize, passage: usize) -> String {
    format!("passage-{side}-{passage}")
}

fn marked(text: &str, side: usize, pair: &MarkedPair, current: Option<usize>) -> Html {
    let ranges = pair.marked.marks(side);
    // Long texts are shown only around what they share.
    let room = 60_000 / (ranges.len() + 1);
    let is_long = opening(text).len() < text.len();
    let between = |part: &str| match part.len() > room && is_long {
        true => format!(
            "{} […] {}",
            &part[..part.floor_char_boundary(room / 2)],
            &part[part.ceil_char_boundary(part.len() - room / 2)..]
        ),
        false => part.to_owned(),
    };
    let (mut parts, mut end) = (Vec::new(), 0);
    let mut has_id = vec![false; pair.marked.passages.len()];
    for (range, passage) in ranges {
        parts.push(html! { { between(&text[end..range.start]) } });
        let kind = pair.marked.passages[passage].kind;
        let class = classes!((current == Some(passage)).then_some("current"), class_of_kind(kind));
        // A reworded passage is in pieces, around the verbatim ones within it.
        let id = (!std::mem::replace(&mut has_id[passage], true)).then(|| mark_id(side, passage));
        parts.push(html! { <mark {id} {class} title={name_of_kind(kind)}>{ between(&text[range.clone()]) }</mark> });
        end = range.end;
    }
    parts.push(html! { { between(&text[end..]) } });
    parts.into_iter().collect()
}

/// Scrolls each text's own box, and leaves the dialog where it is.
fn scroll_to(passage: usize) {
    for mark in (0..2).filter_map(|side| document().get_element_by_id(&mark_id(side, passage))) {
        let top = mark.unchecked_ref::<HtmlElement>().offset_top();
        mark.parent_element().inspect(|text| text.set_scroll_top(top - 40));
    }
}

#[component]
fn SideBySide(SideBySideProps { texts, names, shared }: &SideBySideProps) -> Html {
    let current = use_state(|| 0);
    use_effect_with(*current, |&passage| scroll_to(passage));
    let side = |side: usize| {
        html! {
            <div class="stack">
                <h3><bdi>{ &names[side] }</bdi></h3>
                <div class="text" dir="auto" role="region" aria-label={names[side].clone()} tabindex="0">
                    { marked(&texts[side], side, shared, Some(*current)) }
                </div>
            </div>
        }
    };
    let listed = shared.marked.passages.iter().take(PASSAGES_LISTED).enumerate().map(|(place, passage)| {
        let words = &texts[0][passage.a.clone()];
        let length = words.chars().count();
        let quoted: String = words.chars().take(QUOTED_CHARACTERS).chain((length > QUOTED_CHARACTERS).then_some('…')).collect();
        let current = current.setter();
        html! {
            <li>
                <button type="button" class="link" dir="auto" onclick={move |_| current.set(place)}>{ quoted }</button>
                <span class="muted">{ format!(" {} characters, {}", number(length), name_of_kind(passage.kind)) }</span>
            </li>
        }
    });
    html! {
        <>
            <div class="columns">{ side(0) }{ side(1) }</div>
            if shared.marked.passages.is_empty() {
                <p>{ "They share no passage of five words or more. What they have in common lies in shorter runs of letters." }</p>
            } else {
                <h3>{ "Shared passages, longest first" }</h3>
                <ol class="passages">{ for listed }</ol>
            }
        </>
    }
}
