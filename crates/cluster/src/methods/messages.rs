//! Affinity propagation's inner loop: responsibilities r and availabilities a, in two n × n arrays.

use super::Job;
use crate::DistanceMatrix;
use crate::random::Random;

const LANES: usize = 8;
/// Tie-breaking noise, as a share of the greatest distance: a few steps of an f32.
const NOISE: f32 = 1e-6;
/// How far prices differ once they are varied, as a share of the price.
const PRICE_SPREAD: f32 = 0.05;
/// Keeps availabilities from decaying into subnormal numbers, which are very slow.
const NEARLY_ZERO: f32 = -1e-20;
/// The preference of a duplicate, which leaves being an exemplar to its original.
const NEVER: f32 = -1e9;

/// When to stop passing messages.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub damping: f32,
    /// The exemplars must stay the same for this many rounds.
    pub steady_rounds: usize,
    pub most_rounds: usize,
}

pub(super) struct Messages<'a> {
    distances: &'a DistanceMatrix,
    originals: &'a [usize],
    /// Similarities are distances times this, so they lie between −1 and 0.
    scale: f32,
    /// Row i of the noise starts at `offsets[i]`, which spares a third n × n array.
    noise: Vec<f32>,
    offsets: Vec<usize>,
    /// Each item's price, as a multiple of the common one.
    markups: Vec<f32>,
    responsibility: Vec<f32>,
    availability: Vec<f32>,
    /// For each candidate j: r(j, j) + Σ max(0, r(i, j)) over the other items i.
    support: Vec<f32>,
    /// Counted over all prices.
    pub rounds: usize,
}

impl<'a> Messages<'a> {
    pub fn new(job: &'a Job, random: &mut Random) -> Self {
        let n = job.distances.len();
        Self {
            distances: job.distances,
            originals: &job.originals,
            scale: -1.0 / job.distances.greatest().max(f32::MIN_POSITIVE),
            noise: (0..2 * n).map(|_| NOISE * random.uniform() as f32).collect(),
            offsets: random.permutation(n),
            markups: vec![1.0; n],
            responsibility: vec![0.0; n * n],
            availability: vec![0.0; n * n],
            support: vec![0.0; n],
            rounds: 0,
        }
    }

    /// Breaks ties that the noise is too faint for.
    pub fn vary_prices(&mut self, random: &mut Random) {
        let n = self.markups.len();
        let markup = |rank: usize| 1.0 + PRICE_SPREAD * rank as f32 / n as f32;
        self.markups = random.permutation(n).into_iter().map(markup).collect();
    }

    pub fn forget(&mut self) {
        self.responsibility.fill(0.0);
        self.availability.fill(0.0);
        self.support.fill(0.0);
    }

    /// Passes messages on from their present state, with `price` the negated preference.
    /// Returns the exemplars and whether they settled.
    pub fn settle(&mut self, price: f64, patience: Patience) -> (Vec<usize>, bool) {
        let preference = (price * f64::from(self.scale)) as f32;
        let (mut exemplars, mut steady) = (Vec::new(), 0);
        for _ in 0..patience.most_rounds {
            self.rounds += 1;
            let next = self.round(preference, patience.damping);
            steady = if next == exemplars && !next.is_empty() { steady + 1 } else { 0 };
            exemplars = next;
            if steady >= patience.steady_rounds {
                return (exemplars, true);
            }
        }
        (exemplars, false)
    }

    /// Updates a and then r, a row at a time, so that each array passes through the cache once.
    fn round(&mut self, preference: f32, damping: f32) -> Vec<usize> {
        let n = self.distances.len();
        let (scale, step) = (self.scale, 1.0 - damping);
        let support = std::mem::replace(&mut self.support, vec![0.0; n]);
        let (support, gathered) = (&support[..n], &mut self.support[..n]);
        let (mut similarity, mut offers) = (vec![0.0; n], vec![0.0; n]);
        let (s, offers) = (&mut similarity[..n], &mut offers[..n]);
        let mut exemplars = Vec::new();
        for i in 0..n {
            let r = &mut self.responsibility[i * n..][..n];
            let a = &mut self.availability[i * n..][..n];
            let (d, noise) = (&self.distances.row(i)[..n], &self.noise[self.offsets[i]..][..n]);

            let own_availability = damping * a[i] + step * (support[i] - r[i]);
            for j in 0..n {
                a[j] = damping * a[j] + step * lesser(support[j] - greater(r[j], 0.0), NEARLY_ZERO);
                s[j] = d[j] * scale + noise[j];
                offers[j] = a[j] + s[j];
            }
            a[i] = own_availability;
            s[i] = if self.originals[i] == i {
                preference * self.markups[i] + noise[i]
            } else {
                NEVER
            };
            offers[i] = a[i] + s[i];
            if a[i] + r[i] > 0.0 {
                exemplars.push(i);
            }

            // Each candidate competes with the best offer, and the best with the second best.
            let (best, second) = two_greatest(offers);
            for j in 0..n {
                let rival = if offers[j] == best { second } else { best };
                r[j] = damping * r[j] + step * (s[j] - rival);
                gathered[j] += greater(r[j], 0.0);
            }
            gathered[i] += lesser(r[i], 0.0);
        }
        exemplars
    }
}

// Unlike f32::max and f32::min, these are one instruction on every target.
#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(never)]
fn two_greatest(values: &[f32]) -> (f32, f32) {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let (mut best, mut second) = ([f32::MIN; LANES], [f32::MIN; LANES]);
    for chunk in chunks {
        for lane in 0..LANES {
            second[lane] = greater(second[lane], lesser(best[lane], chunk[lane]));
            best[lane] = greater(best[lane], chunk[lane]);
        }
    }
    let finalists = best.iter().chain(&second).chain(rest);
    finalists.fold((f32::MIN, f32::MIN), |(best, second), &value| {
        (greater(best, value), greater(second, lesser(best, value)))
    })
}
