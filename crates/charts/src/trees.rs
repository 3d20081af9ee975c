//! Trees, with the root on the left and a leaf to a row.

use textkin_cluster::Tree;
use textkin_likeness::Member;
use textkin_studies::questions::labels::KnownLabel;
use textkin_telling::{distance_title, support_in_words};

use crate::Rect;
use crate::axis::{Scale, extent, ticks};
use crate::canvas::{Canvas, END, MIDDLE, Px, placed};
use crate::legend::Partition;
use crate::strip::Track;
use crate::text::{LINE, short_names, shorten, widest};
use crate::tree_page::{HEAD, Setting};

/// On screen a tree gets no taller, and names only every so many leaves.
const MOST_HEIGHT: f64 = 9_650.0;
const HEIGHT_WITHOUT_NAMES: f64 = 900.0;
/// Under a very long legend, the page has to give way.
const LEAST_HEIGHT: f64 = 300.0;
/// In a column: what branches need, what names may ask for, and the gap to the next.
const LEAST_BRANCHES: f64 = 70.0;
const LONGEST_NAME: f64 = 130.0;
const GUTTER: f64 = 10.0;

fn branches(canvas: &mut Canvas, tree: &Tree, xs: &[f64], track: Track) -> Vec<f64> {
    let mut ys = vec![0.0; tree.nodes.len()];
    for (place, &document) in track.order.iter().enumerate() {
        ys[canvas.report.sample.stand_in(document).0] =
            track.origin + (place as f64 + 0.5) * track.cell;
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
fn support_values(
    canvas: &mut Canvas,
    shares: &[Option<f64>],
    xs: &[f64],
    ys: &[f64],
    track: Track,
) {
    let is_here = |y: f64| (track.span[0]..track.span[1]).contains(&y);
    let style = format!(r#"{END} font-size="9""#);
    for (node, share) in shares.iter().enumerate() {
        if let Some(share) = share.filter(|&share| share >= 0.5 && is_here(ys[node])) {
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
        let Some([a, b]) = fork.children.filter(|[a, b]| (ys[*a] - ys[*b]).abs() >= LINE / 2.0)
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

/// A tree, and what is said of its leaves.
struct Labelled<'a> {
    tree: &'a Tree,
    is_joined: bool,
    /// Empty if the leaves go unnamed.
    names: Vec<String>,
    label: Option<&'a KnownLabel>,
    clusters: Option<Partition<'a>>,
}

impl Labelled<'_> {
    fn has_rows(&self, setting: Setting) -> bool {
        !self.names.is_empty() && setting.every == 1
    }

    fn setting(&self, canvas: &Canvas) -> Setting {
        let leaves = self.tree.leaf_count();
        if canvas.wants_names(false) {
            return Setting::within(leaves, f64::MAX);
        }
        let is_named = !self.names.is_empty();
        let most = if is_named { MOST_HEIGHT } else { HEIGHT_WITHOUT_NAMES };
        if !canvas.is_print() {
            return Setting::within(leaves, most);
        }
        let room = |columns, every| {
            let setting = Setting { columns, every, ..Setting::within(leaves, most) };
            canvas.room_on_page(|trial| self.foot(trial, setting)).max(LEAST_HEIGHT)
        };
        let least_column = widest(&self.names).min(LONGEST_NAME) + LEAST_BRANCHES + GUTTER;
        Setting::in_columns(leaves, [canvas.width, room(2, 1)], least_column)
            .filter(|_| is_named)
            .unwrap_or_else(|| Setting::within(leaves, room(1, leaves)))
    }

    /// The stretch of the tree that the track shows, under an axis of its own.
    fn column(&self, canvas: &mut Canvas, track: Track, width: f64, setting: Setting) {
        let (tree, theme, has_rows) = (self.tree, canvas.theme, self.has_rows(setting));
        let least = if setting.columns > 1 { LONGEST_NAME + 6.0 } else { 0.0 };
        let room = (widest(&self.names) + 6.0).min((width * 0.42).max(least));
        let right = width.min(860.0) - if self.names.is_empty() { 34.0 } else { room + 18.0 };
        let (scale, xs) = match self.is_joined {
            true => depths(tree, [14.0, right]),
            false => joining_heights(tree, [right, 14.0]),
        };
        for (value, text) in ticks(scale.values, right / 70.0) {
            let (x, top) = (scale.at(value), track.span[0]);
            canvas.text(x, top - 15.0, &text, theme.muted(), MIDDLE);
            let dotted = r#" stroke-dasharray="1 3""#;
            canvas.line([x, top - 6.0], [x, track.span[1]], theme.rule(), dotted);
        }
        let ys = branches(canvas, tree, &xs, track);
        if !canvas.is_print() {
            branch_targets(canvas, tree, self.is_joined, &xs, &ys);
        }
        if let Some(support) = canvas.report.support.ready().filter(|_| has_rows) {
            let shares = if self.is_joined { &support.joined_tree } else { &support.dendrogram };
            support_values(canvas, shares, &xs, &ys, track);
        }
        if let Some(clusters) = self.clusters.as_ref().filter(|_| !has_rows) {
            canvas.strip(track, clusters, [right + 2.0, 9.0], true);
        }
        let selected_at = track.middle_of(canvas.look.selected);
        for (place, (leaf, y)) in track.middles().enumerate() {
            let x = if has_rows { xs[canvas.report.sample.stand_in(leaf).0] } else { right };
            if let Some(clusters) = self.clusters.as_ref().filter(|_| has_rows) {
                canvas.of_document(leaf, |canvas| {
                    canvas.markers(clusters, clusters.parts[leaf], &[[x + 5.0, y]], 4.0)
                });
            }
            let is_selected = canvas.look.selected == Some(leaf);
            let gives_way = !has_rows && selected_at.is_some_and(|at| (at - y).abs() < LINE);
            if let Some(name) = self.names.get(leaf)
                && (is_selected || (place % setting.every == 0 && !gives_way))
            {
                let class = self.label.and_then(|label| label.class_of[leaf]);
                let colour = class.map_or(theme.ink(), |class| theme.class_as_text(class));
                canvas.name_in(colour, [x + 15.0, y], leaf, &shorten(name, room), "");
            }
            if is_selected {
                canvas.ring([x + 5.0, y], 7.5, theme.accent());
            }
        }
    }

    fn foot(&self, canvas: &mut Canvas, setting: Setting) {
        let has_rows = self.has_rows(setting);
        self.clusters.iter().for_each(|clusters| canvas.legend(clusters, has_rows));
        canvas.note_sample(self.tree.leaf_count());
        if setting.columns > 1 {
            canvas.note("Each column carries on from the foot of the one before.");
        }
        if !self.names.is_empty() && !has_rows {
            canvas.note(&format!("One leaf in {} is named.", setting.every));
        }
        if let Some(support) = canvas.report.support.ready().filter(|_| has_rows) {
            canvas.caption(&format!(
                "{} It is given in per cent, from 50 up.",
                support_in_words(support)
            ));
        }
        if self.is_joined {
            canvas.caption(
                "The method gives no root: where the tree starts on the left means nothing.",
            );
        }
    }
}

pub fn draw(canvas: &mut Canvas, is_joined: bool, label: Option<usize>) -> Option<()> {
    let report = canvas.report;
    let tree = if is_joined { report.joined_tree.ready()? } else { &report.overview.dendrogram };
    let label = label.map_or(Some(None), |label| report.known_labels().get(label).map(Some))?;
    // Colours alone cannot tell many labels apart, so each leaf has its label in words too.
    let with_label = |(leaf, name): (usize, &str)| match label
        .and_then(|label| Some(&label.classes[label.class_of[leaf]?]))
    {
        Some(class) if !name.contains(class) => format!("{name} · {class}"),
        _ => name.to_owned(),
    };
    let names = if canvas.wants_names(true) { short_names(&report.names) } else { Vec::new() };
    let names = names.into_iter().enumerate().map(with_label).collect();
    let clusters = report
        .solution
        .ready()
        .map(|found| Partition::of_clusters(report, "Cluster", &found.clusters));
    let labelled = Labelled { tree, is_joined, names, label, clusters };
    let (order, setting) = (
        Vec::from_iter(tree.leaf_order().into_iter().map(|leaf| report.sample.place(Member(leaf)))),
        labelled.setting(canvas),
    );
    let Setting { columns, scale, row, .. } = setting;

    let measure = if is_joined { "along the branches" } else { "at which branches join" };
    let heading = shorten(&format!("{} {measure}", distance_title(report)), canvas.width);
    canvas.text(0.0, canvas.y + 7.0, &heading, canvas.theme.muted(), "");
    let (width, height) =
        (canvas.width / scale / columns as f64, row * order.len().div_ceil(columns) as f64);
    let whole = Track::new(&order, HEAD, row * order.len() as f64);
    for column in 0..columns {
        let (x, y) = (Px(column as f64 * width * scale), Px(canvas.y));
        canvas.push(&format!(r#"<g transform="translate({x} {y}) scale({scale:.3})">"#));
        let origin = HEAD - column as f64 * height;
        let bottom = HEAD + height.min(row * order.len() as f64 + origin - HEAD);
        let track = Track { origin, span: [HEAD, bottom], ..whole };
        labelled.column(canvas, track, width - if columns > 1 { GUTTER } else { 0.0 }, setting);
        canvas.push("</g>");
    }
    canvas.y += (HEAD + height) * scale;
    labelled.foot(canvas, setting);
    Some(())
}
