//! The share of the variance that each split of a series explains, and that steady drift does.

use super::{SERIES_SHUFFLES, SHORTEST_PHASE, SeriesStudy, Shape, Unit};
use crate::DistanceMatrix;
use crate::numeric::{greatest, square};
use crate::random::Random;

/// What each split and drift explain, before any test.
pub(super) fn best_split(distances: &DistanceMatrix, order: &[usize]) -> Option<SeriesStudy> {
    let n = order.len();
    if n < 2 * SHORTEST_PHASE {
        return None;
    }
    let series = Series::new(distances, order);
    if series.variance <= 0.0 {
        return None;
    }
    let shares = series.split_shares(&(0..n).collect::<Vec<_>>());
    let (best, split_r2) = greatest(shares.iter().copied());
    // Distances that are not Euclidean can put a share just outside its range.
    let share = |value: f64| value.clamp(0.0, 1.0);
    Some(SeriesStudy {
        steps: Vec::new(),
        order_p_value: 1.0,
        unit: Unit::Item,
        units: n,
        boundary: SHORTEST_PHASE + best,
        p_value: 1.0,
        split_r2: share(split_r2),
        drift_r2: share(series.drift_share()),
        shape: Shape::None,
        curve: (SHORTEST_PHASE..).zip(shares.into_iter().map(share)).collect(),
    })
}

/// At most `most` of the places below `n`, with the first and the last. Both are at least 2.
pub(super) fn evenly_spaced(n: usize, most: usize) -> Vec<usize> {
    let count = n.min(most);
    (0..count).map(|i| i * (n - 1) / (count - 1)).collect()
}

/// The share of shuffled orders with as good a split.
pub(super) fn against_shuffles(distances: &DistanceMatrix, seed: u64) -> f64 {
    let items: Vec<usize> = (0..distances.len()).collect();
    let series = Series::new(distances, &items);
    if series.variance <= 0.0 {
        return 1.0;
    }
    let observed = greatest(series.split_shares(&items)).1;
    let mut random = Random::new(seed, "phases");
    let shuffled: Vec<f64> = (0..SERIES_SHUFFLES)
        .map(|_| greatest(series.split_shares(&random.permutation(items.len()))).1)
        .collect();
    let as_good = shuffled.iter().filter(|&&share| share >= observed - 1e-10).count();
    (as_good + 1) as f64 / (SERIES_SHUFFLES + 1) as f64
}

struct Series<'a> {
    distances: &'a DistanceMatrix,
    items: &'a [usize],
    /// Each item's summed squared distance to all the others.
    totals: Vec<f64>,
    /// W for a single phase.
    variance: f64,
}

impl<'a> Series<'a> {
    fn new(distances: &'a DistanceMatrix, items: &'a [usize]) -> Self {
        let totals: Vec<f64> =
            items.iter().map(|&item| squares_to(distances.row(item), items)).collect();
        let variance = totals.iter().sum::<f64>() / (2 * items.len()) as f64;
        Self { distances, items, totals, variance }
    }

    /// R² for each possible boundary, with the series rearranged as `positions`.
    fn split_shares(&self, positions: &[usize]) -> Vec<f64> {
        let n = positions.len();
        let items: Vec<usize> = positions.iter().map(|&position| self.items[position]).collect();
        // Σ d² over the pairs within each phase, as items cross the boundary one by one.
        let (mut first, mut second) = (0.0, self.variance * n as f64);
        let mut shares = Vec::with_capacity(n);
        for t in 0..n - SHORTEST_PHASE {
            let (row, total) = (self.distances.row(items[t]), self.totals[positions[t]]);
            let earlier = if 2 * t < n {
                squares_to(row, &items[..t])
            } else {
                total - squares_to(row, &items[t..])
            };
            first += earlier;
            second -= total - earlier;
            if t + 1 >= SHORTEST_PHASE {
                shares.push(
                    1.0 - (first / (t + 1) as f64 + second / (n - t - 1) as f64) / self.variance,
                );
            }
        }
        shares
    }

    /// −½ uᵀd²u / W, where u is the centred position scaled to length 1.
    fn drift_share(&self) -> f64 {
        let position = |t: usize| t as f64 - (self.items.len() - 1) as f64 / 2.0;
        let (mut product, mut length) = (0.0, 0.0);
        for (t, &item) in self.items.iter().enumerate() {
            let row = self.distances.row(item);
            let earlier = self.items[..t].iter().enumerate();
            product += position(t)
                * earlier.map(|(s, &other)| position(s) * square(row[other])).sum::<f64>();
            length += square(position(t));
        }
        -product / (length * self.variance)
    }
}

fn squares_to(row: &[f32], items: &[usize]) -> f64 {
    crate::numeric::sum_pairs(items, items, |item, _| square(row[item]))
}
