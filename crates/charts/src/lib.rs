//! A report's figures as SVG and bitmaps, for the page and for files alike.
//!
//! The SVG uses presentation attributes only and has no ids, so that any number of figures can
//! stand on a page with a strict content security policy. This crate is internal to textkin.

mod attribution;
mod axis;
mod bars;
mod bitmap;
mod canvas;
mod curves;
mod direction;
mod hatching;
mod heatmap;
mod kappas;
mod legend;
mod look;
mod map;
mod palette;
mod people;
mod shares;
mod strip;
mod strips;
mod text;
mod tree_page;
mod trees;

use textkin_telling::Report;
use textkin_telling::{Colouring, Figure, Order};

use canvas::Canvas;

pub use bitmap::{Bitmap, Heatmap, filling_bitmap};
pub use direction::direction_runs;
pub use look::{Drawing, Look, Names, Rect, Style, Theme, Viewport};
pub use palette::cluster_colour;
pub use text::{escape, short_names};

/// Gives a bitmap the address by which an SVG holds it.
type Embed = fn(&Bitmap) -> String;

/// `None` if its data is not in the report.
pub fn draw(figure: Figure, report: &Report, look: &Look) -> Option<Drawing> {
    draw_with(figure, report, look, look.theme.is_print().then_some(Bitmap::data_url))
}

/// The page lays a heatmap's cells over the drawing itself, and so needs no PNG encoder.
pub fn draw_on_screen(figure: Figure, report: &Report, look: &Look) -> Option<Drawing> {
    draw_with(figure, report, look, None)
}

fn draw_with(
    figure: Figure,
    report: &Report,
    look: &Look,
    embed: Option<Embed>,
) -> Option<Drawing> {
    let mut sheet =
        Canvas::new(report, look, look.style.title.clone().unwrap_or_else(|| figure.title(report)));
    let canvas = &mut sheet;
    match figure {
        Figure::Heatmap(order) | Figure::OtherHeatmap(order) => {
            heatmap::draw(canvas, figure, order, embed)
        }
        Figure::Levels => curves::levels(canvas),
        Figure::Evidence(place) => attribution::evidence(canvas, place),
        Figure::Rolling(place) => attribution::rolling(canvas, place),
        Figure::Strips => strips::of_methods(canvas),
        Figure::Kappas => kappas::draw(canvas),
        Figure::Excess => curves::excess(canvas),
        Figure::Criterion(criterion) => curves::criterion(canvas, criterion),
        Figure::Map(colouring) => map::draw(canvas, colouring, false),
        Figure::ScaledMap(colouring) => map::draw(canvas, colouring, true),
        Figure::Dendrogram(label) => trees::draw(canvas, false, label),
        Figure::JoinedTree(label) => trees::draw(canvas, true, label),
        Figure::Shares(place) => shares::draw(canvas, place),
        Figure::WithinAndAcross(group, method) => strips::within_and_across(canvas, group, method),
        Figure::Weights => bars::draw(canvas),
        Figure::WithinGroup(group) => strips::within_group(canvas, group),
        Figure::AcrossGroups { method, whole } => strips::across_groups(canvas, method, whole),
        Figure::Timeline => strips::timeline(canvas),
    }?;
    Some(sheet.finish())
}
