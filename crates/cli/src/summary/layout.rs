//! Headings, paragraphs and tables for a terminal. Every text is made safe on its way in.

use console::{Alignment, Term, measure_text_width, pad_str, style};

use crate::terminal::{safe, width_of, wrapped};

const INDENT: &str = "  ";
const GAP: &str = "  ";

pub struct Page {
    width: usize,
    text: String,
}

impl Page {
    pub fn new() -> Self {
        Self { width: width_of(&Term::stdout()).unwrap_or(100), text: String::new() }
    }

    pub fn finish(self) -> String {
        self.text
    }

    fn line(&mut self, line: &str) {
        self.text += line.trim_end();
        self.text.push('\n');
    }

    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.line("");
        }
    }

    pub fn heading(&mut self, text: &str) {
        self.gap();
        self.line(&style(wrapped(&safe(text), self.width, "", "")).bold().to_string());
    }

    pub fn lead(&mut self, text: &str) {
        self.line(&wrapped(&safe(text), self.width, "", ""));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.line(&wrapped(&safe(text), self.width, INDENT, INDENT));
    }

    /// Text that hangs from a short key.
    pub fn item(&mut self, key: &str, text: &str) {
        let key = format!("{INDENT}{}{GAP}", safe(key));
        let indent = " ".repeat(measure_text_width(&key));
        self.line(&wrapped(&safe(text), self.width, &key, &indent));
    }

    /// Columns of figures are set to the right.
    pub fn table(
        &mut self,
        header: &[impl AsRef<str>],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) {
        let header: Vec<String> = header.iter().map(|cell| safe(cell.as_ref())).collect();
        let rows: Vec<Vec<String>> =
            rows.into_iter().map(|row| row.iter().map(|cell| safe(cell)).collect()).collect();
        let is_figure =
            |cell: &String| cell == "undefined" || !cell.chars().any(char::is_alphabetic);
        let column = |place: usize| {
            let cells = || rows.iter().filter_map(move |row| row.get(place));
            let width = cells()
                .chain([&header[place]])
                .map(|cell| measure_text_width(cell))
                .max()
                .unwrap_or(0);
            (width, if cells().all(is_figure) { Alignment::Right } else { Alignment::Left })
        };
        let columns: Vec<(usize, Alignment)> = (0..header.len()).map(column).collect();
        let set = |row: &[String]| {
            let cells = row
                .iter()
                .zip(&columns)
                .map(|(cell, &(width, side))| pad_str(cell, width, side, None));
            format!("{INDENT}{}", cells.collect::<Vec<_>>().join(GAP).trim_end())
        };
        self.line(&style(set(&header)).dim().to_string());
        rows.iter().for_each(|row| self.line(&set(row)));
    }

    /// Says how many of `count` rows a table of at most `shown` leaves out.
    pub fn remainder(&mut self, count: usize, shown: usize) {
        if count > shown {
            self.paragraph(&format!("… and {} more; --json has them all.", count - shown));
        }
    }
}
