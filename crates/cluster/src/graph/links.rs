//! Links that go both ways, as strong as each end ranks the other high.

use super::Neighbours;
use super::neighbours::NEIGHBOURS;
use crate::neighbourhood::graph::blurred_ranks;
use crate::numeric::square;

/// The rank of a text that is not among another's neighbours.
const UNLISTED: f32 = 2.0 * NEIGHBOURS as f32;
/// A link fades once its likeness is under this share of the third neighbour's. By rank alone, a
/// small group far from all others would hold on to them as firmly as to near relations.
const GULF: f32 = 0.25;
/// The third neighbour counts as no liker than this, or a few near-copies would cut themselves off.
const NEAR_ENOUGH: f32 = 4.0;

/// For each text, those that it lists or that list it, with 1/√(rank(x, y) · rank(y, x)).
pub(super) struct Links {
    pub rows: Vec<Vec<(u32, f32)>>,
}

impl Links {
    pub fn new(neighbours: &Neighbours) -> Self {
        let mut room = Vec::from_iter(neighbours.lists.iter().map(Vec::len));
        neighbours.lists.iter().flatten().for_each(|entry| room[entry.0 as usize] += 1);
        let mut rows = Vec::from_iter(room.into_iter().map(Vec::with_capacity));
        for (item, list) in neighbours.lists.iter().enumerate() {
            let near = list
                .iter()
                .take(3)
                .next_back()
                .map_or(1.0, |third| third.1.clamp(0.5, NEAR_ENOUGH));
            for ((other, rank), entry) in blurred_ranks(list).zip(list) {
                let rank = rank / square((entry.1 / (GULF * near)).clamp(0.1, 1.0));
                rows[item].push((other as u32, rank as f32));
                rows[other].push((item as u32, rank as f32));
            }
        }
        let link = |ends: &[(u32, f32)]| {
            (ends[0].0, 1.0 / (ends[0].1 * ends.get(1).map_or(UNLISTED, |end| end.1)).sqrt())
        };
        for row in &mut rows {
            row.sort_unstable_by_key(|end| end.0);
            *row = row.chunk_by(|a, b| a.0 == b.0).map(link).collect();
            row.shrink_to_fit();
        }
        Self { rows }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }
}

/// Sums weights by label, and is cheap to clear however many labels there are.
pub(super) struct Tally {
    sums: Vec<f32>,
    votes: Vec<(usize, f32)>,
}

impl Tally {
    pub fn new(labels: usize) -> Self {
        Self { sums: vec![0.0; labels], votes: Vec::new() }
    }

    /// Each label that was named, in order of first mention, with its share of the positive weights.
    pub fn shares(&mut self, votes: impl Iterator<Item = (usize, f32)>) -> &[(usize, f32)] {
        self.votes.clear();
        let mut total = 0.0;
        for (label, weight) in votes {
            if self.sums[label] == 0.0 {
                self.votes.push((label, 0.0));
            }
            self.sums[label] += weight;
            total += weight;
        }
        for (label, share) in &mut self.votes {
            *share = std::mem::take(&mut self.sums[*label]) / total;
        }
        &self.votes
    }

    /// The first label with the most weight.
    pub fn winner(&mut self, votes: impl Iterator<Item = (usize, f32)>) -> Option<usize> {
        let shares = self.shares(votes).iter().copied();
        shares.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
    }
}
