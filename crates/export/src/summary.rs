//! The report's sections where nothing can be clicked: for a terminal or an HTML file.

use textkin_charts::{Look, draw};
use textkin_telling::Report;
use textkin_telling::words::number;
use textkin_telling::{self as voice, Blocks, Card, Cell, Figure, Section};

const BRIEF_ROWS: usize = 30;
const BRIEF_MEMBERS: usize = 15;
/// A wider table is no longer read at a glance.
const BRIEF_COLUMNS: usize = 16;

/// A piece of a summary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Block {
    Heading(String),
    Paragraph(String),
    /// A line with named details under it.
    Entry(String, Vec<(&'static str, String)>),
    Table(Table),
    /// As SVG. A brief summary has none.
    Figure(String),
}

/// A table in a summary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    pub header: Vec<String>,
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
    /// Long lists are cut short, and figures and explanations left out.
    Brief,
    Full,
}

/// What stands under the finding.
pub fn blocks(report: &Report, detail: Detail) -> Vec<Block> {
    let mut summary = Summary::new(report, detail);
    let mut sections: Vec<Section> =
        Section::all().filter(|section| section.is_notable(report)).collect();
    sections.sort_by_key(|&section| Some(section) != report.findings.answered);
    for section in sections {
        let about = section.about();
        summary.heading = Some(about.heading.to_owned());
        summary.explain(about.explanation);
        summary.add_all(&section.blocks(report));
    }
    summary.heading = Some("More figures".to_owned());
    for figure in summary.unplaced.clone() {
        summary.figure(figure);
    }
    summary.blocks
}

/// The clusters' section alone, in brief.
pub(crate) fn clusters(report: &Report) -> Vec<Block> {
    let mut summary = Summary::new(report, Detail::Brief);
    if Section::Clusters.is_notable(report) {
        summary.add_all(&Section::Clusters.blocks(report));
    }
    summary.blocks
}

struct Summary<'a> {
    report: &'a Report,
    detail: Detail,
    unplaced: Vec<Figure>,
    /// It is written once there is something to stand under it.
    heading: Option<String>,
    blocks: Vec<Block>,
}

impl<'a> Summary<'a> {
    fn new(report: &'a Report, detail: Detail) -> Self {
        Self { report, detail, unplaced: Figure::all(report), heading: None, blocks: Vec::new() }
    }

    fn push(&mut self, block: Block) {
        self.blocks.extend(self.heading.take().map(Block::Heading));
        self.blocks.push(block);
    }

    fn room(&self, brief: usize) -> usize {
        if self.detail == Detail::Brief { brief } else { usize::MAX }
    }

    fn text(&self, cell: &Cell) -> String {
        cell.to_text(self.report, self.room(BRIEF_MEMBERS))
    }

    fn add_all(&mut self, blocks: &Blocks) {
        use voice::Block::*;
        for block in &blocks.0 {
            match block {
                Heading(text) => self.heading = Some(text.clone()),
                Explanation(text) => self.explain(text),
                Claim(text) | Paragraph(text) | Obstacle(text) => {
                    self.push(Block::Paragraph(text.clone()))
                }
                Figure(figure) => self.figure(*figure),
                Table(table) => self.table(table),
                Choice(choice) => self.add_all(&choice.options[choice.usual].1),
                Cards(cards) => cards.iter().for_each(|card| self.card(card)),
                Columns(columns) => columns.iter().for_each(|column| self.add_all(column)),
                Working | AwaitingNcd(_) | Offers(..) | Fold(..) | OnScreen(_) => {}
            }
        }
    }

    fn explain(&mut self, text: &str) {
        if self.detail == Detail::Full && !text.is_empty() {
            self.push(Block::Paragraph(text.to_owned()));
        }
    }

    fn figure(&mut self, figure: Figure) {
        if self.detail == Detail::Full
            && self.unplaced.contains(&figure)
            && let Some(drawing) = draw(figure, self.report, &Look::print())
        {
            self.unplaced.retain(|other| *other != figure);
            self.push(Block::Figure(drawing.svg));
        }
    }

    fn card(&mut self, card: &Card) {
        let Card { cluster, size, figures, details, .. } = card;
        let comma = if figures.is_empty() { "" } else { ", " };
        let line = format!("Cluster {} · {size}{comma}{figures}", self.report.tag(*cluster));
        let note = Some(self.report.tag(*cluster).note).filter(|note| !note.is_empty());
        let details = details.iter().map(|(term, cell)| (*term, self.text(cell)));
        self.push(Block::Entry(
            line,
            note.map(|note| ("Note", note)).into_iter().chain(details).collect(),
        ));
    }

    fn table(&mut self, table: &voice::Table) {
        if table.head.len() > self.room(BRIEF_COLUMNS) {
            return;
        }
        let (shown, hidden) = table.rows.split_at(table.rows.len().min(self.room(BRIEF_ROWS)));
        let rows =
            shown.iter().map(|row| row.iter().map(|cell| self.text(cell)).collect()).collect();
        self.push(Block::Table(Table { header: table.head.clone(), rows }));
        if !hidden.is_empty() {
            self.push(Block::Paragraph(format!("… and {} more.", number(hidden.len()))));
        }
    }
}
