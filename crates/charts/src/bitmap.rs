//! The distance matrix as pixels.

use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use crc::{CRC_32_ISO_HDLC, Crc};
use textkin_collection::Arrange;
use textkin_likeness::Member;
use textkin_telling::Figure;
use textkin_telling::Report;

use crate::{Order, Theme, Viewport};

const CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
const SHADES: usize = 256;
const FILLING_SIDE: usize = 200;
/// The most pairs that are looked up for one picture on the page.
const MOST_LOOKUPS: usize = 600 * 600;
/// The most cells along a side in print.
pub(crate) const PRINT_SIDE: usize = 2_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

/// Colours distances within a range: the nearer, the stronger.
struct Shades {
    colours: Vec<[u8; 4]>,
    range: [f64; 2],
}

impl Shades {
    fn new(theme: Theme, range: [f64; 2]) -> Self {
        let colour = |shade| theme.ramp(1.0 - shade as f64 / (SHADES - 1) as f64).rgba();
        Self { colours: (0..SHADES).map(colour).collect(), range }
    }

    fn of(&self, distance: f64) -> [u8; 4] {
        let [low, high] = self.range;
        self.colours[(((distance - low) / (high - low) * SHADES as f64) as usize).min(SHADES - 1)]
    }
}

/// Where all pairs are equally far apart, the scale starts at 0.
pub(crate) fn colour_range([low, high]: [f64; 2]) -> [f64; 2] {
    match high {
        _ if high > low => [low, high],
        0.0 => [0.0, 1.0],
        _ => [0.0, high],
    }
}

/// The documents in the order of a heatmap's rows and columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Heatmap {
    documents: Vec<usize>,
    /// For each place in the roster, its row in the matrix.
    members: Vec<Option<Member>>,
    pub(crate) range: [f64; 2],
    figure: Figure,
}

/// The different stretches of documents that a line of pixels shows, and which each pixel shows.
fn bins(
    count: usize,
    start: f64,
    zoom: f64,
    side: usize,
    most: usize,
) -> (Vec<Range<usize>>, Vec<usize>) {
    let visible = count as f64 / zoom;
    let together = (visible / side.min(most) as f64).ceil().max(1.0) as usize;
    let (mut bins, mut of_pixel): (Vec<Range<usize>>, _) = (Vec::new(), Vec::new());
    for pixel in 0..side {
        let place = start * count as f64 + (pixel as f64 + 0.5) / side as f64 * visible;
        let first = (place as usize).min(count - 1) / together * together;
        if bins.last().is_none_or(|last| last.start != first) {
            bins.push(first..(first + together).min(count));
        }
        of_pixel.push(bins.len() - 1);
    }
    (bins, of_pixel)
}

impl Heatmap {
    /// `None` while its matrix is not there.
    pub fn new(report: &Report, figure: Figure) -> Option<Self> {
        let (Figure::Heatmap(order) | Figure::OtherHeatmap(order)) = figure else { return None };
        let matrix = figure.matrix(report)?;
        let members = Vec::from_iter(report.ids.iter().map(|&id| matrix.member(id)));
        let mut documents = match order {
            Order::Cluster => report.order_by_cluster(),
            Order::Tree | Order::Label(_) => report.order_by_tree(),
            Order::Name => (0..report.len()).collect(),
        };
        documents.retain(|&at| {
            members[at].is_some() && (order != Order::Tree || report.sample.member(at).is_some())
        });
        if let Order::Label(label) = order
            && let Some(known) = report.known_labels().get(label)
        {
            documents.arrange_by_key(|&document| known.class_of[document].unwrap_or(usize::MAX));
        }
        Some(Self { documents, members, range: colour_range(matrix.range), figure })
    }

    /// For two of its documents, by their places in the roster.
    pub fn cell(&self, report: &Report, a: usize, b: usize) -> f64 {
        let cell = || Some(self.figure.matrix(report)?.get(self.members[a]?, self.members[b]?));
        cell().unwrap_or_default()
    }

    pub fn documents(&self) -> &[usize] {
        &self.documents
    }

