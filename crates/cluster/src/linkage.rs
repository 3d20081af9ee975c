//! Trees made by joining the two nearest clusters again and again.

use crate::numeric::least;
use crate::{DistanceMatrix, Tree};

/// The average-linkage dendrogram (Sokal and Michener 1958).
pub fn average_linkage(distances: &DistanceMatrix) -> Tree {
    agglomerate(distances, |distance| distance, |[a, b], _, [p, q, _]| (p * a + q * b) / (p + q))
}

/// Ward's tree (Ward 1963) cut into k clusters, with k held between 1 and the number of items. The
/// distances are taken as Euclidean, as in SciPy's `ward` and R's `ward.D2`.
pub fn ward(distances: &DistanceMatrix, k: usize) -> Vec<usize> {
    // Scaled, so that no square overflows.
    let scale = 1.0 / distances.greatest().max(f32::MIN_POSITIVE);
    let joined = |[a, b]: [f64; 2], gap: f64, [p, q, r]: [f64; 3]| {
        // Rounding must not bring a cluster nearer than both of its parts were.
        (((p + r) * a + (q + r) * b - r * gap) / (p + q + r)).max(a.min(b))
    };
    let tree = agglomerate(distances, |distance| (distance * scale) * (distance * scale), joined);
    let mut forks = Vec::from_iter(distances.len()..tree.nodes.len());
    forks.sort_by(|&a, &b| tree.nodes[a].height.total_cmp(&tree.nodes[b].height));
    let undone = &forks[distances.len().saturating_sub(k).min(forks.len())..];
    tree.cut(|node| !undone.contains(&node))
}

/// Follows chains of nearest neighbours (Murtagh 1983), in n² steps. `joined` says how far another
/// cluster is from a new one, given its distances to the two parts, theirs, and the three sizes.
fn agglomerate(
    distances: &DistanceMatrix,
    cost: impl Fn(f32) -> f32,
    joined: impl Fn([f64; 2], f64, [f64; 3]) -> f64,
) -> Tree {
    let n = distances.len();
    let costs = |item| Vec::from_iter(distances.row(item).iter().map(|&it| cost(it)));
    let mut between = Vec::from_iter((0..n).map(costs));
    let mut tree = Tree::leaves(n);
    // A merged cluster takes over the row of its earlier half.
    let mut active: Vec<usize> = (0..n).collect();
    let mut node_of = active.clone();
    let mut sizes = vec![1.0; n];
    let mut chain = Vec::new();
    while active.len() > 1 {
        let tip = chain.pop().unwrap_or(active[0]);
        let row = &between[tip];
        let reach = |&other: &usize| if other == tip { f64::INFINITY } else { row[other].into() };
        let (slot, gap) = least(active.iter().map(reach));
        // The link back wins a tie, or the chain could go round in a circle.
        let Some(back) = chain.pop_if(|back| reach(back) <= gap) else {
            chain.extend([tip, active[slot]]);
            continue;
        };
        let (kept, gone) = (tip.min(back), tip.max(back));
        let children = [node_of[kept], node_of[gone]];
        node_of[kept] = tree.join(children, children.map(|child| gap - tree.nodes[child].height));
        active.retain(|&other| other != gone);
        for &other in &active {
            let parts = [kept, gone].map(|part| f64::from(between[part][other]));
            let apart = joined(parts, gap, [kept, gone, other].map(|it| sizes[it])) as f32;
            (between[kept][other], between[other][kept]) = (apart, apart);
        }
        sizes[kept] += sizes[gone];
    }
    tree
}
