//! A graph in which each item knows only its nearest neighbours, for very many items.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// Passes over the items before a vote is taken as settled.
const ROUNDS: usize = 12;
const SMALLEST_ISLAND: usize = 8;
/// The share of an island's links that may lead out of it.
const MOST_OUTWARD: f64 = 0.1;

/// Links that go both ways. A link is as strong as each end ranks the other high.
pub struct SparseGraph {
    links: Vec<Vec<(u32, u32)>>,
}

/// Sums weights by label, and is cheap to clear however many labels there are.
struct Tally {
    sums: Vec<u64>,
    met: Vec<usize>,
}

impl Tally {
    fn new(labels: usize) -> Self {
        Self { sums: vec![0; labels], met: Vec::new() }
    }

    /// The label with the most weight, and that weight. Among equals, the least label.
    fn winner(&mut self, votes: impl Iterator<Item = (usize, u32)>) -> Option<(usize, u64)> {
        for (label, weight) in votes {
            self.met.push(label);
            self.sums[label] += u64::from(weight);
        }
        let best = self.met.iter().map(|&label| (self.sums[label], Reverse(label))).max();
        self.met.drain(..).for_each(|label| self.sums[label] = 0);
        best.map(|(sum, label)| (label.0, sum))
    }
}

impl SparseGraph {
    /// `neighbours` has each item's nearest first.
    pub fn new(neighbours: &[Vec<u32>]) -> Self {
        let mut links = vec![Vec::new(); neighbours.len()];
        for (item, nearest) in (0..).zip(neighbours) {
            for (rank, &other) in (1..).zip(nearest) {
                let weight = 1_000 / (rank + 2);
                links[item as usize].push((other, weight));
                links[other as usize].push((item, weight));
            }
        }
        Self { links }
    }

    /// Every item, in an order that keeps neighbours near each other.
    pub fn walk(&self) -> Vec<usize> {
        let (mut order, mut is_met) = (Vec::new(), vec![false; self.links.len()]);
        for start in 0..self.links.len() {
            let mut queue = VecDeque::from([start]);
            while let Some(item) = queue.pop_front() {
                if !std::mem::replace(&mut is_met[item], true) {
                    order.push(item);
                    queue.extend(
                        self.links[item]
                            .iter()
                            .map(|link| link.0 as usize)
                            .filter(|&other| !is_met[other]),
                    );
                }
            }
        }
        order
    }

    /// Lets each item that is free take the label with the most weight around it, until none moves.
    fn settle(&self, labels: &mut [usize], is_free: impl Fn(usize) -> bool) {
        let mut tally = Tally::new(labels.iter().max().map_or(0, |last| last + 1));
        for _ in 0..ROUNDS {
            let mut has_moved = false;
            for item in (0..labels.len()).filter(|&item| is_free(item)) {
                let votes = self.links[item]
                    .iter()
                    .map(|&(other, weight)| (labels[other as usize], weight));
                if let Some((label, _)) = tally.winner(votes) {
                    has_moved |= std::mem::replace(&mut labels[item], label) != label;
                }
            }
            if !has_moved {
                break;
            }
        }
    }

