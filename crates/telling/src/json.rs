//! The report for scripts. Its keys are a promise, so they are spelt out here and not derived from
//! the internal types; `docs/exports.md` lists them.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use textkin_cluster::{Agreement, CurvePoint, Kappa};
use textkin_collection::{Coder, Subject};
use textkin_studies::{Edited, Results, Solution};

use crate::{Report, VERSION, grade_in_words, questions};

impl Report {
    /// `settings` are as a saved analysis spells them.
    pub fn to_json(&self, settings: Value) -> String {
        let mut entries = BTreeMap::from([("documents".to_owned(), Entry::Documents(self))]);
        for keys in [core(self, settings)].into_iter().chain(questions::to_json(self)) {
            if let Value::Object(keys) = keys {
                entries.extend(keys.into_iter().map(|(key, value)| (key, Entry::Value(value))));
            }
        }
        serde_json::to_string_pretty(&entries).expect("plain data always serialises") + "\n"
    }
}

/// What stands under one key.
#[derive(Serialize)]
#[serde(untagged)]
enum Entry<'a> {
    Value(Value),
    /// Written one at a time: as values, each takes several kilobytes.
    Documents(#[serde(serialize_with = "documents")] &'a Results),
}

pub fn list<T>(items: impl IntoIterator<Item = T>, entry: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(entry).collect()
}

fn core(report: &Report, settings: Value) -> Value {
    let solution = report.solution.ready();
    let of_solution =
        |part: fn(&Results, &Solution) -> Value| solution.map(|solution| part(report, solution));
    json!({
        "version": VERSION,
        "input": match report.subject {
            Subject::Texts { .. } => "texts",
            Subject::Table { .. } => "table",
            Subject::Matrix { .. } => "matrix",
        },
        "settings": settings,
        "finding": report.findings.in_full(),
        "warnings": list(&report.findings.warnings, |warning| json!(warning.text)),
        "trust": report.findings.trust.map(|trust| trust.0),
        "excluded": report.excluded,
        "columns": list(report.column_profiles(), |it| json!({ "name": it.column, "means": it.means, "explained": it.explained })),
        "approximate": !report.sample.is_whole() || !report.unplaced.is_empty(),
        "skipped": list(&report.skipped, |skipped| json!({ "name": skipped.name, "reason": skipped.reason })),
        "k": solution.map(|solution| solution.k),
        "clusterings": of_solution(clusterings).unwrap_or(json!([])),
        "consensus": {
            "labels": solution.map(|solution| of_all(report, &solution.clusters)),
            "vote_shares": solution.map(|solution| &solution.agreement.vote_share),
            "clusters": of_solution(clusters),
            "by_graph": solution.map(|solution| solution.is_by_graph),
            "misfits": solution.map(Solution::misfits),
        },
        "scheme": of_solution(scheme),
        "signals": report.overview.fusion.map(|fusion| {
            Value::from_iter(crate::distances::signals(&fusion).map(|(id, _, weight)| (id, weight)))
        }),
        "agreement": agreement(solution.map(|solution| &*solution.agreement)),
        "choice_of_k": choice_of_k(report),
        "length": {
            "explained_by_clusters": solution.and_then(|solution| solution.length_effect),
            "correlation_with_distance": report.overview.length_correlation,
        },
        "duplicates": report.duplicates,
        "same_when_cleaned": report.same_when_cleaned,
        "cleanups": list(report.subject.cleanups(), |done| json!({ "name": done.cleanup.id(), "documents": done.documents })),
        "standardised": report.is_standardised(),
        "map": report.map.ready().map(|map| json!({ "positions": map.positions, "variance_shares": map.variance_shares, "neighbourly": map.neighbourly, "neighbours_kept": map.neighbours_kept })),
    })
}

/// Each with its place and its distance.
pub fn neighbours(nearest: impl IntoIterator<Item = (usize, f64)>) -> Value {
    list(nearest, |(document, distance)| json!({ "document": document, "distance": distance }))
}

/// With a null for each document that could not be placed.
fn of_all(report: &Results, labels: &[usize]) -> Value {
    list(labels.iter().map(Some).chain(report.unplaced.iter().map(|_| None)), |label| json!(label))
}

