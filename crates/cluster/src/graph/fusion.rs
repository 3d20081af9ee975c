//! Several signals to one likeness for every pair.

use super::Vectors;
use crate::neighbourhood::pairs::Pairs;
use crate::{DistanceMatrix, Likeness};

/// What one signal says about the same texts as the others.
#[derive(Clone, Copy, Debug)]
pub enum Evidence<'a> {
    Vectors(&'a Vectors),
    /// For compression, the length-corrected distance.
    Distances(&'a DistanceMatrix),
}

#[derive(Clone, Copy, Debug)]
pub struct Signal<'a> {
    pub evidence: Evidence<'a>,
    pub weight: f64,
}

/// The weighted sum of the signals, each centred, freed of length and scaled to a deviation of 1.
/// It takes memory for every pair. `log_sizes` has the natural logarithm of each text's size.
///
/// # Panics
///
/// If there is no signal.
pub fn fuse(signals: &[Signal<'_>], log_sizes: Option<&[f64]>) -> Likeness {
    let alone = |signal: &Signal<'_>| match signal.evidence {
        Evidence::Vectors(vectors) => (of_vectors(vectors, log_sizes).0, signal.weight),
        Evidence::Distances(distances) => (Likeness::new(distances, log_sizes), signal.weight),
    };
    weighted_sum(&Vec::from_iter(signals.iter().map(alone)))
}

/// Also returns the likeness that a cosine of 1 adds.
pub(super) fn of_vectors(vectors: &Vectors, log_sizes: Option<&[f64]>) -> (Likeness, f64) {
    let mut cosines = vectors.cosines();
    // Length multiplies cosines, so in units of their mean it acts as it does on a logarithm.
    let mean = cosines.values.iter().map(|&cosine| f64::from(cosine)).sum::<f64>()
        / cosines.values.len().max(1) as f64;
    let unit = if mean > 0.0 { mean } else { 1.0 };
    cosines.update(|_, _, cosine| cosine / unit);
    let mut likeness = Likeness::of_pairs(cosines, log_sizes.map(Vec::from));
    let scale = if likeness.pairs.spread() > 0.0 { 1.0 / likeness.spread } else { 0.0 };
    likeness.length_effect = likeness.length_effect.plus(scale - 1.0, &likeness.length_effect);
    (likeness, scale / unit)
}

/// Its `spread` is that of the sum before it was scaled.
pub(super) fn weighted_sum(parts: &[(Likeness, f64)]) -> Likeness {
    let sum = |i: usize, j: usize| {
        parts.iter().map(|(part, weight)| weight * f64::from(part.pairs.row(i)[j])).sum::<f64>()
            as f32
    };
    let mut fused = Likeness::of_pairs(Pairs::from_fn(parts[0].0.len(), sum), None);
    let total: f64 = parts.iter().map(|part| part.1).sum();
    fused.length_share =
        parts.iter().map(|(part, weight)| part.length_share * weight / total).sum();
    fused
}
