//! Ward's method (Ward 1963): always join the two clusters that add least to the sum of squares.
//!
//! The joins are found by following chains of nearest neighbours (Murtagh 1983), in n² steps.

use crate::DistanceMatrix;
use crate::labels::renumbered;

/// Ward's tree cut into k clusters, with k held between 1 and the number of items. The distances
/// are taken as Euclidean, as in SciPy's `ward` and R's `ward.D2`.
pub fn ward(distances: &DistanceMatrix, k: usize) -> Vec<usize> {
    let n = distances.len();
    let mut joins = joins(distances);
    joins.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut labels: Vec<usize> = (0..n).collect();
    for join in joins.iter().take(n.saturating_sub(k)) {
        labels[join.absorbed] = join.kept;
    }
    // The lower number is always the one kept, so its label is final by now.
    for item in 0..n {
        labels[item] = labels[labels[item]];
    }
    renumbered(&labels)
}

/// Two clusters, each known by its first item.
struct Join {
    kept: usize,
    absorbed: usize,
    cost: f32,
}

fn joins(distances: &DistanceMatrix) -> Vec<Join> {
    let n = distances.len();
    // Scaled, so that no square overflows.
    let scale = 1.0 / distances.greatest().max(f32::MIN_POSITIVE);
    let mut costs = Vec::with_capacity(n * n);
    for item in 0..n {
        costs.extend(distances.row(item).iter().map(|d| (d * scale) * (d * scale)));
        costs[item * n + item] = f32::INFINITY;
    }
    let mut sizes = vec![1.0_f32; n];
    let mut open: Vec<usize> = (0..n).collect();
    let (mut chain, mut joins) = (Vec::new(), Vec::new());
    while open.len() > 1 {
        let last = chain.pop().unwrap_or(open[0]);
        let row = &costs[last * n..][..n];
        // The link before wins a tie, or the chain could go round in a circle.
        let mut nearest = chain.last().copied().unwrap_or(last);
        let mut cost = row[nearest];
        for &other in &open {
            if row[other] < cost {
                (nearest, cost) = (other, row[other]);
            }
        }
        if chain.last() != Some(&nearest) {
            chain.extend([last, nearest]);
            continue;
        }
        chain.pop();
        let (kept, absorbed) = (last.min(nearest), last.max(nearest));
        open.retain(|&cluster| cluster != absorbed);
        for &other in open.iter().filter(|&&other| other != kept) {
            let via = |part: usize| (sizes[part] + sizes[other]) * costs[part * n + other];
            let total = sizes[kept] + sizes[absorbed] + sizes[other];
            let joined = (via(kept) + via(absorbed) - sizes[other] * cost) / total;
            // Rounding must not bring a cluster nearer than both of its parts were.
            let joined = joined.max(costs[kept * n + other].min(costs[absorbed * n + other]));
            (costs[kept * n + other], costs[other * n + kept]) = (joined, joined);
        }
        sizes[kept] += sizes[absorbed];
        joins.push(Join { kept, absorbed, cost });
    }
    joins
}
