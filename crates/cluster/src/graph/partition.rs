//! k-means on directions.

use super::block::{Block, add_rows, dot, normalise};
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
    let attempt = || settle(&sample, first_centres(&sample, k, random), MOST_ROUNDS);
    let (centres, _) = best_of(starts, attempt, |attempt| -attempt.1);
    let (mut labels, cosines) = assign(places, &centres);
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
    assign(places, &settle(places, centres, 2).0).0
}

fn first_centres(places: &Block, k: usize, random: &mut Random) -> Block {
    let gaps_to =
        |centre: usize| places.rows().map(move |row| (1.0 - dot(row, places.row(centre))).max(0.0));
    // A text without links has no direction, and should draw no centre.
    let mut gaps = Vec::from_iter(places.rows().map(|row| 2.0 * dot(row, row)));
    let next = |_| {
        let mut drawn = random.weighted(gaps.iter().map(|&gap| gap.into()), TRIES).into_iter();
        let attempt = || {
            let centre = drawn.next().unwrap_or(0);
            let gaps = Vec::from_iter(gaps_to(centre).zip(&gaps).map(|(new, old)| new.min(*old)));
            (centre, f64::from(gaps.iter().sum::<f32>()), gaps)
        };
        let best = best_of(TRIES, attempt, |attempt| attempt.1);
        gaps = best.2;
        best.0
    };
    places.subset(&Vec::from_iter((0..k).map(next)))
}

/// Also returns the summed cosine between the places and their centres.
fn settle(places: &Block, mut centres: Block, rounds: usize) -> (Block, f64) {
    let mut total = 0.0;
    for _ in 0..rounds {
        centres = sums(places, &assign(places, &centres).0, centres.len());
        let before =
            std::mem::replace(&mut total, centres.rows_mut().map(normalise).map(f64::from).sum());
        if total < before * 1.0002 {
            break;
        }
    }
    (centres, total)
}

/// The sum of each cluster's places.
pub(super) fn sums(places: &Block, labels: &[usize], k: usize) -> Block {
    let mut sums = Block::zeros(k, places.width);
    for (place, &label) in places.rows().zip(labels) {
        sums.row_mut(label).iter_mut().zip(place).for_each(|(sum, value)| *sum += value);
    }
    sums
}

/// Calls `visit` for each place in turn, with its inner product with each centre.
pub(super) fn for_each_place(
    places: &Block,
    centres: &Block,
    mut visit: impl FnMut(usize, &[f32]),
) {
    let mut by_axis = Block::zeros(places.width, centres.len());
    for (label, centre) in centres.rows().enumerate() {
        centre.iter().enumerate().for_each(|(axis, &value)| by_axis.row_mut(axis)[label] = value);
    }
    let mut products = vec![0.0; by_axis.width];
    for (item, place) in places.rows().enumerate() {
        products.fill(0.0);
        add_rows(&mut products, place.iter().copied().zip(by_axis.rows()));
        visit(item, &products[..centres.len()]);
    }
}

/// Each place's nearest centre, and its cosine with it.
fn assign(places: &Block, centres: &Block) -> (Vec<usize>, Vec<f32>) {
    let (mut labels, mut best) = (vec![0; places.len()], vec![f32::MIN; places.len()]);
    for_each_place(places, centres, |item, cosines| {
        let likest =
            |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
        (labels[item], best[item]) =
            cosines.iter().copied().enumerate().fold((0, f32::MIN), likest);
    });
    (labels, best)
}
