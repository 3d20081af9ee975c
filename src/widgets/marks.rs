//! A figure's marks: finding them, and choosing them by pointer or by keyboard.

use gloo::utils::document;
use textkin_collection::DocId;
use textkin_telling::Report;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::Surroundings;
use super::zoom::arrow;
use crate::state::{Action, Dialog, Message};

pub const KEYS: &str = "The arrow keys go from mark to mark, Enter opens one, and Space picks it.";

pub fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

fn scroll(element: &Element, to: ScrollLogicalPosition) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(to);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

pub fn bring_into_sight(element: &Element) {
    scroll(element, ScrollLogicalPosition::Center);
}

/// A mark holds a place in the report that its figure was drawn from.
fn document_at(report: &Report, place: &str) -> Option<DocId> {
    report.ids.get(place.parse::<usize>().ok()?).copied()
}

/// In the order of drawing. A document may have several.
fn marks(figure: &NodeRef, report: &Report) -> Vec<(DocId, Element)> {
    let Some(found) =
        figure.cast::<Element>().and_then(|it| it.query_selector_all("[data-document]").ok())
    else {
        return Vec::new();
    };
    let marks =
        (0..found.length()).filter_map(|at| found.get(at)).map(JsCast::unchecked_into::<Element>);
    marks
        .filter_map(|mark| {
            Some((document_at(report, &mark.get_attribute("data-document")?)?, mark))
        })
        .collect()
}

pub fn mark_of(figure: &NodeRef, report: &Report, document: DocId) -> Option<Element> {
    let place = report.find(document)?;
    figure.cast::<Element>()?.query_selector(&format!("[data-document='{place}']")).ok()?
}

/// Joins count from 1.
pub fn leaves_under(report: &Report, is_joined: bool, number: usize) -> Vec<DocId> {
    let tree = if is_joined {
        report.joined_tree.ready().map(|tree| &**tree)
    } else {
        Some(&report.overview.dendrogram)
    };
    let leaves = tree.map(|tree| tree.leaves_under(tree.leaf_count() + number - 1));
    leaves.into_iter().flatten().map(|leaf| report.matrix.documents[leaf]).collect()
}

/// Selects the document, picks the branch or applies the k that was clicked, if any.
pub fn follow_click(around: &Surroundings, report: &Report, event: &MouseEvent) {
    let marked = |name: &str| {
        event.target_dyn_into::<Element>()?.closest(&format!("[{name}]")).ok()??.get_attribute(name)
    };
    if let Some(k) = marked("data-k") {
        around.send(Message::TypeK(k));
    } else if let Some(place) = marked("data-document") {
        around.send(Message::Select(document_at(report, &place)));
    } else if let Some((kind, number)) =
        marked("data-branch").as_ref().and_then(|it| it.split_once(' '))
    {
        around.send(Action::Pick(leaves_under(
            report,
            kind == "joined",
            number.parse().unwrap_or(1),
        )));
    }
}

pub fn follow_key(around: &Surroundings, report: &Report, figure: &NodeRef, event: &KeyboardEvent) {
    let selected = around.selection.document;
    match (arrow(&event.key()), &*event.key(), selected) {
        (Some([right, down]), ..) => {
            let (mut marks, mut seen) = (marks(figure, report), std::collections::HashSet::new());
            marks.retain(|mark| seen.insert(mark.0));
            let place = marks.iter().position(|mark| Some(mark.0) == selected);
            let next = place.map_or(0, |place| place.saturating_add_signed(right + down));
            if let Some((document, mark)) = marks.get(next) {
                scroll(mark, ScrollLogicalPosition::Nearest);
                around.send(Message::Select(Some(*document)));
            }
        }
        (_, "Enter", Some(document)) => {
            around.send(Message::Open(Some(Dialog::Document(document))))
        }
        (_, " ", Some(document)) => {
            around.send(Action::Tick(document, !around.selection.has(document)))
        }
        _ => return,
    }
    event.prevent_default();
}

/// Calls `show` with the document that a search has found, once the figure is drawn.
#[hook]
pub fn use_located(is_drawn: bool, show: impl FnOnce(DocId) + 'static) {
    let selection = super::use_surroundings().selection;
    let found = selection.document.filter(|_| is_drawn && selection.search > 0);
    use_effect_with((found, selection.search), move |(found, _)| found.map_or((), show));
}
