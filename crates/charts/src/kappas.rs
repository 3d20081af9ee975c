//! Cohen's kappa for each pair of methods.

use textkin_cluster::Method;
use textkin_telling::kappa_in_sentence;
use textkin_telling::words::score;

use crate::Rect;
use crate::canvas::{Canvas, END, MIDDLE};
use crate::text::{self, LINE, shorten, widest};

const ROW: f64 = 36.0;
const NARROWEST_CELL: f64 = 32.0;

/// A method's name is known well enough to be cut rather than broken.
fn wrap(title: &str, room: f64) -> Vec<String> {
    text::wrap(&Vec::from_iter(title.split(' ').map(|word| shorten(word, room))).join(" "), room)
}

pub fn draw(canvas: &mut Canvas) -> Option<()> {
    let (solution, theme) = (canvas.report.solution.ready()?, canvas.theme);
    solution.agreement.fleiss.value?;
    let titles: Vec<&str> = solution.methods().map(Method::title).collect();
    let columns = titles.len() - 1;
    // Each row's title stands where its diagonal cell would be, if it cannot stand on the left.
    let room = widest(&titles) + 10.0;
    let has_margin = room + columns as f64 * 76.0 <= canvas.width;
    let left = if has_margin { room } else { 0.0 };
    let spare = if has_margin { 0.0 } else { 1.0 };
    let cell = ((canvas.width - left) / (columns as f64 + spare)).min(112.0).floor();
    for (row, title) in titles.iter().enumerate().skip(usize::from(has_margin)) {
        let middle = canvas.y + ROW / 2.0 - 1.0;
        if has_margin {
            canvas.text(left - 10.0, middle, title, theme.ink(), END);
        } else {
            let x = row as f64 * cell + 3.0;
            let lines = wrap(title, canvas.width - x);
            for (place, line) in lines.iter().enumerate() {
                canvas.text(x, middle + place as f64 * LINE, line, theme.ink(), "");
            }
        }
        for (column, kappa) in solution.agreement.cohen[row][..row].iter().enumerate() {
            let area = Rect::new(left + column as f64 * cell, canvas.y, cell - 2.0, ROW - 2.0);
            let colour = theme.ramp(kappa.value.unwrap_or(0.0) * 0.8);
            canvas.rect(area, colour);
            let text = kappa.value.map_or_else(|| "–".to_owned(), score);
            let text = if cell < NARROWEST_CELL + 6.0 { text.replacen("0.", ".", 1) } else { text };
            canvas.text(area.x + area.width / 2.0, middle, &text, colour.lettering(), MIDDLE);
        }
        canvas.y += ROW;
    }
    let headed = if has_margin { &titles[..columns] } else { &[] };
    let mut most_lines =
        if has_margin { 0 } else { wrap(titles[columns], cell - 3.0).len().saturating_sub(1) };
    for (column, title) in headed.iter().enumerate() {
        let lines = wrap(title, cell - 2.0);
        for (place, line) in lines.iter().enumerate() {
            let (x, y) =
                (left + (column as f64 + 0.5) * cell - 1.0, canvas.y + 10.0 + place as f64 * LINE);
            canvas.text(x, y, &shorten(line, cell), theme.ink(), MIDDLE);
        }
        most_lines = most_lines.max(lines.len());
    }
    canvas.y += most_lines as f64 * LINE + 4.0;
    let how_well = kappa_in_sentence("Fleiss’ κ", &solution.agreement.fleiss)?;
    canvas.caption(&format!(
        "Cohen’s κ after matching the clusters; 1 is full agreement. Together the methods agree {how_well}."
    ));
    Some(())
}
