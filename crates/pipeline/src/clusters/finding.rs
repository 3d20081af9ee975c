//! The headline, and what casts doubt on the clusters.

use textkin_cluster::Structure;

use super::Solution;
use crate::voice::{Findings, Section};
use crate::words::{counted, listed, measurement, number};
use crate::{MAX_EXACT_DOCUMENTS, Remedy, Report, roster};

pub fn tell(report: &Report, findings: &mut Findings) {
    let (headline, detail) = match report.solution.ready() {
        Some(solution) if solution.k > 1 => of_clusters(report, solution),
        Some(_) => of_one_cluster(report),
        None => of_distances(report),
    };
    findings.headline = headline;
    findings.details.extend(Some(detail.trim().to_owned()).filter(|detail| !detail.is_empty()));
    if let Some(solution) = report.solution.ready() {
        on_sample(report, solution, findings);
        on_structure(report, solution, findings);
        for clustering in &solution.clusterings {
            if let Some(note) = &clustering.note {
                findings.note(format!("{}: {note}", clustering.method.title()));
            }
        }
    }
}

fn all(report: &Report) -> String {
    counted(roster::names(report).count(), report.noun())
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
        format!("The distance between {a} and {b} is {}.", measurement(report.distance(0, 1))),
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
    let headline = if is_supported {
        format!("{all} fall into {clusters}.")
    } else {
        format!("{all}, split into {clusters}.")
    };
    let mut detail = String::new();
    let others = listed(report.choice.other_levels(k), "or");
    if !others.is_empty() {
        let also = if report.choice.levels.iter().any(|level| level.0 == k) { "also " } else { "" };
        detail += &format!(" The evidence {also}supports {others} clusters.");
    }
    if found != k {
        detail += &format!(" Each was asked for {k} clusters; their majority vote keeps {found}.");
    }
    (headline, detail)
}

fn on_sample(report: &Report, solution: &Solution, findings: &mut Findings) {
    let count = report.names.len() + report.outsiders.len();
    if report.has_network && !report.outsiders.is_empty() {
        let text = format!(
            "This result is approximate. Each {} was compressed with its likeliest neighbours. The methods clustered {}, \
             drawn at random and from any small groups, and the figures describe those; the other {} follow their neighbours.",
            report.noun(),
            number(report.names.len()),
            number(report.outsiders.len())
        );
        findings
            .caution(text)
            .remedies
            .extend((count <= MAX_EXACT_DOCUMENTS).then_some(Remedy::Exact));
    } else if !report.outsiders.is_empty() {
        findings.caution(format!(
            "This result is approximate. A random sample of {} was clustered, and the figures describe it; \
             the other {} {}.",
            counted(report.names.len(), report.noun()),
            number(report.outsiders.len()),
            solution.of_outsiders.obstacle().unwrap_or("went to their nearest exemplar")
        ));
    }
}

fn on_structure(report: &Report, solution: &Solution, findings: &mut Findings) {
    if !report.choice.is_settled {
        return;
    }
    let noun = report.noun();
    let text = match report.choice.recommended {
        Some(1) if solution.k > 1 => format!(
            "These {noun}s show no clear structure. Any method returns the clusters it is asked for, \
                 even from noise, so do not report these as real."
        ),
        None if solution.k > 1 => {
            format!("There are too few different {noun}s to tell whether these clusters are real: it cannot be tested.")
        }
        _ if report.choice.by_levels.as_ref().is_some_and(|levels| levels.structure == Structure::Weak) => {
            "The structure is weak: it beats chance, but not by much. Expect some of these clusters to change with \
             other texts, and look at the second opinion."
                .to_owned()
        }
        _ if report.choice.is_doubtful && report.space.points().is_none() => format!(
            "These {noun}s have structure, but no well-separated groups. Trust nearest \
                 neighbours and the tree more than the clusters."
        ),
        _ if report.choice.is_doubtful => {
            "The criteria for the number of clusters conflict, as they do when clusters are \
                 long or curved. Look at the map, and try the Gaussian mixture or kernel k-means."
                .to_owned()
        }
        _ => return,
    };
    findings.caution(text).shown_in(Section::HowMany);
}
