//! A kappa with its chance level and its words.

use serde::{Deserialize, Serialize};

use crate::labels::cluster_count;
use crate::numeric::{affordable, mean, pairs, square};

/// A kappa after matching. Matching lifts it above 0 even for unrelated solutions, so it comes with
/// what shuffled labels reach. All three are `None` where it is undefined, as with one cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Kappa {
    pub value: Option<f64>,
    pub chance_mean: Option<f64>,
    /// The 95th percentile over the shuffles.
    pub chance_95: Option<f64>,
}

impl Kappa {
    pub(crate) fn new(value: Option<f64>, shuffled: impl Iterator<Item = Option<f64>>) -> Self {
        let mut chance: Vec<f64> = shuffled.flatten().collect();
        chance.sort_by(f64::total_cmp);
        let chance_95 = chance.get(chance.len() * 95 / 100).copied();
        Self { value, chance_mean: chance_95.map(|_| mean(&chance)), chance_95 }
    }

    /// Whether the value exceeds what 95% of shuffles reach.
    pub fn beats_chance(&self) -> bool {
        self.value.zip(self.chance_95).is_some_and(|(value, chance)| value > chance + 1e-12)
    }
}

/// The words of Landis and Koch (1977), from "poor" to "almost perfect".
pub fn landis_koch(kappa: f64) -> &'static str {
    match kappa {
        ..0.0 => "poor",
        ..=0.2 => "slight",
        ..=0.4 => "fair",
        ..=0.6 => "moderate",
        ..=0.8 => "substantial",
        _ => "almost perfect",
    }
}

/// Fleiss' kappa with the labels taken as given; `None` for one rater or one category.
pub fn fleiss_kappa<S: AsRef<[usize]>>(raters: &[S]) -> Option<f64> {
    let raters: Vec<&[usize]> = raters.iter().map(AsRef::as_ref).collect();
    let n = raters.first()?.len();
    let mut totals = vec![0.0; raters.iter().map(|labels| cluster_count(labels)).max()?];
    let mut agreed = 0.0;
    for (i, labels) in raters.iter().enumerate() {
        assert_eq!(labels.len(), n, "all raters must label the same items");
        labels.iter().for_each(|&label| totals[label] += 1.0);
        for other in &raters[..i] {
            agreed += labels.iter().zip(*other).filter(|(a, b)| a == b).count() as f64;
        }
    }
    let ratings = n as f64 * raters.len() as f64;
    let expected: f64 = totals.iter().map(|total| square(total / ratings)).sum();
    let observed = agreed / (n as f64 * pairs(raters.len()));
    (raters.len() > 1 && n > 0 && expected < 1.0).then(|| (observed - expected) / (1.0 - expected))
}

/// How many shuffles to make when each needs `matchings` tables of n items. With many items the
/// chance level hardly varies, so few are enough.
pub(super) fn shuffle_count(matchings: usize, n: usize, rows: usize, columns: usize) -> usize {
    affordable(
        3e7,
        &[matchings, (4 * n).saturating_add(rows.saturating_mul(columns).saturating_mul(8))],
        20,
        500,
    )
}
