//! Sparse k-means' weights, as bars.

use textkin_telling::words::{number, percent};

use crate::Rect;
use crate::canvas::{Canvas, END};
use crate::text::{shorten, widest};

const MOST_BARS: usize = 20;
const ROW: f64 = 20.0;

pub fn draw(canvas: &mut Canvas) -> Option<()> {
    let (weights, theme) = (&canvas.report.solution.ready()?.weights, canvas.theme);
    let heaviest = weights.first()?.1;
    let (shown, others) = weights.split_at(weights.len().min(MOST_BARS));
    let room = widest(shown.iter().map(|weight| &weight.0)).min(canvas.width * 0.4);
    let longest = (canvas.width - room - 60.0).min(480.0);
    for (name, share) in shown {
        let bar = Rect::new(room + 8.0, canvas.y + 4.0, longest * share / heaviest, ROW - 8.0);
        let middle = canvas.y + ROW / 2.0;
        canvas.text(room, middle, &shorten(name, room), theme.ink(), END);
        canvas.rect(bar, theme.accent());
        canvas.text(
            bar.right() + 6.0,
            middle,
            &format!("{:.1}%", share * 100.0),
            theme.muted(),
            "",
        );
        canvas.y += ROW;
    }
    if !others.is_empty() {
        let share = percent(others.iter().map(|weight| weight.1).sum());
        canvas.note(&format!("{} more carry the other {share}.", number(others.len())));
    }
    canvas.caption("Each bar is a share of the total weight.");
    Some(())
}
