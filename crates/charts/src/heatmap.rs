//! All that surrounds the matrix of distances.

use crate::axis::rounded;
use crate::bitmap::PRINT_SIDE;
use crate::canvas::{Canvas, END, placed};
use crate::legend::Partition;
use crate::strip::Track;
use crate::text::{LINE, short_names, shorten, widest, width};
use crate::{Embed, Figure, Heatmap, Order, Rect, Style, trees};

const STRIP: f64 = 15.0;
const LARGEST_CELL: f64 = 64.0;
/// The least height of a row with a name.
const NAMED_CELL: f64 = LINE - 3.0;
const MOST_NAMED_IN_PRINT: usize = 200;

pub fn draw(canvas: &mut Canvas, figure: Figure, order: Order, embed: Option<Embed>) -> Option<()> {
    let (report, viewport, theme) = (canvas.report, canvas.look.viewport, canvas.theme);
    let label = match order {
        Order::Label(label) => Some(report.known_labels().get(label)?),
        _ => report.known_labels().first(),
    };
    let clusters = report
        .solution
        .ready()
        .map(|found| Partition::of_clusters(report, "Cluster", &found.clusters));
    let strips: Vec<_> = label.map(Partition::of_label).into_iter().chain(clusters).collect();
    let (heatmap, names) = (Heatmap::new(report, figure)?, short_names(&report.names));
    let rows = heatmap.documents().len();
    let count = rows as f64;

    // The layout must not depend on the zoom, or the matrix would move under the pointer.
    let tree_width = if order == Order::Tree { (canvas.width * 0.13).round() } else { 0.0 };
    let left = tree_width + strips.len() as f64 * 9.0 + 2.0;
    let room = widest(names.iter().copied().chain(strips.iter().map(|strip| &*strip.title)));
    let room = (room + 4.0).min(canvas.width * 0.24).min(190.0).round();
    let mut side = (canvas.width - left - room - 8.0)
        .min(canvas.look.most_height)
        .min(count * LARGEST_CELL)
        .floor();
    let keeps_width = canvas.look.style.millimetres != Style::default().millimetres;
    if canvas.is_print() && canvas.wants_names(rows <= MOST_NAMED_IN_PRINT && !keeps_width) {
        side = side.max(count * (NAMED_CELL + 1.0));
        canvas.width = canvas.width.max(left + side + room + 8.0);
    }
    let top = canvas.y;
    let plot = Rect::new(left, top + strips.len() as f64 * (STRIP + 2.0) + 1.0, side, side);
    let across = Track::new(heatmap.documents(), plot.x, side).zoomed(viewport.x, viewport.zoom);
    let down = Track::new(heatmap.documents(), plot.y, side).zoomed(viewport.y, viewport.zoom);

    for (place, strip) in strips.iter().enumerate() {
        let y = top + place as f64 * (STRIP + 2.0);
        canvas.strip(across, strip, [y, STRIP], false);
        canvas.strip(down, strip, [tree_width + place as f64 * 9.0 + 1.0, 7.0], true);
        canvas.text(
            plot.right() + 7.0,
            y + STRIP / 2.0,
            &shorten(&strip.title, room),
            theme.muted(),
            "",
        );
    }
    if !strips.is_empty() {
        canvas.columns(across, top - 1.0, plot.y - top - 1.0, &|document| document);
    }
    if order == Order::Tree {
        trees::beside_heatmap(canvas, down, tree_width - 2.0);
    }
    if let Some(embed) = embed {
        // Whole pixels for each cell, and enough of them for viewers that smooth regardless.
        let pixels = (rows * (1_200 / rows).max(1)).min(PRINT_SIDE);
        let url = embed(&heatmap.bitmap(report, theme, viewport, pixels as u32));
        canvas.push(&format!(
            r#"<image {} image-rendering="optimizeSpeed" xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="{url}"/>"#,
            placed(plot)
        ));
    }
    let selected = canvas.look.selected;
    for (document, y) in down.middles() {
        if canvas.wants_names(down.cell >= NAMED_CELL) || selected == Some(document) {
            canvas.name(plot.right() + 7.0, y, document, &shorten(names[document], room - 3.0), "");
        }
    }
    let place = heatmap.documents().iter().position(|&document| Some(document) == selected);
    canvas.focus = place.map(|place| [(place as f64 + 0.5) / count; 2]);
    if let Some(y) = down.middle_of(selected) {
        canvas.rect(Rect::new(plot.right(), y - 1.5, 5.0, 3.0), theme.accent());
    }
    if let Some(x) = across.middle_of(selected) {
        canvas.rect(Rect::new(x - 1.5, plot.bottom(), 3.0, 5.0), theme.accent());
    }
    (canvas.y, canvas.plot) = (plot.bottom(), Some(plot));
    colour_scale(canvas, left, figure.measure(report), heatmap.range);
    strips.iter().rev().for_each(|strip| canvas.legend(strip, false));
    canvas.note_sample(rows);
    canvas.caption("Columns are in the same order as rows. The colours span the 1st to the 99th percentile of the distances.");
    Some(())
}

fn colour_scale(canvas: &mut Canvas, left: f64, title: &str, [low, high]: [f64; 2]) {
    const STEPS: usize = 48;
    let theme = canvas.theme;
    let length = (canvas.width - left).min(240.0);
    let is_beside = left + length + 10.0 + width(title) <= canvas.width;
    let (x, y) = (if is_beside { left + length + 10.0 } else { left }, canvas.y + 18.0);
    canvas.text(x, y, title, theme.ink(), "");
    let top = if is_beside { y - 4.0 } else { y + 10.0 };
    for step in 0..STEPS {
        let share = step as f64 / STEPS as f64;
        let area = Rect::new(left + share * length, top, (1.0 - share) * length, 8.0);
        canvas.rect(area, theme.ramp(1.0 - step as f64 / (STEPS - 1) as f64));
    }
    canvas.frame(Rect::new(left, top, length, 8.0), theme.rule(), 1.0);
    let [low, high] = [low, high].map(|end| rounded(end, (high - low) / 20.0));
    canvas.text(left, top + 18.0, &format!("{low} alike"), theme.muted(), "");
    canvas.text(left + length, top + 18.0, &format!("unlike {high}"), theme.muted(), END);
    canvas.y = top + 26.0;
}
