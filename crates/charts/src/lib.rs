//! A report's figures as SVG and bitmaps, for the page and for files alike.
//!
//! The SVG uses presentation attributes only and has no ids, so that any number of figures can
//! stand on a page with a strict content security policy. This crate is internal to textkin.

mod axis;
mod bars;
mod bitmap;
mod canvas;
mod curves;
mod figure;
mod heatmap;
mod kappas;
mod legend;
mod look;
mod map;
mod palette;
mod strip;
mod strips;
mod text;
mod trees;

pub use bitmap::{Bitmap, Heatmap, filling_bitmap};
pub use figure::{Colouring, Figure, Order};
pub use look::{Drawing, Look, Rect, Theme, Viewport};
pub use palette::cluster_colour;
pub use text::escape;
