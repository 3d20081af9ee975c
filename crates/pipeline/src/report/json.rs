//! The report for scripts. Its keys are a promise, so they are spelt out here and not derived from
//! the internal types; `docs/exports.md` lists them.

use serde_json::{Value, json};
use textkin_cluster::{Agreement, CurvePoint, Kappa};

use super::roster;
use crate::saved::schema;
use crate::{Neighbour, Report, Settings, Solution, Subject, VERSION};

impl Report {
    pub fn to_json(&self) -> String {
        let mut json = core(self);
        for keys in self.studies.to_json(self) {
            for (key, value) in keys.as_object().into_iter().flatten() {
                json[key] = value.clone();
            }
        }
        format!("{json:#}\n")
    }
}

pub fn list<T>(items: impl IntoIterator<Item = T>, entry: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(entry).collect()
}

fn core(report: &Report) -> Value {
    let solution = report.solution.ready();
    let of_solution =
        |part: fn(&Report, &Solution) -> Value| solution.map(|solution| part(report, solution));
    json!({
        "version": VERSION,
        "input": match report.subject {
            Subject::Texts { .. } => "texts",
            Subject::Table { .. } => "table",
            Subject::Matrix { .. } => "matrix",
        },
        "settings": schema::Settings::from(&Settings { distance: report.distance, ..report.settings.clone() }),
        "finding": report.findings.in_full(),
        "warnings": list(&report.findings.warnings, |warning| json!(warning.text)),
        "trust": report.findings.trust.map(|trust| trust.0),
        "excluded": report.excluded,
        "columns": list(report.column_profiles(), |it| json!({ "name": it.column, "means": it.means, "explained": it.explained })),
        "approximate": !report.outsiders.is_empty(),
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
        "choice_of_k": choice_of_k(report),
        "length": {
            "explained_by_clusters": solution.and_then(|solution| solution.description.length_effect),
            "correlation_with_distance": report.overview.length_correlation,
        },
        "duplicates": report.overview.duplicates,
        "map": report.map.ready().map(|map| json!({ "positions": map.positions, "variance_shares": map.variance_shares, "neighbourly": map.neighbourly, "neighbours_kept": map.neighbours_kept })),
    })
}

pub fn neighbours(nearest: &[Neighbour]) -> Value {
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
        let mut document = json!({
            "name": name,
            "bytes": texts.get(place).map(|text| text.bytes),
            "compressed_bytes": bits.map(|bits| f64::from(bits) / 8.0),
            "approximate": !is_clustered,
            "known": Value::from_iter(labels),
            "nearest": report.overview.neighbours.get(place).map(|nearest| neighbours(nearest)),
        });
        if let Some(row) = report.rows.get(place) {
            document["row"] = json!(row);
        }
        document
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

fn clusters(report: &Report, solution: &Solution) -> Value {
    list(solution.clusters().iter().enumerate(), |(cluster, members)| {
        json!({
            "number": report.tag(cluster).number + 1,
            "name": Some(report.tag(cluster).name).filter(|name| !name.is_empty()),
            "size": members.len(),
            "exemplar": solution.description.exemplars[cluster],
            "silhouette": solution.silhouette_of(members),
            "stability": solution.stability_of(cluster),
            "words": solution.words.ready().and_then(|words| words.get(cluster)),
        })
    })
}

pub fn chance(kappa: &Kappa) -> Value {
    json!({ "mean": kappa.chance_mean, "percentile_95": kappa.chance_95 })
}

pub fn agreement(agreement: Option<&Agreement>) -> Value {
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

fn choice_of_k(report: &Report) -> Value {
    let choice = &report.choice;
    let curve = |points: &[CurvePoint]| {
        list(points, |point| json!({ "k": point.k, "value": point.value, "error": point.error }))
    };
    json!({
        "recommended": choice.recommended,
        "runners_up": choice.runners_up,
        "doubtful": choice.is_doubtful,
        "excess_silhouette": choice.excess.as_ref().map(|excess| curve(&excess.curve)),
        "levels": list(choice.levels.iter().enumerate(), |(place, level)| json!({ "k": level.0, "labels": roster::level(report, place) })),
        "support": choice.by_levels.as_ref().map(|levels| curve(&levels.curve)),
        "criteria": list(&choice.curves, |one| {
            json!({ "name": one.criterion.id(), "k": one.choice, "curve": curve(&one.points) })
        }),
    })
}
