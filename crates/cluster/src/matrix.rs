//! The distance matrix.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Error;

const GREATEST_DISTANCE: f64 = 1e30;

/// Square, symmetric, finite and non-negative, with a zero diagonal.
///
/// It is serialised as its size and its lower triangle, and checked again when read.
#[derive(Clone, Debug, PartialEq)]
pub struct DistanceMatrix {
    n: usize,
    values: Vec<f32>,
}

impl DistanceMatrix {
    /// Calls `distance(i, j)` once for each j < i, row by row.
    pub fn from_fn(n: usize, mut distance: impl FnMut(usize, usize) -> f64) -> Result<Self, Error> {
        let mut fault = None;
        let matrix = Self::from_valid(n, |row, column| {
            let value = distance(row, column);
            if !(0.0..=GREATEST_DISTANCE).contains(&value) {
                fault.get_or_insert(Error::BadDistance { row, column });
            }
            // −0 would sort below 0.
            value.abs() as f32
        });
        fault.map_or(Ok(matrix), Err)
    }

    pub(crate) fn from_valid(n: usize, mut distance: impl FnMut(usize, usize) -> f32) -> Self {
        let mut values = vec![0.0; n * n];
        for i in 0..n {
            for j in 0..i {
                let value = distance(i, j);
                values[i * n + j] = value;
                values[j * n + i] = value;
            }
        }
        Self { n, values }
    }

    pub fn len(&self) -> usize {
        self.n
    }

    pub fn is_empty(&self) -> bool {
        self.n == 0
    }

    #[inline]
    pub fn get(&self, i: usize, j: usize) -> f64 {
        self.row(i)[j].into()
    }

    #[inline]
    pub fn row(&self, i: usize) -> &[f32] {
        &self.values[i * self.n..(i + 1) * self.n]
    }

    /// The distances among `items`, in that order.
    pub fn subset(&self, items: &[usize]) -> Self {
        let mut values = Vec::with_capacity(items.len() * items.len());
        for &i in items {
            let row = self.row(i);
            values.extend(items.iter().map(|&j| row[j]));
        }
        Self { n: items.len(), values }
    }

    /// The number of items, counting those with identical rows once.
    pub fn distinct_count(&self) -> usize {
        let originals = self.originals();
        (0..self.n).filter(|&i| originals[i] == i).count()
    }

    /// For each item, the first one with the same row: itself, unless it is a duplicate.
    pub(crate) fn originals(&self) -> Vec<usize> {
        let original = |i: usize| {
            let row = self.row(i);
            (0..i).find(|&j| row[j] == 0.0 && self.row(j) == row).unwrap_or(i)
        };
        (0..self.n).map(original).collect()
    }

    pub(crate) fn greatest(&self) -> f32 {
        self.values.iter().copied().fold(0.0, f32::max)
    }

    pub(crate) fn lower_triangle(&self) -> Vec<f32> {
        let mut triangle = Vec::with_capacity(self.values.len() / 2);
        (0..self.n).for_each(|i| triangle.extend_from_slice(&self.row(i)[..i]));
        triangle
    }
}

impl Serialize for DistanceMatrix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.n, self.lower_triangle()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DistanceMatrix {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (n, triangle) = <(usize, Vec<f32>)>::deserialize(deserializer)?;
        if n.checked_mul(n.saturating_sub(1)) != Some(triangle.len() * 2) {
            return Err(de::Error::custom(Error::Ragged));
        }
        Self::from_fn(n, |i, j| triangle[i * (i - 1) / 2 + j].into()).map_err(de::Error::custom)
    }
}
