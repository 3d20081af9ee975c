//! Finds each text's likest others with a bounded effort for each.
//!
//! The likeness is the one that [`fuse`](super::fuse) gives, with its scales and the effect of
//! length measured on a sample.

use super::embeddings::Cells;
use super::fusion::{of_vectors, weighted_sum};
use super::neighbours::{NEIGHBOURS, keep_likest, likest_first, rounded};
use super::vectors::Index;
use super::{Embeddings, Neighbours, Vectors};
use crate::neighbourhood::length::LengthEffect;
use crate::numeric::mean;
use crate::sample_indices;

const CALIBRATED_ON: usize = 400;
/// How many of its terms' other users a text may look at, and how many more for each term.
/// A term's share of these is its squared weight.
const LOOKS: f32 = 30_000.0;
const LOOKS_PER_TERM: f32 = 30.0;
/// This many of those that it meets are compared with it in full.
const CANDIDATES: usize = 2 * NEIGHBOURS;

struct Searched<'a> {
    vectors: &'a Vectors,
    index: Index,
    /// The likeness that a cosine of 1 adds.
    scale: f32,
    /// The weight of each term in the text whose turn it is, times the scale.
    own: Vec<f32>,
}

impl Neighbours {
    /// Takes each signal with its weight. Without `given` vectors, only texts that share a term are neighbours.
    pub fn search(
        signals: &[(&Vectors, f64)],
        given: Option<(&Embeddings, f64)>,
        log_sizes: &[f64],
    ) -> Self {
        let n = log_sizes.len();
        let sample = sample_indices(n, CALIBRATED_ON, 0);
        let sample_sizes = Vec::from_iter(sample.iter().map(|&item| log_sizes[item]));
        let (scales, length) = calibrate(signals, given, &sample, &sample_sizes);
        let given = given.map(|(given, _)| (given, Cells::new(given), scales[signals.len()]));

        let by_length = |item: usize| {
            let effects = sample_sizes.iter().map(|&size| length.between([log_sizes[item], size]));
            effects.sum::<f64>() / sample.len() as f64
        };
        let mut levels = Vec::from_iter((0..n).map(|item| -by_length(item)));
        let means = signals.iter().map(|signal| signal.0.mean_cosines());
        for (means, scale) in means.chain(given.iter().map(|it| it.0.mean_cosines())).zip(&scales) {
            levels.iter_mut().zip(means).for_each(|(sum, own)| *sum += scale * own);
        }
        let usual = mean(&levels);

        let mut searched =
            Vec::from_iter(signals.iter().zip(scales).map(|(&(vectors, _), scale)| {
                let (index, own) = (Index::heaviest_first(vectors), vec![0.0; vectors.terms]);
                Searched { vectors, index, scale: scale as f32, own }
            }));
        let mut meetings = Meetings { scores: vec![0.0; n], met: vec![0; n + 1] };
        let likest = |item: usize| {
            let mut found = meetings.likeliest(&searched, item);
            if let Some((_, cells, _)) = &given {
                found.extend(cells.likest(item, CANDIDATES));
                found.sort_unstable_by_key(|entry| entry.0);
                found.dedup_by_key(|entry| entry.0);
            }
            searched.iter_mut().for_each(|signal| signal.set_own(item, signal.scale));
            for (other, likeness) in &mut found {
                let other = *other as usize;
                let by_given = given.iter().map(|it| it.2 as f32 * it.0.cosine(item, other));
                let shared: f32 =
                    searched.iter().map(|signal| signal.shared_with(other)).chain(by_given).sum();
                let by_length = length.between([log_sizes[item], log_sizes[other]]);
                *likeness = shared - (levels[item] + levels[other] - usual + by_length) as f32;
            }
            searched.iter_mut().for_each(|signal| signal.set_own(item, 0.0));
            keep_likest(&mut found, NEIGHBOURS);
            found.sort_unstable_by(likest_first);
            rounded(&found)
        };
        Self { lists: (0..n).map(likest).collect() }
    }
}

/// What a cosine of 1 in each signal adds to the fused likeness, and what length adds.
fn calibrate(
    signals: &[(&Vectors, f64)],
    given: Option<(&Embeddings, f64)>,
    sample: &[usize],
    sizes: &[f64],
) -> (Vec<f64>, LengthEffect) {
    let (mut parts, mut scales) = (Vec::new(), Vec::new());
    let by_terms = signals.iter().map(|it| (of_vectors(&it.0.subset(sample), sizes), it.1));
    let by_given = given.map(|it| (it.0.subset(sample).likeness(sizes), it.1));
    for ((likeness, scale), weight) in by_terms.chain(by_given) {
        parts.push((likeness, weight));
        // A sample may share nothing where the whole collection does.
        scales.push(weight * if scale > 0.0 { scale } else { sample.len() as f64 });
    }
    let spread = Some(weighted_sum(sample.len(), parts.iter().cloned()).spread)
        .filter(|&spread| spread > 0.0)
        .unwrap_or(1.0);
    let length = parts.iter().fold(LengthEffect::default(), |sum, (part, weight)| {
        sum.plus(weight / spread, &part.length_effect)
    });
    (scales.iter().map(|scale| scale / spread).collect(), length)
}

impl Searched<'_> {
    fn set_own(&mut self, item: usize, factor: f32) {
        for &(term, weight) in &self.vectors.rows[item] {
            self.own[term as usize] = factor * weight;
        }
    }

    fn shared_with(&self, other: usize) -> f32 {
        let product = |&(term, weight): &(u32, f32)| self.own[term as usize] * weight;
        let (fours, rest) = self.vectors.rows[other].as_chunks::<4>();
        let mut lanes = [0.0; 4];
        for four in fours {
            (0..4).for_each(|lane| lanes[lane] += product(&four[lane]));
        }
        lanes.into_iter().chain(rest.iter().map(product)).sum()
    }
}

/// Room for one text's search, which leaves it clear.
struct Meetings {
    scores: Vec<f32>,
    met: Vec<u32>,
}

impl Meetings {
    fn likeliest(&mut self, signals: &[Searched<'_>], item: usize) -> Vec<(u32, f32)> {
        let (scores, met, mut count) = (&mut self.scores[..], &mut self.met[..], 0);
        // So it never counts as met.
        scores[item] = 1.0;
        for signal in signals {
            let row = &signal.vectors.rows[item];
            let looks = LOOKS / signals.len() as f32 + LOOKS_PER_TERM * row.len() as f32;
            for &(term, weight) in row {
                let (users, own) = (signal.index.users(term), signal.scale * weight);
                for &(other, theirs) in
                    &users[..users.len().min((looks * weight * weight) as usize)]
                {
                    let score = &mut scores[other as usize];
                    met[count] = other;
                    count += usize::from(*score == 0.0);
                    *score += (own * theirs).max(f32::MIN_POSITIVE);
                }
            }
        }
        scores[item] = 0.0;
        let (mut found, mut least) = (Vec::with_capacity(4 * CANDIDATES), 0.0);
        for &other in &met[..count] {
            let score = std::mem::take(&mut scores[other as usize]);
            if score > least {
                found.push((other, score));
                if found.len() == 4 * CANDIDATES {
                    least = keep_likest(&mut found, CANDIDATES);
                }
            }
        }
        keep_likest(&mut found, CANDIDATES);
        found
    }
}
