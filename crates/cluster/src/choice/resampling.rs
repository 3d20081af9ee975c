//! The criteria that ask whether separate samples give the same clusters.

use super::space::Part;
use super::{CurvePoint, Verdict};
use crate::Input;
use crate::agreement::Table;
use crate::numeric::{affordable, deviation, least, mean, pairs};
use crate::random::Random;

const STARTS: usize = 3;
/// A sample must hold this many items for each cluster sought.
const ITEMS_PER_CLUSTER: usize = 3;
const STRONG_ENOUGH: f64 = 0.8;

/// Cross-validation (Wang 2010): two thirds are clustered apart, and each labels the last third.
/// Each split votes for the k with the fewest pairs that one joins and the other parts.
pub(super) fn cross_validation(input: &Input, max_k: usize, random: &mut Random) -> Verdict {
    let third = input.distances.len() / 3;
    let max_k = max_k.min(third / ITEMS_PER_CLUSTER);
    if max_k < 3 {
        return Verdict::default();
    }
    let splits = over_splits(input, max_k, random, |order, random| {
        let held_out = &order[2 * third..];
        let parts =
            [&order[..third], &order[third..2 * third]].map(|items| Part::new(input, items));
        let disputed = |k| {
            let [a, b] =
                parts.each_ref().map(|part| part.solve(k, STARTS, held_out, random).predicted);
            let [first, second, both] = Table::new(&a, &b).joined_pairs();
            (first + second - 2.0 * both) / pairs(held_out.len())
        };
        (2..=max_k).map(disputed).collect()
    });
    let mut votes = vec![0_usize; max_k - 1];
    for split in &splits {
        let fewest = least(split.iter().copied()).1;
        votes
            .iter_mut()
            .zip(split)
            .for_each(|(count, &share)| *count += usize::from(share == fewest));
    }
    // Merging two true clusters can be as repeatable as the truth, so the greater k wins a tie.
    let winner = (2..=max_k).max_by_key(|k| votes[k - 2]);
    let undecided = votes.iter().all(|&count| count == votes[0]);
    (summarise(&splits), winner.filter(|_| !undecided))
}

/// Prediction strength (Tibshirani and Walther 2005): the share of its pairs that the worst cluster
/// of one half keeps together under the other half's solution.
pub(super) fn prediction_strength(input: &Input, max_k: usize, random: &mut Random) -> Verdict {
    let half = input.distances.len() / 2;
    let max_k = max_k.min(half / ITEMS_PER_CLUSTER);
    if max_k < 2 {
        return Verdict::default();
    }
    let splits = over_splits(input, max_k, random, |order, random| {
        let (left, right) = order.split_at(half);
        let parts = [Part::new(input, left), Part::new(input, right)];
        let strength = |k| {
            let a = parts[0].solve(k, STARTS, right, random);
            let b = parts[1].solve(k, STARTS, left, random);
            (weakest_cluster(&a.labels, &b.predicted) + weakest_cluster(&b.labels, &a.predicted))
                / 2.0
        };
        (2..=max_k).map(strength).collect()
    });
    let mut points = vec![CurvePoint { k: 1, value: 1.0, error: None }];
    points.extend(summarise(&splits));
    let choice = points.iter().rfind(|point| point.value >= STRONG_ENOUGH).map(|point| point.k);
    (points, choice)
}

/// A cluster of one keeps no pair together, and a prediction that joins everything predicts nothing.
fn weakest_cluster(own: &[usize], predicted: &[usize]) -> f64 {
    let table = Table::new(own, predicted);
    if table.columns.contains(&own.len()) {
        return 0.0;
    }
    let kept = |(cluster, &size): (usize, &usize)| {
        let together: f64 =
            (0..table.columns.len()).map(|other| pairs(table.count(cluster, other))).sum();
        together / pairs(size).max(1.0)
    };
    least(table.rows.iter().enumerate().map(kept)).1
}

/// For each of several random orders, the scores for k = 2 and up.
fn over_splits(
    input: &Input,
    max_k: usize,
    random: &mut Random,
    scores: impl Fn(&[usize], &mut Random) -> Vec<f64>,
) -> Vec<Vec<f64>> {
    let n = input.distances.len();
    let width = input.points.map_or(10, |table| table.dimensions() + 8);
    let splits = affordable(2e6, &[n, width, max_k], 8, 40);
    (0..splits).map(|_| scores(&random.permutation(n), random)).collect()
}

/// Each k's mean over the splits, with its standard error.
fn summarise(splits: &[Vec<f64>]) -> Vec<CurvePoint> {
    let point = |at: usize| {
        let values: Vec<f64> = splits.iter().map(|split| split[at]).collect();
        let error = deviation(&values) / (values.len() as f64).sqrt();
        CurvePoint { k: at + 2, value: mean(&values), error: Some(error) }
    };
    (0..splits[0].len()).map(point).collect()
}
