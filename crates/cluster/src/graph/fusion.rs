//! Several signals to one likeness for every pair.

use super::{Embeddings, Vectors};
use crate::neighbourhood::pairs::Pairs;
use crate::{DistanceMatrix, Likeness};

/// What one signal says about the same texts as the others.
#[derive(Clone, Copy, Debug)]
pub enum Evidence<'a> {
    Vectors(&'a Vectors),
    Embeddings(&'a Embeddings),
    /// For compression, the length-corrected distance.
    Distances(&'a DistanceMatrix),
}

/// The weighted sum of the signals, each centred, freed of length and scaled to a deviation of 1.
/// It takes memory for every pair. `log_sizes` has the natural logarithm of each text's size.
pub fn fuse(signals: &[(Evidence, f64)], log_sizes: &[f64]) -> Likeness {
    let alone = |evidence| match evidence {
        Evidence::Vectors(vectors) => of_vectors(vectors, log_sizes).0,
        Evidence::Embeddings(given) => given.likeness(log_sizes).0,
        Evidence::Distances(distances) => Likeness::new(distances, Some(log_sizes)),
    };
    weighted_sum(
        log_sizes.len(),
        signals.iter().map(|&(evidence, weight)| (alone(evidence), weight)),
    )
}

/// The mean cosine to the power 1.5. Among many short texts, the few that are much alike say more
/// about a text's class than the many that share a word with it.
pub fn closeness(signals: &[Vectors]) -> impl Fn(usize, usize) -> f64 + use<> {
    let cosines = Vec::from_iter(signals.iter().map(Vectors::cosines));
    move |a, b| {
        let mean =
            cosines.iter().map(|it| f64::from(it.get(a, b))).sum::<f64>() / cosines.len() as f64;
        mean * mean.sqrt()
    }
}

/// Also returns the likeness that a cosine of 1 adds.
pub(super) fn of_vectors(vectors: &Vectors, log_sizes: &[f64]) -> (Likeness, f64) {
    let mut cosines = vectors.cosines();
    // Length multiplies cosines, so in units of their mean it acts as it does on a logarithm.
    let mean = cosines.values.iter().map(|&cosine| f64::from(cosine)).sum::<f64>()
        / cosines.values.len().max(1) as f64;
    let unit = if mean > 0.0 { mean } else { 1.0 };
    cosines.update(|_, _, cosine| cosine / unit);
    let (likeness, scale) = of_cosines(cosines, log_sizes);
    (likeness, scale / unit)
}

pub(super) fn of_cosines(cosines: Pairs, log_sizes: &[f64]) -> (Likeness, f64) {
    let mut likeness = Likeness::of_pairs(cosines, Some(log_sizes.to_vec()));
    let scale = if likeness.pairs.spread() > 0.0 { 1.0 / likeness.spread } else { 0.0 };
    likeness.length_effect = likeness.length_effect.plus(scale - 1.0, &likeness.length_effect);
    (likeness, scale)
}

/// Its `spread` is that of the sum before it was scaled.
pub(super) fn weighted_sum(n: usize, parts: impl Iterator<Item = (Likeness, f64)>) -> Likeness {
    let (mut sum, mut with_length, mut total) = (Pairs::from_fn(n, |_, _| 0.0), 0.0, 0.0);
    for (part, weight) in parts {
        sum.update(|i, j, sum| sum + weight * f64::from(part.pairs.row(i)[j]));
        with_length += weight * part.length_share;
        total += weight;
    }
    let mut fused = Likeness::of_pairs(sum, None);
    fused.length_share = if total > 0.0 { with_length / total } else { 0.0 };
    fused
}
