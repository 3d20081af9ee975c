//! Do the clusters match what is known, and where do the unlabelled documents belong?

use textkin_charts::Figure;
use textkin_pipeline::words::{listed, score};
use textkin_pipeline::{Arrange, Known, Solution};
use yew::prelude::*;

use super::attribution::attribution;
use super::{
    KAPPA_HEADINGS, ViewProps, cells, headings, kappa_cells, not_yet, section, setter, text,
};
use crate::state::{Message, View};
use crate::widgets::{
    FilePicker, Fold, Surroundings, Table, choice, small_table, tick, use_surroundings,
};

pub const VALUES_LISTED: usize = 60;

fn how_to_add(around: &Surroundings) -> Html {
    html! {
        <>
            <p>{ "Labels say what you already know, such as each text’s author, language or year. They come from:" }</p>
            <ul>
                <li>{ "the names of the folders that the files are in;" }</li>
                <li>{ "the part of each file name before “_”, as in madison_10.txt;" }</li>
                <li>{ "a CSV or Excel file with a column of file names and any number of other columns;" }</li>
                <li>{ "what you type into the list of documents." }</li>
            </ul>
            <div class="row"><FilePicker title="Add a labels file" />{ around.button("", "Type labels", || Message::Show(View::Documents)) }</div>
        </>
    }
}

/// Which label is in focus, and which of its values mean "not known".
fn controls(props: &ViewProps, around: &Surroundings, known: Option<&Known>) -> Html {
    let (labels, current) = (&props.report.labels, known.map(|known| known.column.clone()));
    let none = current.is_none().then(|| (None, "choose…".to_owned()));
    let columns = none.into_iter().chain(
        labels.columns.iter().map(|column| (Some(column.name.clone()), column.name.clone())),
    );
    let column = labels.columns.iter().find(|column| Some(&column.name) == current.as_ref());
    let mut values: Vec<&String> =
        column.iter().flat_map(|column| column.values.iter().flatten()).collect();
    values.arrange();
    values.dedup();
    let value = |value: &&String| {
        let spelt = value.to_lowercase();
        let set = setter(around, &props.settings, move |settings, is_unknown: bool| {
            settings.unknown.retain(|other| other.to_lowercase() != spelt);
            settings.unknown.extend(is_unknown.then(|| spelt.clone()));
        });
        tick(value, "", props.settings.means_unknown(value), set)
    };
    let unknown: Vec<_> = values
        .iter()
        .filter(|value| props.settings.means_unknown(value))
        .map(|value| format!("“{value}”"))
        .collect();
    let summary = format!(
        "Values that mean “not known”: {}",
        if unknown.is_empty() { "none".to_owned() } else { listed(unknown, "and") }
    );
    html! {
        <>
            { choice("Label", columns.collect(), &current, setter(around, &props.settings, |settings, label| settings.label = label)) }
            if !values.is_empty() { <Fold {summary}><div class="row">{ for values.iter().take(VALUES_LISTED).map(value) }</div></Fold> }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ConfusionProps {
    view: ViewProps,
}

fn solution_titles(solution: &Solution) -> Vec<&'static str> {
    solution.methods().map(|method| method.title()).chain(["Consensus"]).collect()
}

#[component]
fn Confusion(ConfusionProps { view }: &ConfusionProps) -> Html {
    let chosen = use_state(|| "Consensus");
    let (Some(solution), Some(known)) = (&view.report.solution, view.report.known.first()) else {
        return Html::default();
    };
    let titles = solution_titles(solution);
    let place = titles.iter().position(|title| *title == *chosen).unwrap_or(titles.len() - 1);
    let Some(comparison) = known.comparisons.as_ref().map(|comparisons| comparisons[place].clone())
    else {
        return not_yet();
    };
    let head = headings(
        &known.column,
        (1..=comparison.matching.len().min(VALUES_LISTED))
            .map(|cluster| format!("Cluster {cluster}")),
    );
    let (count, classes) = (known.classes.len(), known.classes.clone());
    let row = Callback::from(move |class: usize| {
        let cell = |(cluster, &count): (usize, &usize)| match count {
            _ if comparison.matching[cluster] == Some(class) => {
                html! { <strong>{ count }</strong> }
            }
            0 => html! { <span class="muted">{ "0" }</span> },
            _ => text(count),
        };
        cells(
            text(&classes[class]),
            comparison.confusion[class].iter().take(VALUES_LISTED).enumerate().map(cell),
        )
    });
    let options = titles.iter().map(|&title| (title, title.to_owned())).collect();
    html! {
        <>
            { choice("Solution", options, &titles[place], Callback::from(move |title| chosen.set(title))) }
            <Table title="Confusion table" {head} {count} {row} />
        </>
    }
}

fn agreement(props: &ViewProps, solution: &Solution, known: &Known) -> Html {
    let Some(comparisons) = &known.comparisons else {
        let is_undefined = solution.k == 1 || known.classes.len() == 1;
        return if is_undefined {
            html! { <p>{ "Kappa needs at least two clusters and two labels." }</p> }
        } else {
            not_yet()
        };
    };
    let rows =
        solution_titles(solution).into_iter().zip(comparisons.iter()).map(|(title, comparison)| {
            cells(
                text(title),
                kappa_cells(&comparison.kappa)
                    .into_iter()
                    .chain([text(score(comparison.adjusted_rand))]),
            )
        });
    html! {
        <>
            <p class="claim">{ known.sentence() }</p>
            { props.chart(Figure::Strips) }
            { small_table("Agreement with the label", &headings("Method", KAPPA_HEADINGS.into_iter().chain(["Adjusted Rand"])), rows) }
        </>
    }
}

#[component]
pub fn Labels(props: &ViewProps) -> Html {
    let around = use_surroundings();
    let (report, known) = (&props.report, props.report.known.first());
    if report.labels.columns.is_empty() {
        return section("Do the clusters match what you know?", "", how_to_add(&around));
    }
    let unlabelled = known.and_then(|known| {
        Some((known, known.attribution.as_ref().filter(|found| !found.unlabelled.is_empty())?))
    });
    let studied = report.solution.as_ref().zip(known);
    let other_k = studied
        .map(|(solution, known)| (solution.k, known.classes.len()))
        .filter(|&(k, classes)| k != classes && (2..=report.overview.different).contains(&classes));
    html! {
        <>
            <div class="stack">{ controls(props, &around, known) }</div>
            if let Some((known, found)) = unlabelled {
                { section("Where do the unlabelled ones belong?", "", attribution(props, &around, known, found)) }
            }
            if let Some((solution, known)) = studied {
                { section(
                    "Do the clusters match the label?",
                    "Kappa (κ) and the adjusted Rand index are 1 where clusters and labels coincide. Only labelled ones count.",
                    html! {
                        <>
                            { agreement(props, solution, known) }
                            if let Some((k, classes)) = other_k {
                                <p class="muted">
                                    { format!("The label has {classes} values and k is {k}, so κ cannot reach 1. ") }
                                    { around.button("link", &format!("Try k = {classes}"), move || Message::TypeK(classes.to_string())) }
                                </p>
                            }
                        </>
                    },
                ) }
                if known.comparisons.is_some() {
                    { section("Confusion table", "How many of each label are in each cluster. The matched pairs are in bold.", html! { <Confusion view={props.clone()} /> }) }
                }
            }
            <Fold summary="Add more labels"><div class="stack">{ how_to_add(&around) }</div></Fold>
        </>
    }
}
