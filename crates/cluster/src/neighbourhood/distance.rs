//! The distance that the clustering methods are given.

use super::graph::Graph;
use super::likeness::Likeness;
use crate::DistanceMatrix;
use crate::graph::axes::{FADING, MOST_AXES, SPARE_AXES};
use crate::numeric::dot;

/// The weight of a pair's own link, which keeps near neighbours nearest and all items apart.
const OWN_LINK: f64 = 0.1;

/// Distances for finding k clusters: the cosine distance between the items' places on the graph's
/// leading axes. No two items are at distance 0.
pub fn neighbourhood_distances(likeness: &Likeness, k: usize) -> DistanceMatrix {
    let n = likeness.len();
    if n < 2 {
        return DistanceMatrix::from_valid(n, |_, _| 0.0);
    }
    let graph = Graph::new(likeness);
    let k = k.clamp(2, n.min(MOST_AXES));
    let axes = graph.axes(k + SPARE_AXES);
    let last = axes[k - 1].0.max(1e-9);
    let weights: Vec<f64> =
        axes.iter().map(|axis| libm::pow((axis.0 / last).clamp(0.0, 1.0), FADING)).collect();
    let place = |item: usize| {
        let place: Vec<f64> =
            axes.iter().zip(&weights).map(|(axis, weight)| axis.1[item] * weight).collect();
        let length = dot(&place, &place).sqrt();
        place.iter().map(|value| value / length).collect()
    };
    let places: Vec<Vec<f64>> = (0..n).map(place).collect();
    DistanceMatrix::from_valid(n, |i, j| {
        let cosine = (1.0 - dot(&places[i], &places[j])).max(0.0);
        (cosine + OWN_LINK * (1.0 - 0.5 * f64::from(graph.weights.row(i)[j]).sqrt())) as f32
    })
}
