//! A value for each pair.

use serde::{Deserialize, Serialize};

/// Where the pair of two different rows lies in a lower triangle.
pub fn in_triangle(a: usize, b: usize) -> usize {
    let (row, column) = (a.max(b), a.min(b));
    row * (row - 1) / 2 + column
}

/// The values of the pairs among some `rows` of a lower triangle.
pub(crate) fn among<T: Copy>(lower: &[T], rows: &[usize]) -> Vec<T> {
    let pairs = (0..rows.len()).flat_map(|a| (0..a).map(move |b| in_triangle(rows[a], rows[b])));
    pairs.map(|at| lower[at]).collect()
}

/// The distances below a matrix's diagonal, row by row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Triangle(#[serde(with = "crate::raw_bytes")] pub Vec<f32>);

impl Triangle {
    pub fn from_fn(count: usize, distance: impl Fn(usize, usize) -> f64) -> Self {
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        Self(pairs.map(|(a, b)| distance(a, b) as f32).collect())
    }

    /// The pairs among some different `rows` of a lower triangle.
    pub fn among(lower: &[f32], rows: &[usize]) -> Self {
        Self(among(lower, rows))
    }

    pub fn get(&self, a: usize, b: usize) -> f64 {
        if a == b { 0.0 } else { self.0[in_triangle(a, b)].into() }
    }
}
