//! The patterns that a random walk along the links keeps longest: the leading eigenvectors of
//! D^−½ A D^−½, by a fixed number of rounds of Chebyshev-filtered subspace iteration (Zhou and
//! others 2006). A whole block is iterated, so groups with no link between them are all found.

use nalgebra::DMatrix;

use super::block::{Block, add_rows, normalise};
use super::links::Links;
use crate::eigen::descending;
use crate::random::Random;

/// Bounds the time that a very large k takes.
pub(crate) const MOST_AXES: usize = 160;
/// Axes beyond the k-th fade by this power of their eigenvalue over its own. Where the k clusters
/// are real they vanish; in noise they stay, and leave the methods room to disagree.
pub(crate) const FADING: f64 = 4.0;
pub(crate) const SPARE_AXES: usize = 10;
/// The degree of each round's filter. The first is low, or its vectors would all point one way.
const DEGREES: [usize; 4] = [3, 6, 6, 6];
/// The filter damps from the least eigenvalue that a walk can have.
const LOWEST: f32 = -1.0;

pub(super) struct Axes {
    /// Descending.
    pub values: Vec<f64>,
    /// A column for each value.
    pub vectors: Block,
}

impl Axes {
    /// Enough for up to k clusters.
    pub fn new(links: &Links, k: usize) -> Self {
        let walk = Walk::new(links);
        let mut vectors = Block::zeros(links.len(), k.min(MOST_AXES) + SPARE_AXES);
        if links.len() <= 2 * vectors.width {
            return walk.solve_exactly(vectors);
        }
        let mut random = Random::new(0, "axes");
        vectors.values.fill_with(|| random.uniform() as f32 - 0.5);
        let (mut values, mut spare) = (vec![0.0], vectors.clone());
        for degree in DEGREES {
            let cut = values[values.len() - 1] as f32;
            walk.filter(&mut vectors, &mut spare, degree, cut.clamp(0.0, 0.95));
            walk.step(&vectors, &mut spare, [1.0, 0.0, 0.0]);
            let whitening = inverse_root(vectors.products(&vectors));
            let turn;
            (values, turn) =
                descending(whitening.transpose() * vectors.products(&spare) * &whitening);
            vectors.turn(&(whitening * turn));
        }
        Self { values, vectors }
    }

    /// Each text's direction on the first k axes and, fading, on up to `spare` more.
    pub fn places(&self, k: usize, spare: usize) -> Block {
        let k = k.clamp(1, self.values.len().min(MOST_AXES));
        let last = self.values[k - 1].max(1e-9);
        let weight = |(at, value): (usize, &f64)| {
            if at < k { 1.0 } else { libm::pow((value / last).max(0.0), FADING) as f32 }
        };
        let weights = Vec::from_iter(self.values.iter().take(k + spare).enumerate().map(weight));
        let mut places = Block::zeros(self.vectors.len(), weights.len());
        for (place, row) in places.rows_mut().zip(self.vectors.rows()) {
            (0..weights.len()).for_each(|axis| place[axis] = row[axis] * weights[axis]);
            normalise(place);
        }
        places
    }
}

/// D^−½ A D^−½, where each text that has a link also has one of 1 to itself.
struct Walk<'a> {
    links: &'a Links,
    scales: Vec<f32>,
}

impl<'a> Walk<'a> {
    fn new(links: &'a Links) -> Self {
        let scale = |row: &Vec<(u32, f32)>| match row.iter().map(|link| link.1).sum::<f32>() {
            0.0 => 0.0,
            sum => 1.0 / (sum + 1.0).sqrt(),
        };
        Self { links, scales: links.rows.iter().map(scale).collect() }
    }

    /// into ← a × (walk × from) + b × from + c × into.
    fn step(&self, from: &Block, into: &mut Block, [a, b, c]: [f32; 3]) {
        for (item, target) in into.rows_mut().enumerate() {
            let scale = a * self.scales[item];
            let kept = scale * self.scales[item] + b;
            target
                .iter_mut()
                .zip(from.row(item))
                .for_each(|(sum, own)| *sum = c * *sum + kept * own);
            let term = |&(other, weight): &(u32, f32)| {
                (scale * weight * self.scales[other as usize], from.row(other as usize))
            };
            add_rows(target, self.links.rows[item].iter().map(term));
        }
    }

    /// Applies the polynomial that grows fastest above `cut` while it stays within ±1 below.
    fn filter(&self, vectors: &mut Block, spare: &mut Block, degree: usize, cut: f32) {
        let (slope, shift) = (2.0 / (cut - LOWEST), -(cut + LOWEST) / (cut - LOWEST));
        for step in 0..degree {
            let factors =
                if step == 0 { [slope, shift, 0.0] } else { [2.0 * slope, 2.0 * shift, -1.0] };
            self.step(vectors, spare, factors);
            std::mem::swap(vectors, spare);
        }
    }

    fn solve_exactly(&self, mut vectors: Block) -> Axes {
        let n = self.links.len();
        let mut matrix = DMatrix::zeros(n, n);
        for (item, row) in self.links.rows.iter().enumerate() {
            for &(other, weight) in row.iter().chain(&[(item as u32, 1.0)]) {
                let scale = self.scales[item] * self.scales[other as usize];
                matrix[(item, other as usize)] = f64::from(weight * scale);
            }
        }
        let (mut values, solved) = descending(matrix);
        values.truncate(vectors.width);
        for (item, row) in vectors.rows_mut().enumerate() {
            (0..values.len()).for_each(|axis| row[axis] = solved[(item, axis)] as f32);
        }
        Axes { values, vectors }
    }
}

/// The W that makes Wᵀ × products × W the identity, but for directions that are only rounding.
fn inverse_root(products: DMatrix<f64>) -> DMatrix<f64> {
    let size = products.nrows();
    let scales = products.diagonal().map(|square| 1.0 / square.sqrt().max(1e-30));
    let (values, vectors) =
        descending(DMatrix::from_fn(size, size, |i, j| products[(i, j)] * scales[i] * scales[j]));
    DMatrix::from_fn(size, size, |i, j| scales[i] * vectors[(i, j)] / values[j].max(1e-6).sqrt())
}
