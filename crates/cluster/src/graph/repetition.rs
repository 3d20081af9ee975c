//! Do groups repeat? The texts are clustered on one half of each, and the other halves should then
//! be liker within those clusters than between them.

use serde::{Deserialize, Serialize};

use super::axes::{Axes, SPARE_AXES};
use super::fusion::{of_vectors, weighted_sum};
use super::links::Links;
use super::partition::partition;
use super::{Neighbours, Vectors};
use crate::Likeness;
use crate::labels::sizes;
use crate::neighbourhood::pairs::Pairs;
use crate::numeric::{affordable, deviation, mean, pairs, sum_pairs};
use crate::random::Random;

/// More texts than this would add little but time.
pub const REPETITION_SAMPLE: usize = 1_000;
/// The numbers of clusters that are tried together, as far as a third of the texts.
const KS: [usize; 7] = [2, 3, 5, 8, 13, 20, 32];
/// Halves are swapped only among about this many texts of like length.
const LIKE_LENGTH: usize = 20;
/// Length alone gives no such reliability. From here they are swapped among all, or groups that
/// differ in length could never show.
const BEYOND_LENGTH: f64 = 0.25;
const LEAST_Z: f64 = 3.0;
const GREATEST_P: f64 = 0.01;
const NEARLY_PERFECT: f64 = 0.8;
/// Between these reliabilities, the weight passes from what texts are about to how they are put.
const MANNER_SHOWS: [f64; 2] = [0.2, 0.45];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Repetition {
    /// The correlation between pairs' likenesses in their first halves and in their second.
    pub reliability: f64,
    /// How far the likeness within clusters exceeds that of swapped halves, in their deviations.
    pub z: f64,
    /// The share of the arrangements, the true one included, that do as well as it.
    pub p: f64,
    /// How many texts were tested.
    pub texts: usize,
}

impl Repetition {
    /// A few texts can be arranged in too few ways for a small p, so near-perfect agreement will do.
    pub fn repeats(&self) -> bool {
        self.z >= LEAST_Z && (self.p <= GREATEST_P || self.reliability >= NEARLY_PERFECT)
    }

    /// From 0 to 1. Habits of wording show only in texts long enough for their halves to agree.
    /// In shorter ones they are noise that hides the subject.
    pub fn manner_share(&self) -> f64 {
        let [from, to] = MANNER_SHOWS;
        ((self.reliability - from) / (to - from)).clamp(0.0, 1.0)
    }
}

/// Each signal has the first and the second half of one text, then those of the next, and so on.
/// `log_sizes` is for the whole texts.
pub fn test_repetition(halves: &[&Vectors], log_sizes: &[f64], seed: u64) -> Repetition {
    let n = log_sizes.len();
    if n < 4 {
        return Repetition { p: 1.0, texts: n, ..Repetition::default() };
    }
    let mut random = Random::new(seed, "repetition");
    // Texts of one length must not stay in the order given, which may be that of their groups.
    let mut by_length = random.permutation(n);
    by_length.sort_by(|&a, &b| log_sizes[a].total_cmp(&log_sizes[b]));
    let sizes = Vec::from_iter(by_length.iter().map(|&item| log_sizes[item]));
    let sides = [0, 1].map(|side| {
        let rows = Vec::from_iter(by_length.iter().map(|item| 2 * item + side));
        let alone = |halves: &&Vectors| (of_vectors(&halves.subset(&rows), &sizes).0, 1.0);
        weighted_sum(n, halves.iter().map(alone))
    });
    let [first, second] = [0, 1].map(|side| &sides[side].pairs.values);
    let reliability = sum_pairs(first, second, |a, b| f64::from(a * b)) / pairs(n);
    let blocks = if reliability < BEYOND_LENGTH { (n / LIKE_LENGTH).max(1) } else { 1 };
    let together = [0, 1].map(|side| together(&sides[side], &mut random));
    // With the second halves of `order` put in place of each text's own.
    let agreement = |order: &[usize]| {
        let row = |a: usize| {
            let (first, first_together) = (sides[0].pairs.row(a), together[0].row(a));
            let pair = |b: usize| {
                first_together[b] * sides[1].pairs.get(order[a], order[b])
                    + first[b] * together[1].get(order[a], order[b])
            };
            f64::from((0..a).map(pair).sum::<f32>())
        };
        (0..n).map(row).sum::<f64>()
    };
    let mut order = Vec::from_iter(0..n);
    let real = agreement(&order);
    let swapped = |_| {
        (0..blocks)
            .for_each(|at| random.shuffle(&mut order[at * n / blocks..(at + 1) * n / blocks]));
        agreement(&order)
    };
    let by_chance = Vec::from_iter((0..affordable(4e7, &[n, n], 99, 1_999)).map(swapped));
    let as_good = by_chance.iter().filter(|&&value| value >= real - 1e-6 * real.abs()).count();
    Repetition {
        reliability,
        z: (real - mean(&by_chance)) / deviation(&by_chance).max(1e-9),
        p: (1 + as_good) as f64 / (1 + by_chance.len()) as f64,
        texts: n,
    }
}

/// How often each pair shares a cluster. Every k has about the same say.
fn together(likeness: &Likeness, random: &mut Random) -> Pairs {
    let n = likeness.len();
    let ks = &KS[..KS.partition_point(|&k| k <= n / 3).max(1)];
    let axes = Axes::new(&Links::new(&Neighbours::of(likeness)), ks[ks.len() - 1]);
    let mut together = Pairs::from_fn(n, |_, _| 0.0);
    for &k in ks {
        let labels = partition(&axes.places(k, SPARE_AXES), k, random);
        let weights =
            Vec::from_iter(sizes(&labels, k).iter().map(|&size| 1.0 / (size as f64).sqrt()));
        together.update(
            |a, b, sum| if labels[a] == labels[b] { sum + weights[labels[a]] } else { sum },
        );
    }
    together
}
