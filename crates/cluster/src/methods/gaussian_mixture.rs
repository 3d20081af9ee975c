//! A Gaussian mixture fitted by EM (Dempster, Laird and Rubin 1977).
//!
//! Covariances are full where there are enough rows to estimate them, and diagonal otherwise.
//! The cost is the negative log-likelihood; BIC = 2 × cost + parameters × ln n.

use std::f64::consts::TAU;

use nalgebra::DMatrix;

use super::k_means::{k_means, nearest_centre, seeds};
use super::{Algorithm, Fit, Job};
use crate::Points;
use crate::labels::sizes;
use crate::numeric::{add_scaled, affordable, best_of, deviation, dot, greatest, square};
use crate::random::Random;

pub(super) const ALGORITHM: Algorithm = Algorithm {
    id: "gaussian-mixture",
    title: "Gaussian mixture",
    explanation: "Fits a bell-shaped cloud of its own size and direction to each cluster, so it \
                  can find stretched ones.",
    reference: (
        "Dempster et al., 1977",
        "Dempster, A. P., Laird, N. M., & Rubin, D. B. (1977). Maximum likelihood from incomplete data via the EM algorithm. Journal of the Royal Statistical Society B, 39(1), 1–38.",
    ),
    fit,
};

const TRIAL_ROUNDS: usize = 20;
const MOST_ROUNDS: usize = 500;
/// The gain in log-likelihood per row at which EM stops.
const TOLERANCE: f64 = 1e-6;
const MOST_FULL_DIMENSIONS: usize = 30;

