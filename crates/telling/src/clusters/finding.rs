//! The headline, and what casts doubt on the clusters.

use textkin_cluster::graph::Verdict;
use textkin_collection::Subject;
use textkin_likeness::{MAX_EXACT_DOCUMENTS, Member};
use textkin_studies::{Results, Solution};

use super::themes::nothing_repeats;
use super::{scheme, style};
use crate::words::{counted, listed, measurement, number};
use crate::{Findings, Remedy, Section};

pub fn tell(report: &Results, findings: &mut Findings) {
    let (headline, detail) = match report.solution.ready() {
        Some(solution) if solution.edited.is_some() => (scheme::headline(report), String::new()),
        Some(solution) if solution.k > 1 => of_clusters(report, solution),
        Some(_) => of_one_cluster(report),
        None => of_distances(report),
    };
    findings.headline = headline;
    findings.details.extend(Some(detail.trim().to_owned()).filter(|detail| !detail.is_empty()));
    if let Some(solution) = report.solution.ready() {
        on_sample(report, solution, findings);
        scheme::on_absence(report, findings);
        on_structure(report, solution, findings);
        for clustering in &solution.clusterings {
            if let Some(note) = &clustering.note {
                findings.note(format!("{}: {note}", clustering.method.title())).is_technical = true;
            }
        }
    }
}

fn all(report: &Results) -> String {
    counted(report.len(), report.noun())
}

fn of_distances(report: &Results) -> (String, String) {
    let [a, b] = &report.names[..] else {
        return (format!("{} were compared.", all(report)), "They were not clustered.".to_owned());
    };
    let scale = if report.is_of_texts() {
        "0 means that nothing tells them apart, and about 1 nothing in common. "
    } else {
        ""
    };
    (
        format!(
            "The distance between {a} and {b} is {}.",
            measurement(report.matrix.get(Member(0), Member(1)))
        ),
        format!("{scale}Clusters and their agreement need at least three {}s.", report.noun()),
    )
}

fn of_one_cluster(report: &Results) -> (String, String) {
    let all = all(report);
    let is_all = |sets: &[Vec<usize>]| sets.iter().any(|same| same.len() == report.len());
    let (headline, reason) = if is_all(&report.duplicates) {
        (
            format!("All {all} are identical, so they form one cluster."),
            "There is nothing to tell them apart.",
        )
    } else if is_all(&report.same_when_cleaned) {
        (
            format!(
                "These {all} differ only in what the clean-up removes or cuts off, so they form one cluster."
            ),
            "Leave out less to tell them apart.",
        )
    } else if report.different == 1 && report.is_of_texts() {
        (
            format!("These {all} differ, but this distance cannot tell them apart."),
            "They are too short or too much alike for it.",
        )
    } else if report.different == 1 {
        (
            format!("All {all} are at distance 0, so they form one cluster."),
            "There is nothing to tell them apart.",
        )
    } else if report.settings.k.is_none() {
        (
            format!("These {all} show no clear structure."),
            (report.choice.themes.as_deref()).map_or(
                "Splitting them gives clusters no more distinct than chance does.",
                nothing_repeats,
            ),
        )
    } else {
        (format!("With k = 1, all {all} are in one cluster."), "Choose a larger k to split them.")
    };
    (headline, format!("{reason} With one cluster, kappa is undefined."))
}

fn of_clusters(report: &Results, solution: &Solution) -> (String, String) {
    let (all, k) = (all(report), solution.k);
    let found = solution.exemplars.len();
    let clusters = counted(found, "cluster");
    // "Fall into" is a claim about the data, and is kept for a k that the evidence supports.
    let is_supported = report.choice.recommended == Some(k) && !report.choice.is_doubtful;
    let are_themes = report.choice.recommended == Some(k)
        && report.choice.themes.as_ref().is_some_and(|it| it.verdict == Verdict::Overlapping);
    let headline = if style::are_by_author(report, solution) {
        style::headline(report, solution)
    } else if are_themes {
        format!("{all} fall into {}.", counted(found, "real but overlapping theme"))
    } else if is_supported {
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
    if found != k && !solution.is_by_graph {
        detail += &format!(" Each was asked for {k} clusters; their majority vote keeps {found}.");
    }
    (headline, detail)
}

fn on_sample(report: &Results, solution: &Solution, findings: &mut Findings) {
    if report.sample.is_whole() {
        return;
    }
    let (noun, sample) = (report.noun(), number(report.sample.places().len()));
    let text = if solution.is_by_graph {
        format!(
            "The clusters rest on all {}. The methods’ kappas, any stability, the trees and the map’s layout are \
             approximate: they rest on a random sample of {sample}.",
            all(report)
        )
    } else {
        format!(
            "The clusters are approximate: they rest on a random sample of {sample}. Each other {noun} goes with the nearest of those."
        )
    };
    let remedy = (report.len() <= MAX_EXACT_DOCUMENTS).then_some(Remedy::Exact);
    let note = findings.note(text);
    (note.remedies, note.is_technical) = (Vec::from_iter(remedy), solution.is_by_graph);
}

fn on_structure(report: &Results, solution: &Solution, findings: &mut Findings) {
    if !report.choice.is_settled || solution.edited.is_some() {
        return;
    }
    let noun = report.noun();
    let text = match report.choice.recommended {
        Some(1) if solution.k > 1 => format!(
            "These {noun}s show no clear structure. Any method returns the clusters it is asked for, \
                 even from noise, so do not report these as real."
        ),
        None if style::are_by_author(report, solution) => style::UNCONFIRMED.to_owned(),
        None if solution.k > 1 => {
            format!(
                "There are too few different {noun}s to tell whether these clusters are real: it cannot be tested."
            )
        }
        // The verdict on texts says how far their groups overlap.
        _ if report.is_of_texts() => return,
        _ if report.choice.is_doubtful && !matches!(report.subject, Subject::Table { .. }) => {
            format!(
                "These {noun}s have structure, but no well-separated groups. Trust nearest \
                 neighbours and the tree more than the clusters."
            )
        }
        _ if report.choice.is_doubtful => {
            "The criteria for the number of clusters conflict, as they do when clusters are \
                 long or curved. Look at the map, and try the Gaussian mixture or kernel k-means."
                .to_owned()
        }
        _ => return,
    };
    findings.caution(text).shown_in(Section::HowMany);
}
