//! The report for scripts. Its keys are a promise, so they are spelt out here and not derived from
//! the internal types; `docs/exports.md` lists them.

mod studies;

use serde_json::{Value, json};
use textkin_cluster::{Agreement, CurvePoint, Kappa};
use textkin_pipeline::{ChoiceOfK, Neighbour, Report, Solution, Subject, VERSION};

use crate::roster;

fn list<T>(items: impl IntoIterator<Item = T>, entry: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(entry).collect()
}

pub fn of(report: &Report) -> String {
    let solution = report.solution.as_ref();
    let of_solution =
        |part: fn(&Report, &Solution) -> Value| solution.map(|solution| part(report, solution));
    let json = json!({
        "version": VERSION,
        "input": match report.subject {
            Subject::Texts { .. } => "texts",
            Subject::Table { .. } => "table",
            Subject::Matrix { .. } => "matrix",
        },
        "settings": report.settings,
        "finding": report.finding.in_full(),
        "warnings": list(&report.warnings, |warning| json!(warning.text)),
        "approximate": report.rest.is_some(),
        "documents": documents(report),
        "skipped": list(&report.skipped, |skipped| json!({ "name": skipped.name, "reason": skipped.reason })),
        "k": solution.map(|solution| solution.k),
        "clusterings": of_solution(clusterings).unwrap_or(json!([])),
        "consensus": {
            "labels": solution.map(|solution| roster::consensus(report, solution)),
            "vote_shares": solution.map(|solution| &solution.agreement.vote_share),
            "clusters": of_solution(clusters),
        },
        "agreement": agreement(solution.map(|solution| &*solution.agreement)),
        "choice_of_k": choice_of_k(&report.choice),
        "length": {
            "explained_by_clusters": solution.and_then(|solution| solution.description.length_effect),
            "correlation_with_distance": report.overview.length_correlation,
        },
        "duplicates": report.overview.duplicates,
        "close_pairs": close_pairs(report),
        "map": report.map.as_ref().map(|map| json!({ "positions": map.positions, "variance_shares": map.variance_shares })),
        "labels": studies::labels(report),
        "groups": studies::groups(report),
        "series": studies::series(report),
    });
    format!("{json:#}\n")
}

fn neighbours(nearest: &[Neighbour]) -> Value {
    list(
        nearest,
        |neighbour| json!({ "document": neighbour.document, "distance": neighbour.distance }),
    )
}

fn documents(report: &Report) -> Value {
    let texts: Vec<_> = roster::texts(report).collect();
    let labels: Vec<_> = roster::labels(report).collect();
    list(roster::names(report).enumerate(), |(place, name)| {
        let is_clustered = place < report.names.len();
        let labels = labels.iter().filter_map(|(name, values)| Some((*name, values[place]?)));
        let bits = is_clustered.then(|| report.space.size(place)).flatten();
        json!({
            "name": name,
            "bytes": texts.get(place).map(|text| text.bytes),
            "compressed_bytes": bits.map(|bits| f64::from(bits) / 8.0),
            "approximate": !is_clustered,
            "known": Value::from_iter(labels),
            "nearest": report.overview.neighbours.get(place).map(|nearest| neighbours(nearest)),
        })
    })
}

fn clusterings(report: &Report, solution: &Solution) -> Value {
    list(solution.clusterings.iter().enumerate(), |(place, clustering)| {
        let weights = clustering.weights.as_ref().map(|_| {
            list(&solution.weights, |(name, share)| json!({ "name": name, "share": share }))
        });
        json!({
            "method": clustering.method.id(),
            "labels": roster::own(report, solution, place),
            "matched_labels": roster::matched(report, solution, place),
            "exemplars": clustering.exemplars,
            "converged": clustering.converged,
            "cost": clustering.cost,
            "note": clustering.note,
            "memberships": clustering.memberships,
            "bic": clustering.bic,
            "weights": weights,
        })
    })
}

fn clusters(_: &Report, solution: &Solution) -> Value {
    list(solution.clusters().iter().enumerate(), |(cluster, members)| {
        json!({
            "size": members.len(),
            "exemplar": solution.description.exemplars[cluster],
            "silhouette": solution.silhouette_of(members),
            "stability": solution.stability_of(cluster),
            "words": solution.words.as_ref().and_then(|words| words.get(cluster)),
        })
    })
}

fn chance(kappa: &Kappa) -> Value {
    json!({ "mean": kappa.chance_mean, "percentile_95": kappa.chance_95 })
}

fn agreement(agreement: Option<&Agreement>) -> Value {
    let cohen =
        |cell: fn(&Kappa) -> Value| agreement.map(|it| list(&it.cohen, |row| list(row, cell)));
    json!({
        "fleiss": agreement.and_then(|it| it.fleiss.value),
        "fleiss_chance": agreement.map(|it| chance(&it.fleiss)),
        "cohen": cohen(|kappa| json!(kappa.value)),
        "cohen_chance": cohen(chance),
        "adjusted_rand": agreement.map(|it| &it.adjusted_rand),
        "nmi": agreement.map(|it| &it.nmi),
    })
}

fn choice_of_k(choice: &ChoiceOfK) -> Value {
    let curve = |points: &[CurvePoint]| {
        list(points, |point| json!({ "k": point.k, "value": point.value, "error": point.error }))
    };
    json!({
        "recommended": choice.recommended,
        "runners_up": choice.runners_up,
        "doubtful": choice.is_doubtful,
        "excess_silhouette": choice.excess.as_ref().map(|excess| curve(&excess.curve)),
        "criteria": list(&choice.curves, |one| {
            json!({ "name": one.criterion.id(), "k": one.choice, "curve": curve(&one.points) })
        }),
    })
}

fn close_pairs(report: &Report) -> Value {
    list(report.overview.close_pairs.iter().enumerate(), |(place, pair)| {
        json!({
            "documents": [pair.a, pair.b],
            "distance": report.distance(pair.a, pair.b),
            "shared": pair.shared,
            "near_duplicate": pair.is_near_duplicate(),
            "word_for_word": report.overlaps.as_ref().and_then(|overlaps| overlaps.get(place)),
        })
    })
}
