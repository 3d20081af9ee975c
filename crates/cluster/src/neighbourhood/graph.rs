//! Links between items, as strong as each ranks the other high.
//!
//! Ranks let no near-duplicate or outlier outweigh the rest. A weight of 1/rank gives the first 3
//! neighbours, the next 9 and the next 27 about an equal say, so it suits clusters of any size.

use super::lanczos::leading_eigenpairs;
use super::likeness::Likeness;
use super::pairs::Pairs;

/// Likenesses within this many standard deviations count partly as ties. Otherwise ranks would
/// make as much of the faint differences within a plain group as of the gulf around it.
const BLUR: f64 = 0.25;

pub(super) struct Graph {
    /// 1/√(rank(x, y) · rank(y, x)), where an item's likest has rank 1. Each has 1 with itself.
    pub weights: Pairs,
}

impl Graph {
    pub fn new(likeness: &Likeness) -> Self {
        let n = likeness.len();
        let mut weights = Pairs::from_fn(n, |_, _| 1.0);
        let mut own = vec![0.0; n];
        for item in 0..n {
            for (other, rank) in blurred_ranks(&ranked(likeness, item)) {
                own[other] = 1.0 / (rank as f32).sqrt();
            }
            weights.row_mut(item).iter_mut().zip(&own).for_each(|(weight, own)| *weight *= own);
            (item + 1..n).for_each(|other| weights.row_mut(other)[item] *= own[other]);
        }
        Self { weights }
    }

    /// The patterns that a random walk along the links keeps longest, each with the share of it
    /// that one step keeps. The first is the same in sign for all items.
    pub fn axes(&self, count: usize) -> Vec<(f64, Vec<f64>)> {
        let scales: Vec<f64> =
            self.weights.row_sums().iter().map(|sum| 1.0 / (sum + 1.0).sqrt()).collect();
        leading_eigenpairs(self.weights.n, count, |vector| {
            let scaled: Vec<f64> = vector.iter().zip(&scales).map(|(x, scale)| x * scale).collect();
            let product = self.weights.multiply(&scaled);
            (0..scaled.len()).map(|i| (product[i] + scaled[i]) * scales[i]).collect()
        })
    }
}

/// The other items, the likest first, each with its likeness.
pub(crate) fn ranked(likeness: &Likeness, item: usize) -> Vec<(u32, f32)> {
    let row: Vec<f32> = (0..likeness.len()).map(|other| likeness.pairs.get(item, other)).collect();
    let others = (0..row.len()).filter(|&other| other != item);
    let mut keys: Vec<u64> =
        others.map(|other| descending(row[other]) << 32 | other as u64).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| (key as u32, row[key as u32 as usize])).collect()
}

/// The same items with their ranks from 1. A rival counts as ahead by a share that rises from 0 to
/// 1 as its lead goes from −[`BLUR`] to [`BLUR`].
pub(crate) fn blurred_ranks(ranked: &[(u32, f32)]) -> impl Iterator<Item = (usize, f64)> {
    let likeness = |at: usize| f64::from(ranked[at].1);
    // The close rivals, and the item ranked, lie from `first` to before `end`.
    let (mut first, mut end, mut sum) = (0, 0, 0.0);
    ranked.iter().map(move |&(other, value)| {
        let value = f64::from(value);
        while end < ranked.len() && likeness(end) >= value - BLUR {
            sum += likeness(end);
            end += 1;
        }
        while likeness(first) > value + BLUR {
            sum -= likeness(first);
            first += 1;
        }
        let close = (end - first) as f64;
        let ahead = first as f64 + (close + (sum - close * value) / BLUR) / 2.0;
        (other as usize, ahead + 0.5)
    })
}

/// A whole number that sorts greater values first.
fn descending(value: f32) -> u64 {
    let bits = (value + 0.0).to_bits();
    u64::from(if bits >> 31 == 1 { bits } else { bits ^ (u32::MAX >> 1) })
}
