//! Leading eigenvectors by a fixed number of Lanczos steps.
//!
//! Those that stand out converge; those in the crowd of noise come out as blends of their
//! neighbours, which serve as well. Making them exact, as `eigen` does, takes ten times as long.

use nalgebra::DMatrix;

use crate::eigen::{combined, descending};
use crate::numeric::{add_scaled, dot};
use crate::random::Random;

const STEPS_PER_VECTOR: usize = 3;
const SPARE_STEPS: usize = 30;

/// Up to `count` eigenvalues of a symmetric matrix of norm about 1, descending, with their vectors.
pub(super) fn leading_eigenpairs(
    n: usize,
    count: usize,
    multiply: impl Fn(&[f64]) -> Vec<f64>,
) -> Vec<(f64, Vec<f64>)> {
    let steps = n.min(STEPS_PER_VECTOR * count + SPARE_STEPS);
    let mut random = Random::new(0, "lanczos");
    let mut basis: Vec<Vec<f64>> = Vec::new();
    let mut projection = DMatrix::zeros(steps, steps);
    let mut next = vec![0.0; n];
    for step in 0..steps {
        let mut length = orthogonalise(&mut next, &basis);
        if step > 0 {
            (projection[(step, step - 1)], projection[(step - 1, step)]) = (length, length);
        }
        // The directions have run out, as they do where eigenvalues repeat.
        while length < 1e-9 {
            next = (0..n).map(|_| random.uniform() - 0.5).collect();
            length = orthogonalise(&mut next, &basis);
        }
        let vector: Vec<f64> = next.iter().map(|value| value / length).collect();
        next = multiply(&vector);
        projection[(step, step)] = dot(&next, &vector);
        basis.push(vector);
    }
    let (values, turn) = descending(projection);
    let vectors = turn.column_iter().map(|column| combined(&basis, column.iter()));
    values.into_iter().zip(vectors).take(count).collect()
}

/// Returns the length that is left. The latest two vectors hold nearly all that is to go, so they
/// go first, and the pass over all removes what rounding left.
fn orthogonalise(direction: &mut [f64], basis: &[Vec<f64>]) -> f64 {
    for vector in basis.iter().rev().take(2).chain(basis) {
        add_scaled(direction, -dot(direction, vector), vector);
    }
    dot(direction, direction).sqrt()
}
