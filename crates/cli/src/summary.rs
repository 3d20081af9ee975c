//! The summary, laid out for a terminal. Every text is made safe on its way in.

use console::{Alignment, Term, measure_text_width, pad_str, style};
use textkin_analysis::{Block, Report, Table};

use crate::terminal::{safe, width_of, wrapped};

const INDENT: &str = "  ";

pub fn of(report: &Report) -> String {
    let mut page = Page { width: width_of(&Term::stdout()).unwrap_or(100), text: String::new() };
    let (headline, details) = report.headline_and_details();
    page.heading(headline);
    details.iter().for_each(|detail| page.hanging("", detail));
    for block in report.summary() {
        match block {
            Block::Heading(text) => page.heading(&text),
            Block::Paragraph(text) => {
                page.hanging(INDENT, &text);
                page.gap();
            }
            Block::Entry(line, details) => {
                page.hanging(INDENT, &line);
                for (term, text) in details {
                    page.hanging(&format!("{INDENT}{INDENT}{term:<10}"), &text);
                }
                page.gap();
            }
            Block::Table(table) => page.table(&table),
            _ => {}
        }
    }
    format!("{}\n", page.text.trim_end())
}

struct Page {
    width: usize,
    text: String,
}

impl Page {
    fn line(&mut self, line: &str) {
        self.text += line.trim_end();
        self.text.push('\n');
    }

    fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.line("");
        }
    }

    fn heading(&mut self, text: &str) {
        self.gap();
        self.line(&style(wrapped(&safe(text), self.width, "", "")).bold().to_string());
    }

    fn hanging(&mut self, start: &str, text: &str) {
        self.line(&wrapped(&safe(text), self.width, start, &" ".repeat(start.len())));
    }

    fn table(&mut self, table: &Table) {
        let made_safe = |row: &Vec<String>| Vec::from_iter(row.iter().map(|cell| safe(cell)));
        let (header, rows) =
            (made_safe(&table.header), Vec::from_iter(table.rows.iter().map(made_safe)));
        let column = |place: usize| {
            let cells = rows.iter().chain([&header]).filter_map(|row| row.get(place));
            let width = cells.map(|cell| measure_text_width(cell)).max().unwrap_or(0);
            (width, if table.holds_figures(place) { Alignment::Right } else { Alignment::Left })
        };
        let columns: Vec<(usize, Alignment)> = (0..header.len()).map(column).collect();
        let set = |row: &[String]| {
            let cells = row
                .iter()
                .zip(&columns)
                .map(|(cell, &(width, side))| pad_str(cell, width, side, None));
            format!("{INDENT}{}", cells.collect::<Vec<_>>().join(INDENT).trim_end())
        };
        self.line(&style(set(&header)).dim().to_string());
        rows.iter().for_each(|row| self.line(&set(row)));
        self.gap();
    }
}
