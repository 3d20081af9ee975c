//! How a figure is to be drawn, and what comes back.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
    /// On white, with a title and all else that it needs to stand alone.
    Print,
}

/// The visible part of the unit square: its top-left corner, and a side of 1 / `zoom`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub x: f64,
    pub y: f64,
    pub zoom: f64,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { x: 0.0, y: 0.0, zoom: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// In pixels. In print, a heatmap grows beyond it to keep its names.
    pub width: f64,
    pub theme: Theme,
    pub selected: Option<usize>,
    pub viewport: Viewport,
}

impl Look {
    pub fn print() -> Self {
        Self { width: 760.0, theme: Theme::Print, selected: None, viewport: Viewport::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub(crate) fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    pub(crate) fn right(self) -> f64 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub svg: String,
    pub width: f64,
    pub height: f64,
    /// The area that zooms, in a heatmap or a map.
    pub plot: Option<Rect>,
}
