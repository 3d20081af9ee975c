//! How a figure is to be drawn, and what comes back.

use serde::{Deserialize, Serialize};

const PIXELS_PER_MILLIMETRE: f64 = 96.0 / 25.4;
/// What both A4 and US Letter hold within their margins, less a line for a last remark.
pub(crate) const PAGE_HEIGHT: f64 = 230.0 * PIXELS_PER_MILLIMETRE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
    /// On white, with a title and all else that it needs to stand alone.
    Print,
    /// The same without colour.
    Grey,
}

impl Theme {
    pub fn is_print(self) -> bool {
        matches!(self, Self::Print | Self::Grey)
    }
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Names {
    #[default]
    WhereTheyFit,
    All,
    None,
}

/// What the user can set for a figure that is saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Style {
    /// `None` takes the figure's own, and an empty one leaves it out.
    pub title: Option<String>,
    /// The legend and the remarks under the figure.
    pub has_legend: bool,
    pub millimetres: u32,
    pub names: Names,
    pub is_grey: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            title: None,
            has_legend: true,
            millimetres: 200,
            names: Names::default(),
            is_grey: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// In pixels. In print, a heatmap grows beyond it to keep its names.
    pub width: f64,
    /// The side of a square plot is at most this.
    pub most_height: f64,
    pub theme: Theme,
    pub selected: Option<usize>,
    /// The documents that the user has picked to work on, ascending.
    pub picked: Vec<usize>,
    pub viewport: Viewport,
    pub style: Style,
}

impl Look {
    pub fn print() -> Self {
        Self::styled(Style::default())
    }

    pub fn styled(style: Style) -> Self {
        let width = (f64::from(style.millimetres) * PIXELS_PER_MILLIMETRE).round();
        let theme = if style.is_grey { Theme::Grey } else { Theme::Print };
        Self {
            width,
            most_height: width,
            theme,
            selected: None,
            picked: Vec::new(),
            viewport: Viewport::default(),
            style,
        }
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
    /// Where the selected document lies in that area when all is shown, in shares of its sides.
    pub focus: Option<[f64; 2]>,
    /// In a map, each document that is in sight, by its place, and where it is drawn.
    pub points: Vec<(usize, [f64; 2])>,
}
