//! Writes SVG, from the top of a figure downwards.

use std::fmt;

use textkin_telling::Report;

use crate::direction::isolated;
use crate::look::PAGE_HEIGHT;
use crate::palette::Colour;
use crate::text::{LINE, SIZE, escape, wrap};
use crate::{Drawing, Look, Names, Rect, Theme};

/// Up to this many documents, each has a mark of its own with a tooltip.
pub const MOST_TOOLTIPS: usize = 1_000;
const PRINT_MARGIN: f64 = 16.0;
const NARROWEST: f64 = 232.0;

/// Attributes for [`Canvas::text`].
pub const MIDDLE: &str = r#" text-anchor="middle""#;
pub const END: &str = r#" text-anchor="end""#;
pub const BOLD: &str = r#" font-weight="600""#;

/// A coordinate, to a tenth of a pixel. Whole numbers are much quicker to format than floats.
pub struct Px(pub f64);

impl fmt::Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0 * 10.0).round() as i32;
        let (sign, size) = (if tenths < 0 { "-" } else { "" }, tenths.unsigned_abs());
        match size % 10 {
            0 => write!(f, "{sign}{}", size / 10),
            rest => write!(f, "{sign}{}.{rest}", size / 10),
        }
    }
}

pub fn placed(area: Rect) -> String {
    let [x, y, width, height] = [area.x, area.y, area.width.max(0.1), area.height.max(0.1)].map(Px);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

pub struct Canvas<'a> {
    pub report: &'a Report,
    pub look: &'a Look,
    pub theme: Theme,
    /// Within the margins.
    pub width: f64,
    /// The bottom of what has been laid out so far.
    pub y: f64,
    pub plot: Option<Rect>,
    pub focus: Option<[f64; 2]>,
    pub points: Vec<(usize, [f64; 2])>,
    title: String,
    body: String,
}

impl<'a> Canvas<'a> {
    pub fn new(report: &'a Report, look: &'a Look, title: String) -> Self {
        let (theme, body, points) = (look.theme, String::new(), Vec::new());
        let mut canvas = Self {
            report,
            look,
            theme,
            width: 0.0,
            y: 2.0,
            plot: None,
            focus: None,
            points,
            title,
            body,
        };
        canvas.width = (look.width - 2.0 * canvas.margin()).max(NARROWEST).floor();
        if canvas.is_print() && !canvas.title.is_empty() {
            for line in wrap(&canvas.title, canvas.width * 0.75) {
                canvas.text(
                    0.0,
                    canvas.y + 8.0,
                    &line,
                    theme.ink(),
                    r#" font-size="15" font-weight="600""#,
                );
                canvas.y += 20.0;
            }
            canvas.y += 10.0;
        }
        canvas
    }

    pub fn is_print(&self) -> bool {
        self.theme.is_print()
    }

    fn margin(&self) -> f64 {
        if self.is_print() { PRINT_MARGIN } else { 0.0 }
    }

    /// The height that is left on a printed page, if what `foot` draws is to follow.
    pub fn room_on_page(&self, foot: impl FnOnce(&mut Self)) -> f64 {
        let mut trial = Self::new(self.report, self.look, String::new());
        foot(&mut trial);
        PAGE_HEIGHT - self.y - trial.finish().height
    }

    pub fn is_marked(&self, document: usize) -> bool {
        self.look.selected == Some(document) || self.look.picked.binary_search(&document).is_ok()
    }

    /// Whether to name the documents, given whether their names fit.
    pub fn wants_names(&self, do_fit: bool) -> bool {
        match self.look.style.names {
            Names::WhereTheyFit => do_fit,
            names => names == Names::All,
        }
    }

    pub fn push(&mut self, markup: &str) {
        self.body.push_str(markup);
    }

