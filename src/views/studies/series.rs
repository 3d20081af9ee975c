//! Choosing the order of a series, and whose words it follows.

use textkin_studies::SeriesOrder;
use textkin_telling::Report;
use yew::prelude::*;

use super::label_options;
use crate::views::{Screen, setter, speakers};
use crate::widgets::choice;

pub fn controls(Screen { state, around, .. }: &Screen, report: &Report) -> Html {
    let settings = state.session.settings();
    let mut orders = vec![
        (None, "nothing".to_owned()),
        (Some(SeriesOrder::Name), "name (2 before 10)".to_owned()),
    ];
    let dates = report.labels.dates().map(|column| column.name.clone());
    for column in &report.labels.columns {
        let place = if dates.as_ref() == Some(&column.name) { 1 } else { orders.len() };
        orders.insert(
            place,
            (Some(SeriesOrder::Column(column.name.clone())), format!("label “{}”", column.name)),
        );
    }
    let offer = format!("Look for phases, in order of {}", dates.as_deref().unwrap_or("name"));
    let order = dates.map_or(SeriesOrder::Name, SeriesOrder::Column);
    let start = setter(around, settings, move |settings, _| settings.series = Some(order.clone()));
    html! {
        <>
            <div class="row controls">
                { choice("In order of", orders, &settings.series, setter(around, settings, |settings, order| settings.series = order)) }
                if !report.labels.columns.is_empty() {
                    { choice("A series for each", label_options(report, Some("whole collection")), &settings.owner, setter(around, settings, |settings, owner| settings.owner = owner)) }
                }
                if settings.series.is_none() { <button type="button" class="primary" onclick={start}>{ offer }</button> }
            </div>
            if let Some(cleaned) = state.session.cleaned().filter(|cleaned| !cleaned.speakers.is_empty()) {
                <fieldset><legend>{ "Whose words?" }</legend><div class="stack">{ speakers::list(around, settings, cleaned) }</div></fieldset>
            }
        </>
    }
}
