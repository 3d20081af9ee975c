//! The most central member of a cluster.

use crate::DistanceMatrix;
use crate::labels::{cluster_count, members};
use crate::numeric::least;

/// The member with the least summed distance to the others; the first of equals.
pub(crate) fn medoid(distances: &DistanceMatrix, group: &[usize]) -> usize {
    let (chunks, rest) = group.as_chunks::<4>();
    let total = |&item: &usize| {
        let row = distances.row(item);
        let mut lanes = [0.0; 4];
        for chunk in chunks {
            (0..4).for_each(|lane| lanes[lane] += f64::from(row[chunk[lane]]));
        }
        lanes.into_iter().chain(rest.iter().map(|&other| row[other].into())).sum()
    };
    group[least(group.iter().map(total)).0]
}

/// The most central member of each cluster. Numbers that no item has are skipped.
pub fn medoids(distances: &DistanceMatrix, labels: &[usize]) -> Vec<usize> {
    let groups = members(labels, cluster_count(labels));
    groups.iter().filter(|group| !group.is_empty()).map(|group| medoid(distances, group)).collect()
}
