//! The kappas between the methods, and what they dispute.

use textkin_charts::Figure;
use textkin_pipeline::kappa_in_words;
use textkin_pipeline::words::{counted, score};
use yew::prelude::*;

use super::clusters::assignments;
use super::{KAPPA_HEADINGS, ViewProps, cells, headings, kappa_cells, section, text};
use crate::widgets::{Fold, small_table};

#[component]
pub fn Agreement(props: &ViewProps) -> Html {
    let Some(solution) = &props.report.solution else { return Html::default() };
    let agreement = &solution.agreement;
    let Some((words, figures)) = kappa_in_words("Fleiss’ κ", &agreement.fleiss) else {
        return section(
            "Agreement",
            "",
            html! { <p>{ "With one cluster there is nothing to agree on, so kappa is undefined." }</p> },
        );
    };
    let titles: Vec<&str> = solution.methods().map(|method| method.title()).collect();
    let pairs = (0..titles.len()).flat_map(|a| (a + 1..titles.len()).map(move |b| (a, b)));
    let rows = pairs.map(|(a, b)| {
        let indices =
            [agreement.adjusted_rand[a][b], agreement.nmi[a][b]].map(|index| text(score(index)));
        cells(
            text(format!("{} and {}", titles[a], titles[b])),
            kappa_cells(&agreement.cohen[a][b]).into_iter().chain(indices),
        )
    });
    let head = headings("Methods", KAPPA_HEADINGS.into_iter().chain(["Adjusted Rand", "NMI"]));
    let ceiling = agreement
        .fleiss
        .chance_95
        .map(|high| format!(" Of shuffled solutions, 95% stay at or below {}.", score(high)));
    let kappas = html! {
        <>
            <p class="claim">{ format!("Taken together, the methods agree {words} ({figures}).{}", ceiling.unwrap_or_default()) }</p>
            { props.chart(Figure::Kappas) }
            <Fold summary="Every pair as a table, with chance levels">
                <div class="stack">
                    { small_table("Agreement between pairs of methods", &head, rows) }
                    <p class="muted">{ "The adjusted Rand index and normalised mutual information (NMI) also reach 1 for identical solutions, and need no matching of clusters." }</p>
                </div>
            </Fold>
        </>
    };
    let disputed = solution.disputed();
    let (count, noun) = (disputed.len(), props.report.noun());
    let disputes = match count {
        0 => html! { <p>{ format!("None: every method places every {noun} alike.") }</p> },
        _ => {
            html! { <><p>{ format!("The methods differ on {}.", counted(count, noun)) }</p>{ assignments(props, "Disputed", disputed) }</> }
        }
    };
    html! {
        <>
            { section(
                "Agreement",
                "Kappa (κ) is 1 where solutions are identical: Cohen’s for two methods, Fleiss’ for all. Clusters are \
                 matched up first, which lifts even unrelated solutions above 0, so read each κ against its chance level. \
                 Methods can also agree on an artefact, such as length.",
                kappas,
            ) }
            { section(&format!("Disputed {noun}s"), "", disputes) }
        </>
    }
}
