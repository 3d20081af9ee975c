//! Lists over every document: those that were clustered, and then those outside the sample.

use textkin_pipeline::{Compared, Report, Solution};

pub fn outsiders(report: &Report) -> &[Compared] {
    report.rest.as_ref().map_or(&[], |rest| &rest.texts)
}

pub fn names(report: &Report) -> impl Iterator<Item = &String> {
    report.names.iter().chain(outsiders(report).iter().map(|text| &text.name))
}

/// `place` is a method's, or one past the last for the consensus.
fn with_outsiders(report: &Report, sample: &[usize], place: usize) -> Vec<Option<usize>> {
    let assigned = report.rest.as_ref().and_then(|rest| rest.labels.as_ref());
    let rest = (0..outsiders(report).len()).map(|outsider| Some(assigned?[place][outsider]));
    sample.iter().copied().map(Some).chain(rest).collect()
}

pub fn consensus(report: &Report, solution: &Solution) -> Vec<Option<usize>> {
    with_outsiders(report, solution.consensus(), solution.clusterings.len())
}

/// A method's clusters in its own numbering.
pub fn own(report: &Report, solution: &Solution, method: usize) -> Vec<Option<usize>> {
    with_outsiders(report, &solution.clusterings[method].labels, method)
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
