//! The summary's sections on the clusters, their agreement and their number.

use textkin_charts::{Colouring, Figure};
use textkin_pipeline::words::{counted, listed, number, percent, score, score_or_undefined};
use textkin_pipeline::{Report, Solution, Subject};

use super::{Block, Page};

const MEMBERS_SHOWN: usize = 15;
const ROWS_SHOWN: usize = 10;

pub(super) fn members(page: &mut Page, report: &Report, solution: &Solution) {
    page.heading(&format!(
        "Clusters (the methods’ majority vote, on {})",
        distance_in_sentence(report)
    ));
    let clusters = solution.clusters();
    let assigned = report.rest.as_ref().and_then(|rest| rest.labels.as_ref()?.last());
    for (cluster, members) in clusters.iter().enumerate() {
        let mut facts = vec![counted(members.len(), report.noun())];
        facts.extend(assigned.map(|labels| {
            format!(
                "{} more outside the sample",
                number(labels.iter().filter(|&&label| label == cluster).count())
            )
        }));
        facts.extend(
            solution.silhouette_of(members).map(|value| format!("silhouette {}", score(value))),
        );
        facts.extend(
            solution.stability_of(cluster).map(|value| format!("stability {}", score(value))),
        );

        let mut details = Vec::new();
        if members.len() > 1 {
            details
                .push(("Exemplar", report.names[solution.description.exemplars[cluster]].clone()));
        }
        let words = solution.words.as_ref().and_then(|words| words.get(cluster));
        details.extend(
            words.filter(|words| !words.is_empty()).map(|words| ("Words", words.join(", "))),
        );
        let shown = if members.len() > page.room(MEMBERS_SHOWN) {
            MEMBERS_SHOWN / 2
        } else {
            members.len()
        };
        let mut names: Vec<String> =
            members[..shown].iter().map(|&member| report.names[member].clone()).collect();
        names.extend(
            (members.len() > shown).then(|| format!("and {} more", number(members.len() - shown))),
        );
        details.push(("Members", names.join(", ")));
        page.blocks
            .push(Block::Entry(format!("Cluster {}: {}", cluster + 1, facts.join(", ")), details));
    }
    page.paragraph(
        "The exemplar is the most central member. A silhouette near 0 means that clusters touch. \
         Stability near 1 means that a cluster survives resampling.",
    );
    if !solution.weights.is_empty() {
        let weights = solution
            .weights
            .iter()
            .take(ROWS_SHOWN)
            .map(|(name, share)| format!("{name} ({})", percent(*share)));
        page.paragraph(&format!("Sparse k-means weighs most: {}.", listed(weights, "and")));
    }
    page.figures(|figure| matches!(figure, Figure::Map(Colouring::Consensus) | Figure::Weights));
}

fn distance_in_sentence(report: &Report) -> &'static str {
    match report.subject {
        Subject::Texts { .. } if report.overview.correction.is_some() => {
            "the length-corrected distance"
        }
        Subject::Matrix { .. } => "the given distances",
        _ => report.distance_title(),
    }
}

pub(super) fn agreement(page: &mut Page, report: &Report, solution: &Solution) {
    let agreement = &solution.agreement;
    page.heading("Agreement (Cohen’s κ between the methods)");
    let count = solution.clusterings.len();
    let header: Vec<String> =
        [String::new()].into_iter().chain((1..count).map(|place| place.to_string())).collect();
    let rows = solution.methods().enumerate().map(|(place, method)| {
        let kappas =
            agreement.cohen[place][..place].iter().map(|kappa| score_or_undefined(kappa.value));
        [format!("{} {}", place + 1, method.title())].into_iter().chain(kappas).collect()
    });
    page.table(&header, rows);
    let fleiss = &agreement.fleiss;
    let [value, mean, high] =
        [fleiss.value, fleiss.chance_mean, fleiss.chance_95].map(score_or_undefined);
    page.paragraph(&format!(
        "Fleiss’ κ is {value} ({}). Shuffled clusters reach {mean} on average, and {high} once in 20 times.",
        fleiss.words()
    ));
    let disputed = solution.disputed();
    if !disputed.is_empty() {
        let with_votes = |&document: &usize| {
            format!(
                "{} ({:.0} of {count})",
                report.names[document],
                agreement.vote_share[document] * count as f64
            )
        };
        let examples = listed(disputed.iter().take(5).map(with_votes), "and");
        page.paragraph(&format!(
            "The methods dispute {}. Fewest votes: {examples}.",
            counted(disputed.len(), report.noun())
        ));
    }
    page.figures(|figure| matches!(figure, Figure::Strips | Figure::Kappas));
}

pub(super) fn criteria(page: &mut Page, report: &Report) {
    let choice = &report.choice;
    let Some(recommended) = choice.recommended else { return };
    page.heading("How many clusters?");
    let verdict = match recommended {
        1 => "There is no clear structure.".to_owned(),
        k => format!("Recommended: k = {k}."),
    };
    let others = listed(choice.runners_up.iter().map(|k| format!("k = {k}")), "or");
    page.paragraph(&if others.is_empty() {
        verdict
    } else {
        format!("{verdict} The next best would be {others}.")
    });
    let rows = choice.curves.iter().map(|curve| {
        vec![
            curve.criterion.title().to_owned(),
            curve.choice.map_or_else(|| "–".to_owned(), number),
        ]
    });
    page.table(&["Criterion", "k"], rows);
    page.figures(|figure| matches!(figure, Figure::Excess | Figure::Criterion(_)));
}

pub(super) fn near_duplicates(page: &mut Page, report: &Report) {
    let count = report.overview.near_duplicates;
    if count == 0 {
        return;
    }
    page.heading("Near-duplicates");
    let pairs = &report.overview.close_pairs;
    let shown = count.min(pairs.len()).min(page.room(ROWS_SHOWN));
    let row = |pair: &textkin_pipeline::ClosePair| {
        vec![report.names[pair.a].clone(), report.names[pair.b].clone(), percent(pair.shared)]
    };
    page.table(&["One", "The other", "Of the shorter, shared"], pairs[..shown].iter().map(row));
    page.remainder(count, shown);
}
