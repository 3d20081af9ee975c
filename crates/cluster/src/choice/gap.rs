//! The gap statistic (Tibshirani, Walther and Hastie 2001): how much lower log W(k) is for the data
//! than for points spread evenly over a box around them.

use super::{CurvePoint, Verdict};
use crate::mds::principal_coordinates;
use crate::methods::k_means::k_means;
use crate::numeric::{affordable, deviation, greatest, least, mean};
use crate::random::Random;
use crate::{Input, Points};

const FEWEST_ITEMS: usize = 8;
const MOST_AXES: usize = 20;
const STARTS: usize = 10;
/// A later gap this many errors above the first rules out k = 1.
const CLEAR_RISE: f64 = 5.0;

pub(super) fn on_principal_axes(input: &Input, max_k: usize, random: &mut Random) -> Verdict {
    let axes = input.points.map_or(MOST_AXES, |table| table.dimensions().min(MOST_AXES));
    let points = principal_coordinates(input.distances, axes);
    let starts = affordable(1e5, &[points.len(), points.dimensions() + 4, max_k], 1, 4);
    gap(&points, max_k, 20, starts, random)
}

fn gap(
    points: &Points,
    max_k: usize,
    references: usize,
    starts: usize,
    random: &mut Random,
) -> Verdict {
    let (n, p) = (points.len(), points.dimensions());
    if n < FEWEST_ITEMS {
        return Verdict::default();
    }
    let max_k = max_k.min(n / 2);
    let spreads: Vec<f64> =
        (1..=max_k).map(|k| k_means(points, k, STARTS, random).inertia).collect();
    let Some(&total) = spreads.first().filter(|&&total| total > 0.0) else {
        return Verdict::default();
    };
    // Clusters of identical rows have no spread, and no logarithm.
    let log = |spread: f64| libm::log(spread.max(1e-9 * total));
    let sides: Vec<f64> =
        (0..p).map(|j| greatest(points.column(j)).1 - least(points.column(j)).1).collect();
    let mut by_chance = vec![Vec::new(); max_k];
    for _ in 0..references {
        let noise = Points::from_valid(n, p, |_, j| sides[j] * random.uniform());
        for (k, logs) in (1..).zip(&mut by_chance) {
            logs.push(log(k_means(&noise, k, starts, random).inertia));
        }
    }
    let widening = (1.0 + 1.0 / references as f64).sqrt();
    let curve: Vec<CurvePoint> = (1..)
        .zip(by_chance.iter().zip(spreads))
        .map(|(k, (logs, spread))| CurvePoint {
            k,
            value: mean(logs) - log(spread),
            error: Some(deviation(logs) * widening),
        })
        .collect();
    let choice = first_peak(&curve);
    (curve, choice)
}

/// The least k whose gap is within one error of the next; `None` if the gap never stops rising.
fn first_peak(curve: &[CurvePoint]) -> Option<usize> {
    let exceeds = |later: &CurvePoint, earlier: &CurvePoint, errors: f64| {
        later.value - earlier.value > errors * later.error.unwrap_or(0.0)
    };
    // Clusters on a grid gain nothing from the first split, so the gap stalls at 1 and then soars.
    let soars = curve.iter().any(|point| exceeds(point, &curve[0], CLEAR_RISE));
    let mut steps = curve.windows(2).skip(usize::from(soars));
    steps.find(|pair| !exceeds(&pair[1], &pair[0], 1.0)).map(|pair| pair[0].k)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::{assert_all_close, expected};

    #[test]
    #[ignore = "needs the corpora: cargo xtask corpora"]
    fn iris_matches_r() {
        let points = Points::from_rows(&expected::<Vec<Vec<f64>>>("vectors", "/data")).unwrap();
        let curve = gap(&points, 8, 200, STARTS, &mut Random::new(1, "gap")).0;
        assert_all_close(
            curve.iter().map(|point| point.value),
            expected("vectors", "/gap/gap"),
            0.02,
        );
        assert_all_close(
            curve.iter().flat_map(|point| point.error),
            expected("vectors", "/gap/se"),
            0.01,
        );
    }
}