    /// The groups of at most `largest` items that have hardly a link to the rest, the largest first.
    pub fn islands(&self, largest: usize) -> Vec<Vec<usize>> {
        let count = self.links.len();
        let mut labels: Vec<usize> = (0..count).collect();
        self.settle(&mut labels, |_| true);
        let mut groups = vec![Vec::new(); count];
        labels.iter().enumerate().for_each(|(item, &label)| groups[label].push(item));
        let (mut tally, mut islands) = (Tally::new(count), Vec::new());
        // A vote may leave an island in pieces, so a group that leaks joins the one it leaks to most.
        let mut waiting: VecDeque<usize> = (0..count).collect();
        while let Some(label) = waiting.pop_front() {
            if !(1..=largest).contains(&groups[label].len()) {
                continue;
            }
            let links = || groups[label].iter().flat_map(|&item| &self.links[item]);
            let outward = || {
                links()
                    .map(|&(other, weight)| (labels[other as usize], weight))
                    .filter(|vote| vote.0 != label)
            };
            let leak: u64 = outward().map(|vote| u64::from(vote.1)).sum();
            let all: u64 = links().map(|link| u64::from(link.1)).sum();
            match tally.winner(outward()) {
                Some((other, _)) if leak as f64 > MOST_OUTWARD * all as f64 => {
                    let members = std::mem::take(&mut groups[label]);
                    members.iter().for_each(|&item| labels[item] = other);
                    groups[other].extend(members);
                    waiting.push_back(other);
                }
                _ => islands.push(label),
            }
        }
        islands.sort_unstable();
        islands.dedup();
        let mut islands: Vec<Vec<usize>> =
            islands.into_iter().map(|label| std::mem::take(&mut groups[label])).collect();
        islands.retain(|members| (SMALLEST_ISLAND..=largest).contains(&members.len()));
        islands.iter_mut().for_each(|members| members.sort_unstable());
        islands.sort_by_key(|members| Reverse(members.len()));
        islands
    }

    /// For each item, the place among `seeds` of the one that is nearest along the links.
    pub fn nearest_seeds(&self, seeds: &[usize]) -> Vec<Option<usize>> {
        let mut nearest = vec![None; self.links.len()];
        let mut front: BinaryHeap<_> =
            seeds.iter().enumerate().map(|(seed, &item)| Reverse((0_u64, item, seed))).collect();
        while let Some(Reverse((length, item, seed))) = front.pop() {
            if nearest[item].is_none() {
                nearest[item] = Some(seed);
                let onward =
                    self.links[item].iter().filter(|link| nearest[link.0 as usize].is_none());
                front.extend(onward.map(|&(other, weight)| {
                    Reverse((length + u64::from(100_000 / weight), other as usize, seed))
                }));
            }
        }
        nearest
    }

    /// Starts from `labels`, and lets all but the seeds follow their neighbours.
    pub fn spread(&self, mut labels: Vec<usize>, seeds: &[usize]) -> Vec<usize> {
        let mut is_seed = vec![false; labels.len()];
        seeds.iter().for_each(|&seed| is_seed[seed] = true);
        self.settle(&mut labels, |item| !is_seed[item]);
        labels
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// Each item's neighbours are drawn from its own group.
    fn groups_of(sizes: &[usize], seed: u64) -> Vec<Vec<u32>> {
        let (mut random, mut neighbours) = (Random::new(seed, "test"), Vec::new());
        for &size in sizes {
            let start = neighbours.len();
            for item in 0..size {
                let others = random.permutation(size).into_iter().filter(|&other| other != item);
                neighbours.push(others.take(6).map(|other| (start + other) as u32).collect());
            }
        }
        neighbours
    }

    #[test]
    fn a_small_group_is_an_island_despite_a_stray_link_and_a_large_one_has_none() {
        for seed in 0..10 {
            let mut neighbours = groups_of(&[600, 25], seed);
            neighbours[610][5] = 3;
            assert_eq!(SparseGraph::new(&neighbours).islands(100), [Vec::from_iter(600..625)]);
        }
    }

    #[test]
    fn one_seed_in_each_group_labels_all_of_it() {
        let mut neighbours = groups_of(&[200, 300, 9], 1);
        // The nearest seed is then in the wrong group, and the neighbours outvote it.
        neighbours[7][0] = 250;
        let (graph, seeds) = (SparseGraph::new(&neighbours), [100, 250]);
        let nearest = graph.nearest_seeds(&seeds);
        assert_eq!((nearest[7], nearest[505]), (Some(1), None));
        let labels = graph.spread(nearest.iter().map(|seed| seed.unwrap_or(0)).collect(), &seeds);
        assert_eq!(labels[..500], [vec![0; 200], vec![1; 300]].concat());
    }
}
