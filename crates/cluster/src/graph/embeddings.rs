//! The caller's own vectors, such as a language model's, as one more signal.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Vectors;
use super::fusion::{of_cosines, of_vectors, weighted_sum};
use super::neighbours::{keep_likest, likest_first};
use crate::neighbourhood::pairs::Pairs;
use crate::numeric::{pairs, square, sum_pairs};
use crate::{Likeness, sample_indices};

const TRIED_ON: usize = 1_000;
const LEAST_Z: f64 = 3.0;
/// How many others a text is compared with in the search for its likest.
const LOOKS: usize = 2_000;

/// A vector with its greatest component at ±127. Whole numbers give the same sums everywhere, and
/// the same whether the vectors came as text or in single or double precision.
pub type Direction = Arc<[i8]>;

/// Each row's direction from the rows' mean. A row of zeros has none, and stays so.
pub fn directions(rows: &[&[f32]]) -> Vec<Direction> {
    let has_direction = |row: &&&[f32]| row.iter().any(|&value| value != 0.0);
    let count = rows.iter().filter(has_direction).count().max(1) as f64;
    let mut sums = vec![0.0; rows.first().map_or(0, |row| row.len())];
    for row in rows {
        sums.iter_mut().zip(*row).for_each(|(sum, &value)| *sum += f64::from(value));
    }
    let direction = |row: &&[f32]| {
        let centred = row.iter().zip(&sums).map(|(&value, sum)| f64::from(value) - sum / count);
        let greatest = centred.clone().map(f64::abs).fold(0.0, f64::max);
        let scale = if greatest > 0.0 && has_direction(&row) { 127.0 / greatest } else { 0.0 };
        centred.map(|value| libm::round(value * scale) as i8).collect()
    };
    rows.iter().map(direction).collect()
}

/// What the texts show of the vectors that were given for them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub dimensions: usize,
    /// The correlation of their likenesses with those by the terms, in deviations of that of
    /// vectors in a random order.
    pub agreement: f64,
    /// Whether their cosines vary more than those of random directions do.
    pub has_structure: bool,
}

impl Trial {
    pub fn agrees(&self) -> bool {
        self.agreement >= LEAST_Z
    }
}

/// A direction for each text, all of one length.
#[derive(Clone, Debug)]
pub struct Embeddings {
    rows: Vec<Direction>,
    /// What makes each of length 1.
    scales: Vec<f32>,
}

#[inline]
fn product(a: &[i8], b: &[i8]) -> f32 {
    a.iter()
        .zip(b)
        .fold(0_i32, |sum, (&a, &b)| sum.wrapping_add(i32::from(a).wrapping_mul(b.into())))
        as f32
}

impl Embeddings {
    /// With up to 100,000 dimensions, so that no sum overflows.
    pub fn new(rows: Vec<Direction>) -> Self {
        let scale = |row: &Direction| 1.0 / product(row, row).sqrt().max(1.0);
        Self { scales: rows.iter().map(scale).collect(), rows }
    }

    pub fn subset(&self, items: &[usize]) -> Self {
        Self::new(items.iter().map(|&item| self.rows[item].clone()).collect())
    }

    #[inline]
    pub(super) fn cosine(&self, a: usize, b: usize) -> f32 {
        product(&self.rows[a], &self.rows[b]) * (self.scales[a] * self.scales[b])
    }

    /// Also returns the likeness that a cosine of 1 adds.
    pub(super) fn likeness(&self, log_sizes: &[f64]) -> (Likeness, f64) {
        of_cosines(Pairs::from_fn(self.rows.len(), |a, b| self.cosine(a, b)), log_sizes)
    }

    /// Each text's mean cosine with all.
    pub(super) fn mean_cosines(&self) -> Vec<f64> {
        let unit = |item: usize| {
            self.rows[item].iter().map(move |&it| f64::from(f32::from(it) * self.scales[item]))
        };
        let (n, mut sums) = (self.rows.len(), vec![0.0; self.rows[0].len()]);
        (0..n).for_each(|item| sums.iter_mut().zip(unit(item)).for_each(|(sum, own)| *sum += own));
        let with_all = |item| unit(item).zip(&sums).map(|(own, sum)| own * sum).sum::<f64>();
        (0..n).map(|item| with_all(item) / n as f64).collect()
    }

    /// Holds them against the terms of the same texts, of which there are at least four.
    pub fn try_against(&self, terms: &[&Vectors], log_sizes: &[f64]) -> Trial {
        let sample = sample_indices(log_sizes.len(), TRIED_ON, 0);
        let (n, sizes) = (sample.len(), Vec::from_iter(sample.iter().map(|&it| log_sizes[it])));
        let alone = |terms: &&Vectors| (of_vectors(&terms.subset(&sample), &sizes).0, 1.0);
        let by_terms = weighted_sum(n, terms.iter().map(alone));
        let (own, dimensions) = (self.subset(&sample).likeness(&sizes).0, self.rows[0].len());
        let products =
            sum_pairs(&own.pairs.values, &by_terms.pairs.values, |a, b| f64::from(a * b));
        // Centring takes a degree of freedom for each text.
        let root_of_freedom = (pairs(n) - n as f64).max(1.0).sqrt();
        // Random directions' cosines have a variance of 1 over the dimensions.
        let excess = square(own.spread) * dimensions as f64 - 1.0;
        Trial {
            dimensions,
            agreement: products / pairs(n) * root_of_freedom,
            has_structure: excess * root_of_freedom / 2_f64.sqrt() >= LEAST_Z,
        }
    }
}

/// The texts, filed under the likest of a few, so that a search need not meet them all.
pub(super) struct Cells<'a> {
    embeddings: &'a Embeddings,
    pivots: Vec<usize>,
    members: Vec<Vec<u32>>,
}

impl<'a> Cells<'a> {
    pub fn new(embeddings: &'a Embeddings) -> Self {
        let n = embeddings.rows.len();
        let pivots = sample_indices(n, 2 * n.isqrt(), 0);
        let mut cells = Self { embeddings, members: vec![Vec::new(); pivots.len()], pivots };
        for item in 0..n {
            let nearest = cells.nearest(item)[0].0;
            cells.members[nearest as usize].push(item as u32);
        }
        cells
    }

    fn nearest(&self, item: usize) -> Vec<(u32, f32)> {
        let cosines = self.pivots.iter().map(|&pivot| self.embeddings.cosine(item, pivot));
        let mut cells = Vec::from_iter((0..).zip(cosines));
        cells.sort_unstable_by(likest_first);
        cells
    }

    /// Up to `most` others, in no particular order.
    pub fn likest(&self, item: usize, most: usize) -> Vec<(u32, f32)> {
        let met = self.nearest(item).into_iter().flat_map(|cell| &self.members[cell.0 as usize]);
        let met = met.filter(|&&other| other as usize != item).take(LOOKS);
        let mut found =
            Vec::from_iter(met.map(|&other| (other, self.embeddings.cosine(item, other as usize))));
        keep_likest(&mut found, most);
        found
    }
}
