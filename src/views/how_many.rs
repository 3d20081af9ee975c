//! The evidence on the number of clusters.

use textkin_charts::Figure;
use textkin_cluster::CurvePoint;
use textkin_pipeline::words::{counted, listed, number};
use textkin_pipeline::{Arrange, CRITERIA_SAMPLE, ChoiceOfK, MAX_AUTOMATIC_K, Report};
use yew::prelude::*;

use super::{ViewProps, not_yet, section, text};
use crate::state::Message;
use crate::widgets::{Fold, small_table, use_surroundings};

fn verdict(report: &Report) -> String {
    let choice = &report.choice;
    let recommendation = match choice.recommended {
        _ if !choice.is_settled => return "The criteria are still being worked out.".to_owned(),
        Some(1) => "There is no clear structure.".to_owned(),
        Some(k) => format!("textkin recommends k = {k}."),
        None => format!(
            "There are too few different {}s to recommend a number of clusters.",
            report.noun()
        ),
    };
    let choices: Vec<_> =
        choice.curves.iter().filter_map(|curve| Some((curve.criterion, curve.choice?))).collect();
    let dissent: Vec<_> = choices.iter().filter(|(_, k)| Some(*k) != choice.recommended).collect();
    match dissent.len() {
        _ if choice.criteria_to_come > 0 || choices.is_empty() => recommendation,
        0 => format!("{recommendation} Every criterion agrees."),
        _ => {
            let views = listed(
                dissent
                    .iter()
                    .map(|(criterion, k)| format!("{k} by {}", in_a_sentence(criterion.title()))),
                "and",
            );
            format!("{recommendation} The criteria disagree: it is {views}.")
        }
    }
}

fn in_a_sentence(title: &str) -> String {
    title[..1].to_lowercase() + &title[1..]
}

/// The recommendation, its runners-up and each criterion's choice.
fn candidates(choice: &ChoiceOfK) -> Vec<usize> {
    let chosen = choice.curves.iter().filter_map(|curve| curve.choice);
    let mut candidates: Vec<usize> = choice
        .recommended
        .into_iter()
        .chain(choice.runners_up.iter().copied())
        .chain(chosen)
        .collect();
    candidates.arrange();
    candidates.dedup();
    candidates
}

fn curve(
    props: &ViewProps,
    figure: Figure,
    title: String,
    question: &str,
    measure: &str,
    points: &[CurvePoint],
) -> Html {
    let row = |point: &CurvePoint| {
        let error = point.error.map(|error| format!(" ± {error:.3}")).unwrap_or_default();
        vec![text(point.k), text(format!("{:.3}{error}", point.value))]
    };
    html! {
        <div class="stack curve" key={format!("{figure:?}")}>
            <h3>{ &title }</h3>
            <p class="muted">{ question }</p>
            if !points.is_empty() {
                { props.chart(figure) }
                <Fold summary="As a table">{ small_table(&title, &["k", measure], points.iter().map(row)) }</Fold>
            }
        </div>
    }
}

fn with_choice(title: &str, choice: Option<usize>) -> String {
    choice.map_or_else(
        || format!("{title}: cannot tell"),
        |k| format!("{title}: {}", counted(k, "cluster")),
    )
}

#[component]
pub fn HowMany(props: &ViewProps) -> Html {
    let around = use_surroundings();
    let (report, choice) = (&props.report, &props.report.choice);
    let current = report.solution.as_ref().map(|solution| solution.k);
    let candidate = |k: usize| {
        let onclick = around.on(move |_| Message::TypeK(k.to_string()));
        html! { <button type="button" key={k} aria-pressed={(current == Some(k)).to_string()} {onclick}>{ format!("k = {k}") }</button> }
    };
    let excess = choice.excess.iter().map(|excess| {
        let question = "How much clearer are the clusters than in distances shuffled to have none? The recommendation rests on this.";
        curve(props, Figure::Excess, with_choice("Silhouette beyond chance", excess.recommended), question, "Excess silhouette", &excess.curve)
    });
    let criteria = choice.curves.iter().map(|found| {
        let criterion = found.criterion;
        let title = with_choice(criterion.title(), found.choice);
        curve(
            props,
            Figure::Criterion(criterion),
            title,
            criterion.question(),
            criterion.measure(),
            &found.points,
        )
    });
    let mut explanation = format!(
        "Every method returns as many clusters as it is asked for, even from noise. These criteria try each k up to {MAX_AUTOMATIC_K}."
    );
    if report.space.is_compressed() {
        explanation +=
            " They use the length-corrected distance, since NCD finds structure in length alone.";
    }
    if report.names.len() > CRITERIA_SAMPLE {
        explanation +=
            &format!(" They are judged on a random sample of {}.", number(CRITERIA_SAMPLE));
    }
    let body = html! {
        <>
            <p class="claim">{ verdict(report) }</p>
            <div class="row">
                <span>{ "Candidates:" }</span>
                <>{ for candidates(choice).into_iter().map(candidate) }</>
                <span class="muted">{ "Or choose a k on any curve." }</span>
            </div>
            <div class="columns curves">{ for excess.chain(criteria) }</div>
            if choice.criteria_to_come > 0 { { not_yet() } }
        </>
    };
    section("How many clusters?", &explanation, body)
}
