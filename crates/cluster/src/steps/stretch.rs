//! One step in a stretch of the series, by regression on its pairs:
//!
//! likeness(i, j) = level(i) + level(j) + curve(lag) − height × [the boundary parts i from j].
//!
//! The levels and the curve are taken out once, after which every boundary costs little
//! (Frisch and Waugh 1933). A value for each pair is kept as a lower triangle, row by row.

use super::{SERIES_SHUFFLES, SHORTEST_PHASE};
use crate::numeric::{add_scaled, dot, greatest, square};
use crate::random::Random;

/// Scatter below this share of the likeness's size is the rounding of stored distances.
const ROUNDING: f64 = 1e-6;
/// Likeness can fade ever more slowly, fade steadily, and be special for next-door neighbours.
const LAG_SHAPES: [fn(f64) -> f64; 3] = [libm::log, |lag| lag, |lag| f64::from(lag == 1.0)];

/// The best step of a stretch.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    /// The number of the stretch's units before the step.
    pub boundary: usize,
    pub t: f64,
    pub effect: f64,
    /// The standard deviation of the curve over the pairs, on the scale of `effect`.
    pub drift: f64,
}

/// The regression with the step at one boundary.
#[derive(Clone, Copy)]
struct Estimate {
    height: f64,
    scatter: f64,
    /// As if the pairs were independent.
    t: f64,
}

pub(super) struct Stretch {
    n: usize,
    /// The shapes of the curve, orthonormal and free of levels.
    curves: Vec<Vec<f64>>,
    /// How much of each of `curves` the likeness has.
    loads: Vec<f64>,
    /// For each of `curves`, its sum over the pairs that each boundary parts.
    overlaps: Vec<Vec<f64>>,
    /// What levels and curve leave of the likeness.
    residuals: Vec<f64>,
    least_scatter: f64,
}

impl Stretch {
    /// `n` is at least six.
    pub fn new(n: usize, likeness: impl Fn(usize, usize) -> f64) -> Self {
        let mut curves: Vec<Vec<f64>> = Vec::new();
        for shape in LAG_SHAPES {
            let by_lag: Vec<f64> = (1..n).map(|lag| shape(lag as f64)).collect();
            let mut curve = unexplained(n, triangle(n, |i, j| by_lag[i - j - 1]), &curves);
            let length = dot(&curve, &curve).sqrt();
            curve.iter_mut().for_each(|value| *value /= length);
            curves.push(curve);
        }
        let values = triangle(n, likeness);
        let size = (dot(&values, &values) / values.len() as f64).sqrt();
        Self {
            n,
            loads: curves.iter().map(|curve| dot(curve, &values)).collect(),
            overlaps: curves.iter().map(|curve| sums_across(n, curve)).collect(),
            residuals: unexplained(n, values, &curves),
            curves,
            least_scatter: (ROUNDING * size).max(f64::MIN_POSITIVE),
        }
    }

    pub fn best(&self) -> Fit {
        let estimates = self.estimates(&self.residuals);
        let best = greatest(estimates.iter().map(|estimate| estimate.t)).0;
        let (boundary, Estimate { height, scatter, t }) = (SHORTEST_PHASE + best, estimates[best]);
        // Correlation r along one of the triangle's two axes multiplies the variance of a sum by
        // (1 + r) / (1 − r). Along both, it multiplies the standard error by that.
        let is_exact = scatter <= self.least_scatter;
        let r = if is_exact { 0.0 } else { self.smoothness(boundary, height) };
        Fit {
            boundary,
            t: t * (1.0 - r) / (1.0 + r),
            effect: height / scatter,
            drift: self.drift(boundary, height, scatter).max(self.least_scatter) / scatter,
        }
    }

    /// The uncorrected t of a step at one boundary.
    pub fn t_at(&self, boundary: usize) -> f64 {
        self.estimates(&self.residuals)[boundary - SHORTEST_PHASE].t
    }

    /// How many shuffles of the units' residuals have a boundary that reaches `t` (Freedman and
    /// Lane 1983). Pairs that share a unit are not independent, so no table of t would do.
    pub fn shuffles_reaching(&self, t: f64, seed: u64) -> usize {
        let mut random = Random::new(seed, "steps");
        let reaches = |_: &usize| {
            let order = random.permutation(self.n);
            let shuffled = triangle(self.n, |i, j| self.residuals[slot(order[i], order[j])]);
            self.estimates(&shuffled).iter().any(|estimate| estimate.t >= t - 1e-9)
        };
        (0..SERIES_SHUFFLES).filter(reaches).count()
    }

