//! k-means (Lloyd 1982), from greedy k-means++ seeds or a random partition.
//!
//! The cost is the inertia: the sum of the squared distances to the clusters' means.

use super::seeding::STARTS;
use super::{Algorithm, Fit, Job, Starts};
use crate::Points;
use crate::labels::{reseed_empty, sizes};
use crate::numeric::{add_scaled, affordable, best_of, least, squared_distance};
use crate::random::Random;

pub(super) const ALGORITHM: Algorithm = Algorithm {
    id: "k-means",
    title: "k-means",
    explanation: "Gives everything to the nearest cluster average and works the averages out \
                  again, which suits round clusters of similar size.",
    reference: (
        "Lloyd, 1982",
        "Lloyd, S. P. (1982). Least squares quantization in PCM. IEEE Transactions on Information Theory, 28(2), 129–137.",
    ),
    fit,
};

const MOST_ROUNDS: usize = 300;
const CANDIDATES: usize = 4;

/// Clusters around means.
pub(crate) struct Means {
    pub centres: Points,
    pub labels: Vec<usize>,
    pub inertia: f64,
    pub converged: bool,
}

fn fit(job: &Job, random: &mut Random) -> Fit {
    let (points, k) = (job.points(), job.k);
    let starts = affordable(2e6, &[points.len(), points.dimensions(), k], STARTS, 300);
    let found = match job.tuning.starts {
        Starts::Greedy => k_means(&points, k, starts, random),
        Starts::Random => {
            let attempt = || {
                let labels: Vec<usize> =
                    random.permutation(points.len()).iter().map(|i| i % k).collect();
                lloyd(&points, centres_of(&points, &labels, k))
            };
            best_of(starts, attempt, |means| means.inertia)
        }
    };
    Fit::new(found.labels, found.inertia, found.converged)
}

/// The best of several starts, for 1 ≤ k ≤ n.
pub(crate) fn k_means(points: &Points, k: usize, starts: usize, random: &mut Random) -> Means {
    let starts = if k == 1 { 1 } else { starts };
    best_of(starts, || lloyd(points, seeds(points, k, random)), |means| means.inertia)
}

/// The nearest centre and the squared distance to it.
#[inline]
pub(crate) fn nearest_centre(centres: &Points, row: &[f64]) -> (usize, f64) {
    least(centres.rows().map(|centre| squared_distance(centre, row)))
}

pub(super) fn centres_of(points: &Points, labels: &[usize], k: usize) -> Points {
    let mut sums = Points::from_valid(k, points.dimensions(), |_, _| 0.0);
    for (row, &label) in points.rows().zip(labels) {
        add_scaled(sums.row_mut(label), 1.0, row);
    }
    let sizes = sizes(labels, k);
    Points::from_valid(k, points.dimensions(), |i, j| sums.row(i)[j] / sizes[i].max(1) as f64)
}

/// A table stored by column, so that the distances from all rows to one point vectorise.
struct Columns(Vec<Vec<f64>>);

impl Columns {
    fn new(points: &Points) -> Self {
        Self((0..points.dimensions()).map(|j| points.column(j)).collect())
    }

    fn squared_distances(&self, point: &[f64], distances: &mut [f64]) {
        distances.fill(0.0);
        for (column, &coordinate) in self.0.iter().zip(point) {
            for (sum, &value) in distances.iter_mut().zip(column) {
                *sum += (value - coordinate) * (value - coordinate);
            }
        }
    }
}

pub(super) fn lloyd(points: &Points, mut centres: Points) -> Means {
    let (n, k) = (points.len(), centres.len());
    let columns = Columns::new(points);
    // Kept between rounds, since most centres soon stop moving.
    let mut reach = vec![vec![0.0; n]; k];
    let mut moved = vec![true; k];
    let (mut labels, mut misfit) = (vec![0; n], vec![0.0; n]);
    let mut inertia = f64::INFINITY;
    for _ in 0..MOST_ROUNDS {
        misfit.fill(f64::INFINITY);
        for (cluster, distances) in reach.iter_mut().enumerate() {
            if moved[cluster] {
                columns.squared_distances(centres.row(cluster), distances);
            }
            for ((best, label), &d) in misfit.iter_mut().zip(&mut labels).zip(&*distances) {
                (*best, *label) = if d < *best { (d, cluster) } else { (*best, *label) };
            }
        }
        let before = std::mem::replace(&mut inertia, misfit.iter().sum());
        reseed_empty(&mut labels, k, &misfit);
        let next = centres_of(points, &labels, k);
        moved = next.rows().zip(centres.rows()).map(|(new, old)| new != old).collect();
        centres = next;
        if inertia >= before || !moved.contains(&true) {
            return Means { centres, labels, inertia, converged: true };
        }
    }
    Means { centres, labels, inertia, converged: false }
}

/// k rows, each the most useful of a few drawn far from those before it.
pub(super) fn seeds(points: &Points, k: usize, random: &mut Random) -> Points {
    let (n, columns) = (points.len(), Columns::new(points));
    let mut nearest = vec![f64::INFINITY; n];
    let mut candidates = Vec::new();
    let mut chosen = Vec::new();
    while chosen.len() < k {
        if candidates.is_empty() {
            candidates.push(random.below(n));
        }
        let with_candidate = |&item: &usize| {
            let mut distances = vec![0.0; n];
            columns.squared_distances(points.row(item), &mut distances);
            for (new, &old) in distances.iter_mut().zip(&nearest) {
                *new = if old < *new { old } else { *new };
            }
            distances
        };
        let mut outcomes: Vec<Vec<f64>> = candidates.iter().map(with_candidate).collect();
        let best = least(outcomes.iter().map(|distances| distances.iter().sum())).0;
        nearest = outcomes.swap_remove(best);
        chosen.push(candidates[best]);
        candidates = random.weighted(nearest.iter().copied(), CANDIDATES);
    }
    points.subset(&chosen)
}