    /// The visible part. Where several pairs share a pixel it shows one of them, or a document
    /// and its nearest neighbour if they are among them, so that no lone close pair is lost.
    pub fn bitmap(&self, report: &Report, theme: Theme, viewport: Viewport, side: u32) -> Bitmap {
        let count = self.documents.len();
        let most = if theme == Theme::Print { PRINT_SIDE } else { MOST_LOOKUPS.isqrt() };
        let [(columns, column_of), (rows, row_of)] = [viewport.x, viewport.y]
            .map(|start| bins(count, start, viewport.zoom, side as usize, most));
        let mut cells = Vec::with_capacity(rows.len() * columns.len());
        for row in &rows {
            let distance = |column: &Range<usize>| {
                self.cell(report, self.documents[row.start], self.documents[column.start])
            };
            cells.extend(columns.iter().map(distance));
        }
        let [column_with, row_with] = [&columns, &rows].map(|bins| {
            let mut bin_with = vec![None; report.len()];
            for (bin, places) in bins.iter().enumerate() {
                places.clone().for_each(|place| bin_with[self.documents[place]] = Some(bin));
            }
            bin_with
        });
        for &document in &self.documents {
            let Some(nearest) =
                report.nearest(document).first().map(|it| report.place(it.document))
            else {
                continue;
            };
            for (a, b) in [(document, nearest), (nearest, document)] {
                if let Some((row, column)) = row_with[a].zip(column_with[b]) {
                    let cell = &mut cells[row * columns.len() + column];
                    *cell = cell.min(self.cell(report, a, b));
                }
            }
        }
        let shades = Shades::new(theme, self.range);
        let mut rgba = Vec::with_capacity(4 * row_of.len() * column_of.len());
        for same in row_of.chunk_by(|a, b| a == b) {
            let (cells, start) = (&cells[same[0] * columns.len()..], rgba.len());
            column_of.iter().for_each(|&column| rgba.extend_from_slice(&shades.of(cells[column])));
            let line = start..rgba.len();
            (1..same.len()).for_each(|_| rgba.extend_from_within(line.clone()));
        }
        Bitmap { width: side, height: side, rgba }
    }
}

/// The matrix as it fills in, with unknown cells transparent.
pub fn filling_bitmap(
    count: usize,
    distance: impl Fn(usize, usize) -> Option<f64>,
    theme: Theme,
) -> Bitmap {
    let side = count.clamp(1, FILLING_SIDE);
    let item = |place: usize| place * count / side;
    let cells: Vec<Option<f64>> = (0..side * side)
        .map(|cell| (count > 0).then(|| distance(item(cell / side), item(cell % side))).flatten())
        .collect();
    let off_diagonal = cells.iter().enumerate().filter(|(cell, _)| cell / side != cell % side);
    let mut known: Vec<f64> = off_diagonal.filter_map(|(_, distance)| *distance).collect();
    known.arrange_by(f64::total_cmp);
    let inner = &known[known.len() / 100..known.len() - known.len() / 100];
    let range = [inner.first(), inner.last()].map(|end| end.copied().unwrap_or(0.0));
    let shades = Shades::new(theme, colour_range(range));
    let rgba = cells.iter().flat_map(|cell| cell.map_or([0; 4], |distance| shades.of(distance)));
    Bitmap { width: side as u32, height: side as u32, rgba: rgba.collect() }
}

impl Bitmap {
    /// A PNG, written here since an encoder's crate would outweigh all the figures.
    pub(crate) fn data_url(&self) -> String {
        let mut lines = Vec::new();
        for line in self.rgba.chunks(4 * self.width as usize) {
            lines.push(0);
            lines.extend_from_slice(line);
        }
        let header =
            [&self.width.to_be_bytes()[..], &self.height.to_be_bytes(), &[8, 6, 0, 0, 0]].concat();
        let pixels = miniz_oxide::deflate::compress_to_vec_zlib(&lines, 4);
        let mut png = b"\x89PNG\r\n\x1a\n".to_vec();
        for (kind, data) in [(b"IHDR", header), (b"IDAT", pixels), (b"IEND", Vec::new())] {
            let chunk = [&kind[..], &data].concat();
            png.extend((data.len() as u32).to_be_bytes());
            png.extend_from_slice(&chunk);
            png.extend(CHECKSUM.checksum(&chunk).to_be_bytes());
        }
        format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
    }
}
