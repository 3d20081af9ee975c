//! Identical texts count once, so that they always land in one cluster.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

/// The different things in a list. They are in order of first appearance, and their positions never
/// leave the lists that this turns into one another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Distinct {
    /// For each item, its position among the different ones.
    slots: Vec<u32>,
    /// For each different one, its first item.
    firsts: Vec<u32>,
}

impl Distinct {
    pub fn of<T: Hash + Eq>(items: impl IntoIterator<Item = T>) -> Self {
        let (mut known, mut firsts) = (HashMap::new(), Vec::new());
        let slot = |(item, at)| {
            *known.entry(item).or_insert_with(|| {
                firsts.push(at);
                firsts.len() as u32 - 1
            })
        };
        Self { slots: items.into_iter().zip(0..).map(slot).collect(), firsts }
    }

    pub fn items(&self) -> usize {
        self.slots.len()
    }

    pub fn different(&self) -> usize {
        self.firsts.len()
    }

    pub(crate) fn slot(&self, item: usize) -> usize {
        self.slots[item] as usize
    }

    /// The first item of each different one.
    pub fn firsts(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.firsts.iter().map(|&item| item as usize)
    }

    /// From a value for each item to one for each different one.
    pub fn once<T: Clone>(&self, values: &[T]) -> Vec<T> {
        self.firsts().map(|item| values[item].clone()).collect()
    }

    /// From a value for each different one to one for each item.
    pub fn repeated<T: Clone>(&self, values: &[T]) -> Vec<T> {
        self.slots.iter().map(|&slot| values[slot as usize].clone()).collect()
    }

    /// Each set of items that are the same.
    pub fn repeats(&self) -> Vec<Vec<usize>> {
        let mut sets = vec![Vec::new(); self.different()];
        (0..self.items()).for_each(|item| sets[self.slot(item)].push(item));
        sets.retain(|same| same.len() > 1);
        sets
    }
}
