//! Each cluster's members, and each method's solution.

use textkin_charts::Figure;
use textkin_pipeline::Solution;
use textkin_pipeline::words::{counted, number, percent, score};
use yew::prelude::*;

use super::{ViewProps, cells, cluster_number, headings, section, text};
use crate::state::{Message, View};
use crate::widgets::{Fold, Swatch, Table, small_table, use_surroundings};

const MEMBERS_SHOWN: usize = 12;
const MORE_MEMBERS: usize = 300;
const CLUSTERS_SHOWN: usize = 60;

#[derive(PartialEq, Properties)]
struct MembersProps {
    view: ViewProps,
    members: Vec<usize>,
}

#[component]
fn Members(MembersProps { view, members }: &MembersProps) -> Html {
    let wanted = use_state(|| MEMBERS_SHOWN);
    let (shown, hidden) = members.split_at(members.len().min(*wanted));
    let selected = hidden.iter().filter(|&&member| view.selected == Some(member));
    let onclick = move |_| wanted.set(*wanted + MORE_MEMBERS);
    html! {
        <ul class="plain members">
            { for shown.iter().chain(selected).map(|&member| html! { <li>{ view.name(member) }</li> }) }
            if !hidden.is_empty() { <li><button type="button" class="link" {onclick}>{ format!("{} more", number(hidden.len())) }</button></li> }
        </ul>
    }
}

/// Hennig's (2007) reading of the mean Jaccard overlap.
fn stability_in_words(overlap: f64) -> &'static str {
    match overlap {
        0.75.. => "stable",
        0.5.. => "doubtful",
        _ => "dissolves",
    }
}

fn cluster(props: &ViewProps, solution: &Solution, cluster: usize, members: Vec<usize>) -> Html {
    let silhouette =
        solution.silhouette_of(&members).map(|value| format!("Silhouette {}", score(value)));
    let stability = solution.stability_of(cluster);
    let stability = stability
        .map(|overlap| format!("Stability {} ({})", score(overlap), stability_in_words(overlap)));
    let words = solution
        .words
        .as_ref()
        .and_then(|words| words.get(cluster))
        .filter(|words| !words.is_empty());
    let rest = props.report.rest.as_ref().and_then(|rest| rest.labels.as_ref()?.last());
    html! {
        <div class="stack cluster">
            <h3><Swatch {cluster} />{ format!("Cluster {} · {}", cluster + 1, counted(members.len(), props.report.noun())) }</h3>
            if let Some(rest) = rest {
                <p>{ format!("And about {} from outside the sample.", number(rest.iter().filter(|&&label| label == cluster).count())) }</p>
            }
            <p class="muted">{ silhouette.into_iter().chain(stability).collect::<Vec<_>>().join(" · ") }</p>
            if let Some(words) = words { <p><span class="muted">{ "Distinctive words: " }</span><i dir="auto">{ words.join(", ") }</i></p> }
            <p><span class="muted">{ "Exemplar: " }</span>{ props.name(solution.description.exemplars[cluster]) }</p>
            <Members view={props.clone()} {members} />
        </div>
    }
}

/// The table that says what a figure of strips shows.
pub fn assignments(props: &ViewProps, title: &'static str, documents: Vec<usize>) -> Html {
    let Some(solution) = &props.report.solution else { return Html::default() };
    let head = headings(
        props.heading(),
        solution.methods().map(|method| method.title()).chain(["Consensus", "Share of votes"]),
    );
    let count = documents.len();
    let row = props.rows(move |props, row| {
        let (document, agreement) =
            (documents[row], props.report.solution.as_ref().map(|solution| &solution.agreement));
        let votes = agreement.into_iter().flat_map(|agreement| {
            let labels = agreement
                .matched
                .iter()
                .chain([&agreement.consensus])
                .map(move |labels| cluster_number(labels[document]));
            labels.chain([text(percent(agreement.vote_share[document]))])
        });
        cells(props.name(document), votes)
    });
    html! { <Table {title} {head} {count} {row} /> }
}

#[component]
pub fn Clusters(props: &ViewProps) -> Html {
    let around = use_surroundings();
    let Some(solution) = &props.report.solution else { return Html::default() };
    let clusters = solution.clusters();
    let count = clusters.len();
    let members = html! {
        <>
            if count == 1 && props.report.overview.different > 1 {
                <p>{ around.button("link", "See what other numbers of clusters would give", || Message::Show(View::HowMany)) }</p>
            }
            <div class="clusters">
                { for clusters.into_iter().enumerate().take(CLUSTERS_SHOWN).map(|(place, members)| cluster(props, solution, place, members)) }
            </div>
            if count > CLUSTERS_SHOWN { <p>{ format!("The other {} are in the table above.", counted(count - CLUSTERS_SHOWN, "cluster")) }</p> }
        </>
    };
    let explained =
        solution.methods().map(|method| vec![text(method.title()), text(method.explanation())]);
    let strips = html! {
        <>
            { props.chart(Figure::Strips) }
            <Fold summary="These assignments as a table">{ assignments(props, "Assignments", props.report.order_by_cluster()) }</Fold>
            <Fold summary="How the methods work">{ small_table("Methods", &["Method", "How it works"], explained) }</Fold>
        </>
    };
    let weighed = solution
        .weights
        .iter()
        .map(|(name, share)| vec![text(name), text(format!("{:.1}%", 100.0 * share))]);
    let weights = html! {
        <>
            { props.chart(Figure::Weights) }
            <Fold summary="The weights as a table">{ small_table("Weights", &["Feature", "Share of the weight"], weighed) }</Fold>
        </>
    };
    html! {
        <>
            { section(
                "What each method finds",
                "One strip for each method, all in the same order and with matched colours. Where a column changes \
                 colour, the methods disagree. The consensus is their majority vote.",
                strips,
            ) }
            { section(
                "The clusters",
                "The exemplar is a cluster’s most central member. The silhouette, from −1 to 1, says how much nearer \
                 members are to their own cluster than to the next. Stability, from 0 to 1, says how much of a cluster \
                 is found again in resamples.",
                members,
            ) }
            if !solution.weights.is_empty() {
                { section("What carries the structure", "Sparse k-means gives weight only to the words or columns that tell its clusters apart.", weights) }
            }
        </>
    }
}
