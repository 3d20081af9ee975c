//! Learns what tells the classes apart, by kernel ridge regression. It discounts what the known
//! texts of several classes share, such as a subject, which a mean likeness would count in full.

use nalgebra::DMatrix;

use super::collection::Collection;
use crate::numeric::{greatest, mean};

/// The ridge, in units of the least that makes the likeness a kernel. Without end it would give the
/// mean likeness. Anything from 1 to 4 does about as well.
const RIDGE: f64 = 2.0;

/// One text's scores, which sum to 0.
#[derive(Clone)]
pub(super) struct Profile {
    pub slots: Vec<usize>,
    pub scores: Vec<f64>,
}

impl Profile {
    pub fn new(slots: Vec<usize>, score: impl Fn(usize) -> f64) -> Self {
        let mut scores = Vec::from_iter(slots.iter().map(|&slot| score(slot)));
        let centre = mean(&scores);
        scores.iter_mut().for_each(|score| *score -= centre);
        Self { slots, scores }
    }

    /// The mean over some `rows` of a table with a score for each slot.
    pub fn of_rows(table: &DMatrix<f64>, rows: &[usize], slots: Vec<usize>) -> Self {
        Self::new(slots, |slot| mean(&Vec::from_iter(rows.iter().map(|&row| table[(row, slot)]))))
    }

    /// The slot with the best score, unless it is tied.
    pub fn clear_best(&self) -> Option<usize> {
        let (best, score) = greatest(self.scores.iter().copied());
        let near = self.scores.iter().filter(|&&other| other > score - 1e-9).count();
        (near == 1 && self.slots.len() > 1).then(|| self.slots[best])
    }
}

pub(super) struct Scorer {
    kernel: DMatrix<f64>,
    /// The inverse of the known texts' kernel with its ridge.
    inverse: DMatrix<f64>,
    /// What each known text counts for each slot.
    weights: DMatrix<f64>,
    known: Vec<usize>,
}

impl Scorer {
    pub fn new(collection: &Collection, kernel: DMatrix<f64>) -> Self {
        let Collection { known, members, .. } = collection;
        let mut system = kernel.select_rows(known);
        let lowest = if known.is_empty() { 0.0 } else { system.symmetric_eigenvalues().min() };
        let least_ridge = (-lowest).max(1.0);
        let mut targets = DMatrix::zeros(known.len(), members.len());
        for (slot, columns) in members.iter().enumerate() {
            // Each text of a large class counts for less, unless its class weighs more.
            let ridge = RIDGE * collection.sizes[slot] / collection.weights[slot];
            for &column in columns {
                system[(column, column)] = least_ridge * (1.0 + ridge);
                targets[(column, slot)] = 1.0;
            }
        }
        let inverse = system.cholesky().expect("the ridge makes it positive definite").inverse();
        let mut weights = &inverse * targets;
        // The scores get a root mean square of 1.
        let mut scores = &kernel * &weights;
        scores.row_iter_mut().for_each(|mut row| row.add_scalar_mut(-row.mean()));
        let spread = scores.norm() / (scores.len().max(1) as f64).sqrt();
        weights *= if spread > 1e-9 { 1.0 / spread } else { 0.0 };
        Self { kernel, inverse, weights, known: known.clone() }
    }

    /// Each item's score for each slot. Those of the known items mean nothing.
    pub fn scores(&self) -> DMatrix<f64> {
        &self.kernel * &self.weights
    }

    /// The scores that some known texts would get had they been left out of the learning: a row for
    /// each of the `columns`. Taking them out of the inverse is quicker than learning afresh.
    pub fn scores_when_hidden(&self, columns: &[usize]) -> DMatrix<f64> {
        let towards_hidden = self.inverse.select_columns(columns);
        let among_hidden = towards_hidden.select_rows(columns).cholesky();
        let lost =
            among_hidden.expect("so is its inverse").solve(&self.weights.select_rows(columns));
        let items = Vec::from_iter(columns.iter().map(|&column| self.known[column]));
        let rows = self.kernel.select_rows(&items);
        &rows * &self.weights - (&rows * towards_hidden) * lost
    }
}
