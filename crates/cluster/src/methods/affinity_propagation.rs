//! Affinity propagation (Frey and Dueck 2007, "Clustering by passing messages between data points").
//!
//! Items trade messages on the similarities −d until some stand out as exemplars. Being one has a
//! price, the negated preference, and a higher price leaves fewer. For a given k the price is
//! searched for. The cost is the sum of the distances to the exemplars.

use super::median_k_means::{Medoids, k_medoids};
use super::messages::{Messages, Patience};
use super::{Algorithm, Fit, Job};
use crate::numeric::affordable;
use crate::random::Random;
use crate::{DistanceMatrix, Input};

pub(super) const ALGORITHM: Algorithm = Algorithm {
    id: "affinity-propagation",
    title: "Affinity propagation",
    explanation: "Lets everything vote, round after round, on which members should stand for the \
                  others, until the votes settle.",
    reference: (
        "Frey & Dueck, 2007",
        "Frey, B. J., & Dueck, D. (2007). Clustering by passing messages between data points. Science, 315(5814), 972–976.",
    ),
    fit,
};

const SEARCHING: Patience = Patience { damping: 0.9, steady_rounds: 25, most_rounds: 300 };
/// For messages that oscillate.
const CALMER: Patience = Patience { damping: 0.97, steady_rounds: 60, most_rounds: 600 };
const MOST_PRICES: usize = 16;
/// No new price is tried after this many messages: 1,000 rounds of 5,000 items.
const MOST_MESSAGES: f64 = 2.5e10;
/// A search that misses k is repeated more often where the matrix is small.
const MOST_RETRIED_CELLS: f64 = 1e5;

/// Among more items, only the likeliest price is tried on all of them, and briefly.
const MOST_SEARCHED: usize = 1_000;
const BRIEFLY: Patience = Patience { most_rounds: 120, ..SEARCHING };
/// If that fails, the exemplars are sought among this many, and more for a great k.
const SAMPLE: usize = 250;
const SAMPLED: &str = "Its first try missed k, so it chose its exemplars among a sample.";

/// The exemplars, and whether they settled.
type Found = (Vec<usize>, bool);

/// Whether two exemplars are each other's nearest neighbours. Such equal candidates become
/// exemplars together or not at all, so a right count may still be a wrong choice.
fn has_twins(distances: &DistanceMatrix, exemplars: &[usize]) -> bool {
    let nearest = |item: usize| {
        let others = (0..distances.len()).filter(|&other| other != item);
        others.min_by(|&a, &b| distances.row(item)[a].total_cmp(&distances.row(item)[b]))
    };
    exemplars.iter().any(|&one| {
        nearest(one).is_some_and(|other| exemplars.contains(&other) && nearest(other) == Some(one))
    })
}

fn better(job: &Job, best: Found, next: Found) -> Found {
    let miss = |(exemplars, settled): &Found| {
        (exemplars.len().abs_diff(job.k), has_twins(job.distances, exemplars), !settled)
    };
    if best.0.is_empty() || (!next.0.is_empty() && miss(&next) < miss(&best)) { next } else { best }
}

fn fit(job: &Job, random: &mut Random) -> Fit {
    if job.k == 1 {
        return refined(job.distances, Vec::new(), true);
    }
    let price = likely_price(job, random);
    let mut messages = Messages::new(job, random);
    if job.distinct.len() > MOST_SEARCHED && 4 * job.k <= MOST_SEARCHED {
        return match messages.settle(price, BRIEFLY) {
            (exemplars, true) if exemplars.len() == job.k => {
                refined(job.distances, exemplars, true)
            }
            _ => fit_on_sample(job, random),
        };
    }
    let mut best = search(job, &mut messages, price);
    for _ in 0..affordable(MOST_RETRIED_CELLS, &[job.distances.len(); 2], 1, 4) {
        if best.0.len() == job.k && !has_twins(job.distances, &best.0) {
            break;
        }
        messages.vary_prices(random);
        best = better(job, best, search(job, &mut messages, price));
    }
    refined(job.distances, best.0, best.1)
}

