//! A flat map that keeps neighbours together: t-SNE (van der Maaten and Hinton 2008), with each
//! item's affinities taken from the ranks of its nearest others.

use crate::random::Random;
use crate::{DistanceMatrix, mds};

const NEIGHBOURS: usize = 15;
const ROUNDS: usize = 400;
/// At first the attraction is exaggerated, so that groups form before they spread.
const EARLY_ROUNDS: usize = 100;
const EXAGGERATION: f32 = 6.0;
/// Among more items, each round lets an even share of them repel.
const MOST_REPELLING: usize = 1_000;
const LEAST_REACH: f32 = 0.01;
const LANES: usize = 8;
/// Pads the lanes, and is too far away to repel.
const NOWHERE: f32 = 1e9;

fn nearest(distance: impl Fn(usize) -> f32, item: usize, count: usize, most: usize) -> Vec<usize> {
    let mut others: Vec<(f32, usize)> =
        (0..count).filter(|&other| other != item).map(|other| (distance(other), other)).collect();
    let order = |a: &(f32, usize), b: &(f32, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
    if others.len() > most {
        others.select_nth_unstable_by(most, order);
        others.truncate(most);
    }
    others.sort_by(order);
    others.into_iter().map(|other| other.1).collect()
}

/// The sum of the kernel over the others, and their push. The lanes fix the order of the sums.
fn repulsion([x, y]: [f32; 2], [xs, ys]: &[Vec<f32>; 2]) -> [f32; 3] {
    let mut sums = [[0.0; LANES]; 3];
    for (xs, ys) in xs.as_chunks::<LANES>().0.iter().zip(ys.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            let (across, down) = (x - xs[lane], y - ys[lane]);
            let kernel = 1.0 / (1.0 + across * across + down * down);
            // Keeps the far padding from making numbers so small that they are slow.
            let square = kernel * (kernel + 1e-12);
            sums[0][lane] += kernel;
            sums[1][lane] += square * across;
            sums[2][lane] += square * down;
        }
    }
    sums.map(|lanes| lanes.iter().sum())
}

/// Without groups, the early attraction draws all to one point, which rounding would make final.
fn keep_from_collapsing(places: &mut [[f32; 2]], speeds: &mut [[f32; 2]]) {
    let middle = [0, 1]
        .map(|axis| places.iter().map(|place| place[axis]).sum::<f32>() / places.len() as f32);
    places.iter_mut().for_each(|place| *place = [place[0] - middle[0], place[1] - middle[1]]);
    let reach = places.as_flattened().iter().fold(1e-12, |most: f32, value| most.max(value.abs()));
    if reach < LEAST_REACH {
        let values = places.as_flattened_mut().iter_mut().chain(speeds.as_flattened_mut());
        values.for_each(|value| *value *= LEAST_REACH / reach);
    }
}

