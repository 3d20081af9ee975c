//! Duplicates, and the pairs that share most.

use textkin_pipeline::ClosePair;
use textkin_pipeline::words::{counted, percent};
use yew::prelude::*;

use super::{ViewProps, headings, section, text};
use crate::state::{Dialog, Message};
use crate::widgets::{Table, use_surroundings};

const FIRST_PAIRS: usize = 10;
const COPIES_NAMED: usize = 50;

#[component]
pub fn Pairs(props: &ViewProps) -> Html {
    let around = use_surroundings();
    let overview = &props.report.overview;
    let row = props.rows(move |props, place| {
        let pair @ ClosePair { a, b, shared } = props.report.overview.close_pairs[place];
        let names = &props.report.names;
        let onclick = around.on(move |_| Message::Open(Some(Dialog::Pair([a, b]))));
        let verbatim = props.report.overlaps.as_ref().and_then(|overlaps| overlaps.get(place));
        vec![
            html! { <button type="button" class="link" {onclick}><bdi>{ &names[a] }</bdi>{ " and " }<bdi>{ &names[b] }</bdi></button> },
            html! { <>{ percent(shared) }if pair.is_near_duplicate() { <strong>{ " near-duplicate" }</strong> }</> },
            text(verbatim.map(|[of_a, of_b]| format!("{} and {}", percent(*of_a), percent(*of_b))).unwrap_or_default()),
        ]
    });
    let summary = match overview.near_duplicates {
        0 => "No two different texts share as much as half of the shorter one.".to_owned(),
        1 => "One pair shares half or more of the shorter text.".to_owned(),
        count => format!("{} share half or more of the shorter text.", counted(count, "pair")),
    };
    let head = headings("Pair", ["Shared", "Word for word"]);
    let closest = html! {
        <>
            <p class="claim">{ summary }</p>
            <Table title="Closest pairs" {head} count={overview.close_pairs.len()} {row} first={FIRST_PAIRS.max(overview.near_duplicates)} />
        </>
    };
    let copies = props.rows(|props, set| {
        let names = props.report.overview.duplicates[set]
            .iter()
            .take(COPIES_NAMED)
            .map(|&copy| html! { <li>{ props.name(copy) }</li> });
        vec![
            text(props.report.overview.duplicates[set].len()),
            html! { <ul class="plain members">{ for names }</ul> },
        ]
    });
    html! {
        <>
            if !overview.duplicates.is_empty() {
                { section(
                    "Exact duplicates",
                    "These are the same text as they are compared, so their distance is 0.",
                    html! { <Table title="Exact duplicates" head={headings("Copies", ["Documents"])} count={overview.duplicates.len()} row={copies} /> },
                ) }
            }
            if !overview.close_pairs.is_empty() {
                { section(
                    "The pairs that share most",
                    "“Shared” is how much of the shorter text a compressor can take from the other; any two texts in one \
                     language share some. “Word for word” is how much of each lies in common passages of five words or \
                     more. Open a pair to read them: a shared source or task looks the same as copying.",
                    closest,
                ) }
            }
        </>
    }
}
