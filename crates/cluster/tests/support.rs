//! Support values for a tree's branches.

mod common;

use common::crowded;
use textkin_cluster::support::{Branches, support};
use textkin_cluster::{Node, Tree, average_linkage, neighbour_joining};

/// Joins are numbered on from the leaves.
fn tree(joins: &[[usize; 2]]) -> Tree {
    let forks = joins.iter().map(|&children| Node { children: Some(children), ..Node::default() });
    Tree { nodes: std::iter::repeat_n(Node::default(), joins.len() + 1).chain(forks).collect() }
}

#[test]
fn matches_a_worked_example() {
    // ((a, b), (c, (d, e))), against the same splits from another root, and against ((a, c), b).
    let own = tree(&[[0, 1], [3, 4], [2, 6], [5, 7]]);
    let rerooted = tree(&[[0, 1], [5, 2], [6, 3], [7, 4]]);
    let swapped = tree(&[[0, 2], [5, 1], [3, 4], [6, 7]]);
    let others = [own.clone(), own.clone(), rerooted, swapped];
    let (clades, splits) =
        (support(&own, &others, Branches::Clades), support(&own, &others, Branches::Splits));
    assert_eq!(clades[5..], [Some(0.75), Some(0.75), Some(0.5), None]);
    assert_eq!(splits[5..], [Some(0.75), Some(1.0), Some(0.75), None]);
    assert_eq!(clades[..5], [None; 5]);
}

fn leaves_below(tree: &Tree) -> Vec<u32> {
    let mut sets: Vec<u32> = Vec::new();
    for (at, node) in tree.nodes.iter().enumerate() {
        sets.push(node.children.map_or_else(|| 1 << at, |[a, b]| sets[a] | sets[b]));
    }
    sets
}

#[test]
fn agrees_with_comparing_sets_of_leaves() {
    let labels = [0, 0, 0, 1, 1, 1, 1, 2, 2];
    let trees: Vec<Tree> =
        (1..=20).map(|seed| neighbour_joining(&crowded(&labels, seed)).unwrap()).collect();
    let shares = support(&trees[0], &trees[1..], Branches::Splits);
    for (set, share) in leaves_below(&trees[0]).into_iter().zip(shares) {
        let has = |tree: &&Tree| leaves_below(tree).iter().any(|&it| it == set || it == 511 ^ set);
        let expected = trees[1..].iter().filter(has).count() as f64 / 19.0;
        assert_eq!(share, (2..=7).contains(&set.count_ones()).then_some(expected));
    }
}

#[test]
fn tiny_trees_and_no_others_have_no_support() {
    for n in 0..3 {
        let trees = [average_linkage(&crowded(&vec![0; n], 1))];
        assert!(support(&trees[0], &trees, Branches::Clades).iter().all(Option::is_none));
    }
    assert_eq!(support(&tree(&[[0, 1], [2, 3]]), &[], Branches::Clades), [None; 5]);
}
