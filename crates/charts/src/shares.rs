//! The clusters' shares within each value of a label, as stacked bars.

use textkin_telling::words::{number, percent};

use crate::Rect;
use crate::canvas::{Canvas, END, MIDDLE};
use crate::legend::Partition;
use crate::strip::Track;
use crate::text::{shorten, widest};

const HEIGHT: f64 = 22.0;
const GAP: f64 = 4.0;

pub fn draw(canvas: &mut Canvas, place: usize) -> Option<()> {
    let (report, theme) = (canvas.report, canvas.theme);
    let breakdown = report.answers.breakdowns.ready()?.0.get(place)?;
    let clusters = report.clusters_in_order();
    let totals = (0..breakdown.values.len()).map(|value| number(breakdown.total(value)));
    let totals = Vec::from_iter(totals.map(|total| format!("n = {total}")));
    let room = widest(&breakdown.values).min(canvas.width * 0.35);
    let (left, length) = (room + 8.0, canvas.width - room - 22.0 - widest(&totals));
    for ((value, counts), total) in breakdown.values.iter().zip(&breakdown.counts).zip(&totals) {
        let each = clusters.iter().flat_map(|&at| std::iter::repeat_n(at, counts[at]));
        let labels = Vec::from_iter(each);
        let (order, middle) = (Vec::from_iter(0..labels.len()), canvas.y + HEIGHT / 2.0);
        let partition = Partition::of_clusters(report, value, &labels);
        canvas.text(room, middle, &shorten(value, room), theme.ink(), END);
        canvas.strip(Track::new(&order, left, length), &partition, [canvas.y, HEIGHT], false);
        canvas.text(left + length + 6.0, middle, total, theme.muted(), "");
        canvas.y += HEIGHT + GAP;
    }
    for share in [0.0, 0.5, 1.0] {
        let x = left + share * length;
        canvas.rect(Rect::new(x - 0.5, canvas.y - GAP, 1.0, GAP), theme.muted());
        canvas.text(x, canvas.y + 8.0, &percent(share), theme.muted(), MIDDLE);
    }
    canvas.y += 16.0;
    canvas.legend(&Partition::of_titled_clusters(report, &clusters), false);
    canvas.caption("Each bar is all that have one value, and each part the share of a cluster.");
    Some(())
}
