//! A tall table of single-precision numbers, a row for each text.

use nalgebra::DMatrix;

/// Rows are a multiple of this long, so that loops over them vectorise with no remainder.
pub(super) const LANES: usize = 8;

#[derive(Clone)]
pub(super) struct Block {
    pub width: usize,
    pub values: Vec<f32>,
}

impl Block {
    /// With at least `columns` columns.
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let width = columns.max(1).next_multiple_of(LANES);
        Self { width, values: vec![0.0; rows * width] }
    }

    pub fn len(&self) -> usize {
        self.values.len() / self.width
    }

    #[inline]
    pub fn row(&self, at: usize) -> &[f32] {
        &self.values[at * self.width..][..self.width]
    }

    #[inline]
    pub fn row_mut(&mut self, at: usize) -> &mut [f32] {
        &mut self.values[at * self.width..][..self.width]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.width)
    }

    pub fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.width)
    }

    pub fn subset(&self, items: &[usize]) -> Self {
        Self { values: items.iter().flat_map(|&item| self.row(item)).copied().collect(), ..*self }
    }

    /// selfᵀ × other, where that is known to be symmetric.
    pub fn products(&self, other: &Self) -> DMatrix<f64> {
        // Short sums stay exact enough in single precision, and in the cache.
        const ROWS: usize = 64;
        let (width, mut products) = (self.width, DMatrix::zeros(self.width, self.width));
        let mut sums = vec![0.0; width];
        for (own, theirs) in self.values.chunks(ROWS * width).zip(other.values.chunks(ROWS * width))
        {
            for column in 0..width {
                let sums = &mut sums[..(column + 1).next_multiple_of(LANES)];
                let factors = own.chunks_exact(width).map(|row| row[column]);
                sums.fill(0.0);
                add_rows(sums, factors.zip(theirs.chunks_exact(width)));
                (0..=column).for_each(|at| products[(at, column)] += f64::from(sums[at]));
            }
        }
        products.fill_lower_triangle_with_upper_triangle();
        products
    }

    /// self ← self × matrix, for a square matrix.
    pub fn turn(&mut self, matrix: &DMatrix<f64>) {
        let by_rows = Vec::from_iter(matrix.transpose().iter().map(|&value| value as f32));
        let mut before = vec![0.0; self.width];
        for row in self.rows_mut() {
            before.copy_from_slice(row);
            row.fill(0.0);
            add_rows(row, before.iter().copied().zip(by_rows.chunks_exact(before.len())));
        }
    }
}

/// target += Σ factor × row, four rows at a time. Rows may be longer than the target.
#[inline]
pub(super) fn add_rows<'a>(target: &mut [f32], mut terms: impl Iterator<Item = (f32, &'a [f32])>) {
    let width = target.len();
    while let Some(first) = terms.next() {
        let mut next = || terms.next().unwrap_or((0.0, first.1));
        let [a, b, c, d] =
            [first, next(), next(), next()].map(|(factor, row)| (factor, &row[..width]));
        for (at, sum) in (0..width).zip(target.iter_mut()) {
            *sum += (a.0 * a.1[at] + b.0 * b.1[at]) + (c.0 * c.1[at] + d.0 * d.1[at]);
        }
    }
}

#[inline]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        (0..LANES).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    let halves: [f32; 4] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (halves[0] + halves[2]) + (halves[1] + halves[3])
}

/// Scales a row to length 1 unless it is 0, and returns the length that it had.
#[inline]
pub(super) fn normalise(row: &mut [f32]) -> f32 {
    let length = dot(row, row).sqrt();
    if length > 1e-15 {
        row.iter_mut().for_each(|value| *value /= length);
    }
    length
}
