//! The rule for tables: the gap statistic says whether there are clusters, and a vote how many.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Criterion, Curve};

/// A later gap this many errors above the first overrules the gap statistic's choice of 1.
const CLEAR_RISE: f64 = 5.0;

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

/// Weighs the curves of one table. Without a choice by the gap statistic it recommends nothing.
pub fn recommend(curves: &[Curve]) -> Recommendation {
    let curve = |criterion| curves.iter().find(|curve| curve.criterion == criterion);
    let choice = |criterion| curve(criterion).and_then(|curve| curve.choice);
    let choices: Vec<usize> = curves.iter().filter_map(|curve| curve.choice).collect();
    let votes = |k: usize| choices.iter().filter(|&&chosen| chosen == k).count();
    let mut ranked: Vec<usize> = choices.iter().copied().filter(|&k| k > 1).collect();
    ranked.sort_by_key(|&k| (Reverse(votes(k)), choice(Criterion::Silhouette) != Some(k), k));
    ranked.dedup();

    let recommended = curve(Criterion::Gap).and_then(|gap| match gap.choice? {
        1 if !rises_later(gap) => Some(1),
        _ => ranked.first().copied().or(Some(1)),
    });
    let confident = recommended.is_some_and(|k| {
        let supported = if k == 1 {
            choice(Criterion::PredictionStrength).is_none_or(|strong| strong == 1)
        } else {
            2 * votes(k) > choices.len()
        };
        supported && choice(Criterion::MixtureBic).is_none_or(|chosen| chosen == k)
    });
    ranked.retain(|&k| Some(k) != recommended);
    Recommendation { recommended, runners_up: ranked, confident }
}

/// Clusters on a grid gain nothing from the first split, so the gap stops at 1 and then soars.
fn rises_later(gap: &Curve) -> bool {
    let Some((first, later)) = gap.points.split_first() else { return false };
    later.iter().any(|point| point.value - first.value > CLEAR_RISE * point.error.unwrap_or(0.0))
}