/// Each item's place. Only who is near whom means anything, and not how far apart groups lie.
pub fn neighbour_map(distances: &DistanceMatrix, seed: u64) -> Vec<[f64; 2]> {
    let n = distances.len();
    let mut links = Vec::new();
    for item in 0..n {
        let others = nearest(|other| distances.row(item)[other], item, n, NEIGHBOURS);
        links.extend(
            others.into_iter().zip(1_u16..).map(|(other, rank)| {
                (item, other, 1.0 / (f32::from(rank) * f32::from(rank).sqrt()))
            }),
        );
    }
    let total: f32 = links.iter().map(|link| 2.0 * link.2).sum();

    let (scaled, mut random) = (mds(distances, 2).coordinates, Random::new(seed, "neighbour-map"));
    let reach = scaled.rows().flatten().fold(1e-300, |most: f64, value| most.max(value.abs()));
    let mut places: Vec<[f32; 2]> = scaled
        .rows()
        .map(|row| [0, 1].map(|axis| (0.01 * row[axis] / reach + 1e-4 * random.normal()) as f32))
        .collect();
    let (mut speeds, mut gains) = (vec![[0.0_f32; 2]; n], vec![[1.0_f32; 2]; n]);
    let (stride, order) = (n.div_ceil(MOST_REPELLING).max(1), random.permutation(n));
    for round in 0..if n < 3 { 0 } else { ROUNDS } {
        let (pull, momentum) = if round < EARLY_ROUNDS { (EXAGGERATION, 0.5) } else { (1.0, 0.8) };
        let repelling = [0, 1].map(|axis| {
            let mut values: Vec<f32> = order
                .iter()
                .skip(round % stride)
                .step_by(stride)
                .map(|&item| places[item][axis])
                .collect();
            values.resize(values.len().next_multiple_of(LANES), NOWHERE);
            values
        });
        let pushes: Vec<[f32; 3]> =
            places.iter().map(|&place| repulsion(place, &repelling)).collect();
        let kernels =
            (pushes.iter().map(|push| push[0]).sum::<f32>() - (n / stride) as f32).max(1e-6);
        let mut slopes: Vec<[f32; 2]> =
            pushes.iter().map(|push| [-push[1] / kernels, -push[2] / kernels]).collect();
        for &(a, b, weight) in &links {
            let gap = [0, 1].map(|axis| places[a][axis] - places[b][axis]);
            let force = pull * weight / total / (1.0 + gap[0] * gap[0] + gap[1] * gap[1]);
            for axis in 0..2 {
                slopes[a][axis] += force * gap[axis];
                slopes[b][axis] -= force * gap[axis];
            }
        }
        for (item, axis) in (0..n).flat_map(|item| [(item, 0), (item, 1)]) {
            let (slope, speed, gain) =
                (slopes[item][axis], &mut speeds[item][axis], &mut gains[item][axis]);
            *gain = if slope * *speed < 0.0 { *gain + 0.2 } else { (*gain * 0.8).max(0.01) };
            *speed = momentum * *speed - n as f32 / EXAGGERATION * *gain * slope;
            places[item][axis] += *speed;
        }
        keep_from_collapsing(&mut places, &mut speeds);
    }
    places.into_iter().map(|place| place.map(f64::from)).collect()
}

/// The share of the items whose nearest neighbour is among their five nearest on a map.
pub fn share_of_neighbours_kept(distances: &DistanceMatrix, places: &[[f64; 2]]) -> f64 {
    let n = distances.len();
    let is_kept = |&item: &usize| {
        let apart = |other: usize| {
            [0, 1]
                .map(|axis| places[item][axis] - places[other][axis])
                .iter()
                .map(|gap| gap * gap)
                .sum::<f64>() as f32
        };
        let on_map = nearest(apart, item, n, 5);
        nearest(|other| distances.row(item)[other], item, n, 1)
            .iter()
            .all(|other| on_map.contains(other))
    };
    (0..n).filter(is_kept).count() as f64 / n.max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Points;

    #[test]
    fn neighbours_in_many_dimensions_stay_together_where_scaling_parts_them() {
        for seed in 0..3 {
            let mut random = Random::new(seed, "test");
            let distances = Points::new(20, (0..20 * 120).map(|_| random.normal()).collect())
                .unwrap()
                .distances();
            let scaled: Vec<_> =
                mds(&distances, 2).coordinates.rows().map(|row| [row[0], row[1]]).collect();
            assert!(share_of_neighbours_kept(&distances, &scaled) < 0.5);
            assert!(share_of_neighbours_kept(&distances, &neighbour_map(&distances, seed)) > 0.8);
        }
    }

    #[test]
    fn items_without_groups_do_not_collapse_to_a_point() {
        for n in [8, 12, 20, 40, 80] {
            let mut random = Random::new(n as u64, "test");
            let noise: Vec<f64> = (0..n * n).map(|_| 10.0 + random.normal()).collect();
            let distances =
                DistanceMatrix::from_fn(n, |a, b| noise[a.min(b) * n + a.max(b)]).unwrap();
            let places = neighbour_map(&distances, 1);
            assert!(places.iter().any(|place| (place[0] - places[0][0]).abs() > 0.5), "{n}");
            assert!(share_of_neighbours_kept(&distances, &places) > 0.8, "{n}");
        }
    }

    #[test]
    fn a_few_items_or_equal_distances_give_finite_places() {
        for n in 1..6 {
            let places = neighbour_map(&DistanceMatrix::from_fn(n, |_, _| 1.0).unwrap(), 1);
            assert!(
                places.len() == n && places.as_flattened().iter().all(|value| value.is_finite())
            );
        }
    }
}