    /// One for each possible boundary, for `values` that are free of levels.
    fn estimates(&self, values: &[f64]) -> Vec<Estimate> {
        let n = self.n;
        let loads: Vec<f64> = self.curves.iter().map(|curve| dot(curve, values)).collect();
        let squares = dot(values, values) - dot(&loads, &loads);
        let freedom = (values.len() - n - self.curves.len() - 1) as f64;
        let across = sums_across(n, values);
        let estimate = |boundary: usize| {
            let (mut product, mut length) = (across[boundary], indicator_length(n, boundary));
            for (overlap, load) in self.overlaps.iter().zip(&loads) {
                product -= overlap[boundary] * load;
                length -= square(overlap[boundary]);
            }
            let height = -product / length;
            let left = (squares - square(height) * length).max(0.0);
            let scatter = (left / freedom).sqrt().max(self.least_scatter);
            Estimate { height, scatter, t: height / scatter * length.sqrt() }
        };
        (SHORTEST_PHASE..=n - SHORTEST_PHASE).map(estimate).collect()
    }

    /// The standard deviation of the curve that is fitted with a step, less what scatter gives it.
    fn drift(&self, boundary: usize, height: f64, scatter: f64) -> f64 {
        let with_step = |(load, overlap): (&f64, &Vec<f64>)| load + height * overlap[boundary];
        let loads = self.loads.iter().zip(&self.overlaps).map(with_step);
        let excess: f64 = loads.map(|load| square(load) - square(scatter)).sum();
        (excess.max(0.0) / (self.residuals.len() - self.n) as f64).sqrt()
    }

    /// The correlation, if positive, between what the whole model leaves of neighbours' pairs.
    fn smoothness(&self, boundary: usize, height: f64) -> f64 {
        let n = self.n;
        let parted = triangle(n, |i, j| f64::from(j < boundary && boundary <= i));
        let mut left = self.residuals.clone();
        add_scaled(&mut left, height, &unexplained(n, parted, &self.curves));
        let (mut products, mut squares) = (0.0, 0.0);
        for unit in 1..n {
            for other in (0..unit - 1).chain(unit + 1..n) {
                let (before, after) = (left[slot(unit - 1, other)], left[slot(unit, other)]);
                products += before * after;
                squares += (square(before) + square(after)) / 2.0;
            }
        }
        if products > 0.0 { products / squares } else { 0.0 }
    }
}

pub(super) fn triangle(n: usize, value: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let mut values = Vec::with_capacity(n * (n - 1) / 2);
    (1..n).for_each(|i| values.extend((0..i).map(|j| value(i, j))));
    values
}

/// Where the pair of two different units is in a triangle.
pub(super) fn slot(a: usize, b: usize) -> usize {
    let (i, j) = (a.max(b), a.min(b));
    i * (i - 1) / 2 + j
}

/// The residuals of a least-squares fit of levels and of `curves`.
fn unexplained(n: usize, mut values: Vec<f64>, curves: &[Vec<f64>]) -> Vec<f64> {
    let pairs = || (1..n).flat_map(|i| (0..i).map(move |j| (i, j)));
    let mut levels = vec![0.0; n];
    for ((i, j), value) in pairs().zip(&values) {
        levels[i] += value / (n - 2) as f64;
        levels[j] += value / (n - 2) as f64;
    }
    let overall = levels.iter().sum::<f64>() / (n - 1) as f64;
    pairs().zip(&mut values).for_each(|((i, j), value)| *value += overall - levels[i] - levels[j]);
    for curve in curves {
        let load = dot(curve, &values);
        add_scaled(&mut values, -load, curve);
    }
    values
}

/// For each boundary from 0, the sum over the pairs that it parts. Free of levels, each unit's
/// pairs sum to 0, so this is −2 times the sum over the pairs before the boundary.
fn sums_across(n: usize, values: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; n + 1];
    for i in 1..n {
        sums[i + 1] = sums[i] - 2.0 * values[slot(i, 0)..][..i].iter().sum::<f64>();
    }
    sums
}

/// The squared length of a boundary's indicator once the levels are taken out.
fn indicator_length(n: usize, boundary: usize) -> f64 {
    let (n, before) = (n as f64, boundary as f64);
    let after = n - before;
    2.0 * before * after * (before - 1.0) * (after - 1.0) / ((n - 1.0) * (n - 2.0))
}
