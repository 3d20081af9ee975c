//! Each text's likest others.

use serde::{Deserialize, Serialize};

use crate::Likeness;
use crate::neighbourhood::graph::ranked;

pub(super) const NEIGHBOURS: usize = 50;

/// For each text up to 50 others, the likest first, with likenesses in standard deviations.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct Neighbours {
    pub(super) lists: Vec<Vec<(u32, f32)>>,
}

#[derive(Deserialize)]
struct Stored {
    lists: Vec<Vec<(u32, f32)>>,
}

impl From<Stored> for Neighbours {
    fn from(stored: Stored) -> Self {
        Self::new(stored.lists)
    }
}

impl Neighbours {
    pub fn of(likeness: &Likeness) -> Self {
        let likest = |item| rounded(&ranked(likeness, item));
        Self { lists: (0..likeness.len()).map(likest).collect() }
    }

    /// From lists that were stored. Entries that name no other text, name one again or have no
    /// sensible likeness are left out.
    pub fn new(mut lists: Vec<Vec<(u32, f32)>>) -> Self {
        let n = lists.len();
        let mut listed_by = vec![u32::MAX; n];
        for (item, list) in (0..).zip(&mut lists) {
            list.retain(|&(other, likeness)| {
                other != item && (other as usize) < n && likeness.abs() < 1e6
            });
            list.retain(|entry| std::mem::replace(&mut listed_by[entry.0 as usize], item) != item);
            list.sort_by(|a, b| b.1.total_cmp(&a.1));
            list.truncate(NEIGHBOURS);
        }
        Self { lists }
    }

    /// Where only the order of each text's neighbours is known.
    pub fn from_ranks(lists: Vec<Vec<u32>>) -> Self {
        let falling = |list: Vec<u32>| {
            let count = list.len();
            list.into_iter().zip((1..=count).rev().map(|place| place as f32)).collect()
        };
        Self::new(lists.into_iter().map(falling).collect())
    }

    pub fn lists(&self) -> &[Vec<(u32, f32)>] {
        &self.lists
    }

    pub fn len(&self) -> usize {
        self.lists.len()
    }

    pub fn is_empty(&self) -> bool {
        self.lists.is_empty()
    }

    /// The links among some different texts, which are numbered by their places in `items`.
    pub fn subset(&self, items: &[usize]) -> Self {
        let mut places = vec![None; self.len()];
        (0..).zip(items).for_each(|(place, &item)| places[item] = Some(place));
        let kept = |&(other, likeness): &(u32, f32)| Some((places[other as usize]?, likeness));
        Self {
            lists: items
                .iter()
                .map(|&item| self.lists[item].iter().filter_map(kept).collect())
                .collect(),
        }
    }
}

/// The first of a ranked list, with likenesses to two places, so that a saved graph is short.
pub(super) fn rounded(ranked: &[(u32, f32)]) -> Vec<(u32, f32)> {
    let round = |&(other, likeness): &(u32, f32)| (other, libm::roundf(likeness * 100.0) / 100.0);
    ranked.iter().take(NEIGHBOURS).map(round).collect()
}

pub(super) fn likest_first(a: &(u32, f32), b: &(u32, f32)) -> std::cmp::Ordering {
    b.1.total_cmp(&a.1).then(a.0.cmp(&b.0))
}

/// Keeps up to `most` in no particular order, and returns a likeness that none that went exceeds.
pub(super) fn keep_likest(list: &mut Vec<(u32, f32)>, most: usize) -> f32 {
    if list.len() <= most {
        return f32::NEG_INFINITY;
    }
    let best_dropped = list.select_nth_unstable_by(most, likest_first).1.1;
    list.truncate(most);
    best_dropped
}
