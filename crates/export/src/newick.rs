//! Trees in the Newick format.

use textkin_cluster::Tree;

use crate::names::for_trees;

enum Step {
    Enter(usize),
    Comma,
    Leave(usize),
}

/// Without recursion, since a tree can be as deep as it has leaves. A fork is labelled with its
/// `support` in per cent, if it has any.
pub fn of(tree: &Tree, names: &[String], support: &[Option<f64>]) -> String {
    let names = for_trees(names);
    let branch = |node: usize| {
        if Some(node) == tree.root() {
            String::new()
        } else {
            format!(":{}", tree.nodes[node].branch_length as f32)
        }
    };
    let (mut text, mut steps) = (String::new(), Vec::from_iter(tree.root().map(Step::Enter)));
    while let Some(step) = steps.pop() {
        match step {
            Step::Enter(node) => match tree.nodes[node].children {
                Some([first, second]) => {
                    text.push('(');
                    steps.extend([
                        Step::Leave(node),
                        Step::Enter(second),
                        Step::Comma,
                        Step::Enter(first),
                    ]);
                }
                None => text += &format!("{}{}", names[node], branch(node)),
            },
            Step::Comma => text.push(','),
            Step::Leave(node) => {
                let share = support
                    .get(node)
                    .copied()
                    .flatten()
                    .map(|share| format!("{:.0}", 100.0 * share));
                text += &format!("){}{}", share.unwrap_or_default(), branch(node));
            }
        }
    }
    text + ";\n"
}

#[cfg(test)]
mod tests {
    use textkin_cluster::Node;

    use super::*;

    #[test]
    fn a_tree_as_deep_as_it_is_wide_is_written() {
        let leaves = 100_000;
        let node = |children| Node { children, branch_length: 1.0, height: 0.0 };
        let below = |leaf: usize| if leaf == 1 { 0 } else { leaves + leaf - 2 };
        let forks = (1..leaves).map(|leaf| node(Some([below(leaf), leaf])));
        let tree = Tree { nodes: (0..leaves).map(|_| node(None)).chain(forks).collect() };
        let text = of(&tree, &Vec::from_iter((0..leaves).map(|leaf| leaf.to_string())), &[]);
        assert!(text.trim_start_matches('(').starts_with("'0':1,'1':1):1,'2':1):1,"));
        assert!(text.ends_with("):1,'99999':1);\n"));
    }
}
