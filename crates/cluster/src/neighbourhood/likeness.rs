//! How much more alike two items are than their remoteness and their lengths would suggest.

use super::length::{LengthEffect, remove_length};
use super::pairs::Pairs;
use crate::DistanceMatrix;
use crate::numeric::square;

/// What is left below this share of the distances is rounding.
const NOTHING: f64 = 1e-6;

/// The likeness of every pair, with a mean of 0 and a standard deviation of 1; or 0 throughout
/// where no pair is liker than another.
#[derive(Clone, Debug, PartialEq)]
pub struct Likeness {
    pub(crate) pairs: Pairs,
    /// The standard deviation in the distances' own units.
    pub(crate) spread: f64,
    pub(crate) log_sizes: Option<Vec<f64>>,
    pub(crate) length_share: f64,
    /// What was taken out, in the distances' own units.
    pub(crate) length_effect: LengthEffect,
}

impl Likeness {
    /// For compressed texts, give the length-corrected distances and the natural logarithm of each
    /// Z(x), in any unit. For any other distance, give no sizes.
    pub fn new(distances: &DistanceMatrix, log_sizes: Option<&[f64]>) -> Self {
        let n = distances.len();
        assert!(
            log_sizes.is_none_or(|sizes| sizes.len() == n),
            "there must be one size for each item"
        );
        Self::of_pairs(Pairs::from_fn(n, |i, j| -distances.row(i)[j]), log_sizes.map(Vec::from))
    }

    /// From any measure that is greater for pairs that are more alike, such as a sum of likenesses.
    pub fn of(n: usize, alike: impl Fn(usize, usize) -> f64) -> Self {
        Self::of_pairs(Pairs::from_fn(n, |a, b| alike(a, b) as f32), None)
    }

    pub(crate) fn of_pairs(mut pairs: Pairs, log_sizes: Option<Vec<f64>>) -> Self {
        let rounding = NOTHING * pairs.spread();
        pairs.centre();
        let before = pairs.spread();
        let length_effect =
            log_sizes.as_ref().map(|sizes| remove_length(&mut pairs, sizes)).unwrap_or_default();
        let spread = pairs.spread();
        pairs.update(|_, _, value| if spread > rounding { value / spread } else { 0.0 });
        let length_share = if before > rounding { 1.0 - square(spread / before) } else { 0.0 };
        Self { pairs, spread, log_sizes, length_share: length_share.max(0.0), length_effect }
    }

    pub fn len(&self) -> usize {
        self.pairs.n
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.n == 0
    }

    /// 0 for an item with itself.
    #[inline]
    pub fn get(&self, a: usize, b: usize) -> f64 {
        self.pairs.get(a, b).into()
    }

    /// That of the likest pair; 0 if there is none.
    pub fn greatest(&self) -> f64 {
        self.pairs.values.iter().copied().fold(0.0, f32::max).into()
    }

    /// How much less alike each pair is than the likest.
    pub fn distances(&self) -> DistanceMatrix {
        let greatest = self.greatest();
        DistanceMatrix::from_valid(self.len(), |a, b| (greatest - self.get(a, b)) as f32)
    }

    /// The share of the likenesses' variance that went with length and was taken out, from 0 to 1.
    /// Where it is large, groups that differ in length have lost some of their likeness too.
    pub fn length_share(&self) -> f64 {
        self.length_share
    }

    /// The likeness within some of the items, worked out afresh.
    pub fn subset(&self, items: &[usize]) -> Self {
        let value = |i: usize, j: usize| (self.get(items[i], items[j]) * self.spread) as f32;
        let sizes = self.log_sizes.as_ref().map(|all| items.iter().map(|&i| all[i]).collect());
        Self::of_pairs(Pairs::from_fn(items.len(), value), sizes)
    }
}
