//! Where the unlabelled documents belong, and how sure that is.

use textkin_pipeline::words::{counted, listed, percent};
use textkin_pipeline::{Arrange, Attribution, DistanceKind, Known, Remedy, Trials};
use yew::prelude::*;

use super::labels::VALUES_LISTED;
use super::{ViewProps, cells, headings, setter, text};
use crate::widgets::{Surroundings, Table, notice, small_table};

pub fn attribution(
    props: &ViewProps,
    around: &Surroundings,
    known: &Known,
    attribution: &Attribution,
) -> Html {
    let noun = props.report.noun();
    let mut tally = vec![0; known.classes.len()];
    let guesses = attribution
        .unlabelled
        .iter()
        .filter_map(|(_, nearest)| known.class_of[nearest.first()?.document]);
    guesses.for_each(|class| tally[class] += 1);
    let mut tally: Vec<_> = tally.into_iter().enumerate().filter(|&(_, count)| count > 0).collect();
    tally.arrange_by_key(|&(_, count)| std::cmp::Reverse(count));
    let verdict = format!(
        "Of {}, the nearest labelled one is {}.",
        counted(attribution.unlabelled.len(), &format!("unlabelled {noun}")),
        listed(
            tally
                .iter()
                .take(VALUES_LISTED)
                .map(|&(class, count)| format!("“{}” for {count}", known.classes[class])),
            "and"
        )
    );
    let sum = |count: fn(&Trials) -> usize| attribution.trials.iter().map(count).sum::<usize>();
    let (right, tried) = (sum(|trials| trials.right), sum(|trials| trials.members));
    let commonest = attribution.trials.iter().map(|trials| trials.members).max().unwrap_or(0);
    let reliability = format!(
        "How sure is that? With each known label hidden in turn, this rule is right for {right} of {tried} ({}); always \
         guessing the commonest label would be right for {commonest}. It can only name a label that it has been given.",
        percent(right as f64 / tried.max(1) as f64)
    );
    let trials =
        known.classes.iter().zip(&attribution.trials).take(VALUES_LISTED).map(|(class, trials)| {
            vec![
                text(class),
                text(format!("{} of {}", trials.right, trials.attributed)),
                text(format!("{} of {}", trials.right, trials.members)),
            ]
        });
    let (count, unlabelled, known) =
        (attribution.unlabelled.len(), attribution.unlabelled.clone(), known.clone());
    let row = props.rows(move |props, row| {
        let (document, nearest) = &unlabelled[row];
        let class =
            |document: usize| known.class_of[document].map_or("", |class| &*known.classes[class]);
        let first = nearest.first().into_iter().flat_map(|first| {
            [
                text(class(first.document)),
                props.name(first.document),
                text(format!("{:.3}", first.distance)),
            ]
        });
        let others = nearest
            .iter()
            .skip(1)
            .map(|neighbour| class(neighbour.document))
            .collect::<Vec<_>>()
            .join(", ");
        cells(props.name(*document), first.chain([text(others)]))
    });
    let head =
        headings(props.heading(), ["Nearest label", "Nearest", "Distance", "The next nearest"]);
    let follows_length =
        props.report.space.is_compressed() && props.settings.distance == DistanceKind::Ncd;
    let onclick =
        setter(around, &props.settings, |settings, _| Remedy::CorrectedDistance.apply(settings));
    let correct =
        html! { <button type="button" {onclick}>{ "Use the corrected distance" }</button> };
    html! {
        <>
            <p class="claim">{ verdict }</p>
            if follows_length { { notice(false, "NCD favours neighbours of similar length. See whether the rule does better without that.", correct) } }
            if tried > 0 {
                <p>{ reliability }</p>
                { small_table("How the rule does on known labels", &["Label", "Right when the rule names it", "Found among those that have it"], trials) }
            }
            <Table title="Nearest labelled neighbours" {head} {count} {row} />
        </>
    }
}
