//! The greatest eigenvalues of a symmetric matrix that is known only by its products.
//!
//! A restarted block Krylov method. The block is at least as wide as the number of vectors wanted,
//! so repeated eigenvalues, which a single Lanczos vector would miss, are all found.

use nalgebra::DMatrix;

use crate::numeric::{add_scaled, dot, greatest};
use crate::random::Random;

/// Vectors are multiplied this many at a time, so that the matrix is read once for them all.
pub(crate) const WIDTH: usize = 8;
/// One element of each of [`WIDTH`] vectors.
pub(crate) type Lanes = [f64; WIDTH];

const TOLERANCE: f64 = 1e-5;
const MOST_STEPS: usize = 120;

#[inline]
pub(crate) fn add_lanes(target: &mut Lanes, factor: f64, source: &Lanes) {
    for lane in 0..WIDTH {
        target[lane] += factor * source[lane];
    }
}

pub(crate) struct Eigen {
    /// Descending.
    pub values: Vec<f64>,
    /// Of length 1, each with its largest element positive.
    pub vectors: Vec<Vec<f64>>,
    pub converged: bool,
}

/// A symmetric matrix's eigenvalues, with their vectors as columns.
pub(crate) fn descending(matrix: DMatrix<f64>) -> (Vec<f64>, DMatrix<f64>) {
    let solved = matrix.symmetric_eigen();
    let mut order = Vec::from_iter(0..solved.eigenvalues.len());
    order.sort_by(|&a, &b| solved.eigenvalues[b].total_cmp(&solved.eigenvalues[a]));
    (
        order.iter().map(|&at| solved.eigenvalues[at]).collect(),
        solved.eigenvectors.select_columns(&order),
    )
}

/// The sum of the vectors, each times its factor.
pub(crate) fn combined<'a>(
    vectors: &[Vec<f64>],
    factors: impl Iterator<Item = &'a f64>,
) -> Vec<f64> {
    let mut sum = vec![0.0; vectors[0].len()];
    vectors.iter().zip(factors).for_each(|(vector, &factor)| add_scaled(&mut sum, factor, vector));
    sum
}

/// An orthonormal basis V, its images AV, and the lower triangle of VᵀAV.
#[derive(Default)]
struct Subspace {
    basis: Vec<Vec<f64>>,
    images: Vec<Vec<f64>>,
    projection: Vec<Vec<f64>>,
}

impl Subspace {
    fn extend(&mut self, directions: Vec<Vec<f64>>, multiply: &impl Fn(&[Lanes]) -> Vec<Lanes>) {
        let known = self.basis.len();
        for mut direction in directions {
            // The second pass removes what rounding left of the first.
            if self.orthonormalise(&mut direction) && self.orthonormalise(&mut direction) {
                self.basis.push(direction);
            }
        }
        for block in self.basis[known..].chunks(WIDTH) {
            let lanes = |i| std::array::from_fn(|lane| block.get(lane).map_or(0.0, |v| v[i]));
            let product = multiply(&(0..block[0].len()).map(lanes).collect::<Vec<Lanes>>());
            let unpacked = (0..block.len()).map(|lane| product.iter().map(|x| x[lane]).collect());
            self.images.extend(unpacked);
        }
        for (i, image) in self.images.iter().enumerate().skip(known) {
            self.projection.push(self.basis[..=i].iter().map(|v| dot(v, image)).collect());
        }
    }

    /// False if the direction lies within the subspace already.
    fn orthonormalise(&self, direction: &mut [f64]) -> bool {
        let before = dot(direction, direction).sqrt();
        for vector in &self.basis {
            add_scaled(direction, -dot(direction, vector), vector);
        }
        let length = dot(direction, direction).sqrt();
        direction.iter_mut().for_each(|value| *value /= length);
        length > 1e-10 * before
    }

    /// Shrinks to the `count` best approximate eigenvectors, and returns their eigenvalues.
    fn keep_best(&mut self, count: usize) -> Vec<f64> {
        let size = self.basis.len();
        let small = DMatrix::from_fn(size, size, |i, j| self.projection[i.max(j)][i.min(j)]);
        let (mut values, turn) = descending(small);
        values.truncate(count);
        for vectors in [&mut self.basis, &mut self.images] {
            *vectors =
                (0..values.len()).map(|at| combined(vectors, turn.column(at).iter())).collect();
        }
        let diagonal = |(i, &value): (usize, &f64)| [vec![0.0; i], vec![value]].concat();
        self.projection = values.iter().enumerate().map(diagonal).collect();
        values
    }
}

/// The `count` greatest eigenpairs (at least 1, at most n) of an n × n matrix, n ≥ 1.
pub(crate) fn top_eigen(
    n: usize,
    count: usize,
    multiply: impl Fn(&[Lanes]) -> Vec<Lanes>,
) -> Eigen {
    let count = count.clamp(1, n);
    let padded = (count + 2).next_multiple_of(WIDTH);
    // A small problem is solved in one step, in the whole space.
    let block = if n <= 6 * padded { n } else { padded };
    let mut random = Random::new(0, "eigenvectors");
    let mut directions: Vec<Vec<f64>> =
        (0..block).map(|_| (0..n).map(|_| random.uniform() - 0.5).collect()).collect();
    let mut space = Subspace::default();
    let (mut values, mut converged) = (Vec::new(), false);
    for _ in 0..MOST_STEPS {
        space.extend(directions, &multiply);
        values = space.keep_best(if block == n { count } else { 3 * block });
        let limit = TOLERANCE * greatest(values.iter().map(|value| value.abs())).1;
        directions = Vec::new();
        converged = true;
        for (i, &value) in values.iter().enumerate().take(block) {
            let mut residual = space.images[i].clone();
            add_scaled(&mut residual, -value, &space.basis[i]);
            if dot(&residual, &residual).sqrt() > limit {
                converged &= i >= count;
                directions.push(residual);
            }
        }
        if converged || block == n {
            break;
        }
    }
    values.truncate(count);
    let mut vectors = space.basis;
    vectors.truncate(count);
    for vector in &mut vectors {
        let sign = vector[greatest(vector.iter().map(|value| value.abs())).0].signum();
        vector.iter_mut().for_each(|value| *value *= sign);
    }
    Eigen { values, vectors, converged }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Five separate rings: each has the eigenvalues 2 cos(2πj / length).
    #[test]
    fn finds_every_copy_of_a_repeated_eigenvalue() {
        for length in [6, 40] {
            let n = 5 * length;
            let multiply = |x: &[Lanes]| {
                let along = |i: usize, step: usize| i - i % length + (i + step) % length;
                let sum =
                    |i| std::array::from_fn(|l| x[along(i, 1)][l] + x[along(i, length - 1)][l]);
                (0..n).map(sum).collect()
            };
            let found = top_eigen(n, 7, multiply);
            let second = 2.0 * libm::cos(std::f64::consts::TAU / length as f64);
            assert!(found.converged);
            for (i, value) in found.values.iter().enumerate() {
                let expected = if i < 5 { 2.0 } else { second };
                assert!((value - expected).abs() < 1e-7, "{:?}", found.values);
            }
        }
    }
}