fn documents<S: Serializer>(report: &Results, serializer: S) -> Result<S::Ok, S::Error> {
    let placed = report.names.iter().enumerate().map(|(place, name)| {
        let labels = report.labels.columns.iter().filter_map(|it| Some((&it.name, it.values[place].as_deref()?)));
        let bits = report.compressed_bits.get(place).filter(|&&bits| bits > 0);
        let mut document = json!({
            "name": name,
            "bytes": report.texts().get(place).map(|text| text.bytes),
            "compressed_bytes": bits.map(|&bits| f64::from(bits) / 8.0),
            "approximate": report.sample.member(place).is_none(),
            "known": Value::from_iter(labels),
            "nearest": neighbours(report.nearest(place).iter().map(|it| (report.place(it.document), it.distance))),
        });
        if let Some(row) = report.rows.get(place) {
            document["row"] = json!(row);
        }
        document
    });
    let unplaced = report.unplaced.iter().map(|text| {
        json!({ "name": text.name, "bytes": text.bytes, "compressed_bytes": null, "approximate": true, "known": {}, "nearest": null })
    });
    serializer.collect_seq(placed.chain(unplaced))
}

fn clusterings(report: &Results, solution: &Solution) -> Value {
    list(solution.clusterings.iter().enumerate(), |(place, clustering)| {
        let weights = clustering.weights.as_ref().map(|_| {
            list(&solution.weights, |(name, share)| json!({ "name": name, "share": share }))
        });
        json!({
            "method": clustering.method.id(),
            "labels": of_all(report, &clustering.labels),
            "matched_labels": of_all(report, &solution.agreement.matched[place]),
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

fn clusters(report: &Results, solution: &Solution) -> Value {
    list(solution.members().iter().enumerate(), |(cluster, members)| {
        json!({
            "number": report.tag(cluster).number + 1,
            "name": Some(report.tag(cluster).name).filter(|name| !name.is_empty()),
            "suggested_name": Some(solution.suggested_name(cluster)).filter(|name| !name.is_empty()),
            "note": Some(report.tag(cluster).note).filter(|note| !note.is_empty()),
            "other": report.tag(cluster).is_other,
            "size": members.len(),
            "exemplar": solution.exemplars[cluster],
            "silhouette": solution.silhouette_of(members),
            "stability": solution.stability_of(cluster),
            "grade": report.grade_of(cluster).map(|grade| grade_in_words(grade.0)),
            "cohesion": report.grade_of(cluster).map(|grade| grade.1),
            "habits": solution.habits.ready().map(|_| crate::clusters::style::habits_in_words(solution, cluster)),
            "words": solution.words.ready().map(|_| solution.words_of(cluster)),
        })
    })
}

fn scheme(_: &Results, solution: &Solution) -> Value {
    let places = || 0..solution.clusters.len();
    let predicted = |place| match solution.coder_of(place)? {
        Coder::Prediction(confidence) => {
            Some(json!({ "document": place, "confidence": confidence }))
        }
        Coder::Person => None,
    };
    json!(solution.edited.as_ref().map(|Edited { done, comparison, .. }| json!({
        "from_label": done.from_label,
        "merges": done.merges,
        "splits": done.splits,
        "new_clusters": done.new_clusters,
        "moves": done.moves,
        "set_by_person": Vec::from_iter(places().filter(|&at| solution.coder_of(at) == Some(Coder::Person))),
        "predicted": Vec::from_iter(places().filter_map(predicted)),
        "kappa": comparison.kappa.value,
        "kappa_chance": chance(&comparison.kappa),
    })))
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

fn choice_of_k(report: &Results) -> Value {
    let choice = &report.choice;
    let curve = |points: &[CurvePoint]| {
        list(points, |point| json!({ "k": point.k, "value": point.value, "error": point.error }))
    };
    json!({
        "recommended": choice.recommended,
        "runners_up": choice.runners_up,
        "doubtful": choice.is_doubtful,
        "verdict": choice.themes.as_ref().map(|themes| themes.verdict),
        "repetition": choice.themes.as_ref().and_then(|themes| themes.figures.repetition).map(|it| {
            json!({ "texts": it.texts, "z": it.z, "p_value": it.p, "reliability": it.reliability })
        }),
        "excess_silhouette": choice.excess.as_ref().map(|excess| curve(&excess.curve)),
        "levels": list(&choice.levels, |level| json!({ "k": level.0, "labels": level.1.ready() })),
        "support": choice.themes.as_ref().map(|levels| curve(&levels.curve)),
        "criteria": list(&choice.curves, |one| {
            json!({ "name": one.criterion.id(), "k": one.choice, "curve": curve(&one.points) })
        }),
    })
}
