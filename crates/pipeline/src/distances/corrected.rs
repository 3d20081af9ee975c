//! The length-corrected distance.
//!
//! L(x, y) is the logarithm of the bytes saved by compressing x and y together, and m(x) the mean
//! of L over x's partners. A long text saves more with everyone, so m(x) + m(y) − L(x, y) says
//! how much less a pair shares than its two texts usually do. The least value is shifted to 0.

use serde::{Deserialize, Serialize};

use super::{About, Basis, Measure};
use crate::Report;
use crate::space::{Space, shared_bytes};
use crate::voice::{Paragraph, references};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Corrected {
    /// m for each document of the space that is part of the collection.
    usual: Vec<f64>,
    least: f64,
}

pub fn log_shared(x: u32, y: u32, both_orders: u32) -> f64 {
    libm::log(shared_bytes(x, y, both_orders).max(1.0))
}

fn log_shared_in(space: &Space, a: usize, b: usize) -> f64 {
    space.sizes(a, b).map_or(0.0, |(x, y, both)| log_shared(x, y, both))
}

impl Corrected {
    fn unshifted(&self, space: &Space, a: usize, b: usize) -> f64 {
        self.usual[a] + self.usual[b] - log_shared_in(space, a, b)
    }
}

impl Measure for Corrected {
    const ABOUT: About = About {
        id: "corrected",
        title: "Length-corrected distance",
        in_sentence: "the length-corrected distance",
        offer: "Correct for length",
        explanation: "The length-corrected distance is 0 for the pair that shares most beyond what \
                      its two texts usually share with others, and grows as a pair shares less.",
        fewest_texts: 3,
        basis: Basis::Sizes,
    };

    fn fit(space: &Space, different: &[usize]) -> Self {
        let pairs =
            || (1..different.len()).flat_map(|a| (0..a).map(move |b| (different[a], different[b])));
        let mut by_slot = vec![0.0; space.len()];
        for (a, b) in pairs() {
            let share = log_shared_in(space, a, b) / (different.len() - 1) as f64;
            by_slot[space.slot(a)] += share;
            by_slot[space.slot(b)] += share;
        }
        let usual = (0..space.len()).map(|document| by_slot[space.slot(document)]).collect();
        let mut correction = Self { usual, least: 0.0 };
        correction.least =
            pairs().map(|(a, b)| correction.unshifted(space, a, b)).reduce(f64::min).unwrap_or(0.0);
        correction
    }

    fn between(&self, space: &Space, a: usize, b: usize) -> f64 {
        (self.unshifted(space, a, b) - self.least).max(0.0)
    }

    fn to_outsider(&self, member: usize, (x, y, both_orders): (u32, u32, u32)) -> f64 {
        self.usual[member] - log_shared(x, y, both_orders)
    }

    fn describe(_: &Report, paragraph: &mut Paragraph) -> String {
        format!(
            "textkin’s length-corrected alternative to the normalised compression distance ({}): \
             m(x) + m(y) − L(x, y), shifted to a least value of 0, where L is the logarithm of the bytes \
             saved by compressing x and y together and m is a text’s mean L",
            paragraph.cite(references::NCD)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::space::tests::space_of;

    #[test]
    fn matches_a_worked_example() {
        // The pairs save 64, 4, 4, 4, 4 and 16 bytes: L is 6, 2, 2, 2, 2 and 4 times ln 2.
        // So m is 10/3, 10/3, 8/3 and 8/3, and m + m − L is 2/3, 4, 4, 4, 4 and 4/3.
        let space = space_of(
            &[100; 4],
            &[&[0, 136, 196, 196], &[136, 0, 196, 196], &[196, 196, 0, 184], &[196, 196, 184, 0]],
        );
        let correction = Corrected::fit(&space, &[0, 1, 2, 3]);
        for (a, b, expected) in
            [(0, 1, 0.0), (0, 2, 10.0 / 3.0), (3, 1, 10.0 / 3.0), (2, 3, 2.0 / 3.0)]
        {
            let in_bits = correction.between(&space, a, b) / std::f64::consts::LN_2;
            assert!((in_bits - expected).abs() < 1e-12, "{a}, {b}: {in_bits}");
        }
    }
}
