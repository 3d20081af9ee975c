//! Seeded tables whose true clusters are known.

use std::f64::consts::TAU;

use crate::Points;
use crate::random::Random;

/// `size` points of unit variance around each row of `centres`, and their true labels.
pub fn gaussian_blobs(centres: &Points, size: usize, seed: u64) -> (Points, Vec<usize>) {
    let mut random = Random::new(seed, "blobs");
    let labels: Vec<usize> = (0..centres.len() * size).map(|i| i / size).collect();
    let points = Points::from_valid(labels.len(), centres.dimensions(), |i, j| {
        centres.row(labels[i])[j] + random.normal()
    });
    (points, labels)
}

/// Three round clusters of 50 points in the plane.
pub fn three_blobs(seed: u64) -> (Points, Vec<usize>) {
    const CENTRES: [[f64; 2]; 3] = [[4.0, 4.0], [12.0, 5.0], [7.0, 12.0]];
    gaussian_blobs(&Points::from_valid(3, 2, |i, j| CENTRES[i][j]), 50, seed)
}

/// Three long, slanting clusters of 100 points side by side, which k-means cuts across.
pub fn elongated(seed: u64) -> (Points, Vec<usize>) {
    let mut random = Random::new(seed, "elongated");
    plane(3, 100, |label| {
        let along = 5.0 * random.normal();
        let across = 3.0 * label as f64 + 0.4 * random.normal();
        [0.8 * along - 0.6 * across, 0.6 * along + 0.8 * across]
    })
}

/// One ring of 150 points inside another.
pub fn two_rings(seed: u64) -> (Points, Vec<usize>) {
    let mut random = Random::new(seed, "rings");
    plane(2, 150, |label| {
        let radius = 1.0 + 2.0 * label as f64 + 0.15 * random.normal();
        let angle = TAU * random.uniform();
        [radius * libm::cos(angle), radius * libm::sin(angle)]
    })
}

/// `n` points spread evenly over the unit cube, which have no clusters.
pub fn uniform_noise(n: usize, dimensions: usize, seed: u64) -> Points {
    let mut random = Random::new(seed, "noise");
    Points::from_valid(n, dimensions.max(1), |_, _| random.uniform())
}

fn plane(k: usize, size: usize, mut draw: impl FnMut(usize) -> [f64; 2]) -> (Points, Vec<usize>) {
    let labels: Vec<usize> = (0..k * size).map(|i| i / size).collect();
    let rows: Vec<[f64; 2]> = labels.iter().map(|&label| draw(label)).collect();
    (Points::from_valid(rows.len(), 2, |i, j| rows[i][j]), labels)
}
