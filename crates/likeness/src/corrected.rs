//! The length-corrected distance.
//!
//! L(x, y) is the logarithm of the bytes saved by compressing x and y together, and m(x) the mean
//! of L over x's partners. A long text saves more with everyone, so m(x) + m(y) − L(x, y) says
//! how much less a pair shares than its two texts usually do. The least value is shifted to 0.

use serde::{Deserialize, Serialize};
use textkin_cluster::DistanceMatrix;
use textkin_signals::{Sizes, shared_bytes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Corrected {
    /// m for each text.
    usual: Vec<f64>,
    least: f64,
}

fn log_shared(sizes: &Sizes, a: usize, b: usize) -> f64 {
    libm::log(shared_bytes(sizes.of(a, b)).max(1.0))
}

impl Corrected {
    pub(crate) fn fit(sizes: &Sizes) -> Self {
        let count = sizes.alone.len();
        let pairs = || (1..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let mut fitted = Self { usual: vec![0.0; count], least: 0.0 };
        for (a, b) in pairs() {
            let share = log_shared(sizes, a, b) / (count - 1) as f64;
            fitted.usual[a] += share;
            fitted.usual[b] += share;
        }
        let unshifted = pairs().map(|(a, b)| fitted.unshifted(sizes, a, b));
        fitted.least = unshifted.reduce(f64::min).unwrap_or(0.0);
        fitted
    }

    pub(crate) fn matrix(sizes: &Sizes) -> DistanceMatrix {
        let fitted = Self::fit(sizes);
        DistanceMatrix::from_fn(sizes.alone.len(), |a, b| fitted.between(sizes, a, b))
            .expect("corrected distances are finite")
    }

    fn unshifted(&self, sizes: &Sizes, a: usize, b: usize) -> f64 {
        self.usual[a] + self.usual[b] - log_shared(sizes, a, b)
    }

    pub(crate) fn between(&self, sizes: &Sizes, a: usize, b: usize) -> f64 {
        (self.unshifted(sizes, a, b) - self.least).max(0.0)
    }
}

#[test]
fn matches_a_worked_example() {
    // The pairs save 64, 4, 4, 4, 4 and 16 bytes: L is 6, 2, 2, 2, 2 and 4 times ln 2.
    // So m is 10/3, 10/3, 8/3 and 8/3, and m + m − L is 2/3, 4, 4, 4, 4 and 4/3.
    let both_orders = [136, 196, 196, 196, 196, 184].map(|bytes| 2 * 8 * bytes).to_vec();
    let sizes = Sizes { alone: vec![800; 4], both_orders };
    let fitted = Corrected::fit(&sizes);
    for (a, b, expected) in [(0, 1, 0.0), (0, 2, 10.0 / 3.0), (3, 1, 10.0 / 3.0), (2, 3, 2.0 / 3.0)]
    {
        let in_bits = fitted.between(&sizes, a, b) / std::f64::consts::LN_2;
        assert!((in_bits - expected).abs() < 1e-12, "{a}, {b}: {in_bits}");
    }
}
