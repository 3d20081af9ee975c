//! Keeps texts' plans between tiles, within a memory budget.

use std::collections::{BTreeMap, BTreeSet};

use super::encoder::{Encoder, Planned};
use super::plan::Advice;
use crate::Text;

/// The memory for plans, which only the texts in use at one moment may exceed.
const BUDGET_BYTES: usize = 192 << 20;

/// An allowance for a plan's place in the map.
const ENTRY_BYTES: usize = 64;

pub struct Plans {
    by_id: BTreeMap<u128, Vec<Advice>>,
    bytes: usize,
    budget: usize,
}

impl Default for Plans {
    fn default() -> Self {
        Self { by_id: BTreeMap::new(), bytes: 0, budget: BUDGET_BYTES }
    }
}

impl Plans {
    /// Plans `text` unless it is known. If room is short, keeps only the plans `in_use`.
    pub fn ensure(&mut self, text: Text<'_>, in_use: &[Text<'_>], encoder: &mut Encoder) {
        if self.by_id.contains_key(&text.id) {
            return;
        }
        let needed = footprint(text.bytes.len());
        if self.bytes + needed > self.budget {
            let in_use: BTreeSet<u128> = in_use.iter().map(|text| text.id).collect();
            self.by_id.retain(|id, _| in_use.contains(id));
            self.bytes = self.by_id.values().map(|plan| footprint(plan.len())).sum();
        }
        self.by_id.insert(text.id, encoder.plan(text.bytes));
        self.bytes += needed;
    }

    /// A text that [`Self::ensure`] has planned and kept.
    pub fn get<'a>(&'a self, text: Text<'a>) -> Planned<'a> {
        let advice = &self.by_id[&text.id];
        assert_eq!(advice.len(), text.bytes.len(), "two texts share an id");
        Planned { bytes: text.bytes, advice }
    }
}

fn footprint(positions: usize) -> usize {
    positions * size_of::<Advice>() + ENTRY_BYTES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_keeps_what_is_in_use_and_drops_the_rest() {
        let text = |id| Text { id, bytes: &[7; 99] };
        let mut encoder = Encoder::default();
        let mut plans = Plans { budget: 3 * footprint(99), ..Plans::default() };
        let mut kept_after = |id| {
            plans.ensure(text(id), &[text(1)], &mut encoder);
            plans.by_id.keys().copied().collect::<Vec<_>>()
        };
        for id in [0, 1, 1] {
            kept_after(id);
        }
        assert_eq!(kept_after(2), [0, 1, 2]);
        assert_eq!(kept_after(3), [1, 3]);
        assert_eq!(kept_after(4), [1, 3, 4]);
    }
}
