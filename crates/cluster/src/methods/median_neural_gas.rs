//! Median neural gas (Cottrell, Hammer, Hasenfuß and Villmann 2006, "Batch and median neural gas").
//!
//! Prototype i becomes the item l with the least Σⱼ h(i, j) d(j, l). The prototypes are chosen
//! together, as an assignment, or several would collapse onto one central item.

use super::gas::{Pulls, stages};
use super::median_k_means::Medoids;
use super::seeding::{STARTS, first_prototypes};
use super::{Algorithm, Job};
use crate::assignment::cheapest_assignment;
use crate::numeric::best_of;

pub(super) const ALGORITHM: Algorithm = Algorithm {
    id: "median-neural-gas",
    title: "Median neural gas",
    explanation: "Also picks typical members, but at first lets everything tug on the nearest few \
                  of them, which helps it out of a poor start.",
    reference: super::median_k_means::ALGORITHM.reference,
    fit: |job, random| {
        let attempt = || anneal(job, first_prototypes(job, random));
        best_of(STARTS, attempt, |medoids| medoids.cost).into()
    },
};

fn anneal(job: &Job, mut prototypes: Vec<usize>) -> Medoids {
    let (distances, distinct) = (job.distances, &job.distinct);
    let mut pulls = Pulls::new(distances, job.k, f64::from);
    let mut converged = false;
    for stage in stages(job.tuning.lambda, job.k) {
        for _ in 0..stage.most_rounds {
            converged = !pulls.rank(&stage, |i, item| {
                if item == prototypes[i] { -1.0 } else { distances.get(prototypes[i], item) }
            });
            if converged {
                break;
            }
            // Staying put wins a tie, so that rounding cannot make two equal choices alternate.
            let cost = |i: usize, slot: usize| {
                let stays = distinct[slot] == prototypes[i];
                pulls.sums[i][distinct[slot]] * if stays { 1.0 - 1e-9 } else { 1.0 }
            };
            let chosen = cheapest_assignment(job.k, distinct.len(), cost);
            prototypes = chosen.into_iter().map(|slot| distinct[slot]).collect();
        }
    }
    Medoids { converged, ..Medoids::around(distances, prototypes) }
}
