//! A sheet's columns under their headings.

use std::collections::HashSet;

use super::grid::{Row, check_cell_count};
use super::header::{self, is_comment, is_rule};
use super::headings::{is_file_heading, is_file_name, is_name_heading, plain};
use crate::item::Outcome;
use crate::names::{listed, make_unique, quoted, single_spaced};
use crate::numbers::{is_missing, is_number};
use crate::{Layout, count_words};

pub(super) struct Sheet<'a> {
    /// Unique and never empty.
    pub columns: Vec<String>,
    /// Where each column stands in the file, which may have empty ones too.
    places: Vec<usize>,
    pub header: Record<'a>,
    /// The titles, the header and its further rows.
    above: &'a [Row],
    /// Whether the header may yet turn out to be data.
    pub is_header_unsure: bool,
    pub rows: Vec<Record<'a>>,
}

/// One cell for each column.
#[derive(Clone)]
pub(super) struct Record<'a> {
    pub number: u64,
    pub cells: Vec<&'a str>,
}

/// Unlike an empty heading, it says nothing about its column.
const NO_HEADING: &str = "\0";
const NO_ROWS: &str = "It has a header but no rows under it. Check that it was saved in full.";

impl<'a> Sheet<'a> {
    pub fn new(rows: &'a [Row], header_rows: Option<usize>) -> Outcome<Self> {
        if header_rows.is_some_and(|count| count >= rows.len()) {
            return Err(format!(
                "It has only {} rows, so none is left under the header. Give fewer header rows.",
                rows.len()
            ));
        }
        let guessed = header::place(rows);
        let place = header_rows.map_or(guessed, |count| guessed.min(count.saturating_sub(1)));
        let header = &rows[place];
        let further = header::further_rows(header, &rows[place + 1..]);
        let (above, body) = rows.split_at(header_rows.unwrap_or(place + 1 + further));
        // R leaves out the heading of its column of row names.
        let lacks_corner = !body.is_empty()
            && body.iter().all(|row| row.len() == header.len() + 1)
            && body.iter().any(|row| row.extent() > header.len());
        let shift = usize::from(lacks_corner);
        if let Some(row) = body.iter().find(|row| row.extent() > header.len() + shift)
            && !above.is_empty()
        {
            return Err(format!(
                "Row {} has {} cells, but the header in row {} has {}. \
                 Put quotation marks round cells that contain the separator, or add the missing heading.",
                row.number,
                row.extent(),
                header.number,
                header.len()
            ));
        }
        let width = body.iter().map(Row::extent).max().unwrap_or(0).max(header.extent() + shift);
        check_cell_count(body.len(), width)?;

        let is_used = |&column: &usize| body.iter().any(|row| !row.cell(column).is_empty());
        let used: Vec<usize> = (0..width).filter(is_used).collect();
        let record = |row: &'a Row, shift: usize| Record {
            number: row.number,
            cells: used
                .iter()
                .map(|column| column.checked_sub(shift).map_or("", |at| row.cell(at)))
                .collect(),
        };
        let header = record(header, shift);
        let is_filler = |row: &&Row| is_rule(row) || (used.len() > 1 && is_comment(row));
        let mut rows: Vec<_> =
            body.iter().filter(|row| !is_filler(row)).map(|row| record(row, 0)).collect();
        // Files that were joined repeat their header.
        rows.retain(|row| {
            above.is_empty()
                || row.cells != header.cells
                || row.cells.iter().any(|cell| is_number(cell))
        });
        if rows.is_empty() {
            return Err(NO_ROWS.into());
        }
        let is_header_unsure = header_rows.is_none() && further == 0;
        let mut sheet =
            Self { columns: Vec::new(), places: used, header, above, is_header_unsure, rows };
        if above.is_empty() {
            sheet.header.cells.fill(NO_HEADING);
        }
        sheet.name_columns();
        Ok(sheet)
    }

    fn name_columns(&mut self) {
        let name = |(place, &cell): (usize, &&str)| match cell {
            "" | NO_HEADING => format!("column {place}"),
            _ => single_spaced(cell),
        };
        self.columns = (1..).zip(&self.header.cells).map(name).collect();
        make_unique(&mut self.columns);
    }

    /// For a header that turns out to be data.
    pub fn take_header_as_row(&mut self) {
        self.rows.insert(0, self.header.clone());
        self.header.cells.fill(NO_HEADING);
        self.above = &self.above[..self.above.len() - 1];
        self.name_columns();
    }

    pub fn describe(&self, layout: &mut Layout) {
        layout.columns.clone_from(&self.columns);
        layout.taken.header_rows = Some(self.above.len());
        let first = self.above.last().map_or(1, |row| row.number + 1);
        layout.rows = self.rows.last().map(|last| [first, last.number]);
    }

    /// The column with that heading in any of the header's rows, or with that letter or number.
    pub fn find(&self, wanted: &str) -> Outcome<usize> {
        let wanted = wanted.trim();
        let all = || 0..self.columns.len();
        let is_alike = |heading: &str| !plain(wanted).is_empty() && plain(heading) == plain(wanted);
        let is_letters =
            (1..=2).contains(&wanted.len()) && wanted.bytes().all(|it| it.is_ascii_uppercase());
        let by_letters =
            || wanted.bytes().fold(0, |sum, letter| sum * 26 + usize::from(letter - b'A') + 1);
        let place = wanted.parse::<usize>().ok().or_else(|| is_letters.then(by_letters));
        all()
            .find(|&column| self.columns[column] == wanted)
            .or_else(|| all().find(|&column| is_alike(&self.columns[column])))
            .or_else(|| {
                all().find(|&column| {
                    self.above.iter().any(|row| is_alike(row.cell(self.places[column])))
                })
            })
            .or_else(|| all().find(|&column| Some(self.places[column] + 1) == place))
            .ok_or_else(|| {
                format!(
                    "It has no filled column {}. Choose one of {}.",
                    quoted(wanted),
                    listed(&self.columns)
                )
            })
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(move |row| row.cells[column])
    }

    pub fn given(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.cells(column).filter(|cell| !is_missing(cell))
    }

    /// Whether the column lists documents that are elsewhere.
    pub fn names_files(&self, column: usize) -> bool {
        is_file_heading(self.header.cells[column])
            || self.cells(column).filter(|cell| is_file_name(cell)).count() * 2 > self.rows.len()
    }

    /// The first column often has the rows' names and no heading.
    pub fn has_name_heading(&self, column: usize) -> bool {
        let heading = self.header.cells[column];
        is_name_heading(heading) || (column == 0 && heading.is_empty())
    }

    /// Whether its cells are file names or codes, such as `P07` and `Visit 3`, which quote nobody.
    pub fn holds_identifiers(&self, column: usize) -> bool {
        let heading = self.header.cells[column];
        let promises_codes = is_name_heading(heading) && plain(heading) != "name";
        let is_code = |cell: &str| {
            let is_numbered = cell.contains(char::is_numeric) && count_words(cell) <= 1;
            !cell.contains('@') && (is_numbered || (promises_codes && !cell.contains(' ')))
        };
        self.given(column).all(|cell| is_file_name(cell) || is_code(cell))
    }

    /// Whether nearly every row has a short value of its own in the column. Repeats are put up
    /// with only under a heading that promises names.
    pub fn tells_rows_apart(&self, column: usize) -> bool {
        let filled = || self.cells(column).filter(|cell| !cell.is_empty());
        let different = filled().collect::<HashSet<_>>().len();
        different * 10 >= self.rows.len() * 8
            && filled().all(|cell| cell.len() <= 200)
            && (different == filled().count()
                || self.has_name_heading(column)
                || self.names_files(column))
    }
}
