//! One strip: documents side by side, each in the colour of its cluster or class.

use crate::Rect;
use crate::canvas::{Canvas, MIDDLE, MOST_TOOLTIPS};
use crate::legend::Partition;
use crate::text::{shorten, width};
use textkin_collection::Arrange;

/// Documents along a line, of which only a stretch may be visible.
#[derive(Clone, Copy)]
pub struct Track<'a> {
    pub order: &'a [usize],
    /// The visible stretch, in pixels.
    pub span: [f64; 2],
    /// Where the first document starts.
    pub origin: f64,
    pub cell: f64,
}

impl<'a> Track<'a> {
    pub fn new(order: &'a [usize], start: f64, length: f64) -> Self {
        let cell = length / order.len().max(1) as f64;
        Self { order, span: [start, start + length], origin: start, cell }
    }

    pub fn zoomed(self, offset: f64, zoom: f64) -> Self {
        let origin = self.origin - offset * zoom * (self.span[1] - self.span[0]);
        Self { origin, cell: self.cell * zoom, ..self }
    }

    /// The visible edge before the document at that place.
    pub fn edge(self, place: usize) -> f64 {
        (self.origin + place as f64 * self.cell).clamp(self.span[0], self.span[1])
    }

    /// Each document whose middle is visible, with that middle.
    pub fn middles(self) -> impl Iterator<Item = (usize, f64)> + 'a {
        let middle = move |(place, &document): (usize, &usize)| {
            (document, self.origin + (place as f64 + 0.5) * self.cell)
        };
        let is_visible = move |(_, at): &(usize, f64)| (self.span[0]..=self.span[1]).contains(at);
        self.order.iter().enumerate().map(middle).filter(is_visible)
    }

    pub fn middle_of(self, document: Option<usize>) -> Option<f64> {
        self.middles().find(|&(other, _)| Some(other) == document).map(|(_, at)| at)
    }
}

impl Canvas<'_> {
    /// Lies across at `y`, or runs down at that x. Returns whether every run could be named.
    pub fn strip(
        &mut self,
        track: Track,
        partition: &Partition,
        [side, breadth]: [f64; 2],
        is_upright: bool,
    ) -> bool {
        let mut runs = Vec::new();
        let mut place = 0;
        for run in track.order.chunk_by(|&a, &b| partition.parts[a] == partition.parts[b]) {
            let (from, to) = (track.edge(place), track.edge(place + run.len()));
            place += run.len();
            if to > from {
                runs.push((from, to - from, partition.parts[run[0]]));
            }
        }
        // Runs thinner than a pixel are drawn last and a pixel wide, so that a lone stray shows.
        runs.arrange_by_key(|run| run.1 < 1.0);
        let (mut all_named, mut taken) = (true, f64::NEG_INFINITY);
        for (from, length, part) in runs {
            let (colour, text) = (self.colour_of(partition, part), partition.text(part));
            all_named &= width(&text) + 3.0 <= length;
            if length < 1.0 {
                if from < taken {
                    continue;
                }
                taken = from + 1.0;
            }
            let drawn = if length >= 6.0 { length - 1.0 } else { length.max(1.0) };
            let area = match is_upright {
                true => Rect::new(side, from, breadth, drawn),
                false => Rect::new(from, side, drawn, breadth),
            };
            self.patch(partition, part, area);
            // Where a cluster's name has no room, its number leads to the legend.
            let text = match part.filter(|_| partition.classes.is_none()) {
                Some(number) if width(&text) + 3.0 > length => (number + 1).to_string(),
                _ => text,
            };
            if !is_upright && (width(&text) + 3.0 <= length || length >= 60.0) {
                let text = shorten(&text, length - 3.0);
                if part.is_some_and(|part| self.theme.pattern(part) > 0) {
                    // Plain ground for the letters, with the pattern above and below it.
                    let ground = (width(&text) + 6.0).min(drawn - 4.0);
                    let (x, y) = (from + (drawn - ground) / 2.0, side + breadth / 2.0 - 5.5);
                    self.rect(Rect::new(x, y, ground, 11.0), colour);
                }
                self.text(
                    from + drawn / 2.0,
                    side + breadth / 2.0,
                    &text,
                    colour.lettering(),
                    MIDDLE,
                );
            }
        }
        all_named
    }

    /// Lets each document's column be clicked, and outlines the selected one.
    pub fn columns(
        &mut self,
        track: Track,
        top: f64,
        height: f64,
        document_of: &dyn Fn(usize) -> usize,
    ) {
        let has_targets = !self.is_print() && track.middles().count() <= MOST_TOOLTIPS;
        for (item, middle) in track.middles() {
            let column = |width: f64| {
                let (from, to) = (middle - width / 2.0, middle + width / 2.0);
                let from = from.max(track.span[0]);
                Rect::new(from, top, to.min(track.span[1]) - from, height)
            };
            if has_targets {
                self.of_document(document_of(item), |canvas| canvas.target(column(track.cell)));
            }
            if self.look.picked.binary_search(&document_of(item)).is_ok() {
                self.rect(
                    Rect { y: top - 2.0, height: 3.0, ..column(track.cell.max(1.0)) },
                    self.theme.ink(),
                );
            }
            if self.look.selected == Some(document_of(item)) {
                self.frame(column(track.cell.max(4.0)), self.theme.ink(), 1.5);
            }
        }
    }
}
