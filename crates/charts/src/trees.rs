//! Trees, with the root on the left and a leaf to a row.

use textkin_cluster::Tree;

use crate::Rect;
use crate::axis::{Scale, extent, ticks};
use crate::canvas::{Canvas, END, MIDDLE, Px};
use crate::legend::Partition;
use crate::strip::Track;
use crate::text::{LINE, short_names, shorten, widest};

const ROW: f64 = LINE + 2.0;
/// A tree with more leaves is squeezed and loses its names.
const MOST_NAMED: usize = 200;
const MOST_NAMED_IN_PRINT: usize = 400;
const SQUEEZED_HEIGHT: f64 = 900.0;

fn branches(canvas: &mut Canvas, tree: &Tree, xs: &[f64], track: Track) -> Vec<f64> {
    let mut ys = vec![0.0; tree.nodes.len()];
    for (place, &leaf) in track.order.iter().enumerate() {
        ys[leaf] = track.origin + (place as f64 + 0.5) * track.cell;
    }
    let ([top, bottom], mut path) = (track.span, String::new());
    for (node, children) in tree.nodes.iter().map(|node| node.children).enumerate() {
        let Some([a, b]) = children else { continue };
        ys[node] = ys[a].midpoint(ys[b]);
        let (x, [from, to]) = (Px(xs[node]), [a, b].map(|child| ys[child].clamp(top, bottom)));
        if from != to {
            path += &format!("M{x} {}V{}", Px(from), Px(to));
        }
        for child in [a, b].into_iter().filter(|&child| (top..=bottom).contains(&ys[child])) {
            path += &format!("M{x} {}H{}", Px(ys[child]), Px(xs[child]));
        }
    }
    let weight = if track.cell < 3.0 { "0.6" } else { "1" };
    canvas.stroke(
        &path,
        canvas.theme.muted(),
        &format!(r#" stroke-width="{weight}" stroke-linecap="square""#),
    );
    ys
}

/// In per cent, above each branch that at least half of the other trees have.
fn support_values(canvas: &mut Canvas, shares: &[Option<f64>], xs: &[f64], ys: &[f64]) {
    let style = format!(r#"{END} font-size="9""#);
    for (node, share) in shares.iter().enumerate() {
        if let Some(share) = share.filter(|&share| share >= 0.5) {
            canvas.text(
                (xs[node] - 2.0).max(16.0),
                ys[node] - 7.0,
                &format!("{:.0}", 100.0 * share),
                canvas.theme.accent(),
                &style,
            );
        }
    }
}

/// Distances crowd far from 0, so the scale starts a little below the first join.
fn joining_heights(tree: &Tree, pixels: [f64; 2]) -> (Scale, Vec<f64>) {
    let joins = tree.nodes.iter().filter(|node| node.children.is_some());
    let [low, high] = extent(joins.map(|node| node.height));
    let low = if high > low { (low - (high - low) * 0.1).max(0.0) } else { 0.0 };
    let scale = Scale { values: [low, if high > 0.0 { high } else { 1.0 }], pixels };
    (scale, tree.nodes.iter().map(|node| scale.at(node.height.max(low))).collect())
}

fn depths(tree: &Tree, pixels: [f64; 2]) -> (Scale, Vec<f64>) {
    let mut depths = vec![0.0; tree.nodes.len()];
    for (parent, node) in tree.nodes.iter().enumerate().rev() {
        for &child in node.children.iter().flatten() {
            depths[child] = depths[parent] + tree.nodes[child].branch_length;
        }
    }
    let scale = Scale { values: extent(depths.iter().copied()), pixels };
    (scale, depths.into_iter().map(|depth| scale.at(depth)).collect())
}

pub fn beside_heatmap(canvas: &mut Canvas, track: Track, width: f64) {
    let tree = &canvas.report.overview.dendrogram;
    branches(canvas, tree, &joining_heights(tree, [width, 1.0]).1, track);
}

pub fn draw(canvas: &mut Canvas, is_joined: bool) -> Option<()> {
    let (report, theme) = (canvas.report, canvas.theme);
    let tree = if is_joined { report.joined_tree.ready()? } else { &report.overview.dendrogram };
    let (order, names) = (tree.leaf_order(), short_names(&report.names));
    let is_named = order.len() <= if canvas.is_print() { MOST_NAMED_IN_PRINT } else { MOST_NAMED };
    let room = (widest(&names) + 6.0).min(canvas.width * 0.42);
    let right = canvas.width.min(860.0) - if is_named { room + 18.0 } else { 34.0 };
    let (scale, xs) =
        if is_joined { depths(tree, [14.0, right]) } else { joining_heights(tree, [right, 14.0]) };
    let height = if is_named { ROW * order.len() as f64 } else { SQUEEZED_HEIGHT };
    let track = Track::new(&order, canvas.y + 42.0, height);

    let measure = if is_joined { "along the branches" } else { "at which branches join" };
    let heading = format!("{} {measure}", report.distance_title());
    canvas.text(0.0, canvas.y + 7.0, &shorten(&heading, canvas.width), theme.muted(), "");
    for (value, text) in ticks(scale.values, right / 70.0) {
        let x = scale.at(value);
        canvas.text(x, canvas.y + 27.0, &text, theme.muted(), MIDDLE);
        canvas.line(
            [x, canvas.y + 36.0],
            [x, track.span[1]],
            theme.rule(),
            r#" stroke-dasharray="1 3""#,
        );
    }
    let ys = branches(canvas, tree, &xs, track);
    let support = report.support.ready().filter(|_| is_named);
    if let Some(support) = support {
        support_values(
            canvas,
            if is_joined { &support.joined_tree } else { &support.dendrogram },
            &xs,
            &ys,
        );
    }

    let clusters =
        report.solution.ready().map(|found| Partition::of_clusters("Cluster", found.consensus()));
    if let Some(clusters) = clusters.as_ref().filter(|_| !is_named) {
        canvas.strip(track, clusters, [right + 6.0, 14.0], true);
    }
    for (leaf, y) in track.middles() {
        let x = xs[leaf];
        if is_named {
            if let Some(clusters) = &clusters {
                canvas.of_document(leaf, |canvas| {
                    canvas.marker(clusters, clusters.parts[leaf], [x + 5.0, y], 4.0)
                });
            }
            canvas.name(x + 15.0, y, leaf, &shorten(names[leaf], room), "");
        } else if !canvas.is_print() && order.len() <= crate::canvas::MOST_TOOLTIPS {
            let row = Rect::new(x - 30.0, y - track.cell / 2.0, right + 50.0 - x, track.cell);
            canvas.of_document(leaf, |canvas| canvas.target(row));
        }
        if canvas.look.selected == Some(leaf) {
            canvas.ring([x + 5.0, y], 7.5, theme.accent());
        }
    }
    canvas.y = track.span[1];
    clusters.iter().for_each(|clusters| canvas.legend(clusters, is_named));
    if let Some(support) = support {
        canvas.caption(&format!("{} It is given in per cent, from 50 up.", support.sentence()));
    }
    if is_joined {
        canvas
            .caption("The method gives no root: where the tree starts on the left means nothing.");
    }
    Some(())
}
