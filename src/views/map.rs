//! The distances as a scatter plot.

use textkin_charts::{Colouring, Figure};
use textkin_pipeline::words::percent;
use yew::prelude::*;

use super::{ViewProps, cells, cluster_number, headings, not_yet, section, text};
use crate::widgets::{Fold, Table, ZoomableChart, choice};

#[component]
pub fn Map(props: &ViewProps) -> Html {
    let chosen = use_state(|| Colouring::Consensus);
    let report = &props.report;
    let (Some(map), Some(solution)) = (&report.map, &report.solution) else {
        return section("Map", "", not_yet());
    };
    let mut colourings = vec![(Colouring::Consensus, "consensus".to_owned())];
    colourings.extend(
        solution.methods().map(|method| (Colouring::Method(method), method.title().to_owned())),
    );
    colourings.extend(
        report
            .known
            .iter()
            .enumerate()
            .map(|(place, known)| (Colouring::Label(place), format!("label “{}”", known.column))),
    );
    let colouring = if colourings.iter().any(|(colouring, _)| *colouring == *chosen) {
        *chosen
    } else {
        Colouring::Consensus
    };

    let (positions, consensus) = (map.clone(), solution.agreement.clone());
    let row = props.rows(move |props, document| {
        let place =
            positions.positions[document].map(|coordinate| text(format!("{coordinate:.3}")));
        cells(
            props.name(document),
            place.into_iter().chain([cluster_number(consensus.consensus[document])]),
        )
    });
    let head = headings(props.heading(), ["Axis 1", "Axis 2", "Cluster"]);
    let shown: f64 = map.variance_shares.iter().sum();
    let caveat = if shown < 0.5 { ", so things that look close here may be far apart" } else { "" };
    let explanation = format!(
        "Multidimensional scaling lays the {}s out so that their distances are kept as well as a flat page allows. \
         This map shows {} of the variation{caveat}.",
        report.noun(),
        percent(shown.min(1.0) + 1e-9)
    );
    let body = html! {
        <>
            { choice("Colour by", colourings, &colouring, Callback::from(move |colouring| chosen.set(colouring))) }
            <ZoomableChart report={report.clone()} figure={Figure::Map(colouring)} selected={props.selected} />
            <Fold summary="The positions as a table"><Table title="Positions" {head} count={report.names.len()} {row} /></Fold>
        </>
    };
    section("Map", &explanation, body)
}
