//! The one search: for a document, a pair, or words in the texts.

use textkin_collection::{Arrange, DocId};
use textkin_telling::Report;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::requests::Request;
use crate::state::{Action, Dialog, Message};
use crate::widgets::{Shared, prose, use_surroundings};

const NAMES_OFFERED: usize = 6;

#[derive(Clone, Debug, PartialEq)]
enum Found {
    Document(DocId),
    Pair([DocId; 2]),
    Words(String),
}

/// Those whose names have all the words; the shortest name, being the closest match, first.
fn named<'a>(names: impl Iterator<Item = &'a String>, query: &str) -> Vec<usize> {
    let query = query.to_lowercase();
    let has_all = |name: &str| query.split_whitespace().all(|word| name.contains(word));
    let mut found: Vec<_> =
        names.map(|name| name.to_lowercase()).zip(0..).filter(|(name, _)| has_all(name)).collect();
    found.arrange_by_key(|(name, _)| (!name.contains(query.trim()), name.len()));
    found.into_iter().map(|(_, document)| document).take(NAMES_OFFERED).collect()
}

fn search(report: &Report, query: &str) -> Vec<Found> {
    let query = query.trim();
    if query.is_empty() {
        return Vec::new();
    }
    let documents = |query: &str| report.ids_at(&named(report.names.iter(), query));
    let pair = [" and ", " & "].iter().flat_map(|joint| query.match_indices(joint)).find_map(
        |(at, joint)| {
            let first = *documents(&query[..at]).first()?;
            Some(Found::Pair([
                first,
                documents(&query[at + joint.len()..]).into_iter().find(|&other| other != first)?,
            ]))
        },
    );
    let words = (!report.texts().is_empty()).then(|| Found::Words(query.to_owned()));
    documents(query).into_iter().map(Found::Document).chain(pair).chain(words).collect()
}

fn request(found: Found) -> Request {
    match found {
        Found::Document(document) => Action::Locate(document).into(),
        Found::Pair(pair) => Message::Open(Some(Dialog::Pair(pair))).into(),
        Found::Words(words) => Message::Seek(Some(words)).into(),
    }
}

#[derive(PartialEq, Properties)]
pub struct SearchProps {
    pub report: Shared<Report>,
}

#[component]
pub fn Search(SearchProps { report }: &SearchProps) -> Html {
    let (around, typed, active) =
        (use_surroundings(), use_state_eq(String::new), use_state_eq(|| 0));
    let found =
        use_memo((report.clone(), (*typed).clone()), |(report, typed)| search(report, typed));
    let take = {
        let (typed, found) = (typed.setter(), found.clone());
        Callback::from(move |place: usize| {
            found.get(place).into_iter().for_each(|found| around.send(request(found.clone())));
            typed.set(String::new());
        })
    };
    let oninput = {
        let (typed, active) = (typed.setter(), active.setter());
        move |event: InputEvent| {
            typed.set(event.target_unchecked_into::<HtmlInputElement>().value());
            active.set(0);
        }
    };
    let onkeydown = {
        let (take, active, count) = (take.clone(), active.clone(), found.len().max(1));
        move |event: KeyboardEvent| {
            match &*event.key() {
                _ if event.is_composing() => return,
                "ArrowDown" => active.set((*active + 1) % count),
                "ArrowUp" => active.set((*active + count - 1) % count),
                "Enter" => take.emit(*active),
                "Escape" => take.emit(usize::MAX),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let option = |(place, found): (usize, &Found)| {
        let title = match found {
            Found::Document(document) => report.name(*document).to_owned(),
            Found::Pair([a, b]) => format!("Compare {} and {}", report.name(*a), report.name(*b)),
            Found::Words(words) => format!("Find “{words}” in the texts"),
        };
        html! { <li id={format!("found-{place}")} role="option" aria-selected={(place == *active).to_string()} onclick={take.reform(move |_| place)}>{ prose(&title) }</li> }
    };
    html! {
        <div class="search" role="search">
            <input type="search" role="combobox" aria-label="Search" placeholder="Find a name, “a and b”, or words" autocomplete="off"
                aria-expanded={(!found.is_empty()).to_string()} aria-controls="found"
                aria-activedescendant={(!found.is_empty()).then(|| format!("found-{}", *active))} value={(*typed).clone()} {oninput} {onkeydown} />
            // Pressing on the list would take the focus from the box, and so hide the list.
            <ul id="found" class="plain" role="listbox" aria-label="Found" hidden={found.is_empty()} onmousedown={|event: MouseEvent| event.prevent_default()}>
                { for found.iter().enumerate().map(option) }
            </ul>
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closest_name_comes_first_in_any_letter_case_and_order_of_words() {
        let names =
            ["Essay 12.txt", "essay 1.txt", "1 essay on rain.txt", "notes.txt"].map(String::from);
        assert_eq!(named(names.iter(), "ESSAY 1"), [1, 0, 2]);
    }
}
