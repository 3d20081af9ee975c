//! Scales and their ticks.

use crate::Rect;
use crate::canvas::{Canvas, END};
use crate::text::widest;

/// Maps values to pixels.
#[derive(Clone, Copy)]
pub struct Scale {
    pub values: [f64; 2],
    pub pixels: [f64; 2],
}

impl Scale {
    pub fn at(self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.values, self.pixels);
        from + (to - from) * if high > low { (value - low) / (high - low) } else { 0.5 }
    }
}

pub fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let wider = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
    values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], wider)
}

/// With the decimals that it takes to tell values `step` apart.
pub fn rounded(value: f64, step: f64) -> String {
    let decimals = (-libm::log10(step) - 1e-9).ceil().clamp(0.0, 9.0) as usize;
    let text =
        if value.abs() >= 1e7 { format!("{value:.2e}") } else { format!("{value:.decimals$}") };
    text.replace('-', "−")
}

/// Round values within the range, at most `most` steps apart, with their text.
pub fn ticks([low, high]: [f64; 2], most: f64) -> Vec<(f64, String)> {
    let rough = (high - low) / most.max(2.0);
    if rough <= 1e-12 * high.abs() {
        return vec![(low, rounded(low, 0.01))];
    }
    let power = libm::pow(10.0, libm::log10(rough).floor());
    let step =
        power * [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= rough).unwrap_or(10.0);
    let steps = (low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64;
    steps.map(|count| count as f64 * step).map(|value| (value, rounded(value, step))).collect()
}

/// The room that [`Canvas::value_axis`] needs on its left.
pub fn value_axis_width(values: [f64; 2]) -> f64 {
    widest(ticks(values, 5.0).into_iter().map(|tick| tick.1)) + 8.0
}

impl Canvas<'_> {
    /// Grid lines across the area, with their values on its left.
    pub fn value_axis(&mut self, area: Rect, values: [f64; 2]) -> Scale {
        let scale = Scale { values, pixels: [area.bottom() - 6.0, area.y + 6.0] };
        for (value, text) in ticks(values, 5.0) {
            let y = scale.at(value).round() + 0.5;
            self.line([area.x, y], [area.right(), y], self.theme.rule(), "");
            self.text(area.x - 6.0, y, &text, self.theme.muted(), END);
        }
        scale
    }
}

#[cfg(test)]
mod tests {
    use super::ticks;

    #[test]
    fn ticks_are_round() {
        let texts = |range| ticks(range, 5.0).into_iter().map(|tick| tick.1).collect::<Vec<_>>();
        assert_eq!(texts([-0.13, 0.31]), ["−0.1", "0.0", "0.1", "0.2", "0.3"]);
        assert_eq!(texts([120.0, 990.0]), ["200", "400", "600", "800"]);
        assert_eq!(texts([1.0, 1.0]), ["1.00"]);
    }
}
