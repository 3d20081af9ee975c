//! How well the likenesses support k clusters.

use super::graph::Graph;
use super::likeness::Likeness;
use super::pairs::{Pairs, own_levels};
use crate::labels::sizes;
use crate::numeric::{dot, mean, pairs, square};
use crate::{DistanceMatrix, silhouettes, ward};

#[derive(Clone, Copy, Default)]
pub(super) struct Support {
    pub value: f64,
    /// The share of the likenesses' variance that the clusters explain.
    pub explained: f64,
}

/// For each of the ascending `ks`, Ward's clusters on the graph's first k axes are scored by their
/// silhouette there times their fit: the correlation of being together with the links' logarithm,
/// or the share of the likenesses that it explains if that is greater.
///
/// Alone, the silhouette favours a few coarse
/// clusters, and the fit many small ones. The score is from 0 to 1.
pub(super) fn support(likeness: &Likeness, ks: &[usize]) -> Vec<Support> {
    let n = likeness.len();
    let graph = Graph::new(likeness);
    let axes = graph.axes(ks.last().copied().unwrap_or(1));
    let mut links = graph.weights;
    links.update(|_, _, weight| libm::logf(weight as f32).into());
    links.centre();
    let spread = links.spread();
    if spread < 1e-5 {
        return vec![Support::default(); ks.len()];
    }
    // The inner products of the items' places grow by one axis at a time.
    let (mut products, mut squares, mut used) = (Pairs::from_fn(n, |_, _| 0.0), vec![0.0; n], 0);
    let score = |&k: &usize| {
        for (_, axis) in &axes[std::mem::replace(&mut used, k)..k] {
            products.update(|i, j, sum| sum + axis[i] * axis[j]);
            squares.iter_mut().zip(axis).for_each(|(sum, value)| *sum += value * value);
        }
        let scales: Vec<f32> = squares.iter().map(|&sum: &f64| 1.0 / sum.sqrt() as f32).collect();
        let chords = DistanceMatrix::from_valid(n, |i, j| {
            (1.0 - products.row(i)[j] * scales[i] * scales[j]).max(0.0).sqrt()
        });
        let labels = ward(&chords, k);
        let sizes = sizes(&labels, k);
        let together: f64 = sizes.iter().copied().map(pairs).sum();
        let fit = within(&links, &labels) / (spread * (together * (pairs(n) - together)).sqrt());
        // Being together is centred as the likenesses were, or unequal groups could never fit.
        let mates: Vec<f64> = labels.iter().map(|&label| (sizes[label] - 1) as f64).collect();
        let variation = together - dot(&own_levels(&mates), &mates);
        let covariation = within(&likeness.pairs, &labels).max(0.0);
        let explained =
            if variation > 1e-9 { square(covariation) / (variation * pairs(n)) } else { 0.0 };
        let value = mean(&silhouettes(&chords, &labels)).max(0.0) * fit.max(explained);
        Support { value, explained }
    };
    ks.iter().map(score).collect()
}

/// Sums the pairs that share a cluster.
fn within(values: &Pairs, labels: &[usize]) -> f64 {
    let row_sum = |(item, label): (usize, &usize)| -> f64 {
        let row = values.row(item).iter().zip(labels);
        row.filter(|pair| pair.1 == label).map(|pair| f64::from(*pair.0)).sum()
    };
    labels.iter().enumerate().map(row_sum).sum()
}
