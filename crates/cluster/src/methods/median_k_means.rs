//! Median k-means, or k-medoids by alternation (Maranzana 1963; Kohonen and Somervuo 1998).
//!
//! Each item joins its nearest prototype, and each prototype moves to the member with the least
//! summed distance to its cluster. The cost is the sum of the distances to the prototypes.

use super::seeding::{STARTS, first_prototypes, greedy_prototypes};
use super::{Algorithm, Fit};
use crate::DistanceMatrix;
use crate::labels::members;
use crate::medoid::medoid;
use crate::numeric::best_of;
use crate::random::Random;

pub(super) const ALGORITHM: Algorithm = Algorithm {
    id: "median-k-means",
    title: "Median k-means",
    explanation: "Picks one typical member for each cluster, gives everything else to the nearest \
                  of them, and repeats until nothing moves.",
    reference: (
        "Cottrell et al., 2006",
        "Cottrell, M., Hammer, B., Hasenfuß, A., & Villmann, T. (2006). Batch and median neural gas. Neural Networks, 19(6–7), 762–771.",
    ),
    fit: |job, random| {
        let attempt = || alternate(job.distances, first_prototypes(job, random));
        best_of(STARTS, attempt, |medoids| medoids.cost).into()
    },
};

const MOST_ROUNDS: usize = 100;

/// Clusters around items.
pub(crate) struct Medoids {
    pub prototypes: Vec<usize>,
    pub labels: Vec<usize>,
    pub cost: f64,
    pub converged: bool,
}

impl Medoids {
    /// Gives each item to its nearest prototype, and each prototype to itself.
    pub fn around(distances: &DistanceMatrix, prototypes: Vec<usize>) -> Self {
        let mut nearest = vec![f32::INFINITY; distances.len()];
        let mut owners = vec![0_u32; distances.len()];
        for (cluster, &prototype) in (0..).zip(&prototypes) {
            for ((best, owner), &d) in
                nearest.iter_mut().zip(&mut owners).zip(distances.row(prototype))
            {
                (*best, *owner) = if d < *best { (d, cluster) } else { (*best, *owner) };
            }
            owners[prototype] = cluster;
        }
        Self {
            prototypes,
            labels: owners.into_iter().map(|owner| owner as usize).collect(),
            cost: nearest.into_iter().map(f64::from).sum(),
            converged: true,
        }
    }

    /// One round: moves each prototype to its cluster's medoid, and assigns the items again.
    pub fn recentred(&self, distances: &DistanceMatrix) -> Self {
        let groups = members(&self.labels, self.prototypes.len());
        Self::around(distances, groups.iter().map(|group| medoid(distances, group)).collect())
    }
}

impl From<Medoids> for Fit {
    fn from(medoids: Medoids) -> Self {
        Self {
            exemplars: medoids.prototypes,
            ..Self::new(medoids.labels, medoids.cost, medoids.converged)
        }
    }
}

/// The best of several greedy starts, for 1 ≤ k ≤ n.
pub(crate) fn k_medoids(
    distances: &DistanceMatrix,
    k: usize,
    starts: usize,
    random: &mut Random,
) -> Medoids {
    let attempt = || alternate(distances, greedy_prototypes(distances, k, random));
    best_of(starts, attempt, |medoids| medoids.cost)
}

fn alternate(distances: &DistanceMatrix, prototypes: Vec<usize>) -> Medoids {
    let mut current = Medoids::around(distances, prototypes);
    for _ in 0..MOST_ROUNDS {
        let next = current.recentred(distances);
        if next.cost >= current.cost {
            return current;
        }
        if next.labels == current.labels {
            return next;
        }
        current = next;
    }
    Medoids { converged: false, ..current }
}