fn fit(job: &Job, random: &mut Random) -> Fit {
    let points = job.points();
    let covariance = Covariance::affordable(&points, job.k);
    let found = mixture(&points, job.k, covariance, random);
    let note = "There are too many dimensions to estimate each cluster's direction, so its \
                clusters stretch only along the axes.";
    Fit {
        bic: Some(found.bic),
        note: (covariance == Covariance::Diagonal).then_some(note),
        memberships: Some(found.memberships),
        ..Fit::new(found.labels, -found.log_likelihood, found.converged)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Covariance {
    Full,
    Diagonal,
}

impl Covariance {
    pub fn affordable(points: &Points, k: usize) -> Self {
        let p = points.dimensions();
        let enough_rows = points.len() >= 2 * k * (p + 1);
        if p == 1 || (enough_rows && p <= MOST_FULL_DIMENSIONS) {
            Self::Full
        } else {
            Self::Diagonal
        }
    }

    /// What is added to each variance, in standard units, to keep it from reaching 0.
    fn ridge(self) -> f64 {
        match self {
            Self::Full => 1e-6,
            Self::Diagonal => 1e-3,
        }
    }

    fn parameters(self, p: usize) -> usize {
        match self {
            Self::Full => p * (p + 1) / 2,
            Self::Diagonal => p,
        }
    }

    /// The first column of row `j` that the lower triangle holds.
    fn first_column(self, j: usize) -> usize {
        if self == Self::Full { 0 } else { j }
    }
}

pub(crate) struct Mixture {
    memberships: Points,
    labels: Vec<usize>,
    log_likelihood: f64,
    converged: bool,
    pub bic: f64,
    /// A cluster has too few members to have a shape or has collapsed, so the likelihood means little.
    pub degenerate: bool,
}

impl Mixture {
    /// The mean membership that rows have of their own clusters.
    pub fn certainty(&self) -> f64 {
        let own = self.memberships.rows().zip(&self.labels).map(|(shares, &label)| shares[label]);
        own.sum::<f64>() / self.labels.len() as f64
    }
}

/// Runs a few rounds from each of several starts, and the most promising to the end.
pub(crate) fn mixture(
    points: &Points,
    k: usize,
    covariance: Covariance,
    random: &mut Random,
) -> Mixture {
    let (n, p) = (points.len(), points.dimensions());
    let standard = points.standardised();
    // k-means cuts across parallel clusters; with the overall shape taken out, it often does not.
    let overall = Component::fit(&standard, &vec![1.0; n], covariance);
    let mut whitened = standard.clone();
    (0..n).for_each(|i| overall.whiten(standard.row(i), whitened.row_mut(i)));

    let work = [n, k, covariance.parameters(p) + 20];
    let starts = if k == 1 { 1 } else { affordable(1e6, &work, 4, 40) };
    let mut start = 0;
    let attempt = || {
        start += 1;
        let labels = match start % 4 {
            1 => k_means(points, k, 3, random).labels,
            2 => k_means(&whitened, k, 1, random).labels,
            _ => {
                let centres = seeds(&whitened, k, random);
                whitened.rows().map(|row| nearest_centre(&centres, row).0).collect()
            }
        };
        let memberships = Points::from_valid(n, k, |i, cluster| f64::from(labels[i] == cluster));
        climb(&standard, memberships, covariance, TRIAL_ROUNDS)
    };
    let promising =
        best_of(starts, attempt, |trial| f64::from(trial.degenerate) * 1e12 - trial.log_likelihood);
    let mut found = climb(&standard, promising.memberships, covariance, MOST_ROUNDS);

    // Back to the table's own units.
    let varying = (0..p).filter(|&j| standard.rows().any(|row| row[j] != 0.0));
    let log_volume: f64 = varying.map(|j| libm::log(deviation(&points.column(j)))).sum();
    found.log_likelihood -= n as f64 * log_volume;
    found.bic += 2.0 * n as f64 * log_volume;
    found
}

fn climb(
    points: &Points,
    mut memberships: Points,
    covariance: Covariance,
    rounds: usize,
) -> Mixture {
    let (n, p, k) = (points.len(), points.dimensions(), memberships.dimensions());
    let (mut log_likelihood, mut converged) = (f64::NEG_INFINITY, false);
    let mut scratch = vec![0.0; p];
    for _ in 0..rounds {
        let components: Vec<Component> =
            (0..k).map(|c| Component::fit(points, &memberships.column(c), covariance)).collect();
        let before = std::mem::replace(&mut log_likelihood, 0.0);
        for (item, row) in points.rows().enumerate() {
            let shares = memberships.row_mut(item);
            for (share, component) in shares.iter_mut().zip(&components) {
                component.whiten(row, &mut scratch);
                *share = component.log_peak - 0.5 * dot(&scratch, &scratch);
            }
            let top = greatest(shares.iter().copied()).1;
            for share in shares.iter_mut() {
                *share = if *share < top - 30.0 { 0.0 } else { libm::exp(*share - top) };
            }
            let total: f64 = shares.iter().sum();
            shares.iter_mut().for_each(|share| *share /= total);
            log_likelihood += top + libm::log(total);
        }
        converged = log_likelihood - before < TOLERANCE * n as f64;
        if converged {
            break;
        }
    }
    let labels: Vec<usize> =
        memberships.rows().map(|row| greatest(row.iter().copied()).0).collect();
    let fewest = if covariance == Covariance::Full { 2 * (p + 1) } else { 2 };
    let parameters = k * (1 + p + covariance.parameters(p)) - 1;
    Mixture {
        degenerate: sizes(&labels, k).iter().any(|&size| size < fewest)
            || has_collapsed(points, &memberships, covariance),
        bic: parameters as f64 * libm::log(n as f64) - 2.0 * log_likelihood,
        memberships,
        labels,
        log_likelihood,
        converged,
    }
}

/// Whether a cluster is flat in a direction in which the table is not. Rounded measurements allow
/// that by accident, and the likelihood is then as high as the ridge lets it be.
fn has_collapsed(points: &Points, memberships: &Points, covariance: Covariance) -> bool {
    let flat_directions = |weights: &[f64]| {
        let factor = Component::fit(points, weights, covariance).factor;
        factor.iter().filter(|row| square(row[row.len() - 1]) < 10.0 * covariance.ridge()).count()
    };
    covariance == Covariance::Full && {
        let overall = flat_directions(&vec![1.0; points.len()]);
        (0..memberships.dimensions()).any(|c| flat_directions(&memberships.column(c)) > overall)
    }
}

/// One Gaussian and its share of the mixture.
struct Component {
    centre: Vec<f64>,
    /// The rows of the covariance's Cholesky factor, each ending on the diagonal.
    factor: Vec<Vec<f64>>,
    /// The log of the weighted density at the centre.
    log_peak: f64,
}

impl Component {
    fn fit(points: &Points, weights: &[f64], covariance: Covariance) -> Self {
        let p = points.dimensions();
        let total = weights.iter().sum::<f64>().max(1e-10);
        let members = || points.rows().zip(weights).filter(|&(_, &weight)| weight > 0.0);
        let mut centre = vec![0.0; p];
        members().for_each(|(row, weight)| add_scaled(&mut centre, weight / total, row));

        let mut spread: Vec<Vec<f64>> =
            (0..p).map(|j| vec![0.0; j + 1 - covariance.first_column(j)]).collect();
        let mut offset = vec![0.0; p];
        for (row, weight) in members() {
            (0..p).for_each(|j| offset[j] = row[j] - centre[j]);
            let share = weight / total;
            for (j, sums) in spread.iter_mut().enumerate() {
                add_scaled(sums, share * offset[j], &offset[covariance.first_column(j)..]);
            }
        }
        let variance = |j: usize| spread[j][spread[j].len() - 1] + covariance.ridge();
        let entry =
            |i: usize, j: usize| if i == j { variance(i) } else { spread[i.max(j)][i.min(j)] };
        let full = (covariance == Covariance::Full).then(|| DMatrix::from_fn(p, p, entry));
        let factor: Vec<Vec<f64>> = match full.and_then(DMatrix::cholesky) {
            Some(root) => {
                (0..p).map(|i| (0..=i).map(|j| root.l_dirty()[(i, j)]).collect()).collect()
            }
            None => (0..p).map(|j| vec![variance(j).sqrt()]).collect(),
        };
        let log_spread: f64 =
            factor.iter().map(|row| libm::log(TAU * square(row[row.len() - 1]))).sum();
        Self { centre, factor, log_peak: libm::log(total / points.len() as f64) - 0.5 * log_spread }
    }

    /// The row's coordinates where this Gaussian is the standard one.
    #[inline]
    fn whiten(&self, row: &[f64], whitened: &mut [f64]) {
        for (j, factors) in self.factor.iter().enumerate() {
            let last = factors.len() - 1;
            let known: f64 = factors.iter().zip(&whitened[j - last..j]).map(|(a, b)| a * b).sum();
            whitened[j] = (row[j] - self.centre[j] - known) / factors[last];
        }
    }
}