fn fit_on_sample(job: &Job, random: &mut Random) -> Fit {
    let drawn = random.sample(job.distinct.len(), SAMPLE.max(4 * job.k));
    let items: Vec<usize> = drawn.into_iter().map(|at| job.distinct[at]).collect();
    let distances = job.distances.subset(&items);
    let input = Input::new(&distances);
    let found = fit(&Job::new(&input, job.k, job.tuning).expect("the items are distinct"), random);
    let exemplars = found.exemplars.iter().map(|&at| items[at]).collect();
    Fit { note: Some(SAMPLED), ..refined(job.distances, exemplars, found.converged) }
}

/// Looks for a price, from `price` on, that leaves k exemplars.
fn search(job: &Job, messages: &mut Messages, mut price: f64) -> Found {
    let most_rounds = affordable(MOST_MESSAGES, &[job.distances.len(); 2], 500, 20_000);
    let (mut too_low, mut too_high) = (None, None);
    let mut stride = 1.3;
    let mut best = (Vec::new(), false);
    for _ in 0..MOST_PRICES {
        if messages.rounds >= most_rounds {
            break;
        }
        messages.forget();
        let found = settle_or_calm(messages, price, SEARCHING);
        let count = found.0.len();
        best = better(job, best, found);
        if count == job.k {
            break;
        }
        *(if count > job.k { &mut too_low } else { &mut too_high }) = Some(price);
        // The bracket widens step by step: at a price far too high every item is an exemplar again.
        price = match (too_low, too_high) {
            (Some(low), Some(high)) if high < low * 1.0001 => break,
            (Some(low), Some(high)) => f64::sqrt(low * high),
            (Some(_), None) => price * stride,
            (None, _) => price / stride,
        };
        stride = f64::min(stride * stride, 4.0);
    }
    best
}

fn settle_or_calm(messages: &mut Messages, price: f64, patience: Patience) -> Found {
    match messages.settle(price, patience) {
        (_, false) => messages.settle(price, CALMER),
        settled => settled,
    }
}

/// A price at which the k-th exemplar should pay for itself and the next should not.
fn likely_price(job: &Job, random: &mut Random) -> f64 {
    let [fewer, wanted, more] =
        [job.k - 1, job.k, job.k + 1].map(|k| k_medoids(job.distances, k, 5, random).cost);
    let floor = 1e-4 * f64::from(job.distances.greatest());
    let next_gain = (wanted - more).max((fewer - more) / 50.0).max(floor);
    let last_gain = (fewer - wanted).max(next_gain);
    (last_gain * next_gain).sqrt()
}

/// The published last step: each cluster takes its medoid as exemplar. No exemplar means one cluster.
fn refined(distances: &DistanceMatrix, mut exemplars: Vec<usize>, converged: bool) -> Fit {
    if exemplars.is_empty() {
        exemplars.push(0);
    }
    Medoids { converged, ..Medoids::around(distances, exemplars).recentred(distances) }.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::{SETS, expected, ncd};
    use crate::{Input, Tuning, renumbered};

    #[test]
    #[ignore = "needs the corpora: cargo xtask corpora"]
    fn the_median_price_gives_scikit_learns_partitions() {
        let patience = Patience { steady_rounds: 100, most_rounds: 1000, ..SEARCHING };
        for set in SETS {
            let distances = ncd(set);
            let mut values = distances.lower_triangle();
            values.sort_by(f32::total_cmp);
            let median = f64::from(values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0;
            let (input, tuning) = (Input::new(&distances), Tuning::default());
            let job = Job::new(&input, 1, &tuning).unwrap();
            let labels: Vec<usize> = expected(set, "/affinity_propagation/labels");
            for seed in 1..=5 {
                let mut messages = Messages::new(&job, &mut Random::new(seed, ALGORITHM.id));
                let (exemplars, settled) = settle_or_calm(&mut messages, median, patience);
                let found = refined(&distances, exemplars, settled).labels;
                assert_eq!(renumbered(&found), renumbered(&labels), "{set}");
            }
        }
    }
}
