//! Trees over the items.

use serde::{Deserialize, Serialize};

use crate::numeric::least;
use crate::{DistanceMatrix, Error, renumbered};

/// The most items that [`neighbour_joining`] takes, since its time grows as n³.
pub const NEIGHBOUR_JOINING_LIMIT: usize = 2000;

/// A rooted binary tree. Node i is item i for the first n nodes; every later node comes after its
/// children, so the root is last and a plain loop can stand in for recursion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    pub nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// `None` for a leaf.
    pub children: Option<[usize; 2]>,
    /// The length of the branch up to the parent; 0 for the root.
    pub branch_length: f64,
    /// The longest path down to a leaf. With average linkage, the distance at which the children join.
    pub height: f64,
}

impl Tree {
    pub(crate) fn leaves(n: usize) -> Self {
        Self { nodes: vec![Node::default(); n] }
    }

    pub(crate) fn join(&mut self, children: [usize; 2], lengths: [f64; 2]) -> usize {
        let mut height: f64 = 0.0;
        for (child, length) in children.into_iter().zip(lengths) {
            let child = &mut self.nodes[child];
            child.branch_length = if length > 0.0 { length } else { 0.0 };
            height = height.max(child.height + child.branch_length);
        }
        self.nodes.push(Node { children: Some(children), branch_length: 0.0, height });
        self.nodes.len() - 1
    }

    /// The same paths between leaves, with the root on a branch at the centre of the leaves. A root
    /// inside a cluster would draw that cluster's members as if they were strangers.
    fn rooted_centrally(self) -> Self {
        let n = self.leaf_count();
        let mut below: Vec<usize> = Vec::new();
        for node in &self.nodes {
            below.push(node.children.map_or(1, |[a, b]| below[a] + below[b]));
        }
        // From the old root towards the centre: each fork with its larger and its smaller branch.
        let mut path = Vec::new();
        let mut at = self.root();
        while let Some(fork) = at.filter(|&node| 2 * below[node] > n)
            && let Some([a, b]) = self.nodes[fork].children
        {
            let (larger, smaller) = if below[a] >= below[b] { (a, b) } else { (b, a) };
            path.push((fork, larger, smaller));
            at = Some(larger);
        }
        let Some((&(_, mut inside, first_outside), onward)) = path.split_first() else {
            return self;
        };

        let length = |node: usize| self.nodes[node].branch_length;
        let mut tree = Self::leaves(n);
        let mut moved: Vec<usize> = (0..self.nodes.len()).collect();
        for node in (n..self.nodes.len()).filter(|&node| path.iter().all(|step| step.0 != node)) {
            let children = self.nodes[node].children.unwrap_or_default();
            moved[node] = tree.join(children.map(|child| moved[child]), children.map(length));
        }
        let (mut outside, mut gap) = (moved[first_outside], length(inside) + length(first_outside));
        for &(_, larger, smaller) in onward {
            outside = tree.join([moved[smaller], outside], [length(smaller), gap]);
            (inside, gap) = (larger, length(larger));
        }
        tree.join([moved[inside], outside], [gap / 2.0; 2]);
        tree
    }

    /// Each item's group, where only the forks that `hold` join their branches.
    pub(crate) fn cut(&self, holds: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut groups = Vec::from_iter(0..self.nodes.len());
        for (at, node) in self.nodes.iter().enumerate().rev().filter(|it| holds(it.0)) {
            node.children.into_iter().flatten().for_each(|child| groups[child] = groups[at]);
        }
        renumbered(&groups[..self.leaf_count()])
    }

    pub fn leaf_count(&self) -> usize {
        self.nodes.len().div_ceil(2)
    }

    /// `None` for a tree of no items.
    pub fn root(&self) -> Option<usize> {
        self.nodes.len().checked_sub(1)
    }

    /// The items in the order in which a drawing shows them.
    pub fn leaf_order(&self) -> Vec<usize> {
        self.root().map(|root| self.leaves_under(root)).unwrap_or_default()
    }

    pub fn leaves_under(&self, node: usize) -> Vec<usize> {
        let (mut order, mut pending) = (Vec::new(), vec![node]);
        while let Some(node) = pending.pop() {
            match self.nodes[node].children {
                Some([first, second]) => pending.extend([second, first]),
                None => order.push(node),
            }
        }
        order
    }
}

/// The neighbour-joining tree (Saitou and Nei 1987), for at most [`NEIGHBOUR_JOINING_LIMIT`] items.
///
/// The method gives no root: this one halves a central branch. Negative lengths become 0.
pub fn neighbour_joining(distances: &DistanceMatrix) -> Result<Tree, Error> {
    let n = distances.len();
    if n > NEIGHBOUR_JOINING_LIMIT {
        return Err(Error::TreeTooLarge { items: n, limit: NEIGHBOUR_JOINING_LIMIT });
    }
    let mut between: Vec<Vec<f64>> =
        (0..n).map(|i| distances.row(i).iter().map(|&d| d.into()).collect()).collect();
    let mut totals: Vec<f64> = between.iter().map(|row| row.iter().sum()).collect();
    let mut tree = Tree::leaves(n);
    let mut node_of: Vec<usize> = (0..n).collect();
    while node_of.len() > 1 {
        let others = (node_of.len() - 2).max(1) as f64;
        let remoteness: Vec<f64> = totals.iter().map(|total| total / others).collect();
        let partner = |i: usize| least(between[i][..i].iter().zip(&remoteness).map(|(d, r)| d - r));
        let gone = least((0..node_of.len()).map(|i| partner(i).1 - remoteness[i])).0;
        let kept = partner(gone).0;
        let gap = between[kept][gone];
        let length = ((gap + remoteness[kept] - remoteness[gone]) / 2.0).min(gap).max(0.0);
        node_of[kept] = tree.join([node_of[kept], node_of[gone]], [length, gap - length]);
        totals[kept] = 0.0;
        for other in (0..node_of.len()).filter(|&other| other != kept && other != gone) {
            let both = between[kept][other] + between[gone][other];
            let joined = (both - gap) / 2.0;
            totals[other] += joined - both;
            totals[kept] += joined;
            (between[kept][other], between[other][kept]) = (joined, joined);
        }
        node_of.swap_remove(gone);
        totals.swap_remove(gone);
        between.swap_remove(gone);
        for row in &mut between {
            row.swap_remove(gone);
        }
    }
    Ok(tree.rooted_centrally())
}
