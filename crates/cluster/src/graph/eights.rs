//! A block's rows, eight side by side, so that one instruction serves eight texts.

use wide::f32x8;

use super::block::{Block, LANES};

pub(super) struct Eights {
    len: usize,
    width: usize,
    /// For each eight rows, their columns in turn. Rows of zeros fill up the last.
    columns: Vec<f32x8>,
}

impl Eights {
    pub fn new(block: &Block) -> Self {
        let (len, width) = (block.len(), block.width);
        let mut columns = vec![f32x8::ZERO; len.div_ceil(LANES) * width];
        for (at, row) in block.rows().enumerate() {
            for (column, &value) in columns[at / LANES * width..].iter_mut().zip(row) {
                column.as_mut_array()[at % LANES] = value;
            }
        }
        Self { len, width, columns }
    }

    /// Each row's [`dot`](super::block::dot) product with `other`, to the last bit.
    pub fn dots(&self, other: &[f32]) -> Vec<f32> {
        let mut dots = Vec::with_capacity(self.len + LANES);
        for eight in self.columns.chunks_exact(self.width) {
            let mut sums = [f32x8::ZERO; LANES];
            for (columns, factors) in
                eight.as_chunks::<LANES>().0.iter().zip(other.as_chunks::<LANES>().0)
            {
                (0..LANES).for_each(|at| sums[at] += columns[at] * f32x8::splat(factors[at]));
            }
            let half = |at: usize| sums[at] + sums[at + 4];
            dots.extend(((half(0) + half(2)) + (half(1) + half(3))).to_array());
        }
        dots.truncate(self.len);
        dots
    }

    /// Calls `visit` for each row in turn, with its inner product with each of `others`.
    pub fn for_each_row(&self, others: &Block, mut visit: impl FnMut(usize, &[f32])) {
        let (mut products, mut own) = (Vec::new(), Vec::new());
        for (eight, first) in self.columns.chunks_exact(self.width).zip((0..).step_by(LANES)) {
            products.clear();
            products.extend(others.rows().map(|other| products_with(eight, other)));
            for at in first..self.len.min(first + LANES) {
                own.clear();
                own.extend(products.iter().map(|of_eight| of_eight.as_array()[at % LANES]));
                visit(at, &own);
            }
        }
    }

    /// For each row, the first of `others` with the greatest inner product, and that product.
    pub fn nearest(&self, others: &Block) -> (Vec<usize>, Vec<f32>) {
        let (mut nearest, mut greatest) = (Vec::new(), Vec::new());
        for eight in self.columns.chunks_exact(self.width) {
            let (mut at, mut best_at, mut best) =
                (f32x8::ZERO, f32x8::ZERO, f32x8::splat(f32::MIN));
            for other in others.rows() {
                let products = products_with(eight, other);
                let is_better = products.simd_gt(best);
                (best_at, best) = (is_better.select(at, best_at), is_better.select(products, best));
                at += f32x8::ONE;
            }
            nearest.extend(best_at.to_array().map(|at| at as usize));
            greatest.extend(best.to_array());
        }
        nearest.truncate(self.len);
        greatest.truncate(self.len);
        (nearest, greatest)
    }
}

#[inline(always)]
fn products_with(eight: &[f32x8], other: &[f32]) -> f32x8 {
    let mut sum = f32x8::ZERO;
    for (columns, factors) in eight.as_chunks::<4>().0.iter().zip(other.as_chunks::<4>().0) {
        let term = |at: usize| columns[at] * f32x8::splat(factors[at]);
        sum += (term(0) + term(1)) + (term(2) + term(3));
    }
    sum
}

#[test]
fn products_are_those_of_one_row_at_a_time() {
    use super::block::dot;

    let mut random = crate::random::Random::new(0, "test");
    for (rows, columns) in [(1, 3), (8, 8), (21, 20)] {
        let [block, others] = [rows, 5].map(|rows| {
            let mut block = Block::zeros(rows, columns);
            block.values.fill_with(|| random.uniform() as f32 - 0.5);
            block
        });
        let (eights, mut visited) = (Eights::new(&block), 0);
        let dots = Vec::from_iter(block.rows().map(|row| dot(row, others.row(0))));
        assert_eq!(eights.dots(others.row(0)), dots);
        let (nearest, greatest) = eights.nearest(&others);
        eights.for_each_row(&others, |at, products| {
            let expected = others.rows().map(|other| dot(block.row(at), other));
            assert!(expected.zip(products).all(|(a, b)| (a - b).abs() < 1e-5));
            assert!(products.iter().all(|&product| product <= greatest[at]));
            assert_eq!(products[nearest[at]], greatest[at]);
            visited += 1;
        });
        assert_eq!([visited, nearest.len(), greatest.len()], [rows; 3]);
    }
}
