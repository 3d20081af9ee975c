//! The questions, and the views of the one that is open.

use textkin_telling::Report;
use yew::prelude::*;

use super::Screen;
use crate::state::{self, Message, View};
use crate::widgets::{Surroundings, find};

pub fn navigation(Screen { state, around, .. }: &Screen, report: &Report) -> Html {
    let link = |title: &'static str, view: View, current: Option<&'static str>| {
        let around = Surroundings::clone(around);
        let onclick = move |event: MouseEvent| {
            if !(event.ctrl_key() || event.meta_key()) {
                event.prevent_default();
                around.send(Message::Show(view));
            }
        };
        html! { <li key={title}><a href={state.route(view).fragment()} data-view={view.id()} aria-current={current} {onclick}>{ title }</a></li> }
    };
    let (visible, mut questions, mut open) = (state.visible_view(), Vec::new(), Vec::new());
    let mut has_more = false;
    for (title, mut views) in state::questions() {
        views.retain(|view| view.suits(report));
        let is_spare = |view: &mut View| {
            !(state.shows_all_views || *view == visible || view.is_called_for(report))
        };
        has_more |= views.extract_if(.., is_spare).count() > 0;
        let Some(&first) = views.first() else { continue };
        let title = match first {
            _ if !report.texts().is_empty() => title,
            View::Documents => "Data",
            _ if title.starts_with("Who ") => first.title(),
            _ => title,
        };
        let current =
            views.contains(&visible).then_some(if views.len() > 1 { "true" } else { "page" });
        questions.push(link(title, first, current));
        if current == Some("true") {
            open = views;
        }
    }
    html! {
        <nav aria-label="Views" tabindex="-1">
            <ul class="plain questions">
                <>{ for questions }</>
                if has_more { <li key="more">{ around.button("link", "More questions", || Message::ShowAllViews) }</li> }
            </ul>
            if !open.is_empty() {
                <ul class="plain views">{ for open.into_iter().map(|view| link(view.title(), view, (view == visible).then_some("page"))) }</ul>
            }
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
