//! The distances as a tree.

use textkin_charts::Figure;
use yew::prelude::*;

use super::{ViewProps, headings, not_yet, section, text};
use crate::widgets::{Fold, Table, choice, notice};

fn joins(props: &ViewProps, tree: &textkin_cluster::Tree) -> Html {
    let (leaves, nodes) = (tree.leaf_count(), tree.nodes.clone());
    let row = props.rows(move |props, join| {
        let branch = |node: usize| {
            let end = if node < leaves {
                props.name(node)
            } else {
                text(format!("join {}", node - leaves + 1))
            };
            html! { <>{ end }{ format!(" ({:.3})", nodes[node].branch_length) }</> }
        };
        super::cells(
            text(join + 1),
            nodes[leaves + join].children.into_iter().flatten().map(branch),
        )
    });
    html! { <Table title="Joins" head={headings("Join", ["One branch (length)", "The other"])} count={tree.nodes.len() - leaves} {row} /> }
}

#[component]
pub fn Tree(props: &ViewProps) -> Html {
    let figure = use_state(|| Figure::JoinedTree);
    let kinds = vec![
        (Figure::JoinedTree, "neighbour joining".to_owned()),
        (Figure::Dendrogram, "average linkage".to_owned()),
    ];
    let (explanation, tree) = match *figure {
        Figure::JoinedTree => (
            "Neighbour joining makes the path between two leaves as near as it can to their distance. The tree has no \
             true root, and kinship on it need not mean descent.",
            props.report.joined_tree.as_ref().map(|tree| (**tree).as_ref()),
        ),
        _ => (
            "Average linkage joins the two closest groups again and again. The nearer the leaves a join is, the more alike they are.",
            Some(Ok(&props.report.overview.dendrogram)),
        ),
    };
    let drawn = match tree {
        None => not_yet(),
        Some(Err(error)) => notice(false, &error.to_string(), Html::default()),
        Some(Ok(tree)) => {
            html! { <>{ props.chart(*figure) }<Fold summary="The joins as a table">{ joins(props, tree) }</Fold></> }
        }
    };
    let current = *figure;
    let body = html! { <>{ choice("Built by", kinds, &current, Callback::from(move |kind| figure.set(kind))) }{ drawn }</> };
    section("Tree", explanation, body)
}