    /// `y` is the middle of the line.
    pub fn text(&mut self, x: f64, y: f64, text: &str, colour: Colour, attributes: &str) {
        let (x, y, text) = (Px(x), Px(y + SIZE * 0.35), escape(&isolated(text)));
        self.push(&format!(r#"<text x="{x}" y="{y}" fill="{colour}"{attributes}>{text}</text>"#));
    }

    /// Muted text that reads upwards.
    pub fn upright_text(&mut self, x: f64, y: f64, text: &str, anchor: &str) {
        let attributes = format!(r#"{anchor} transform="rotate(-90 {} {})""#, Px(x), Px(y));
        self.text(x, y, text, self.theme.muted(), &attributes);
    }

    /// A document's name, which selects it.
    pub fn name(&mut self, x: f64, y: f64, document: usize, name: &str, anchor: &str) {
        self.name_in(self.theme.ink(), [x, y], document, name, anchor);
    }

    pub fn name_in(
        &mut self,
        colour: Colour,
        [x, y]: [f64; 2],
        document: usize,
        name: &str,
        anchor: &str,
    ) {
        let (colour, weight) =
            if self.is_marked(document) { (self.theme.accent(), BOLD) } else { (colour, "") };
        self.of_document(document, |canvas| {
            canvas.text(x, y, name, colour, &format!("{anchor}{weight}"));
        });
    }

    /// Marks what `draw` draws as standing for the document.
    pub fn of_document(&mut self, document: usize, draw: impl FnOnce(&mut Self)) {
        if self.is_print() {
            return draw(self);
        }
        self.push(&format!(r#"<g data-document="{document}">"#));
        if self.report.names.len() <= MOST_TOOLTIPS {
            self.push(&format!("<title>{}</title>", escape(&self.report.names[document])));
        }
        draw(self);
        self.push("</g>");
    }

    pub fn rect(&mut self, area: Rect, fill: Colour) {
        self.push(&format!(
            r#"<rect {} fill="{fill}" shape-rendering="crispEdges"/>"#,
            placed(area)
        ));
    }

    /// Takes clicks, and shows nothing.
    pub fn target(&mut self, area: Rect) {
        self.push(&format!(r#"<rect {} fill-opacity="0"/>"#, placed(area)));
    }

    pub fn frame(&mut self, area: Rect, colour: Colour, weight: f64) {
        let (area, weight) = (placed(area), Px(weight));
        self.push(&format!(
            r#"<rect {area} fill="none" stroke="{colour}" stroke-width="{weight}" pointer-events="none"/>"#
        ));
    }

    pub fn stroke(&mut self, path: &str, colour: Colour, attributes: &str) {
        self.push(&format!(r#"<path d="{path}" fill="none" stroke="{colour}"{attributes}/>"#));
    }

    pub fn line(&mut self, from: [f64; 2], to: [f64; 2], colour: Colour, attributes: &str) {
        self.stroke(&polyline(&[from, to]), colour, attributes);
    }

    pub fn circle(&mut self, [x, y]: [f64; 2], radius: f64, attributes: &str) {
        self.push(&format!(
            r#"<circle cx="{}" cy="{}" r="{}" {attributes}/>"#,
            Px(x),
            Px(y),
            Px(radius)
        ));
    }

    pub fn ring(&mut self, centre: [f64; 2], radius: f64, colour: Colour) {
        let attributes =
            format!(r#"fill="none" stroke="{colour}" stroke-width="1.5" pointer-events="none""#);
        self.circle(centre, radius, &attributes);
    }

    /// A wrapped remark under what is there.
    pub fn note(&mut self, text: &str) {
        if !self.look.style.has_legend {
            return;
        }
        self.y += 6.0;
        for line in wrap(text, self.width) {
            self.text(0.0, self.y + 8.0, &line, self.theme.muted(), "");
            self.y += LINE + 2.0;
        }
    }

    /// A remark that the page makes in its own words.
    pub fn note_sample(&mut self, shown: usize) {
        if shown < self.report.len() {
            self.note(&format!("Only a random sample of {shown} is shown."));
        }
    }

    pub fn caption(&mut self, text: &str) {
        if self.is_print() {
            self.note(text);
        }
    }

    pub fn finish(self) -> Drawing {
        let margin = self.margin();
        let (width, height) =
            ((self.width + 2.0 * margin).ceil(), (self.y + 4.0 + 2.0 * margin).ceil());
        let (wide, high, corner) = (Px(width), Px(height), Px(-margin));
        let paper = match self.theme {
            Theme::Print | Theme::Grey => {
                format!(
                    r##"<rect {} fill="#ffffff"/>"##,
                    placed(Rect::new(-margin, -margin, width, height))
                )
            }
            _ => String::new(),
        };
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" viewBox="{corner} {corner} {wide} {high}" role="img" aria-label="{}" font-family="Helvetica, Arial, 'Liberation Sans', 'Noto Sans', sans-serif" font-size="12">{paper}{}</svg>"#,
            escape(&self.title),
            self.body
        );
        let plot = self.plot.map(|plot| Rect { x: plot.x + margin, y: plot.y + margin, ..plot });
        Drawing { svg, width, height, plot, focus: self.focus, points: self.points }
    }
}

pub fn polyline(points: &[[f64; 2]]) -> String {
    let mut path = String::new();
    for [x, y] in points {
        path += &format!("{}{} {}", if path.is_empty() { 'M' } else { 'L' }, Px(*x), Px(*y));
    }
    path
}
