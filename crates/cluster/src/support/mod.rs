//! How many other trees bear out each branch of a tree.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Tree;
use crate::random::Random;

/// When two trees count as having the same branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Branches {
    /// The same leaves lie below it. For trees whose root has a meaning, as with average linkage.
    Clades,
    /// It parts the leaves in the same way, wherever the root is. For neighbour joining.
    Splits,
}

/// For each node of `tree`, the share of `others` that have the branch above it.
///
/// `None` for a branch that every tree has, such as a leaf's or the root's, and everywhere if there
/// are no others. All of the trees must have the same leaves.
pub fn support(tree: &Tree, others: &[Tree], branches: Branches) -> Vec<Option<f64>> {
    if others.is_empty() {
        return vec![None; tree.nodes.len()];
    }
    let mut random = Random::new(0, "support");
    let mut key = || (0..8).fold(0, |key: u128, _| key << 16 | random.below(1 << 16) as u128);
    let keys: Vec<u128> = (0..tree.leaf_count()).map(|_| key()).collect();
    let own = fingerprints(tree, &keys, branches);
    let mut counts: BTreeMap<u128, usize> = own.iter().flatten().map(|&print| (print, 0)).collect();
    for other in others {
        assert_eq!(other.leaf_count(), keys.len());
        let mut prints = fingerprints(other, &keys, branches);
        // The root's two branches are one split, which must count once.
        prints.sort_unstable();
        prints.dedup();
        for print in prints.into_iter().flatten() {
            counts.entry(print).and_modify(|count| *count += 1);
        }
    }
    own.into_iter().map(|print| Some(counts[&print?] as f64 / others.len() as f64)).collect()
}

/// For each branch that tells something, the exclusive or of its leaves' random keys. Two different
/// sets of leaves agree in it with a chance of 2⁻¹²⁸.
fn fingerprints(tree: &Tree, keys: &[u128], branches: Branches) -> Vec<Option<u128>> {
    let mut below: Vec<(u128, usize)> = Vec::with_capacity(tree.nodes.len());
    for (at, node) in tree.nodes.iter().enumerate() {
        below.push(match node.children {
            Some([a, b]) => (below[a].0 ^ below[b].0, below[a].1 + below[b].1),
            None => (keys[at], 1),
        });
    }
    let (all, n) = below.last().copied().unwrap_or_default();
    let fingerprint = |&(print, size): &(u128, usize)| match branches {
        Branches::Clades => (size > 1 && size < n).then_some(print),
        Branches::Splits => (size > 1 && size + 1 < n).then_some(print.min(print ^ all)),
    };
    below.iter().map(fingerprint).collect()
}
