//! Trees, with the root on the left and a leaf to a row.

use textkin_cluster::Tree;

use crate::Rect;
use crate::axis::{Scale, extent, ticks};
use crate::canvas::{Canvas, END, MIDDLE, Px, placed};
use crate::legend::Partition;
use crate::strip::Track;
use crate::text::{LINE, short_names, shorten, widest};

const ROW: f64 = LINE + 2.0;
/// A tree with more leaves gets no taller, and names only every so many.
const MOST_ROWS: usize = 600;
const MOST_ROWS_IN_PRINT: usize = 400;
const HEIGHT_WITHOUT_NAMES: f64 = 900.0;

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

/// Lets a click on a branch pick the leaves under it.
fn branch_targets(canvas: &mut Canvas, tree: &Tree, is_joined: bool, xs: &[f64], ys: &[f64]) {
    let leaves = tree.leaf_count();
    for (node, fork) in tree.nodes.iter().enumerate().skip(leaves) {
        let Some([a, b]) = fork.children.filter(|[a, b]| (ys[*a] - ys[*b]).abs() >= ROW / 2.0)
        else {
            continue;
        };
        let area = Rect::new(xs[node] - 4.0, ys[a].min(ys[b]), 8.0, (ys[a] - ys[b]).abs());
        let (kind, number) = (if is_joined { "joined" } else { "averaged" }, node - leaves + 1);
        canvas.push(&format!(
            r#"<rect data-branch="{kind} {number}" {} fill-opacity="0"/>"#,
            placed(area)
        ));
    }
}

pub fn draw(canvas: &mut Canvas, is_joined: bool, label: Option<usize>) -> Option<()> {
    let (report, theme) = (canvas.report, canvas.theme);
    let tree = if is_joined { report.joined_tree.ready()? } else { &report.overview.dendrogram };
    let label = label.map_or(Some(None), |label| report.known_labels().get(label).map(Some))?;
    let class_of = |leaf: usize| label.and_then(|label| Some((label.class_of[leaf]?, label)));
    // Colours alone cannot tell many labels apart, so each leaf has its label in words too.
    let with_label = |(leaf, name): (usize, &str)| match class_of(leaf) {
        Some((class, label)) if !name.contains(&label.classes[class]) => {
            format!("{name} · {}", label.classes[class])
        }
        _ => name.to_owned(),
    };
    let (order, names) = (
        tree.leaf_order(),
        Vec::from_iter(short_names(&report.names).into_iter().enumerate().map(with_label)),
    );
    let is_named = canvas.wants_names(true);
    let most_rows = if canvas.is_print() { MOST_ROWS_IN_PRINT } else { MOST_ROWS };
    let every = if canvas.wants_names(false) { 1 } else { order.len().div_ceil(most_rows) };
    let has_rows = is_named && every == 1;
    let room = (widest(&names) + 6.0).min(canvas.width * 0.42);
    let right = canvas.width.min(860.0) - if is_named { room + 18.0 } else { 34.0 };
    let (scale, xs) =
        if is_joined { depths(tree, [14.0, right]) } else { joining_heights(tree, [right, 14.0]) };
    let height = ROW * order.len() as f64 / every as f64;
    let height = if is_named { height } else { height.min(HEIGHT_WITHOUT_NAMES) };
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
    if !canvas.is_print() {
        branch_targets(canvas, tree, is_joined, &xs, &ys);
    }
    let support = report.support.ready().filter(|_| has_rows);
    if let Some(support) = support {
        support_values(
            canvas,
            if is_joined { &support.joined_tree } else { &support.dendrogram },
            &xs,
            &ys,
        );
    }

    let clusters = report
        .solution
        .ready()
        .map(|found| Partition::of_clusters(report, "Cluster", found.consensus()));
    if let Some(clusters) = clusters.as_ref().filter(|_| !has_rows) {
        canvas.strip(track, clusters, [right + 2.0, 9.0], true);
    }
    let selected_at = track.middle_of(canvas.look.selected);
    for (place, (leaf, y)) in track.middles().enumerate() {
        let x = if has_rows { xs[leaf] } else { right };
        if let Some(clusters) = clusters.as_ref().filter(|_| has_rows) {
            canvas.of_document(leaf, |canvas| {
                canvas.marker(clusters, clusters.parts[leaf], [x + 5.0, y], 4.0)
            });
        }
        let gives_way = !has_rows && selected_at.is_some_and(|at| (at - y).abs() < LINE);
        if is_named && (canvas.look.selected == Some(leaf) || (place % every == 0 && !gives_way)) {
            let colour =
                class_of(leaf).map_or(theme.ink(), |(class, _)| theme.class_as_text(class));
            canvas.name_in(colour, [x + 15.0, y], leaf, &shorten(&names[leaf], room), "");
        }
        if canvas.look.selected == Some(leaf) {
            canvas.ring([x + 5.0, y], 7.5, theme.accent());
        }
    }
    canvas.y = track.span[1];
    clusters.iter().for_each(|clusters| canvas.legend(clusters, has_rows));
    if is_named && !has_rows {
        canvas.note(&format!("One leaf in {every} is named."));
    }
    if let Some(support) = support {
        canvas.caption(&format!("{} It is given in per cent, from 50 up.", support.sentence()));
    }
    if is_joined {
        canvas
            .caption("The method gives no root: where the tree starts on the left means nothing.");
    }
    Some(())
}
