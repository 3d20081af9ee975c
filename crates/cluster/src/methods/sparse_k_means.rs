//! Sparse k-means (Witten and Tibshirani 2010, "A framework for feature selection in clustering").
//!
//! Maximises Σ wⱼ BCSSⱼ, where BCSSⱼ is feature j's between-cluster sum of squares, under ‖w‖₂ ≤ 1,
//! ‖w‖₁ ≤ s and w ≥ 0. The cost is that sum, negated.

use super::k_means::{centres_of, k_means, lloyd};
use super::seeding::STARTS;
use super::{Algorithm, Fit, Job};
use crate::Points;
use crate::labels::sizes;
use crate::numeric::{affordable, deviation, dot, greatest, mean, square};
use crate::random::Random;

pub(super) const ALGORITHM: Algorithm = Algorithm {
    id: "sparse-k-means",
    title: "Sparse k-means",
    explanation: "Runs k-means while learning which few words or columns carry the clusters, and \
                  ignores the rest.",
    reference: (
        "Witten & Tibshirani, 2010",
        "Witten, D. M., & Tibshirani, R. (2010). A framework for feature selection in clustering. Journal of the American Statistical Association, 105(490), 713–726.",
    ),
    fit,
};

const MOST_ROUNDS: usize = 20;
const BOUNDS: usize = 10;
const LEAST_BOUND: f64 = 1.2;
const LABEL_SHUFFLES: usize = 19;
/// The bound is chosen on a sample of this many rows, or of ten for each cluster.
const SAMPLE: usize = 400;

fn fit(job: &Job, random: &mut Random) -> Fit {
    let points = job.input.features.map_or_else(|| job.points(), std::borrow::Cow::Borrowed);
    let k = job.k;
    if k == 1 {
        return Fit::new(vec![0; points.len()], 0.0, true);
    }
    // Axes of MDS were picked for their spread already, so none of them is dropped.
    let on_map = job.input.features.or(job.input.points).is_none();
    let fixed = job.tuning.weight_bound.or(on_map.then(|| (points.dimensions() as f64).sqrt()));
    if let Some(bound) = fixed {
        // As published, from plain k-means.
        let start = k_means(&points, k, 2 * STARTS, random).labels;
        return alternate(&points, start, k, bound, STARTS, random);
    }
    let sample = points.subset(&random.sample(points.len(), SAMPLE.max(10 * k)));
    let bounds = bounds_by_permutation(&sample, k, random);
    let bound = bounds[0];
    let starts = affordable(1e7, &[points.len(), points.dimensions(), k], 3, 2 * STARTS);
    let start = descend(&points, k, &bounds, starts, random).swap_remove(0).labels;
    let loose = alternate(&points, start, k, bound, STARTS, random);

    // The gap is nearly flat once the telling features are in, so it lets in many that are noise.
    match bound_above_chance(&points, &loose.labels, k, random).filter(|&tight| tight < bound) {
        Some(tight) => alternate(&points, loose.labels, k, tight, STARTS, random),
        None => loose,
    }
}

/// The bound that drops each feature which parts the clusters no better than some feature parts
/// shuffled ones; `None` if that is all of them.
fn bound_above_chance(
    points: &Points,
    labels: &[usize],
    k: usize,
    random: &mut Random,
) -> Option<f64> {
    let mut shuffled = labels.to_vec();
    let best_by_chance = |_| {
        random.shuffle(&mut shuffled);
        greatest(between_squares(points, &shuffled, k)).1
    };
    let chance = greatest((0..LABEL_SHUFFLES).map(best_by_chance)).1;
    let kept: Vec<f64> =
        between_squares(points, labels, k).iter().map(|score| (score - chance).max(0.0)).collect();
    let length = dot(&kept, &kept).sqrt();
    (length > 0.0).then(|| kept.iter().sum::<f64>() / length)
}

/// The bounds worth trying for p features, ascending to √p, which does not bind.
fn ladder(p: usize) -> Vec<f64> {
    let ratio = ((p as f64).sqrt() / LEAST_BOUND).max(1.0);
    (0..BOUNDS).map(|i| LEAST_BOUND * libm::pow(ratio, i as f64 / (BOUNDS - 1) as f64)).collect()
}

/// The best solution for each of the ascending bounds. Each start tightens the bound step by step,
/// since a tight bound at once would seize on whichever feature the first clusters happened to suit.
fn descend(
    points: &Points,
    k: usize,
    bounds: &[f64],
    starts: usize,
    random: &mut Random,
) -> Vec<Fit> {
    let mut best: Vec<Fit> =
        bounds.iter().map(|_| Fit::new(Vec::new(), f64::INFINITY, false)).collect();
    for _ in 0..starts {
        let mut labels = k_means(points, k, 1, random).labels;
        for (best, &bound) in best.iter_mut().zip(bounds).rev() {
            let found = alternate(points, labels, k, bound, 0, random);
            labels = found.labels.clone();
            if found.cost < best.cost {
                *best = found;
            }
        }
    }
    best
}

