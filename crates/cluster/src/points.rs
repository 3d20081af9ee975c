//! A table of numbers, one row for each item.

use serde::{Deserialize, Serialize};

use crate::numeric::{deviation, mean, squared_distance};
use crate::{DistanceMatrix, Error};

const GREATEST_VALUE: f64 = 1e20;
/// A column with a tenth of another's spread has a hundredth of its weight in a squared distance.
const DROWNING_RATIO: f64 = 10.0;

/// n rows of p ≥ 1 finite values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(usize, Vec<f64>)", into = "(usize, Vec<f64>)")]
pub struct Points {
    dimensions: usize,
    values: Vec<f64>,
}

impl Points {
    /// `values` holds the rows one after another, each `dimensions` long.
    pub fn new(dimensions: usize, values: Vec<f64>) -> Result<Self, Error> {
        if dimensions == 0 || !values.len().is_multiple_of(dimensions) {
            return Err(Error::Ragged);
        }
        let accepted = -GREATEST_VALUE..=GREATEST_VALUE;
        match values.iter().position(|value| !accepted.contains(value)) {
            Some(at) => Err(Error::BadValue { row: at / dimensions, column: at % dimensions }),
            None => Ok(Self { dimensions, values }),
        }
    }

    pub fn from_rows(rows: &[Vec<f64>]) -> Result<Self, Error> {
        let dimensions = rows.first().ok_or(Error::Empty)?.len();
        if rows.iter().any(|row| row.len() != dimensions) {
            return Err(Error::Ragged);
        }
        Self::new(dimensions, rows.concat())
    }

    pub(crate) fn from_valid(
        n: usize,
        dimensions: usize,
        mut value: impl FnMut(usize, usize) -> f64,
    ) -> Self {
        let mut values = Vec::with_capacity(n * dimensions);
        for row in 0..n {
            values.extend((0..dimensions).map(|column| value(row, column)));
        }
        Self { dimensions, values }
    }

    pub fn len(&self) -> usize {
        self.values.len() / self.dimensions
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    #[inline]
    pub fn row(&self, i: usize) -> &[f64] {
        &self.values[i * self.dimensions..(i + 1) * self.dimensions]
    }

    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f64]> {
        self.values.chunks_exact(self.dimensions)
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, i: usize) -> &mut [f64] {
        &mut self.values[i * self.dimensions..(i + 1) * self.dimensions]
    }

    pub(crate) fn column(&self, column: usize) -> Vec<f64> {
        self.rows().map(|row| row[column]).collect()
    }

    /// The given rows, in that order.
    pub fn subset(&self, rows: &[usize]) -> Self {
        Self::from_valid(rows.len(), self.dimensions, |i, j| self.row(rows[i])[j])
    }

    /// Each column's standard deviation, unless it is constant.
    pub fn spreads(&self) -> impl Iterator<Item = Option<f64>> {
        (0..self.dimensions).map(|j| spread(&self.column(j)))
    }

    /// Whether the widest column drowns out a quarter or more of those that vary. A few narrow ones
    /// among many are usual where all have one unit, and standardising would only blow up their noise.
    pub fn has_unequal_scales(&self) -> bool {
        let spreads: Vec<f64> = self.spreads().flatten().collect();
        let widest = spreads.iter().copied().fold(0.0, f64::max);
        let drowned = spreads.iter().filter(|&&spread| spread * DROWNING_RATIO <= widest).count();
        drowned > 0 && drowned * 4 >= spreads.len()
    }

    /// Each column with mean 0 and sample standard deviation 1. A constant column becomes 0.
    pub fn standardised(&self) -> Self {
        let scales: Vec<(f64, f64)> = (0..self.dimensions)
            .map(|j| self.column(j))
            .map(|column| (mean(&column), spread(&column).map_or(0.0, |spread| 1.0 / spread)))
            .collect();
        Self::from_valid(self.len(), self.dimensions, |i, j| {
            (self.row(i)[j] - scales[j].0) * scales[j].1
        })
    }

    /// Euclidean distances between the rows.
    pub fn distances(&self) -> DistanceMatrix {
        DistanceMatrix::from_valid(self.len(), |i, j| {
            squared_distance(self.row(i), self.row(j)).sqrt() as f32
        })
    }
}

fn spread(column: &[f64]) -> Option<f64> {
    // Rounding in the mean leaves a constant column a tiny spread.
    let varies = column.iter().any(|&value| value != column[0]);
    varies.then(|| deviation(column)).filter(|&spread| spread > 0.0)
}

impl TryFrom<(usize, Vec<f64>)> for Points {
    type Error = Error;

    fn try_from((dimensions, values): (usize, Vec<f64>)) -> Result<Self, Error> {
        Self::new(dimensions, values)
    }
}

impl From<Points> for (usize, Vec<f64>) {
    fn from(points: Points) -> Self {
        (points.dimensions, points.values)
    }
}
