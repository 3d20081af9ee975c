//! Relational neural gas (Hammer and Hasenfuss 2007, "Relational neural gas").
//!
//! A prototype is a blend α of the items, in proportion to the weights h. With D = d², its squared
//! distance to item j is (Dα)ⱼ − ½ αᵀDα, which can be negative where d is not Euclidean. The cost is
//! the dual one, Σ D over each cluster's ordered pairs, divided by four times its size.

use super::gas::{Pulls, stages};
use super::seeding::{STARTS, first_prototypes};
use super::{Algorithm, Fit, Job};
use crate::labels::{members, reseed_empty};
use crate::numeric::{affordable, best_of, dot, least, square};
use crate::random::Random;

pub(super) const ALGORITHM: Algorithm = Algorithm {
    id: "relational-neural-gas",
    title: "Relational neural gas",
    explanation: "Describes each cluster by a blend of its members instead of a single one, and \
                  gives everything to the nearest blend.",
    reference: (
        "Hammer & Hasenfuss, 2007",
        "Hammer, B., & Hasenfuss, A. (2007). Relational neural gas. In KI 2007: Advances in Artificial Intelligence (pp. 190–204). Springer.",
    ),
    fit,
};

const MOST_ROUNDS: usize = 100;

/// Starts are compared by how near the items lie to their exemplars. Where distances crowd together
/// the dual cost barely tells solutions apart, and then favours a cluster of the remotest items.
fn fit(job: &Job, random: &mut Random) -> Fit {
    let n = job.distances.len();
    let to_exemplars = |fit: &Fit| {
        (0..n).map(|item| job.distances.get(fit.exemplars[fit.labels[item]], item)).sum()
    };
    let starts = affordable(1.5e7, &[n, n + 20 * job.k], STARTS, 3 * STARTS);
    best_of(starts, || anneal(job, &first_prototypes(job, random)), to_exemplars)
}

fn anneal(job: &Job, start: &[usize]) -> Fit {
    let (n, k) = (job.distances.len(), job.k);
    let mut pulls = Pulls::new(job.distances, k, square);
    let squared_row = |&item: &usize| job.distances.row(item).iter().map(|&d| square(d)).collect();
    let mut reach: Vec<Vec<f64>> = start.iter().map(squared_row).collect();
    let stages = stages(job.tuning.lambda, k);
    for stage in stages.iter().filter(|stage| stage.pulls.len() > 1) {
        for _ in 0..stage.most_rounds {
            if !pulls.rank(stage, |i, item| reach[i][item]) {
                break;
            }
            move_prototypes(&pulls, &mut reach);
        }
    }
    // The last stage, λ = 0, is apart because a cluster can empty in it.
    let (mut labels, mut converged) = (Vec::new(), false);
    for _ in 0..MOST_ROUNDS {
        let misfit: Vec<f64>;
        (labels, misfit) = (0..n).map(|item| least(reach.iter().map(|row| row[item]))).unzip();
        reseed_empty(&mut labels, k, &misfit);
        converged = true;
        for (item, &label) in labels.iter().enumerate() {
            for i in 0..k {
                converged &= !pulls.set(i, item, f64::from(i == label));
            }
        }
        if converged {
            break;
        }
        move_prototypes(&pulls, &mut reach);
    }
    let groups = members(&labels, k);
    let nearest_member = |(group, row): (&Vec<usize>, &Vec<f64>)| {
        group[least(group.iter().map(|&item| row[item])).0]
    };
    let spread: f64 = labels.iter().enumerate().map(|(item, &i)| reach[i][item]).sum();
    Fit {
        exemplars: groups.iter().zip(&reach).map(nearest_member).collect(),
        ..Fit::new(labels, spread.max(0.0) / 2.0, converged)
    }
}

/// Recomputes each prototype's squared distances. One that nothing pulls on stays where it is.
fn move_prototypes<F>(pulls: &Pulls<F>, reach: &mut [Vec<f64>]) {
    for ((weights, sums), row) in pulls.weights.iter().zip(&pulls.sums).zip(reach) {
        let total: f64 = weights.iter().sum();
        if total > 0.0 {
            let spread = 0.5 * dot(weights, sums) / (total * total);
            for (distance, sum) in row.iter_mut().zip(sums) {
                *distance = sum / total - spread;
            }
        }
    }
}