/// The ladder, from the loosest bound whose gain over shuffled columns is within a standard
/// deviation of the greatest.
fn bounds_by_permutation(points: &Points, k: usize, random: &mut Random) -> Vec<f64> {
    let (n, p) = (points.len(), points.dimensions());
    let mut bounds = ladder(p);
    let starts = affordable(1e6, &[n, p + 20, k], 2, STARTS);
    let log_scores = |points: &Points, random: &mut Random| -> Vec<f64> {
        let fits = descend(points, k, &bounds, starts, random);
        fits.iter().map(|fit| libm::log((-fit.cost).max(f64::MIN_POSITIVE))).collect()
    };
    let observed = log_scores(points, random);
    let shuffled: Vec<Vec<f64>> = (0..affordable(4e6, &[n, p + 20, k], 4, 10))
        .map(|_| {
            let orders: Vec<Vec<usize>> = (0..p).map(|_| random.permutation(n)).collect();
            log_scores(&Points::from_valid(n, p, |i, j| points.row(orders[j][i])[j]), random)
        })
        .collect();
    let by_chance = |i: usize| shuffled.iter().map(|scores| scores[i]).collect::<Vec<f64>>();
    let gaps: Vec<f64> = (0..BOUNDS).map(|i| observed[i] - mean(&by_chance(i))).collect();
    let (best, top) = greatest(gaps.iter().copied());
    let enough = top - deviation(&by_chance(best));
    bounds.split_off(gaps.iter().rposition(|&gap| gap >= enough).unwrap_or(best))
}

/// Weighs the features and clusters in turn, trying `starts` fresh starts beside the last clusters.
fn alternate(
    points: &Points,
    mut labels: Vec<usize>,
    k: usize,
    bound: f64,
    starts: usize,
    random: &mut Random,
) -> Fit {
    let mut round = 0;
    let mut converged = false;
    loop {
        let between = between_squares(points, &labels, k);
        let weights = bounded_weights(&between, bound);
        if converged || round == MOST_ROUNDS {
            let cost = -dot(&weights, &between);
            return Fit { weights: Some(weights), ..Fit::new(labels, cost, converged) };
        }
        let used: Vec<(usize, f64)> = weights
            .iter()
            .map(|weight| weight.sqrt())
            .enumerate()
            .filter(|used| used.1 > 0.0)
            .collect();
        let weighted = Points::from_valid(points.len(), used.len(), |i, j| {
            points.row(i)[used[j].0] * used[j].1
        });
        let mut found = lloyd(&weighted, centres_of(&weighted, &labels, k));
        if starts > 0 {
            let fresh = k_means(&weighted, k, starts, random);
            if fresh.inertia < found.inertia * (1.0 - 1e-9) {
                found = fresh;
            }
        }
        converged = found.labels == labels;
        labels = found.labels;
        round += 1;
    }
}

fn between_squares(points: &Points, labels: &[usize], k: usize) -> Vec<f64> {
    let centres = centres_of(points, labels, k);
    let sizes: Vec<f64> = sizes(labels, k).iter().map(|&size| size as f64).collect();
    let between = |j| {
        let means = centres.column(j);
        let overall = dot(&means, &sizes) / labels.len() as f64;
        means.iter().zip(&sizes).map(|(mean, size)| size * square(mean - overall)).sum()
    };
    (0..points.dimensions()).map(between).collect()
}

/// Soft-thresholds the scores just enough that, scaled to length 1, they sum to at most `bound`.
/// Features that tie for first place share the weight, even where that exceeds the bound.
fn bounded_weights(scores: &[f64], bound: f64) -> Vec<f64> {
    let top = greatest(scores.iter().copied()).1;
    let thresholded = |cut: f64| {
        let excess = |score: &f64| if top > 0.0 { (score / top - cut).max(0.0) } else { 1.0 };
        let kept: Vec<f64> = scores.iter().map(excess).collect();
        let length = dot(&kept, &kept).sqrt();
        kept.into_iter().map(|value| value / length).collect::<Vec<f64>>()
    };
    let fits = |cut: f64| thresholded(cut).iter().sum::<f64>() <= bound;
    let (mut low, mut high) = (0.0, if fits(0.0) { 0.0 } else { 1.0 - 1e-9 });
    while high - low > 1e-7 {
        let middle = (low + high) / 2.0;
        *(if fits(middle) { &mut high } else { &mut low }) = middle;
    }
    thresholded(high)
}
