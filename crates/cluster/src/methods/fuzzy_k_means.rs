//! Fuzzy k-means (Bezdek 1981, "Pattern recognition with fuzzy objective function algorithms").
//!
//! An item's membership u of a cluster is proportional to d^(−2/(m − 1)), and a centre is the mean
//! weighted by uᵐ. The cost is Σ uᵐ d².

use super::k_means::k_means;
use super::seeding::STARTS;
use super::{Algorithm, Fit, Job};
use crate::Points;
use crate::numeric::{add_scaled, greatest, least, squared_distance};
use crate::random::Random;

pub(super) const ALGORITHM: Algorithm = Algorithm {
    id: "fuzzy-k-means",
    title: "Fuzzy k-means",
    explanation: "Lets everything belong partly to several clusters, which shows what lies \
                  between them.",
    reference: (
        "Bezdek, 1981",
        "Bezdek, J. C. (1981). Pattern recognition with fuzzy objective function algorithms. Plenum Press.",
    ),
    fit,
};

const MOST_ROUNDS: usize = 300;
const TOLERANCE: f64 = 1e-8;

fn fit(job: &Job, random: &mut Random) -> Fit {
    let (points, k) = (job.points(), job.k);
    let p = points.dimensions();
    // With m = 2 in many dimensions, all the centres fall onto the overall mean.
    let m = job.tuning.fuzzifier.unwrap_or(1.0 + 2.0 / p.max(2) as f64);
    let mut centres = k_means(&points, k, STARTS, random).centres;
    let mut memberships = Points::from_valid(points.len(), k, |_, _| 0.0);
    let (mut cost, mut converged) = (f64::INFINITY, false);
    for _ in 0..MOST_ROUNDS {
        let before = std::mem::replace(&mut cost, 0.0);
        let mut sums = Points::from_valid(k, p, |_, _| 0.0);
        let mut totals = vec![0.0; k];
        for (item, row) in points.rows().enumerate() {
            let reach: Vec<f64> =
                centres.rows().map(|centre| squared_distance(centre, row)).collect();
            let shares = memberships.row_mut(item);
            share_out(&reach, m, shares);
            for cluster in 0..k {
                let weight = libm::pow(shares[cluster], m);
                cost += weight * reach[cluster];
                totals[cluster] += weight;
                add_scaled(sums.row_mut(cluster), weight, row);
            }
        }
        converged = before - cost <= TOLERANCE * cost;
        if converged {
            break;
        }
        centres = Points::from_valid(k, p, |i, j| {
            if totals[i] > 0.0 { sums.row(i)[j] / totals[i] } else { centres.row(i)[j] }
        });
    }
    let labels = memberships.rows().map(|row| greatest(row.iter().copied()).0).collect();
    Fit { memberships: Some(memberships), ..Fit::new(labels, cost, converged) }
}

/// Memberships from squared distances, taken relative to the least so that no power overflows.
fn share_out(reach: &[f64], m: f64, shares: &mut [f64]) {
    let nearest = least(reach.iter().copied()).1;
    for (share, &distance) in shares.iter_mut().zip(reach) {
        *share =
            if distance == nearest { 1.0 } else { libm::pow(nearest / distance, 1.0 / (m - 1.0)) };
    }
    let total: f64 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
}
