//! How well the graph supports each number of clusters.

use super::axes::{Axes, MOST_AXES, SPARE_AXES};
use super::links::Links;
use super::partition::{for_each_place, partition, sums};
use crate::labels::sizes;
use crate::numeric::{dot, greatest, mean, square};
use crate::random::Random;

const FIRST_LIMIT: usize = 46;
/// Keeps a perfect silhouette, or an eigenvalue of 1, from deciding alone.
const NEARLY_ONE: f64 = 1.02;
/// Bounds the work on k-means' starts for each k.
const EFFORT: f64 = 1e7;

/// The clusters for one k, before any polish.
pub(super) struct Candidate {
    pub k: usize,
    pub labels: Vec<usize>,
    pub silhouette: f64,
    pub support: f64,
}

/// From 2 up to 46 or half of the texts, and on to 160 if the support is holding up there.
pub(super) fn candidates(links: &Links, seed: u64) -> Vec<Candidate> {
    let most = (links.len() / 2).clamp(2, MOST_AXES);
    let next = |&k: &usize| (k < most).then(|| most.min(k + (k / 8).max(1)));
    let mut ks = std::iter::successors(Some(2), next).peekable();
    let mut found: Vec<Candidate> = Vec::new();
    for limit in [FIRST_LIMIT, 2 * FIRST_LIMIT, MOST_AXES].map(|limit| limit.min(most)) {
        let axes = Axes::new(links, limit);
        while let Some(k) = ks.next_if(|&k| k <= limit) {
            found.push(Candidate::new(links, &axes, k, seed));
        }
        let best = greatest(found.iter().map(|candidate| candidate.support)).1;
        if limit == most || found[found.len() - 1].support < 0.9 * best {
            break;
        }
    }
    found
}

pub(super) fn clusters_on(axes: &Axes, k: usize, seed: u64) -> Vec<usize> {
    partition(&axes.places(k, SPARE_AXES), k, EFFORT, &mut Random::new(seed, "themes"))
}

impl Candidate {
    /// Modularity favours clusters that keep their links, and the silhouette those with gaps between
    /// them. Any smooth pattern halves well, so the silhouette counts for less where the k-th axis
    /// is one that a walk keeps long.
    fn new(links: &Links, axes: &Axes, k: usize, seed: u64) -> Self {
        let labels = clusters_on(axes, k, seed);
        let silhouette = mean(&silhouettes(axes, &labels, k));
        let support = modularity(links, &labels, k).max(0.0)
            * libm::pow(NEARLY_ONE - axes.values[k - 1].min(1.0), 0.2)
            / libm::pow(NEARLY_ONE - silhouette, 0.6);
        Self { k, labels, silhouette, support }
    }
}

/// The share of the links' weight that lies within clusters, less that of links drawn at random.
pub(super) fn modularity(links: &Links, labels: &[usize], k: usize) -> f64 {
    let (mut within, mut with_itself, mut by_cluster) = (0.0, 0.0, vec![0.0; k]);
    for (row, &label) in links.rows.iter().zip(labels) {
        let inside = row.iter().filter(|link| labels[link.0 as usize] == label);
        within += f64::from(inside.map(|link| link.1).sum::<f32>());
        let all = f64::from(row.iter().map(|link| link.1).sum::<f32>());
        by_cluster[label] += all;
        with_itself += square(all);
    }
    let total = by_cluster.iter().sum::<f64>().max(1e-9);
    within / total - (dot(&by_cluster, &by_cluster) - with_itself) / square(total)
}

/// On the first k axes, with the root mean square distance to each cluster, which takes no pairs.
pub(super) fn silhouettes(axes: &Axes, labels: &[usize], k: usize) -> Vec<f64> {
    let (places, sizes) = (axes.places(k, 0), sizes(labels, k));
    let mut silhouettes = vec![0.0; labels.len()];
    for_each_place(&places, &sums(&places, labels, k), |item, products| {
        let own = labels[item];
        if sizes[own] > 1 {
            let others = (0..k).filter(|&label| label != own);
            let likest =
                others.map(|label| products[label] / sizes[label] as f32).fold(-1.0, f32::max);
            let [inside, outside] = [(products[own] - 1.0) / (sizes[own] - 1) as f32, likest]
                .map(|cosine| (1.0 - cosine).max(1e-9).sqrt());
            silhouettes[item] = f64::from((outside - inside) / outside.max(inside));
        }
    });
    silhouettes
}
