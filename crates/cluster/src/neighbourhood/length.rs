//! Takes out the likeness that two texts owe to being both long or both short.

use nalgebra::{Matrix4, Vector4};

use super::pairs::{Pairs, own_levels};
use crate::numeric::{greatest, least, mean};

/// Each term beyond the first needs this many items, or it would fit their groups by accident.
const ITEMS_PER_TERM: usize = 6;
/// Length alone moves the log of the bytes saved by at most this much for each unit of |u − v|.
/// A closer fit means that the groups happen to differ in size, and is scaled back.
const STEEPEST: f64 = 0.3;

/// The shapes of length's effect on a pair with the centred log sizes u and v.
#[inline]
fn terms(u: f64, v: f64) -> Vector4<f64> {
    Vector4::new(u * v, (u - v).abs(), u * v * (u + v), u * v * u * v)
}

/// The likeness that two texts owe to their lengths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LengthEffect {
    centre: f64,
    slopes: Vector4<f64>,
    /// The least and greatest log size that it was fitted on. Its curves mean nothing beyond them.
    range: [f64; 2],
}

impl LengthEffect {
    #[inline]
    pub fn between(&self, log_sizes: [f64; 2]) -> f64 {
        let [u, v] = log_sizes.map(|size| size.max(self.range[0]).min(self.range[1]) - self.centre);
        self.slopes.dot(&terms(u, v))
    }

    /// Adds a multiple of an effect that was fitted on the same texts.
    pub fn plus(self, factor: f64, other: &Self) -> Self {
        Self { slopes: self.slopes + factor * other.slopes, ..*other }
    }
}

/// Regresses the terms out of centred likenesses, which stay centred.
pub(super) fn remove_length(likeness: &mut Pairs, log_sizes: &[f64]) -> LengthEffect {
    let n = likeness.n;
    let centre = mean(log_sizes);
    let u: Vec<f64> = log_sizes.iter().map(|size| size - centre).collect();
    let row_sum = |i: usize| (0..n).filter(|&j| j != i).map(|j| terms(u[i], u[j])).sum();
    let sums: Vec<Vector4<f64>> = (0..n).map(row_sum).collect();
    let levels = [0, 1, 2, 3].map(|t| own_levels(&sums.iter().map(|s| s[t]).collect::<Vec<_>>()));
    let own: Vec<Vector4<f64>> = (0..n).map(|i| Vector4::from_fn(|t, _| levels[t][i])).collect();
    let centred = |i: usize, j: usize| terms(u[i], u[j]) - own[i] - own[j];

    let (mut products, mut with_likeness) = (Matrix4::zeros(), Vector4::zeros());
    for i in 0..n {
        for (j, &value) in likeness.row(i).iter().enumerate() {
            let x = centred(i, j);
            products += x * x.transpose();
            with_likeness += x * f64::from(value);
        }
    }
    let slopes = least_squares(products, with_likeness, (n / ITEMS_PER_TERM).clamp(1, 4));
    let (fitted, most) = (slopes.dot(&with_likeness), STEEPEST * STEEPEST * products[(1, 1)]);
    let slopes = if fitted > most { slopes * (most / fitted).sqrt() } else { slopes };
    likeness.update(|i, j, value| value - slopes.dot(&centred(i, j)));
    let range = [least(log_sizes.iter().copied()).1, greatest(log_sizes.iter().copied()).1];
    LengthEffect { centre, slopes, range }
}

/// Solves the normal equations for the first `count` terms, leaving out any that adds nothing.
fn least_squares(mut products: Matrix4<f64>, mut sums: Vector4<f64>, count: usize) -> Vector4<f64> {
    let before = products.diagonal();
    let mut used = Vec::new();
    for term in 0..count {
        if products[(term, term)] <= 1e-9 * before[term] + 1e-24 {
            continue;
        }
        used.push(term);
        for other in (0..count).filter(|&other| other != term) {
            let share = products[(other, term)] / products[(term, term)];
            products.set_row(other, &(products.row(other) - share * products.row(term)));
            sums[other] -= share * sums[term];
        }
    }
    Vector4::from_fn(|t, _| if used.contains(&t) { sums[t] / products[(t, t)] } else { 0.0 })
}
