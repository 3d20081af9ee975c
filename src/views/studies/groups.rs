//! Choosing the groups.

use textkin_telling::{Report, Section, StudyKind};
use yew::prelude::*;

use super::label_options;
use crate::state::{Message, View};
use crate::views::{Screen, setter};
use crate::widgets::{choice, number_field};

pub fn controls(Screen { state, around, .. }: &Screen, report: &Report) -> Html {
    if report.labels.columns.is_empty() {
        let show = || Message::Show(View::Section(Section::Study(StudyKind::KnownLabels)));
        return html! { <p>{ "Groups are the values of a label, and there is none yet. " }{ around.button("link", "Add labels", show) }</p> };
    }
    let settings = state.session.settings();
    let k = settings.group_k.or(report.answers.groups.ready().map(|groups| groups.k));
    let set_k = setter(around, settings, |settings, k| settings.group_k = k);
    let set_column = setter(around, settings, |settings, column| settings.group_by = column);
    html! {
        <div class="row controls">
            { choice("One group for each", label_options(report, Some("nothing")), &settings.group_by, set_column) }
            if settings.group_by.is_some() { { number_field(around, "Clusters in each group", 2..=report.len(), k, set_k) } }
        </div>
    }
}
