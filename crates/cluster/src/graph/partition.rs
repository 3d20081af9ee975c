//! k-means on directions.

use super::block::{Block, dot, normalise};
use super::eights::Eights;
use crate::labels::reseed_empty;
use crate::numeric::{affordable, best_of, greatest};
use crate::random::Random;

/// The centres are placed on this many texts, or on this many for each if that is more.
const SAMPLE: usize = 3_000;
const SAMPLE_PER_CLUSTER: usize = 30;
/// Each first centre is the best of this many, drawn as k-means++ does.
const TRIES: usize = 6;
const MOST_ROUNDS: usize = 20;

/// Exactly k clusters, for k from 1 to the number of places.
pub(super) fn partition(places: &Block, k: usize, random: &mut Random) -> Vec<usize> {
    let sample = places.subset(&random.sample(places.len(), SAMPLE.max(SAMPLE_PER_CLUSTER * k)));
    let starts = affordable(1e7, &[sample.len(), k, places.width], 1, 10);
    let sample = Places::new(&sample);
    let attempt = || sample.settle(sample.first_centres(k, random), MOST_ROUNDS);
    let (centres, _) = best_of(starts, attempt, |attempt| -attempt.1);
    let (mut labels, cosines) = Eights::new(places).nearest(&centres);
    reseed_empty(&mut labels, k, &Vec::from_iter(cosines.iter().map(|&cosine| -f64::from(cosine))));
    labels
}

/// Each centre is the place farthest from those before it, so no group is too small to get one.
pub(super) fn partition_by_extremes(places: &Block, k: usize) -> Vec<usize> {
    let mut gaps = Vec::from_iter(places.rows().map(|row| 2.0 * dot(row, row)));
    let next = |_| {
        let centre = greatest(gaps.iter().map(|&gap| gap.into())).0;
        for (gap, row) in gaps.iter_mut().zip(places.rows()) {
            *gap = gap.min(1.0 - dot(row, places.row(centre)));
        }
        centre
    };
    let centres = places.subset(&Vec::from_iter((0..k).map(next)));
    let places = Places::new(places);
    places.eights.nearest(&places.settle(centres, 2).0).0
}

/// The same places in two layouts.
struct Places<'a> {
    rows: &'a Block,
    eights: Eights,
}

impl<'a> Places<'a> {
    fn new(rows: &'a Block) -> Self {
        Self { rows, eights: Eights::new(rows) }
    }

    fn first_centres(&self, k: usize, random: &mut Random) -> Block {
        // A text without links has no direction, and should draw no centre.
        let mut gaps = Vec::from_iter(self.rows.rows().map(|row| 2.0 * dot(row, row)));
        let next = |_| {
            let mut drawn = random.weighted(gaps.iter().map(|&gap| gap.into()), TRIES).into_iter();
            let attempt = || {
                let centre = drawn.next().unwrap_or(0);
                let mut narrowed = self.eights.dots(self.rows.row(centre));
                for (new, &old) in narrowed.iter_mut().zip(&gaps) {
                    // Not `min` and `max`, whose care for NaN is slow on wasm32.
                    let gap = if *new < 1.0 { 1.0 - *new } else { 0.0 };
                    *new = if gap < old { gap } else { old };
                }
                (centre, f64::from(narrowed.iter().sum::<f32>()), narrowed)
            };
            let best = best_of(TRIES, attempt, |attempt| attempt.1);
            gaps = best.2;
            best.0
        };
        self.rows.subset(&Vec::from_iter((0..k).map(next)))
    }

    /// Also returns the summed cosine between the places and their centres.
    fn settle(&self, mut centres: Block, rounds: usize) -> (Block, f64) {
        let mut total = 0.0;
        for _ in 0..rounds {
            centres = sums(self.rows, &self.eights.nearest(&centres).0, centres.len());
            let before = std::mem::replace(
                &mut total,
                centres.rows_mut().map(normalise).map(f64::from).sum(),
            );
            if total < before * 1.0002 {
                break;
            }
        }
        (centres, total)
    }
}

/// The sum of each cluster's places.
pub(super) fn sums(places: &Block, labels: &[usize], k: usize) -> Block {
    let mut sums = Block::zeros(k, places.width);
    for (place, &label) in places.rows().zip(labels) {
        sums.row_mut(label).iter_mut().zip(place).for_each(|(sum, value)| *sum += value);
    }
    sums
}
