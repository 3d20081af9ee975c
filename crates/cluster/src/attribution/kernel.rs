//! Each text's likeness to the known texts, less what any text has.
//!
//! "Any text" gives each class its weight. Among authors a plain mean would make the largest class
//! the norm, and its texts would seem to have nothing in common.

use nalgebra::DMatrix;

use super::collection::Collection;

/// What is left below this share of the likenesses is rounding.
const ROUNDING: f64 = 1e-9;

/// A row for each item and a column for each known one, with a root mean square of 1 or 0. Texts of
/// one origin are never compared, and have 0.
pub(super) fn centred(
    collection: &Collection,
    likeness: &dyn Fn(usize, usize) -> f64,
) -> DMatrix<f64> {
    let Collection { origins, known, .. } = collection;
    let mut kernel = DMatrix::from_fn(origins.len(), known.len(), |item, column| {
        let is_apart = origins[item] != origins[known[column]];
        if is_apart { likeness(item, known[column]) } else { f64::NAN }
    });
    let levels = Vec::from_iter(
        (0..origins.len())
            .map(|item| collection.balanced_mean(|column| kernel[(item, column)]).unwrap_or(0.0)),
    );
    let overall = collection.balanced_mean(|column| levels[known[column]]).unwrap_or(0.0);
    let mut size = 0.0_f64;
    for (column, mut values) in kernel.column_iter_mut().enumerate() {
        for (item, value) in values.iter_mut().enumerate() {
            let usual = levels[item] + levels[known[column]] - overall;
            size = size.max(usual.abs());
            *value = if value.is_finite() { *value - usual } else { 0.0 };
        }
    }
    let spread = kernel.norm() / (kernel.len().max(1) as f64).sqrt();
    kernel * if spread > ROUNDING * size { 1.0 / spread } else { 0.0 }
}
