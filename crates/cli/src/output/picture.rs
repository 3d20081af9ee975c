//! An SVG figure as a PNG that is fit to print.

use anyhow::{Context, Result};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

use crate::terminal;

const DOTS_PER_INCH: f32 = 300.0;
const SVG_UNITS_PER_INCH: f32 = 96.0;
const INCHES_PER_METRE: f32 = 39.370_08;
/// A figure with a row for each of thousands of documents gets fewer dots per inch.
const MOST_PIXELS: f32 = 100e6;
/// Those that are as wide as the figures' layout expects come first.
const SANS_SERIF: [&str; 5] = ["Arial", "Helvetica", "Liberation Sans", "Noto Sans", "DejaVu Sans"];

pub struct Painter(FontdbResolver);

fn system_fonts() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let installed: Vec<String> =
        fonts.faces().flat_map(|face| &face.families).map(|family| family.0.clone()).collect();
    let preferred =
        SANS_SERIF.into_iter().find(|name| installed.iter().any(|family| family == name));
    match preferred.or(installed.first().map(String::as_str)) {
        Some(family) => fonts.set_sans_serif_family(family),
        None => terminal::say(
            "Warning",
            "No font is installed, so the PNG figures lack their words. Use the SVG files.",
        ),
    }
    fonts
}

impl Painter {
    pub fn new() -> Self {
        Self(FontdbResolver::new(system_fonts))
    }

    pub fn png(&self, svg: &str) -> Result<Vec<u8>> {
        let tree = Tree::from_str(
            svg,
            &Options::default(),
            &Resolvers { font: &self.0, ..Resolvers::default() },
        )?;
        let size = tree.size();
        let scale = (DOTS_PER_INCH / SVG_UNITS_PER_INCH)
            .min((MOST_PIXELS / size.width() / size.height()).sqrt());
        let [width, height] =
            [size.width(), size.height()].map(|units| (units * scale).ceil() as u32);
        let mut pixmap = Pixmap::new(width, height).context("it has no area")?;
        pixmap.fill(Color::WHITE);
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());

        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgba);
        let per_metre = (scale * SVG_UNITS_PER_INCH * INCHES_PER_METRE).round() as u32;
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: per_metre,
            yppu: per_metre,
            unit: png::Unit::Meter,
        }));
        let mut writer = encoder.write_header()?;
        // Every pixel is opaque, so premultiplied colours are the plain ones.
        writer.write_image_data(pixmap.data())?;
        writer.finish()?;
        Ok(bytes)
    }
}
