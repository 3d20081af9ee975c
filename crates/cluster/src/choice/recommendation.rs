//! The rule for tables: the gap statistic says whether there are clusters, and a vote how many.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Criterion, Curve};

/// The gap statistic's curve has at most this many points on a table of up to 21 rows.
const SHORT_CURVE: usize = 10;
/// A mean silhouette that a few evenly spread rows seldom reach.
const PLAIN: f64 = 0.65;

/// What the criteria say together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recommendation {
    /// 1 where there is no clear structure; `None` where there are too few rows to tell.
    pub recommended: Option<usize>,
    /// The criteria's other choices above 1, the most often chosen first.
    pub runners_up: Vec<usize>,
    /// False where the criteria conflict, as they do on long or curved clusters.
    pub confident: bool,
}

/// Weighs the curves of one table. Without the gap statistic's curve it recommends nothing.
pub fn recommend(curves: &[Curve]) -> Recommendation {
    let curve = |criterion| curves.iter().find(|curve| curve.criterion == criterion);
    let choice = |criterion| curve(criterion).and_then(|curve| curve.choice);
    let choices: Vec<usize> = curves.iter().filter_map(|curve| curve.choice).collect();
    let votes = |k: usize| choices.iter().filter(|&&chosen| chosen == k).count();
    let mut ranked: Vec<usize> = choices.iter().copied().filter(|&k| k > 1).collect();
    ranked.sort_by_key(|&k| (Reverse(votes(k)), choice(Criterion::Silhouette) != Some(k), k));
    ranked.dedup();

    let majority = ranked.first().copied().filter(|&k| 2 * votes(k) > choices.len());
    // Only the mixture sees long clusters, and it chooses only when its clusters stand apart.
    let mixture = choice(Criterion::MixtureBic).filter(|&k| k > 1);
    let gap = curve(Criterion::Gap).filter(|gap| !gap.points.is_empty());
    let plain = gap.zip(curve(Criterion::Silhouette)).and_then(|(gap, fit)| plain_groups(gap, fit));
    if gap.is_none() {
        ranked.sort_by_key(|&k| choice(Criterion::Silhouette) != Some(k));
    }
    let recommended = gap.map(|gap| match gap.choice {
        _ if let Some(k) = plain => k,
        Some(1) => mixture.unwrap_or(1),
        _ => majority.or(mixture).or(ranked.first().copied()).unwrap_or(1),
    });
    let confident = recommended.is_some_and(|k| {
        let doubter = if k == 1 { Criterion::PredictionStrength } else { Criterion::MixtureBic };
        (k == 1 || majority == Some(k)) && choice(doubter).is_none_or(|chosen| chosen == k)
    });
    ranked.retain(|&k| Some(k) != recommended);
    Recommendation { recommended, runners_up: ranked, confident }
}

/// On a few rows the gap's errors are too wide for its own rule. There the silhouette's k stands if
/// its silhouette is high and its gap exceeds one cluster's by more than its error.
fn plain_groups(gap: &Curve, silhouette: &Curve) -> Option<usize> {
    let k = silhouette.choice?;
    let at = |curve: &Curve| curve.points.iter().find(|point| point.k == k).copied();
    // Only the number of rows stops the gap's curve before the silhouette's.
    let few_rows = gap.points.len() <= SHORT_CURVE.min(silhouette.points.len());
    let rises = at(gap)?.value - gap.points[0].value > at(gap)?.error?;
    (few_rows && rises && at(silhouette)?.value >= PLAIN).then_some(k)
}
