//! Does a series of texts change phase?

use textkin_charts::Figure;
use textkin_pipeline::words::{counted, percent};
use textkin_pipeline::{Cleaned, Series, SeriesOrder};
use yew::prelude::*;

use super::clusters::assignments;
use super::settings::speakers;
use super::{ViewProps, headings, not_yet, section, setter, text};
use crate::state::Message;
use crate::widgets::{Fold, Shared, Surroundings, Table, choice, notice, use_surroundings};

#[derive(PartialEq, Properties)]
pub struct TimelineProps {
    pub view: ViewProps,
    pub cleaned: Option<Shared<Cleaned>>,
}

fn study(props: &ViewProps, around: &Surroundings, series: &Series) -> Html {
    let report = &props.report;
    let undated = report.names.len() - series.order.len();
    let (order, curve) = (series.order.clone(), series.phases.curve.clone());
    let row = props.rows(move |props, row| {
        vec![props.name(order[curve[row].0 - 1]), text(percent(curve[row].1))]
    });
    html! {
        <>
            <p class="claim">{ series.sentence(&report.names) }</p>
            if undated > 0 { <p>{ format!("Left out for lack of a date or number: {}.", counted(undated, report.noun())) }</p> }
            { props.chart(Figure::Timeline) }
            <p class="muted">
                { "The boundary is the split that explains most of the variation in the distances; it does not depend on k. \
                   p is the share of 1,000 orders, all but one of them shuffled, with as good a boundary. " }
                if report.solution.as_ref().is_some_and(|solution| solution.k != 2) {
                    { around.button("link", "Draw the strips with two clusters", || Message::TypeK("2".to_owned())) }
                }
            </p>
            <Fold summary="The clusters along the series as a table">{ assignments(props, "Clusters along the series", series.order.clone()) }</Fold>
            <Fold summary="Every possible boundary as a table">
                <Table title="Boundaries" head={headings("A boundary after", ["Explains"])} count={series.phases.curve.len()} {row} />
            </Fold>
        </>
    }
}

#[component]
pub fn Timeline(TimelineProps { view: props, cleaned }: &TimelineProps) -> Html {
    let around = use_surroundings();
    let (report, settings) = (&props.report, &props.settings);
    let mut orders = vec![
        (None, "nothing".to_owned()),
        (Some(SeriesOrder::Name), "name (2 before 10)".to_owned()),
    ];
    orders.extend(report.labels.columns.iter().map(|column| {
        (Some(SeriesOrder::Column(column.name.clone())), format!("label “{}”", column.name))
    }));
    let start = setter(&around, settings, |settings, _| settings.series = Some(SeriesOrder::Name));
    let results = match &report.series {
        Some(Ok(series)) => study(props, &around, series),
        Some(Err(message)) => notice(false, message, Html::default()),
        None if settings.series.is_some() => not_yet(),
        None => Html::default(),
    };
    let body = html! {
        <>
            <div class="row controls">
                { choice("In order of", orders, &settings.series, setter(&around, settings, |settings, order| settings.series = order)) }
                if settings.series.is_none() { <button type="button" class="primary" onclick={start}>{ "Look for phases, in order of name" }</button> }
            </div>
            if let Some(cleaned) = cleaned.as_ref().filter(|cleaned| !cleaned.speakers.is_empty()) {
                <fieldset><legend>{ "Whose words?" }</legend><div class="row controls">{ speakers(&around, settings, cleaned) }</div></fieldset>
            }
            { results }
        </>
    };
    section(
        "Does the series change phase?",
        "For texts that follow one another, such as therapy sessions, letters or yearly reports.",
        body,
    )
}
