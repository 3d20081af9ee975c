//! Identical texts count once, so that they always land in one cluster.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

/// The different things in a list. They are in order of first appearance.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Distinct {
    /// For each item, its position among the different ones.
    slots: Vec<u32>,
    /// For each different one, its first item.
    firsts: Vec<u32>,
    /// For each item, the next that is the same; 0 if there is none.
    nexts: Vec<u32>,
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
        let slots = Vec::from_iter(items.into_iter().zip(0..).map(slot));
        let (mut nexts, mut later) = (vec![0; slots.len()], vec![0; firsts.len()]);
        for item in (0..slots.len()).rev() {
            nexts[item] = std::mem::replace(&mut later[slots[item] as usize], item as u32);
        }
        Self { slots, firsts, nexts }
    }

    pub fn items(&self) -> usize {
        self.slots.len()
    }

    pub fn different(&self) -> usize {
        self.firsts.len()
    }

    /// An item's position among the different ones.
    pub fn slot(&self, item: usize) -> usize {
        self.slots[item] as usize
    }

    /// The items that are the different one in that position.
    pub fn items_of(&self, slot: usize) -> impl Iterator<Item = usize> + '_ {
        let next = |&item: &usize| Some(self.nexts[item] as usize).filter(|&next| next > 0);
        std::iter::successors(Some(self.firsts[slot] as usize), next)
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
        let repeated =
            (0..self.different()).filter(|&slot| self.nexts[self.firsts[slot] as usize] > 0);
        repeated.map(|slot| self.items_of(slot).collect()).collect()
    }
}
