//! What colours and shapes stand for.

use textkin_cluster::cluster_count;
use textkin_collection::{Arrange, Tag};
use textkin_studies::questions::Series;
use textkin_studies::questions::labels::KnownLabel;
use textkin_telling::Report;

use crate::Rect;
use crate::canvas::{Canvas, polyline};
use crate::palette::Colour;
use crate::text::{LINE, widest, wrap};

const MOST_ENTRIES: usize = 50;

/// Outlines of about equal area; the first shape, a circle, has none. Seven shapes and twelve
/// hues give each of 84 clusters its own pair.
const SHAPES: [&[[f64; 2]]; 7] = [
    &[],
    &[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
    &[[0.0, -1.3], [1.25, 0.9], [-1.25, 0.9]],
    &[[0.0, -1.3], [1.2, 0.0], [0.0, 1.3], [-1.2, 0.0]],
    &[[0.0, 1.3], [1.25, -0.9], [-1.25, -0.9]],
    &[
        [0.0, -0.5],
        [1.1, -1.1],
        [0.5, 0.0],
        [1.1, 1.1],
        [0.0, 0.5],
        [-1.1, 1.1],
        [-0.5, 0.0],
        [-1.1, -1.1],
    ],
    &[[1.3, 0.0], [-0.9, 1.25], [-0.9, -1.25]],
];

/// A division of some documents into clusters or into a label's classes.
#[derive(Clone)]
pub struct Partition<'a> {
    pub title: String,
    pub parts: Vec<Option<usize>>,
    pub classes: Option<&'a [String]>,
    /// For clusters in the numbering of the consensus. Each part is then a tag's number.
    pub tags: &'a [Tag],
}

impl<'a> Partition<'a> {
    /// In the numbering of the consensus.
    pub fn of_clusters(report: &'a Report, title: &str, labels: &[usize]) -> Self {
        let numbers: Vec<usize> =
            (0..cluster_count(labels)).map(|cluster| report.tag(cluster).number).collect();
        Self {
            tags: &report.tags,
            ..Self::of_own_clusters(
                title,
                &Vec::from_iter(labels.iter().map(|&cluster| numbers[cluster])),
            )
        }
    }

    pub fn of_own_clusters(title: &str, labels: &[usize]) -> Self {
        Self {
            title: title.to_owned(),
            parts: labels.iter().copied().map(Some).collect(),
            classes: None,
            tags: &[],
        }
    }

    /// A series without a step is one phase.
    pub fn of_phases(report: &Report, series: &Series) -> Self {
        let phases = series.phase_of_each(report.len()).into_iter();
        Self::of_own_clusters("Phase", &Vec::from_iter(phases.map(Option::unwrap_or_default)))
    }

    pub fn of_label(known: &'a KnownLabel) -> Self {
        Self {
            title: known.column.clone(),
            parts: known.class_of.clone(),
            classes: Some(&known.classes),
            tags: &[],
        }
    }

    pub fn text(&self, part: Option<usize>) -> String {
        match (part, self.classes) {
            (None, _) => "not known".to_owned(),
            (Some(class), Some(classes)) => classes[class].clone(),
            (Some(number), None) => self
                .tags
                .iter()
                .find(|tag| tag.number == number)
                .map_or_else(|| (number + 1).to_string(), Tag::to_string),
        }
    }
}

impl Canvas<'_> {
    pub fn colour_of(&self, partition: &Partition, part: Option<usize>) -> Colour {
        match (part, partition.classes) {
            (None, _) => self.theme.rule(),
            (Some(class), Some(_)) => self.theme.class(class),
            (Some(cluster), None) => self.theme.cluster(cluster),
        }
    }

    /// Fills an area in a part's colour and pattern.
    pub fn patch(&mut self, partition: &Partition, part: Option<usize>, area: Rect) {
        let colour = self.colour_of(partition, part);
        self.rect(area, colour);
        self.hatch(area, part.map_or(0, |part| self.theme.pattern(part)), colour);
    }

    /// A part's shape in its colour; hollow where the part is not known.
    pub fn marker(
        &mut self,
        partition: &Partition,
        part: Option<usize>,
        centre: [f64; 2],
        radius: f64,
    ) {
        match part {
            Some(shape) => self.shape(shape, centre, radius, self.colour_of(partition, part)),
            None => {
                let paint =
                    format!(r#"fill="{}" stroke="{}""#, self.theme.paper(), self.theme.ink());
                self.circle(centre, radius * 0.85, &paint);
            }
        }
    }

    fn shape(&mut self, shape: usize, [x, y]: [f64; 2], radius: f64, colour: Colour) {
        let paint = format!(r#"fill="{colour}""#);
        let corners: Vec<_> = SHAPES[shape % SHAPES.len()]
            .iter()
            .map(|[across, down]| [x + across * radius, y + down * radius])
            .collect();
        if corners.is_empty() {
            self.circle([x, y], radius, &paint);
        } else {
            self.push(&format!(r#"<path d="{}z" {paint}/>"#, polyline(&corners)));
        }
    }

    /// Lists the parts in lines under what is there.
    pub fn legend(&mut self, partition: &Partition, with_shapes: bool) {
        if !self.look.style.has_legend {
            return;
        }
        let mut parts = partition.parts.clone();
        parts.arrange_by_key(|part| part.unwrap_or(usize::MAX));
        parts.dedup();
        let title = if partition.classes.is_some() { &partition.title } else { "Cluster" };
        let more = parts.split_off(parts.len().min(MOST_ENTRIES)).len();
        self.y += 14.0;
        let mut x = 0.0;
        self.flow(&mut x, 0.0, title, self.theme.muted());
        for part in parts {
            let [left, y] = self.flow(&mut x, 18.0, &partition.text(part), self.theme.ink());
            if with_shapes {
                self.marker(partition, part, [left + 7.0, y], 4.5);
            } else {
                self.patch(partition, part, Rect::new(left + 1.0, y - 6.5, 13.0, 13.0));
            }
        }
        if more > 0 {
            self.flow(&mut x, 0.0, &format!("and {more} more"), self.theme.ink());
        }
        self.y += 7.0;
    }

    /// Writes a whole entry at `x` or on new lines, and gives the start of the room for its key.
    fn flow(&mut self, x: &mut f64, key: f64, text: &str, colour: Colour) -> [f64; 2] {
        let lines = wrap(text, self.width - key);
        if *x > 0.0 && (lines.len() > 1 || *x + key + widest(&lines) > self.width) {
            (*x, self.y) = (0.0, self.y + 18.0);
        }
        let start = [*x, self.y];
        for (place, line) in lines.iter().enumerate() {
            self.y = start[1] + place as f64 * LINE;
            self.text(*x + key, self.y, line, colour, "");
        }
        *x += if lines.len() > 1 { self.width } else { key + widest(&lines) + 12.0 };
        start
    }
}
