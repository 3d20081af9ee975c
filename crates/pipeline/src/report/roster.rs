//! Lists over every document: those that were clustered, and then those outside the sample.

use crate::tasks::Compared;
use crate::{Items, Report, Solution};

/// None for a table or a matrix.
pub fn texts(report: &Items) -> impl Iterator<Item = &Compared> {
    report.texts().iter().chain(&report.outsiders)
}

pub fn names(report: &Items) -> impl Iterator<Item = &String> {
    report.names.iter().chain(report.outsiders.iter().map(|text| &text.name))
}

/// Each label's name and its values.
pub fn labels(report: &Report) -> impl Iterator<Item = (&String, Vec<Option<&str>>)> {
    report.labels.columns.iter().zip(&report.labels.outside).map(|(inside, outside)| {
        (&inside.name, inside.values.iter().chain(&outside.values).map(Option::as_deref).collect())
    })
}

/// `place` is a method's, or one past the last for the consensus.
fn with_outsiders(
    report: &Report,
    solution: &Solution,
    sample: &[usize],
    place: usize,
) -> Vec<Option<usize>> {
    let assigned = solution.of_outsiders.ready();
    let rest = (0..report.outsiders.len()).map(|outsider| Some(assigned?[place][outsider]));
    sample.iter().copied().map(Some).chain(rest).collect()
}

pub fn consensus(report: &Report, solution: &Solution) -> Vec<Option<usize>> {
    with_outsiders(report, solution, solution.consensus(), solution.clusterings.len())
}

/// The vote on the level at that place among those offered.
pub fn level(report: &Report, place: usize) -> Option<Vec<usize>> {
    let inside = &report.choice.levels[place].1.ready()?.consensus;
    let outside = report.choice.outsiders_by_level.ready().map_or(&[][..], |all| &all[place]);
    Some([inside, outside].concat())
}

/// A method's clusters in its own numbering.
pub fn own(report: &Report, solution: &Solution, method: usize) -> Vec<Option<usize>> {
    with_outsiders(report, solution, &solution.clusterings[method].labels, method)
}

/// A method's clusters in the numbering of the consensus.
pub fn matched(report: &Report, solution: &Solution, method: usize) -> Vec<Option<usize>> {
    let (exemplars, matched) =
        (&solution.clusterings[method].exemplars, &solution.agreement.matched[method]);
    own(report, solution, method)
        .into_iter()
        .map(|label| Some(matched[exemplars[label?]]))
        .collect()
}
