//! Seeded randomness that is the same on every target.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    /// Each purpose has its own stream: methods that shared a start would agree too well.
    pub fn new(seed: u64, purpose: &str) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        let mix = |hash: u64, byte: u8| hash.wrapping_mul(131).wrapping_add(byte.into());
        generator.set_stream(purpose.bytes().fold(0, mix));
        Self(generator)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound as u32) as usize
    }

    /// Uniform on [0, 1).
    pub fn uniform(&mut self) -> f64 {
        self.0.random()
    }

    /// Standard normal, by Box and Muller's transform.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * libm::log(1.0 - self.uniform())).sqrt();
        radius * libm::cos(std::f64::consts::TAU * self.uniform())
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..n).collect();
        self.shuffle(&mut order);
        order
    }

    /// Up to `count` different indices below `n`, ascending.
    pub fn sample(&mut self, n: usize, count: usize) -> Vec<usize> {
        let mut chosen = self.permutation(n);
        chosen.truncate(count);
        chosen.sort_unstable();
        chosen
    }

    /// `count` indices drawn in proportion to their weights; none if no weight is positive.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f64>, count: usize) -> Vec<usize> {
        let mut total = 0.0;
        let running: Vec<f64> = weights
            .map(|weight| {
                total += weight;
                total
            })
            .collect();
        if total <= 0.0 {
            return Vec::new();
        }
        let draw = |_| {
            let target = (1.0 - self.uniform()) * total;
            running.partition_point(|&sum| sum < target)
        };
        (0..count).map(draw).collect()
    }
}

/// A seeded sample of `count` different indices below `n`, ascending; all of them if `count ≥ n`.
pub fn sample_indices(n: usize, count: usize, seed: u64) -> Vec<usize> {
    Random::new(seed, "sample").sample(n, count)
}
