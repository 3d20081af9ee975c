//! The JSON of labels, groups and series.

use serde_json::{Value, json};
use textkin_cluster::{Comparison, Shape};
use textkin_pipeline::{Across, Known, Report};

use super::{agreement, chance, list, neighbours};

pub fn labels(report: &Report) -> Value {
    let methods =
        || report.solution.iter().flat_map(|solution| solution.methods()).map(|method| method.id());
    list(&report.known, |known| {
        let comparisons = known.comparisons.iter().flat_map(|comparisons| comparisons.iter());
        json!({
            "column": known.column,
            "classes": known.classes,
            "comparisons": list(methods().chain(["consensus"]).zip(comparisons), comparison),
            "attribution": attribution(known),
        })
    })
}

fn comparison((method, comparison): (&str, &Comparison)) -> Value {
    json!({
        "method": method,
        "kappa": comparison.kappa.value,
        "kappa_chance": chance(&comparison.kappa),
        "adjusted_rand": comparison.adjusted_rand,
        "nmi": comparison.nmi,
        "confusion": comparison.confusion,
    })
}

fn attribution(known: &Known) -> Option<Value> {
    let attribution = known.attribution.as_ref()?;
    let unlabelled = list(&attribution.unlabelled, |(document, nearest)| {
        let class = nearest.first().and_then(|first| known.class_of[first.document]);
        json!({
            "document": document,
            "class": class.map(|class| &known.classes[class]),
            "nearest": neighbours(nearest),
        })
    });
    let trials = list(
        known.classes.iter().zip(&attribution.trials),
        |(class, trials)| json!({ "class": class, "members": trials.members, "attributed": trials.attributed, "right": trials.right }),
    );
    Some(json!({ "unlabelled": unlabelled, "trials": trials }))
}

pub fn groups(report: &Report) -> Option<Value> {
    let groups = report.groups.as_ref()?.as_ref().ok()?;
    let across = |across: &Across| {
        json!({
            "method": across.method.id(),
            "fleiss": across.agreement.fleiss.value,
            "fleiss_chance": chance(&across.agreement.fleiss),
            "matched_labels": across.agreement.matched,
        })
    };
    Some(json!({
        "column": groups.column,
        "k": groups.k,
        "groups": list(&groups.groups, |group| json!({
            "name": group.name,
            "members": group.members,
            "labels": group.agreement.consensus,
            "matched_labels": group.agreement.matched,
            "agreement": agreement(Some(&group.agreement)),
        })),
        "too_small": groups.too_small,
        "shared_names": groups.shared_names,
        "across_alone": list(&groups.within, across),
        "across_together": list(&groups.whole, across),
        "strays": groups.strays,
    }))
}

pub fn series(report: &Report) -> Option<Value> {
    let series = report.series.as_ref()?.as_ref().ok()?;
    let phases = &series.phases;
    Some(json!({
        "order": series.order,
        "boundary": phases.boundary,
        "p_value": phases.p_value,
        "split_r2": phases.split_r2,
        "drift_r2": phases.drift_r2,
        "shape": match phases.shape {
            Shape::Step => "step",
            Shape::Drift => "drift",
            Shape::None => "none",
        },
        "curve": list(&phases.curve, |(boundary, r2)| json!({ "boundary": boundary, "r2": r2 })),
    }))
}
