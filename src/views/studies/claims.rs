//! Saying who is claimed to have written each text.

use textkin_telling::Report;
use yew::prelude::*;

use super::{label_options, labels};
use crate::views::{Screen, setter};
use crate::widgets::choice;

pub fn controls(Screen { state, around, .. }: &Screen, report: &Report) -> Html {
    let settings = state.session.settings();
    let set = setter(around, settings, |settings, claimed| settings.claimed = claimed);
    html! {
        <>
            if settings.claimed.is_none() {
                <p>{ "Add earlier texts by each person, and a label that names the claimed author of each text in question." }</p>
            }
            if report.labels.columns.is_empty() {
                { labels::how_to_add(around) }
            } else {
                { choice("Claimed author", label_options(report, Some("choose…")), &settings.claimed, set) }
            }
        </>
    }
}
