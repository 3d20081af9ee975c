//! What colours and shapes stand for.

use std::fmt::Write;

use textkin_cluster::cluster_count;
use textkin_studies::questions::Series;
use textkin_studies::questions::labels::KnownLabel;
use textkin_telling::Report;

use crate::Rect;
use crate::canvas::{Canvas, Px};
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
    /// For clusters in the numbering of the consensus, their numbers and titles. Each part is then such a number.
    pub titles: Vec<(usize, String)>,
}

impl<'a> Partition<'a> {
    /// In the numbering of the consensus.
    pub fn of_clusters(report: &Report, title: &str, labels: &[usize]) -> Self {
        let numbers: Vec<usize> =
            (0..cluster_count(labels)).map(|cluster| report.tag(cluster).number).collect();
        Self {
            titles: report.tags.iter().map(|tag| (tag.number, tag.to_string())).collect(),
            ..Self::of_own_clusters(
                title,
                &Vec::from_iter(labels.iter().map(|&cluster| numbers[cluster])),
            )
        }
    }

    /// The same with suggested names for those that have none.
    pub fn of_titled_clusters(report: &Report, labels: &[usize]) -> Self {
        let titles = report.tags.iter().zip(0..).map(|(tag, at)| (tag.number, report.title_of(at)));
        Self { titles: titles.collect(), ..Self::of_clusters(report, "", labels) }
    }

    pub fn of_own_clusters(title: &str, labels: &[usize]) -> Self {
        Self {
            title: title.to_owned(),
            parts: labels.iter().copied().map(Some).collect(),
            classes: None,
            titles: Vec::new(),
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
            titles: Vec::new(),
        }
    }

    /// The parts that occur, in order and with the unknown last, and something of each member.
    pub fn members<T>(&self, of: impl Fn(usize) -> T) -> Vec<(Option<usize>, Vec<T>)> {
        let count = self.parts.iter().flatten().max().map_or(0, |last| last + 1);
        let mut all = Vec::from_iter((0..count).map(Some).chain([None]).map(|it| (it, Vec::new())));
        for (document, &part) in self.parts.iter().enumerate() {
            all[part.unwrap_or(count)].1.push(of(document));
        }
        all.retain(|part| !part.1.is_empty());
        all
    }

    pub fn text(&self, part: Option<usize>) -> String {
        match (part, self.classes) {
            (None, _) => "not known".to_owned(),
            (Some(class), Some(classes)) => classes[class].clone(),
            (Some(number), None) => self
                .titles
                .iter()
                .find(|title| title.0 == number)
                .map_or_else(|| (number + 1).to_string(), |title| title.1.clone()),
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

    /// A part's shape in its colour at each of the centres, as one element. It is hollow where the
    /// part is not known.
    pub fn markers(
        &mut self,
        partition: &Partition,
        part: Option<usize>,
        centres: &[[f64; 2]],
        radius: f64,
    ) {
        let (paint, radius) = match part {
            Some(_) => (format!(r#"fill="{}""#, self.colour_of(partition, part)), radius),
            None => (
                format!(r#"fill="{}" stroke="{}""#, self.theme.paper(), self.theme.ink()),
                radius * 0.85,
            ),
        };
        let corners = SHAPES[part.unwrap_or(0) % SHAPES.len()];
        let (mut outline, mut last) = (String::new(), [0.0; 2]);
        for (corner, at) in corners.iter().zip(0..) {
            let [x, y] = [0, 1].map(|axis| Px((corner[axis] - last[axis]) * radius));
            outline += &format!("{}{x} {y}", if at == 0 { 'm' } else { 'l' });
            last = *corner;
        }
        if corners.is_empty() {
            let half = |across| format!("a{0} {0} 0 0 0 {1} 0", Px(radius), Px(across));
            outline = format!("m{} 0{}{}", Px(-radius), half(2.0 * radius), half(-2.0 * radius));
        }
        let mut path = String::new();
        centres.iter().for_each(|&[x, y]| _ = write!(path, "M{} {}{outline}z", Px(x), Px(y)));
        self.push(&format!(r#"<path d="{path}" {paint}/>"#));
    }

    /// Lists the parts in lines under what is there.
    pub fn legend(&mut self, partition: &Partition, with_shapes: bool) {
        if !self.look.style.has_legend {
            return;
        }
        let mut parts = Vec::from_iter(partition.members(drop).into_iter().map(|it| it.0));
        let title = if partition.classes.is_some() { &partition.title } else { "Cluster" };
        let more = parts.split_off(parts.len().min(MOST_ENTRIES)).len();
        self.y += 14.0;
        let mut x = 0.0;
        self.flow(&mut x, 0.0, title, self.theme.muted());
        for part in parts {
            let [left, y] = self.flow(&mut x, 18.0, &partition.text(part), self.theme.ink());
            if with_shapes {
                self.markers(partition, part, &[[left + 7.0, y]], 4.5);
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
