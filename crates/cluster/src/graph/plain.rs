//! Groups that explain nearly all of the likenesses. Ranks hide how wide the gulf around them is.

use super::Neighbours;
use super::support::Candidate;
use crate::labels::sizes;
use crate::neighbourhood::pairs::own_levels;
use crate::numeric::{dot, greatest, pairs, square};

/// Groups are plain if they explain this share of the likenesses' variance.
const PLAIN: f64 = 0.75;

/// The candidate that explains most, if it is plain. That can be known only among so few texts
/// that each lists all of the others.
pub(super) fn plainest(neighbours: &Neighbours, candidates: &[Candidate]) -> Option<usize> {
    let is_complete = neighbours.lists.iter().all(|list| list.len() + 1 == neighbours.len());
    let shares =
        candidates.iter().filter(|_| is_complete).map(|it| explained(neighbours, &it.labels, it.k));
    Some(greatest(shares)).filter(|best| best.1 >= PLAIN).map(|best| best.0)
}

/// The squared correlation of the likenesses with being in one cluster.
fn explained(neighbours: &Neighbours, labels: &[usize], k: usize) -> f64 {
    let (mut within, mut squares) = (0.0, 0.0);
    for (list, &label) in neighbours.lists.iter().zip(labels) {
        for &(other, likeness) in list {
            within += if labels[other as usize] == label { f64::from(likeness) / 2.0 } else { 0.0 };
            squares += square(likeness) / 2.0;
        }
    }
    // Being together is centred as the likenesses were, or unequal groups could never fit.
    let sizes = sizes(labels, k);
    let mates = Vec::from_iter(labels.iter().map(|&label| (sizes[label] - 1) as f64));
    let variation = sizes.into_iter().map(pairs).sum::<f64>() - dot(&own_levels(&mates), &mates);
    if variation > 1e-9 && squares > 0.0 {
        square(within.max(0.0)) / (variation * squares)
    } else {
        0.0
    }
}
