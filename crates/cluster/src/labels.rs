//! Lists of cluster numbers.

/// One more than the greatest label.
pub fn cluster_count(labels: &[usize]) -> usize {
    labels.iter().max().map_or(0, |greatest| greatest + 1)
}

/// The same partition, numbered from 0 in order of first appearance.
pub fn renumbered(labels: &[usize]) -> Vec<usize> {
    let numbers = appearance_order(labels, cluster_count(labels));
    labels.iter().map(|&label| numbers[label]).collect()
}

/// The new number of each of `count` clusters, by first appearance; empty ones come last.
pub(crate) fn appearance_order(labels: &[usize], count: usize) -> Vec<usize> {
    let mut numbers = vec![usize::MAX; count];
    let mut next = 0;
    for label in labels.iter().copied().chain(0..count) {
        if numbers[label] == usize::MAX {
            numbers[label] = next;
            next += 1;
        }
    }
    numbers
}

pub(crate) fn sizes(labels: &[usize], count: usize) -> Vec<usize> {
    let mut sizes = vec![0; count];
    for &label in labels {
        sizes[label] += 1;
    }
    sizes
}

pub(crate) fn members(labels: &[usize], count: usize) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); count];
    for (item, &label) in labels.iter().enumerate() {
        members[label].push(item);
    }
    members
}

/// Gives each empty cluster the worst-fitting item that another cluster can spare.
pub(crate) fn reseed_empty(labels: &mut [usize], count: usize, misfit: &[f64]) {
    let mut sizes = sizes(labels, count);
    for empty in 0..count {
        if sizes[empty] > 0 {
            continue;
        }
        let spare = (0..labels.len()).filter(|&item| sizes[labels[item]] > 1);
        if let Some(item) = spare.max_by(|&a, &b| misfit[a].total_cmp(&misfit[b])) {
            sizes[labels[item]] -= 1;
            sizes[empty] = 1;
            labels[item] = empty;
        }
    }
}
