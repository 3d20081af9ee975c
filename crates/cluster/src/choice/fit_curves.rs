//! The criteria that cluster everything once for each k: elbow, silhouette and mixture BIC.

use super::space::{Part, Solution};
use super::{CurvePoint, Verdict};
use crate::methods::gaussian_mixture::{Covariance, mixture};
use crate::numeric::{greatest, least, mean};
use crate::random::Random;
use crate::{Input, silhouettes};

const STARTS: usize = 10;
const MOST_COMPONENTS: usize = 10;
/// The mean of each row's greatest membership, above which a mixture's clusters stand apart.
const APART: f64 = 0.98;
/// The drop in BIC needed to prefer several clusters to one.
const STRONG_EVIDENCE: f64 = 10.0;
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

/// The BIC of each mixture whose clusters are all large enough to have a shape. The least is chosen
/// only if its clusters stand apart: overlapping ones merely trace a cloud that is not bell-shaped.
pub(super) fn mixture_bic(input: &Input, max_k: usize, random: &mut Random) -> Verdict {
    let Some(table) = input.points else { return Verdict::default() };
    // One kind of covariance throughout, or the values could not be compared.
    let covariance = Covariance::affordable(table, 4);
    let (points, certainties): (Vec<CurvePoint>, Vec<f64>) =
        (1..=max_k.min(MOST_COMPONENTS).min(table.len() / 5))
            .map(|k| (k, mixture(table, k, covariance, random)))
            .filter(|(_, found)| !found.degenerate)
            .map(|(k, found)| (CurvePoint { k, value: found.bic, error: None }, found.certainty()))
            .unzip();
    let (at, best) = least(points.iter().map(|point| point.value));
    let decisive = points.len() > 1
        && certainties[at] >= APART
        && (at == 0 || points[0].value - best >= STRONG_EVIDENCE);
    let choice = decisive.then(|| points[at].k);
    (points, choice)
}
