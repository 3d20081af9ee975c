//! The one verdict on how far to trust the clusters, and its reasons.

use serde::{Deserialize, Serialize};
use textkin_cluster::graph::Grade;
use textkin_studies::{Part, Results, Solution};

use super::scheme;
use super::themes::{grades_in_words, verdict_in_words};
use crate::words::{counted, number};
use crate::{Findings, kappa_in_figures, kappa_in_sentence};

/// Hennig's (2007) bounds on the mean Jaccard overlap.
pub const STABLE: f64 = 0.75;
pub const DISSOLVES: f64 = 0.5;

/// Sound clusters have 80% of the documents in stable ones, and placed alike by all methods. It is
/// in whole numbers, since 1 − 0.8 is not quite 0.2.
fn is_nearly_all(count: usize, all: usize) -> bool {
    5 * count >= 4 * all
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trust {
    Checking,
    Untested,
    Unsound,
    WithCare,
    Sound,
    /// The tests are of the computed clusters, and the user has made others.
    Edited,
}

impl Trust {
    pub(crate) fn sentence(self) -> &'static str {
        match self {
            Self::Checking => "How far to trust these clusters is still being checked.",
            Self::Untested => "These clusters cannot be tested.",
            Self::Unsound => "Do not rely on these clusters.",
            Self::WithCare => "Treat these clusters with care.",
            Self::Sound => "These clusters look sound.",
            Self::Edited => "No test vouches for a scheme that a person has shaped.",
        }
    }

    /// The same at the end of the headline.
    pub(crate) fn clause(self) -> &'static str {
        match self {
            Self::Checking => "; they are still being checked",
            Self::Untested => "; they cannot be tested",
            Self::Unsound => "; do not rely on them",
            Self::WithCare => "; treat them with care",
            Self::Sound => "; they look sound",
            Self::Edited => "",
        }
    }
}

/// `None` where kappa is undefined.
pub fn agreement_in_words(report: &Results, solution: &Solution) -> Option<String> {
    let figures = kappa_in_figures("Fleiss’ κ", &solution.agreement.fleiss)?;
    let methods = match solution.clusterings.len() {
        count @ 5..=10 => ["five", "six", "seven", "eight", "nine", "ten"][count - 5].to_owned(),
        count => number(count),
    };
    // Which clusters are "alike" depends on what they are matched to, which an edit must not move.
    if solution.edited.is_some() {
        let how_well = kappa_in_sentence("Fleiss’ κ", &solution.agreement.fleiss)?;
        return Some(format!("The {methods} methods agree with each other {how_well}."));
    }
    let (all, matched) = (report.len(), &solution.agreement.matched);
    let is_alike = |&place: &usize| matched.iter().all(|labels| labels[place] == matched[0][place]);
    let mut sentences = format!(
        "All {methods} methods place {} of {} alike {figures}.",
        number((0..all).filter(is_alike).count()),
        counted(all, report.noun())
    );
    let votes = solution.agreement.consensus.iter().zip(&solution.clusters);
    let upheld = votes.filter(|(vote, cluster)| vote == cluster).count();
    if upheld < all {
        sentences += &format!(" Their majority puts {} where they are shown.", number(upheld));
    }
    Some(sentences)
}

/// Call it last, since any caution counts against the clusters.
pub fn tell(report: &Results, findings: &mut Findings) {
    let Some(solution) = report.solution.ready() else { return };
    if let Some(edited) = &solution.edited {
        let reasons =
            scheme::history(report, solution, edited).into_iter().chain(grades_in_words(report));
        let kappas = [scheme::against_computed(edited)]
            .into_iter()
            .chain(agreement_in_words(report, solution));
        return findings.judge(Trust::Edited, reasons.collect(), kappas.collect());
    } else if solution.k == 1 {
        return;
    }
    let (choice, clusters, all) = (&report.choice, solution.members(), report.len());
    let count = |holds: &dyn Fn(usize) -> bool| {
        let found = clusters.iter().enumerate().filter(|cluster| holds(cluster.0));
        found
            .fold((0, 0), |(count, documents), (_, members)| (count + 1, documents + members.len()))
    };
    // Where stability is not measured, the grades decide alone.
    let is_resampled = solution.stability != Part::NotAsked;
    let is_graded = |at, grade| report.grade_of(at).map(|found| found.0 == grade);
    let stable = count(&|at| match solution.stability_of(at) {
        Some(overlap) => overlap >= STABLE,
        None => !is_resampled && is_graded(at, Grade::Distinct) == Some(true),
    });
    // Resampling is hard on a theme among many, so its neighbours must disown it too.
    let dissolving = count(&|at| match solution.stability_of(at) {
        Some(overlap) => overlap < DISSOLVES && is_graded(at, Grade::Loose) != Some(false),
        None => !is_resampled && is_graded(at, Grade::Loose) == Some(true),
    });
    let is_supported = choice.recommended == Some(solution.k)
        || choice.levels.iter().any(|level| level.0 == solution.k);
    let is_in_doubt = choice.is_doubtful || findings.warnings.iter().any(|it| it.is_caution);
    let is_unanimous = is_nearly_all(all - solution.disputed().len(), all);
    let trust = match choice.recommended {
        _ if !choice.is_settled
            || choice.criteria_to_come > 0
            || solution.stability == Part::Working =>
        {
            Trust::Checking
        }
        None => Trust::Untested,
        Some(1) => Trust::Unsound,
        _ if 2 * dissolving.1 > all => Trust::Unsound,
        _ if is_supported && !is_in_doubt && is_unanimous && is_nearly_all(stable.1, all) => {
            Trust::Sound
        }
        _ => Trust::WithCare,
    };

    let (mut reasons, mut kappas) = (Vec::new(), Vec::new());
    if let Some(best) = choice.recommended.filter(|_| trust != Trust::Checking) {
        if best > 1 && !is_supported {
            reasons.push(format!("The evidence supports {best} clusters, and not {}.", solution.k));
        } else if let Some(themes) = &choice.themes {
            reasons.extend(verdict_in_words(themes));
        } else {
            reasons.push(match best {
                1 => "They are no more distinct than chance makes them.".to_owned(),
                _ if choice.is_doubtful => "They are not well separated.".to_owned(),
                _ => "They are clearly more distinct than chance makes them.".to_owned(),
            });
        }
        reasons.extend(grades_in_words(report));
    }
    if solution.k == report.different {
        reasons.push(format!("There are only {} different {}s, so each is a cluster and the methods cannot disagree.", solution.k, report.noun()));
    } else {
        if is_resampled && !matches!(trust, Trust::Checking | Trust::Untested) {
            let verb = if stable.0 == 1 { "is" } else { "are" };
            reasons.push(format!(
                "{} of {} {verb} found again in resamples.",
                stable.0,
                counted(clusters.len(), "cluster")
            ));
        }
        kappas.extend(agreement_in_words(report, solution));
    }
    findings.judge(trust, reasons, kappas);
}

#[test]
fn exactly_four_fifths_are_nearly_all() {
    assert!((1..1_000).all(
        |fifth| is_nearly_all(4 * fifth, 5 * fifth) && !is_nearly_all(4 * fifth - 1, 5 * fifth)
    ));
}
