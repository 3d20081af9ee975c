//! Small collections for the tests.
#![allow(dead_code, reason = "each test file uses only some")]

use textkin_cluster::{Clustering, DistanceMatrix, Input, Method, Points, Tuning, uniform_noise};

pub fn run(method: Method, distances: &DistanceMatrix, k: usize, seed: u64) -> Clustering {
    method.run(&Input::new(distances), k, seed, &Tuning::default()).unwrap()
}

pub fn table<'a>(points: &'a Points, distances: &'a DistanceMatrix) -> Input<'a> {
    Input { distances, points: Some(points), features: None }
}

pub fn run_on_table(method: Method, points: &Points, k: usize, seed: u64) -> Clustering {
    method.run(&table(points, &points.distances()), k, seed, &Tuning::default()).unwrap()
}

pub fn line(positions: &[f64]) -> DistanceMatrix {
    Points::new(1, positions.to_vec()).unwrap().distances()
}

pub fn matrix(rows: &[&[f64]]) -> DistanceMatrix {
    DistanceMatrix::from_fn(rows.len(), |i, j| rows[i][j]).unwrap()
}

/// Distances that crowd near 1 as NCD does, a little lower within each of the given groups.
pub fn crowded(labels: &[usize], seed: u64) -> DistanceMatrix {
    let noise = uniform_noise(labels.len(), labels.len(), seed);
    let remoteness = |i: usize| 0.02 * noise.row(i)[i];
    DistanceMatrix::from_fn(labels.len(), |i, j| {
        let base = if labels[i] == labels[j] { 0.85 } else { 0.95 };
        base + remoteness(i) + remoteness(j) + 0.03 * noise.row(i)[j]
    })
    .unwrap()
}

/// Labels for `count` runs of `size` items.
pub fn groups(count: usize, size: usize) -> Vec<usize> {
    (0..count * size).map(|i| i / size).collect()
}

pub fn random_labels(n: usize, k: usize, seed: u64) -> Vec<usize> {
    uniform_noise(n, 1, seed).rows().map(|row| (row[0] * k as f64) as usize).collect()
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

/// Each author is a random point, and each text lies within `scatter` of its author's.
pub fn likeness_of(
    authors: &[usize],
    scatter: f64,
    seed: u64,
) -> impl Fn(usize, usize) -> f64 + use<> {
    let n = authors.len();
    let noise = textkin_cluster::uniform_noise(2 * n, 20, seed);
    let text = |item: usize| {
        let (style, own) = (noise.row(n + authors[item]), noise.row(item));
        style.iter().zip(own).map(|(style, own)| style + scatter * own).collect::<Vec<f64>>()
    };
    let texts: Vec<Vec<f64>> = (0..n).map(text).collect();
    move |a, b| -texts[a].iter().zip(&texts[b]).map(|(x, y)| (x - y) * (x - y)).sum::<f64>()
}
