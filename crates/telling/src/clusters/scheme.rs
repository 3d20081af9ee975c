//! What is said of a scheme that the user has edited.

use textkin_collection::{Coder, EditsDone};
use textkin_studies::{Edited, Results, Solution};

use crate::words::{counted, listed, number};
use crate::{Findings, kappa_in_sentence};

pub fn headline(report: &Results) -> String {
    let own = report.tags.iter().filter(|tag| !tag.is_other).count();
    let all = counted(report.len(), report.noun());
    format!("{all} are coded in your own scheme of {}.", counted(own, "cluster"))
}

/// What was done, a sentence for each thing.
pub fn history(report: &Results, solution: &Solution, edited: &Edited) -> Vec<String> {
    let (EditsDone { from_label, merges, splits, new_clusters, moves }, noun) =
        (&edited.done, report.noun());
    let steps = [
        (*merges, "merger", ""),
        (*splits, "split", ""),
        (*new_clusters, "new cluster", ""),
        (*moves, noun, " moved"),
    ];
    let steps = steps.into_iter().filter(|step| step.0 > 0);
    let steps =
        listed(steps.map(|(count, what, verb)| counted(count as usize, what) + verb), "and");
    let origin = match from_label {
        Some(label) => format!("The scheme was made from the label “{label}”"),
        None => "The scheme began as computed clusters".to_owned(),
    };
    let mut sentences = vec![match &*steps {
        "" if from_label.is_some() => format!("{origin}."),
        "" => format!("{origin}, and was kept as it was named."),
        steps => format!("{origin}, and was edited by hand: {steps}."),
    }];
    let is_later = |place: &usize| matches!(solution.coder_of(*place), Some(Coder::Prediction(_)));
    let is_aside = |place: &usize| report.tags[solution.clusters[*place]].is_other;
    let (later, aside) = ((0..report.len()).filter(is_later), (0..report.len()).filter(is_aside));
    let (unfit, later, aside) =
        (later.clone().filter(is_aside).count(), later.count(), aside.count());
    if later > 0 {
        let unfit = if unfit == 0 { "none".to_owned() } else { number(unfit) };
        sentences.push(format!(
            "Attribution coded the {} that it lacked, and set {unfit} apart as fitting no cluster.",
            counted(later, noun)
        ));
    }
    if aside > unfit {
        sentences.push(format!("In all, {} went to “other”.", counted(aside, noun)));
    }
    sentences
}

/// The kappa between the scheme and the computed clusters.
pub fn against_computed(edited: &Edited) -> String {
    match kappa_in_sentence("Cohen’s κ", &edited.comparison.kappa).filter(|_| edited.computed > 1)
    {
        Some(how_well) => {
            format!("It and the {} computed clusters agree {how_well}.", number(edited.computed))
        }
        None => "No clusters were computed to hold it against.".to_owned(),
    }
}

pub fn on_absence(report: &Results, findings: &mut Findings) {
    if report.is_scheme_away {
        findings.caution(format!(
            "Your edited scheme has none of these {}s, so the computed clusters are shown. It returns with the documents and the clean-up that it was made for.",
            report.noun()
        ));
    }
}
