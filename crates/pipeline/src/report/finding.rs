//! The result in plain words.

use serde::{Deserialize, Serialize};
use textkin_cluster::{Kappa, landis_koch};

use super::{Report, Solution};
use crate::words::{counted, number, score};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub headline: String,
    pub details: Vec<String>,
}

/// Landis and Koch's word as an adverb, and the figures: ("moderately", "κ 0.52; 0.10 by chance").
pub fn kappa_in_words(symbol: &str, kappa: &Kappa) -> Option<(&'static str, String)> {
    let value = kappa.value?;
    let adverb = match landis_koch(value) {
        _ if value >= 1.0 => "perfectly",
        "almost perfect" => "almost perfectly",
        "substantial" => "substantially",
        "moderate" => "moderately",
        "fair" => "only fairly",
        "slight" => "only slightly",
        _ => "poorly",
    };
    let by_chance =
        kappa.chance_mean.map(|mean| format!("; {} by chance", score(mean))).unwrap_or_default();
    Some((adverb, format!("{symbol} {}{by_chance}", score(value))))
}

impl Finding {
    pub(crate) fn of(report: &Report) -> Self {
        let (headline, detail) = match &report.solution {
            Some(solution) if solution.k > 1 => of_clusters(report, solution),
            Some(_) => of_one_cluster(report),
            None => of_distances(report),
        };
        let mut details = vec![detail];
        details.extend(report.known.first().and_then(|known| known.sentence()));
        if let Some(Ok(series)) = &report.series {
            details.push(series.sentence(&report.names));
        }
        Self { headline, details }
    }

    pub fn in_full(&self) -> String {
        format!("{} {}", self.headline, self.details.join(" "))
    }
}

fn all(report: &Report) -> String {
    counted(
        report.names.len() + report.rest.as_ref().map_or(0, |rest| rest.texts.len()),
        report.noun(),
    )
}

fn of_distances(report: &Report) -> (String, String) {
    let [a, b] = &report.names[..] else {
        return (format!("{} were compared.", all(report)), "They were not clustered.".to_owned());
    };
    let scale = if report.space.is_compressed() {
        "0 means the same text, and about 1 nothing in common. "
    } else {
        ""
    };
    (
        format!("The distance between {a} and {b} is {:.3}.", report.distance(0, 1)),
        format!("{scale}Clusters and their agreement need at least three {}s.", report.noun()),
    )
}

fn of_one_cluster(report: &Report) -> (String, String) {
    let all = all(report);
    let (headline, reason) = if report.overview.different == 1 {
        (
            format!("All {all} are identical, so they form one cluster."),
            "There is nothing to tell them apart.",
        )
    } else if report.settings.k.is_none() {
        (
            format!("These {all} show no clear structure."),
            "Splitting them gives clusters no more distinct than chance does.",
        )
    } else {
        (format!("With k = 1, all {all} are in one cluster."), "Choose a larger k to split them.")
    };
    (headline, format!("{reason} With one cluster, kappa is undefined."))
}

fn of_clusters(report: &Report, solution: &Solution) -> (String, String) {
    let (all, k) = (all(report), solution.k);
    let found = solution.description.exemplars.len();
    let clusters = counted(found, "cluster");
    // "Fall into" is a claim about the data, and is kept for a k that the evidence supports.
    let is_supported = report.choice.recommended == Some(k) && !report.choice.is_doubtful;
    let headline = match is_supported {
        true => format!("{all} fall into {clusters}."),
        false => format!("{all}, split into {clusters}."),
    };
    let methods = match solution.clusterings.len() {
        count @ 5..=10 => ["five", "six", "seven", "eight", "nine", "ten"][count - 5].to_owned(),
        count => number(count),
    };
    let mut detail = match kappa_in_words("Fleiss’ κ", &solution.agreement.fleiss) {
        _ if k == report.overview.different => {
            format!(
                "There are only {k} different {}s, so each is a cluster and the methods cannot disagree.",
                report.noun()
            )
        }
        Some((words, figures)) => format!("The {methods} methods agree {words} ({figures})."),
        None => "The methods’ agreement is undefined.".to_owned(),
    };
    if found != k {
        detail += &format!(" Each was asked for {k} clusters; their majority vote keeps {found}.");
    }
    (headline, detail)
}
