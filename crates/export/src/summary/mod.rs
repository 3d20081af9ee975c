//! The report for a person to read, as blocks that a terminal or an HTML file lays out.
//! Clusters are numbered from 1, as on the page.

mod clusters;
mod studies;

use textkin_charts::Figure;
use textkin_cluster::Kappa;
use textkin_pipeline::Report;
use textkin_pipeline::words::{number, score_or_undefined};

pub enum Block {
    Heading(String),
    Paragraph(String),
    /// A line with named details under it.
    Entry(String, Vec<(&'static str, String)>),
    Table(Table),
    Figure(Figure),
}

pub struct Table {
    pub header: Vec<String>,
    /// A row may end early.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// Whether the column is to be set to the right.
    pub fn holds_figures(&self, column: usize) -> bool {
        let mut cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.all(|cell| cell == "undefined" || !cell.chars().any(char::is_alphabetic))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Long lists are cut short.
    Brief,
    Full,
}

/// What stands under the finding.
pub fn blocks(report: &Report, detail: Detail) -> Vec<Block> {
    let mut page = Page { detail, figures: Figure::all(report), blocks: Vec::new() };
    page.figures(|figure| matches!(figure, Figure::Heatmap(_)));
    if let Some(solution) = &report.solution {
        if solution.k > 1 {
            clusters::members(&mut page, report, solution);
            clusters::agreement(&mut page, report, solution);
        }
        clusters::criteria(&mut page, report);
        studies::labels(&mut page, report, solution);
        studies::groups(&mut page, report, solution);
        studies::series(&mut page, report);
    }
    clusters::near_duplicates(&mut page, report);
    if detail == Detail::Full && !page.figures.is_empty() {
        page.heading("More figures");
        page.figures(|_| true);
    }
    page.blocks
}

struct Page {
    detail: Detail,
    /// Those that have no place yet.
    figures: Vec<Figure>,
    blocks: Vec<Block>,
}

impl Page {
    fn heading(&mut self, text: &str) {
        self.blocks.push(Block::Heading(text.to_owned()));
    }

    fn paragraph(&mut self, text: &str) {
        self.blocks.push(Block::Paragraph(text.to_owned()));
    }

    fn table(&mut self, header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) {
        let header = header.iter().map(|cell| cell.as_ref().to_owned()).collect();
        self.blocks.push(Block::Table(Table { header, rows: rows.into_iter().collect() }));
    }

    fn figures(&mut self, belongs_here: impl Fn(Figure) -> bool) {
        let here = self.figures.extract_if(.., |figure| belongs_here(*figure));
        self.blocks.extend(here.map(Block::Figure));
    }

    /// How many items of a list to show, where a brief summary has room for `brief`.
    fn room(&self, brief: usize) -> usize {
        if self.detail == Detail::Brief { brief } else { usize::MAX }
    }

    fn remainder(&mut self, count: usize, shown: usize) {
        if count > shown {
            self.paragraph(&format!("… and {} more.", number(count - shown)));
        }
    }
}

/// A kappa and its chance level, as two cells.
fn kappa_cells(kappa: &Kappa) -> [String; 2] {
    [kappa.value, kappa.chance_mean].map(score_or_undefined)
}
