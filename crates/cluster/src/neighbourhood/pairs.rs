//! A number for each pair of different items.

use crate::numeric::{add_scaled, pairs, square, sum_pairs};

/// A symmetric matrix without its diagonal, kept as its lower triangle.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pairs {
    pub n: usize,
    pub values: Vec<f32>,
}

impl Pairs {
    /// Calls `value(i, j)` once for each j < i, row by row.
    pub fn from_fn(n: usize, mut value: impl FnMut(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(start(n));
        (0..n).for_each(|i| values.extend((0..i).map(|j| value(i, j))));
        Self { n, values }
    }

    /// 0 for an item with itself.
    #[inline]
    pub fn get(&self, a: usize, b: usize) -> f32 {
        if a == b { 0.0 } else { self.values[start(a.max(b)) + a.min(b)] }
    }

    /// The pairs of `item` with those before it.
    #[inline]
    pub fn row(&self, item: usize) -> &[f32] {
        &self.values[start(item)..][..item]
    }

    #[inline]
    pub fn row_mut(&mut self, item: usize) -> &mut [f32] {
        &mut self.values[start(item)..][..item]
    }

    /// Replaces each value by `change(i, j, value)`.
    pub fn update(&mut self, mut change: impl FnMut(usize, usize, f64) -> f64) {
        for i in 0..self.n {
            for (j, value) in self.row_mut(i).iter_mut().enumerate() {
                *value = change(i, j, f64::from(*value)) as f32;
            }
        }
    }

    pub fn multiply(&self, vector: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; self.n];
        for item in 0..self.n {
            let row = self.row(item);
            product[item] = sum_pairs(row, &vector[..item], |a, b| f64::from(a) * b);
            add_scaled(&mut product, vector[item], row);
        }
        product
    }

    pub fn row_sums(&self) -> Vec<f64> {
        self.multiply(&vec![1.0; self.n])
    }

    /// The root mean square.
    pub fn spread(&self) -> f64 {
        (sum_pairs(&self.values, &self.values, |a, _| square(a)) / pairs(self.n).max(1.0)).sqrt()
    }

    /// Takes out each item's own level, so that every row sums to 0.
    pub fn centre(&mut self) {
        let own = own_levels(&self.row_sums());
        self.update(|i, j, value| value - own[i] - own[j]);
    }
}

/// The a(x) for which a(x) + a(y) best fits the pairs with these row sums. Three items would be
/// fitted exactly and leave nothing, so they share one level.
pub(crate) fn own_levels(sums: &[f64]) -> Vec<f64> {
    let n = sums.len() as f64;
    let shared = sums.iter().sum::<f64>() / (2.0 * (n - 1.0).max(1.0));
    sums.iter().map(|sum| if n > 3.0 { (sum - shared) / (n - 2.0) } else { shared / n }).collect()
}

#[inline]
fn start(item: usize) -> usize {
    item * item.saturating_sub(1) / 2
}
