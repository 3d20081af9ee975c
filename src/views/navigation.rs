//! The main views in a row, and a menu of the others by the question that each answers.

use textkin_telling::{Report, Section};
use yew::prelude::*;

use super::Screen;
use crate::state::{self, Message, Route, View};
use crate::widgets::{Surroundings, find, menu};

const FIRST: [Section; 3] = [Section::Clusters, Section::Distances, Section::Methods];

/// `here` is the open view's route.
fn link(Screen { state, around, .. }: &Screen, report: &Report, here: &Route, view: View) -> Html {
    let around = Surroundings::clone(around);
    let onclick = move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            around.send(Message::Show(view));
        }
    };
    let is_data = view == View::Documents && report.texts().is_empty();
    let current = (view == state.visible_view()).then_some("page");
    let mut route = here.clone();
    route.view = here.view.and(Some(view));
    html! {
        <li key={view.id()}>
            <a href={route.fragment()} data-view={view.id()} aria-current={current} {onclick}>{ if is_data { "Data" } else { view.title() } }</a>
        </li>
    }
}

pub fn navigation(screen @ Screen { state, .. }: &Screen, report: &Report) -> Html {
    let here = state.route(state.visible_view());
    let links = |views: Vec<View>| views.into_iter().map(|view| link(screen, report, &here, view));
    let first = FIRST.map(View::Section);
    let is_in_menu = |view: &View| !first.contains(view) && !View::GENERAL.contains(view);
    // The view that the headline rests on, and the open one, join the row.
    let mut row = Vec::from(first);
    row.extend(report.findings.answered.map(View::Section).filter(is_in_menu));
    row.extend(Some(state.visible_view()).filter(|it| is_in_menu(it) && !row.contains(it)));
    row.extend(View::GENERAL);
    row.retain(|view| view.suits(report));

    let by_question = |is_called_for: bool| {
        let list = |(title, mut views): (&str, Vec<View>)| {
            views.retain(|it| {
                is_in_menu(it) && it.suits(report) && it.is_called_for(report) == is_called_for
            });
            let is_on_writers = title.starts_with("Who ");
            let title = if is_on_writers && report.texts().is_empty() { "" } else { title };
            (!views.is_empty()).then(|| html! {
                <div class="question"><span class="muted">{ title }</span><ul class="plain">{ for links(views) }</ul></div>
            })
        };
        Vec::from_iter(state::questions().into_iter().filter_map(list))
    };
    let (called_for, others) = (by_question(true), by_question(false));
    let has_more = called_for.len() + others.len() > 0;
    let more = html! {
        <>
            <>{ for called_for }</>
            if !others.is_empty() { <details><summary>{ "Other questions" }</summary>{ for others }</details> }
        </>
    };
    html! {
        <nav aria-label="Views" tabindex="-1">
            <ul class="plain tabs">
                <>{ for links(row) }</>
                if has_more { <li key="more">{ menu("More", None, more) }</li> }
            </ul>
        </nav>
    }
}

/// A link to a view, which also brings that view into sight.
pub fn way_to(around: &Surroundings, title: &str, view: View) -> Html {
    around.button("link", title, move || {
        if let Some(tab) = find("nav[aria-label=Views]") {
            tab.focus().ok();
            tab.scroll_into_view();
        }
        Message::Show(view)
    })
}
