//! Who is labelled as what. A *slot* numbers the classes that occur, without gaps, and a *column*
//! the known items.

use std::collections::BTreeMap;

use super::Candidates;
use crate::numeric::mean;

pub(super) struct Collection<'a> {
    pub origins: &'a [usize],
    /// Each column's item.
    pub known: Vec<usize>,
    /// Each slot's columns.
    pub members: Vec<Vec<usize>>,
    /// Each slot's class.
    pub classes: Vec<usize>,
    /// Each slot's size over the mean size.
    pub sizes: Vec<f64>,
    /// What each slot weighs, 1 on average.
    pub weights: Vec<f64>,
}

impl<'a> Collection<'a> {
    pub fn new(labels: &[Option<usize>], origins: &'a [usize], candidates: Candidates) -> Self {
        assert_eq!(labels.len(), origins.len());
        let (mut known, mut by_class) = (Vec::new(), BTreeMap::<usize, Vec<usize>>::new());
        for (item, class) in labels.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
            by_class.entry(class).or_default().push(known.len());
            known.push(item);
        }
        let (classes, members): (_, Vec<Vec<usize>>) = by_class.into_iter().unzip();
        let relative = |it: &Vec<usize>| (it.len() * members.len()) as f64 / known.len() as f64;
        let sizes = Vec::from_iter(members.iter().map(relative));
        // How much of an author is at hand says nothing. But a code that is rare stays rare, and one
        // stray answer must not take half of a theme.
        let weights = match candidates {
            Candidates::SameSource => sizes.clone(),
            Candidates::Open | Candidates::Closed => vec![1.0; sizes.len()],
        };
        Self { origins, known, members, classes, sizes, weights }
    }

    /// The mean of a slot's values that are finite.
    pub fn mean_in(&self, slot: usize, value: impl Fn(usize) -> f64) -> Option<f64> {
        let values = self.members[slot].iter().map(|&column| value(column));
        let values = Vec::from_iter(values.filter(|value| value.is_finite()));
        (!values.is_empty()).then(|| mean(&values))
    }

    /// The weighted mean of the classes' means.
    pub fn balanced_mean(&self, value: impl Fn(usize) -> f64) -> Option<f64> {
        let (mut sum, mut total) = (0.0, 0.0);
        for (slot, weight) in self.weights.iter().enumerate() {
            let Some(mean) = self.mean_in(slot, &value) else { continue };
            (sum, total) = (sum + weight * mean, total + weight);
        }
        (total > 0.0).then(|| sum / total)
    }

    /// The slots that have a text of another origin than an item's.
    pub fn candidates_for(&self, item: usize) -> Vec<usize> {
        let is_apart = |&column: &usize| self.origins[self.known[column]] != self.origins[item];
        (0..self.members.len()).filter(|&slot| self.members[slot].iter().any(is_apart)).collect()
    }
}

/// Those of `places` with one origin, in the order of the first of them.
pub(super) fn by_origin(places: &[usize], origin: impl Fn(usize) -> usize) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for &place in places {
        groups.entry(origin(place)).or_default().push(place);
    }
    let mut groups: Vec<Vec<usize>> = groups.into_values().collect();
    groups.sort_by_key(|group| group[0]);
    groups
}
