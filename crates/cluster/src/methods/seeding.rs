//! First prototypes. Greedy seeding follows Arthur and Vassilvitskii (2007), "k-means++".

use super::{Job, Starts};
use crate::DistanceMatrix;
use crate::numeric::{least, square, sum_pairs};
use crate::random::Random;

/// How many starts a method tries.
pub(super) const STARTS: usize = 10;
const CANDIDATES: usize = 16;

/// k different items, chosen as the job's settings ask.
pub(super) fn first_prototypes(job: &Job, random: &mut Random) -> Vec<usize> {
    match job.tuning.starts {
        Starts::Greedy => greedy_prototypes(job.distances, job.k, random),
        Starts::Random => {
            let chosen = random.sample(job.distinct.len(), job.k);
            chosen.into_iter().map(|i| job.distinct[i]).collect()
        }
    }
}

/// k ≤ n items, each the most useful of several drawn far from those before it.
pub(super) fn greedy_prototypes(
    distances: &DistanceMatrix,
    k: usize,
    random: &mut Random,
) -> Vec<usize> {
    let n = distances.len();
    let nearer = |a: f32, b: f32| if a < b { a } else { b };
    let mut chosen = vec![random.below(n)];
    let mut nearest = distances.row(chosen[0]).to_vec();
    while chosen.len() < k {
        let mut candidates = random.weighted(nearest.iter().map(|&d| square(d)), CANDIDATES);
        if candidates.is_empty() {
            // Everything left is at distance 0 from a prototype; a mere duplicate comes last.
            let is_new = |&i: &usize| chosen.iter().all(|&c| distances.row(c) != distances.row(i));
            candidates.extend((0..n).find(is_new).or_else(|| (0..n).find(|i| !chosen.contains(i))));
        }
        let cost =
            |&item: &usize| sum_pairs(&nearest, distances.row(item), |a, b| nearer(a, b).into());
        let best = candidates[least(candidates.iter().map(cost)).0];
        for (old, &new) in nearest.iter_mut().zip(distances.row(best)) {
            *old = nearer(*old, new);
        }
        chosen.push(best);
    }
    chosen
}
