//! The heatmap.

use textkin_charts::Order;
use textkin_pipeline::{DistanceKind, Report, Subject};
use yew::prelude::*;

use super::{ViewProps, headings, section, text};
use crate::widgets::{Fold, HeatmapChart, Table, choice};

fn explanation(report: &Report) -> &'static str {
    match (&report.subject, report.settings.distance) {
        (Subject::Texts { .. }, DistanceKind::Ncd) => {
            "Each cell is a pair. Its normalised compression distance (NCD) is 0 if one text tells a compressor \
             everything about the other, and about 1 if it tells nothing."
        }
        (Subject::Texts { .. }, DistanceKind::Corrected) => {
            "Each cell is a pair. The length-corrected distance is 0 for the pair that shares most beyond what its \
             two texts usually share with others, and grows as a pair shares less."
        }
        (Subject::Table { .. }, _) => {
            "Each cell is the straight-line distance between two rows, over the chosen columns."
        }
        (Subject::Matrix { .. }, _) => "Each cell is a distance from your file.",
    }
}

#[component]
pub fn Distances(props: &ViewProps) -> Html {
    let report = &props.report;
    let mut orders = vec![(Order::Cluster, "cluster".to_owned()), (Order::Tree, "tree".to_owned())];
    orders.extend(
        report
            .known
            .iter()
            .enumerate()
            .map(|(place, known)| (Order::Label(place), format!("label “{}”", known.column))),
    );
    orders.push((Order::Name, "name".to_owned()));
    let chosen = use_state(|| Order::Cluster);
    let order =
        if orders.iter().any(|(order, _)| *order == *chosen) { *chosen } else { Order::Cluster };

    let row = props.rows(|props, document| {
        let nearest = props.report.overview.neighbours[document][0];
        vec![
            props.name(document),
            props.name(nearest.document),
            text(format!("{:.3}", nearest.distance)),
        ]
    });
    let head = headings(props.heading(), ["Nearest", report.distance_title()]);
    let body = html! {
        <>
            { choice("Order by", orders, &order, Callback::from(move |order| chosen.set(order))) }
            <HeatmapChart report={report.clone()} {order} selected={props.selected} />
            <Fold summary="Nearest neighbours as a table"><Table title="Nearest neighbours" {head} count={report.names.len()} {row} /></Fold>
        </>
    };
    section("Distances", explanation(report), body)
}
