//! The criteria that cluster everything once for each k: elbow, silhouette and mixture BIC.

use super::space::{Part, Solution};
use super::{CurvePoint, Verdict};
use crate::methods::gaussian_mixture::{Covariance, mixture};
use crate::numeric::{greatest, least, mean};
use crate::random::Random;
use crate::{Input, silhouettes};

const STARTS: usize = 10;
const MOST_COMPONENTS: usize = 10;
/// Differences below this are rounding.
const NOTHING: f64 = 1e-6;

fn curve(
    input: &Input,
    ks: impl Iterator<Item = usize>,
    random: &mut Random,
    value: impl Fn(Solution) -> f64,
) -> Vec<CurvePoint> {
    let everything: Vec<usize> = (0..input.distances.len()).collect();
    let part = Part::new(input, &everything);
    ks.map(|k| CurvePoint { k, value: value(part.solve(k, STARTS, &[], random)), error: None })
        .collect()
}

/// The cost for each k, and the point farthest below the chord between the curve's ends.
pub(super) fn elbow(input: &Input, max_k: usize, random: &mut Random) -> Verdict {
    let points = curve(input, 1..=max_k, random, |solution| solution.cost);
    let (first, last) = (points[0].value, points[max_k - 1].value);
    let chord = |k: usize| first + (last - first) * (k - 1) as f64 / (max_k - 1) as f64;
    let (at, depth) = greatest(points.iter().map(|point| chord(point.k) - point.value));
    (points, (depth > NOTHING * first).then_some(at + 1))
}

/// The mean silhouette for each k, and the greatest.
pub(super) fn silhouette(input: &Input, max_k: usize, random: &mut Random) -> Verdict {
    let points = curve(input, 2..=max_k, random, |solution| {
        mean(&silhouettes(input.distances, &solution.labels))
    });
    let (at, best) = greatest(points.iter().map(|point| point.value));
    let choice = (best > NOTHING && input.distances.len() > 3).then_some(at + 2);
    (points, choice)
}

/// The BIC of each mixture whose clusters are all large enough to have a shape, and the least.
pub(super) fn mixture_bic(input: &Input, max_k: usize, random: &mut Random) -> Verdict {
    let Some(table) = input.points else { return Verdict::default() };
    // One kind of covariance throughout, or the values could not be compared.
    let covariance = Covariance::affordable(table, 4);
    let points: Vec<CurvePoint> = (1..=max_k.min(MOST_COMPONENTS).min(table.len() / 5))
        .filter_map(|k| {
            let found = mixture(table, k, covariance, random);
            (!found.degenerate).then_some(CurvePoint { k, value: found.bic, error: None })
        })
        .collect();
    let choice =
        (points.len() > 1).then(|| points[least(points.iter().map(|point| point.value)).0].k);
    (points, choice)
}
