//! Classical multidimensional scaling (Torgerson 1952): the eigenvectors of −½ J d² J.

use serde::{Deserialize, Serialize};

use crate::eigen::{Lanes, WIDTH, add_lanes, top_eigen};
use crate::numeric::square;
use crate::{DistanceMatrix, Points};

/// An axis this small beside the first holds only the rounding of the distances.
const NEGLIGIBLE: f64 = 1e-6;

/// Points whose distances come as near to the given ones as their dimensions allow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mds {
    /// One column for each dimension asked for; all 0 where the distances need fewer.
    pub coordinates: Points,
    /// For each axis, descending; 0 for an unused one.
    pub eigenvalues: Vec<f64>,
    /// Each axis's share of the total variance, from 0 to 1.
    pub variance_shares: Vec<f64>,
}

/// Lays the items out in `dimensions` dimensions, at least one.
pub fn mds(distances: &DistanceMatrix, dimensions: usize) -> Mds {
    let (n, dimensions) = (distances.len(), dimensions.max(1));
    let total = total_variance(distances);
    let mut eigenvalues = vec![0.0; dimensions];
    let mut axes = Vec::new();
    if total > 0.0 {
        let eigen = top_eigen(n, dimensions, |x| gram_product(distances, -0.5 / total, x));
        for (value, vector) in eigen.values.iter().zip(eigen.vectors) {
            if *value > NEGLIGIBLE * eigen.values[0] {
                eigenvalues[axes.len()] = value * total;
                axes.push(vector);
            }
        }
    }
    let coordinates = Points::from_valid(n, dimensions, |i, axis| {
        axes.get(axis).map_or(0.0, |vector| vector[i] * eigenvalues[axis].sqrt())
    });
    // Distances that are not Euclidean have negative eigenvalues, which shrink the total.
    let whole = total.max(eigenvalues.iter().sum()).max(f64::MIN_POSITIVE);
    let variance_shares = eigenvalues.iter().map(|value| value / whole).collect();
    Mds { coordinates, eigenvalues, variance_shares }
}

/// The coordinates on at most `dimensions` axes, without the unused ones.
pub(crate) fn principal_coordinates(distances: &DistanceMatrix, dimensions: usize) -> Points {
    let map = mds(distances, dimensions);
    let used = map.eigenvalues.iter().filter(|&&value| value > 0.0).count();
    Points::from_valid(distances.len(), used.max(1), |i, axis| map.coordinates.row(i)[axis])
}

/// The sum of squares about the centre: Σ d² over all pairs, divided by n.
pub(crate) fn total_variance(distances: &DistanceMatrix) -> f64 {
    let row_sum = |i: usize| distances.row(i)[..i].iter().map(|&d| square(d)).sum::<f64>();
    (0..distances.len()).map(row_sum).sum::<f64>() / distances.len().max(1) as f64
}

fn gram_product(distances: &DistanceMatrix, factor: f64, vectors: &[Lanes]) -> Vec<Lanes> {
    let vectors = centred(vectors.to_vec());
    let row_product = |i| {
        let mut sum = [0.0; WIDTH];
        for (&distance, lanes) in distances.row(i).iter().zip(&vectors) {
            add_lanes(&mut sum, square(distance), lanes);
        }
        sum.map(|value| value * factor)
    };
    centred((0..vectors.len()).map(row_product).collect())
}

fn centred(mut vectors: Vec<Lanes>) -> Vec<Lanes> {
    let share = 1.0 / vectors.len() as f64;
    let mut centre = [0.0; WIDTH];
    vectors.iter().for_each(|lanes| add_lanes(&mut centre, share, lanes));
    vectors.iter_mut().for_each(|lanes| add_lanes(lanes, -1.0, &centre));
    vectors
}
