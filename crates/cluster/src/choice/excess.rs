//! The rule for texts: the silhouette, less what distances without any clusters would score.

use serde::{Deserialize, Serialize};

use super::CurvePoint;
use crate::graph::Themes;
use crate::methods::median_k_means::k_medoids;
use crate::numeric::{affordable, deviation, greatest, mean, square};
use crate::random::Random;
use crate::{DistanceMatrix, silhouettes};

/// The least k wins whose excess is at least this share of the greatest.
const NEARLY_BEST: f64 = 0.9;
/// Structure is clear if the excess reaches either pair: a number of the null matrices' standard
/// deviations, and a size beside the residuals' spread. Among many items even the faint geometry of
/// unrelated texts is significant, and among few even plain clusters barely are.
const CLEAR: [(f64, f64); 2] = [(5.0, 0.3), (3.0, 0.9)];
/// With fewer items even plain clusters can fail the test, so failing it says nothing.
const FEWEST_TO_DENY: usize = 10;
const RUNNERS_UP: usize = 3;
/// Differences below this are rounding.
const NOTHING: f64 = 1e-5;

/// The number of clusters that the distances support.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExcessSilhouette {
    /// The excess from k = 2 on; each error is the null matrices' standard deviation.
    pub curve: Vec<CurvePoint>,
    /// 1 where there is no clear structure; `None` where there are too few items to tell.
    pub recommended: Option<usize>,
    /// The best other values of k, best first. Where nothing is recommended, try the first.
    pub runners_up: Vec<usize>,
}

impl ExcessSilhouette {
    /// Lets the themes of the same items overrule this where they know better: they see a few
    /// items in plain groups.
    pub fn checked_by(mut self, themes: &Themes) -> Self {
        if themes.figures.plain && themes.recommended.is_some() && self.recommended <= Some(1) {
            self.recommended = themes.recommended;
            self.runners_up.retain(|&k| Some(k) != themes.recommended);
        }
        self
    }
}

/// Compares median k-means' silhouette, for each k up to `max_k`, with that of null matrices in
/// which each item is as remote as before but has no particular neighbours.
///
/// It finds structure, which need not be separate groups: a smooth gradient passes the test too.
pub fn excess_silhouette(distances: &DistanceMatrix, max_k: usize, seed: u64) -> ExcessSilhouette {
    let (n, distinct) = (distances.len(), distances.distinct_count());
    let max_k = max_k.min(distinct).min(n.saturating_sub(1));
    if max_k < 2 {
        return ExcessSilhouette {
            recommended: (distinct == 1).then_some(1),
            ..Default::default()
        };
    }
    let mut random = Random::new(seed, "excess-silhouette");
    let starts = affordable(1e6, &[n, n], 2, 8);
    let scores = |matrix: &DistanceMatrix, random: &mut Random| -> Vec<f64> {
        let score = |k| mean(&silhouettes(matrix, &k_medoids(matrix, k, starts, random).labels));
        (2..=max_k).map(score).collect()
    };
    let observed = scores(distances, &mut random);
    let mut null = NullModel::new(distances);
    let by_chance: Vec<Vec<f64>> = (0..affordable(2e3, &[n], 20, 200))
        .map(|_| scores(&null.draw(&mut random), &mut random))
        .collect();
    let point = |(at, score): (usize, &f64)| {
        let nulls: Vec<f64> = by_chance.iter().map(|scores| scores[at]).collect();
        CurvePoint { k: at + 2, value: score - mean(&nulls), error: Some(deviation(&nulls)) }
    };
    let curve: Vec<CurvePoint> = observed.iter().enumerate().map(point).collect();

    let top = greatest(curve.iter().map(|point| point.value)).1;
    let candidate =
        curve.iter().find(|point| point.value > NOTHING && point.value >= NEARLY_BEST * top);
    let clear = candidate.filter(|point| {
        CLEAR.iter().any(|(deviations, size)| {
            point.value >= deviations * point.error.unwrap_or(0.0)
                && point.value >= size * null.relative_spread
        })
    });
    let featureless = observed.iter().all(|&score| score < NOTHING);
    let recommended = match clear {
        Some(point) => Some(point.k),
        None => (n >= FEWEST_TO_DENY || featureless).then_some(1),
    };
    let mut others: Vec<&CurvePoint> = curve
        .iter()
        .filter(|point| Some(point.k) != recommended && point.value > NOTHING)
        .collect();
    others.sort_by(|a, b| b.value.total_cmp(&a.value));
    let runners_up = others.iter().take(RUNNERS_UP).map(|point| point.k).collect();
    ExcessSilhouette { curve, recommended, runners_up }
}

/// d(x, y) = a(x) + a(y) + a residual, fitted by least squares, for n ≥ 3.
struct NullModel {
    remoteness: Vec<f32>,
    residuals: Vec<f32>,
    /// The residuals' root mean square over the mean distance, which is the scale of a silhouette.
    relative_spread: f64,
}

impl NullModel {
    fn new(distances: &DistanceMatrix) -> Self {
        let n = distances.len();
        let sums: Vec<f64> =
            (0..n).map(|i| distances.row(i).iter().map(|&d| f64::from(d)).sum()).collect();
        let shared = sums.iter().sum::<f64>() / (2 * (n - 1)) as f64;
        let remoteness: Vec<f32> =
            sums.iter().map(|sum| ((sum - shared) / (n - 2) as f64) as f32).collect();
        let mut residuals = Vec::with_capacity(n * n / 2);
        for i in 0..n {
            residuals.extend((0..i).map(|j| distances.row(i)[j] - remoteness[i] - remoteness[j]));
        }
        let squares: f64 = residuals.iter().map(|&residual| square(residual)).sum();
        let mean_distance = 2.0 * shared / n as f64;
        let relative_spread = (squares / residuals.len() as f64).sqrt() / mean_distance;
        Self { remoteness, residuals, relative_spread }
    }

    fn draw(&mut self, random: &mut Random) -> DistanceMatrix {
        random.shuffle(&mut self.residuals);
        DistanceMatrix::from_valid(self.remoteness.len(), |i, j| {
            let distance =
                self.remoteness[i] + self.remoteness[j] + self.residuals[i * (i - 1) / 2 + j];
            if distance > 0.0 { distance } else { 0.0 }
        })
    }
}
