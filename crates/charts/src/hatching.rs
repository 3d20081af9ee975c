//! Patterns that tell areas apart where there are too few greys. They are drawn stroke by stroke,
//! since SVG's own patterns need ids.

use crate::Rect;
use crate::canvas::{Canvas, polyline};
use crate::palette::Colour;

const PITCH: f64 = 6.0;

/// The places on the figure's own grid, so that a pattern carries on over a gap.
fn grid(from: f64, to: f64) -> impl Iterator<Item = f64> + Clone {
    ((from / PITCH).ceil() as i64..(to / PITCH).ceil() as i64).map(|step| step as f64 * PITCH)
}

/// The lines x + slope · y = constant, cut to the area.
fn diagonals(area: Rect, slope: f64) -> String {
    let [top, bottom] = [area.y, area.bottom()].map(|y| slope * y);
    let [low, high] = [top.min(bottom), top.max(bottom)];
    let line = |constant: f64| {
        let ends = [(constant - high).max(area.x), (constant - low).min(area.right())];
        polyline(&ends.map(|x| [x, slope * (constant - x)]))
    };
    grid(area.x + low, area.right() + high).map(line).collect()
}

fn levels(area: Rect) -> String {
    grid(area.y, area.bottom()).map(|y| polyline(&[[area.x, y], [area.right(), y]])).collect()
}

impl Canvas<'_> {
    /// The bits of `pattern` stand for rising, level and falling lines.
    pub fn hatch(&mut self, area: Rect, pattern: usize, ground: Colour) {
        let strokes: [fn(Rect) -> String; 3] =
            [|area| diagonals(area, 1.0), levels, |area| diagonals(area, -1.0)];
        let chosen = strokes.iter().enumerate().filter(|(bit, _)| pattern >> bit & 1 == 1);
        let path: String = chosen.map(|(_, strokes)| strokes(area)).collect();
        if !path.is_empty() {
            self.stroke(&path, ground.lettering(), r#" stroke-width="0.9""#);
        }
    }
}
