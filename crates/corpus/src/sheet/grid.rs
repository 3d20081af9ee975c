//! A sheet's cells before anything is known of their meaning.

use csv::StringRecord;

use crate::item::Outcome;
use crate::limits::{MAX_SHEET_CELLS, MAX_SHEET_ROWS};
use crate::text::composed;

/// A row that is not blank. Its cells are trimmed and in NFC.
pub(super) struct Row {
    /// Where the user finds it, counted from 1.
    pub number: u64,
    cells: StringRecord,
}

impl Row {
    pub fn new<S: AsRef<str>>(number: u64, cells: impl IntoIterator<Item = S>) -> Option<Self> {
        let is_padding =
            |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\0' | '\u{1a}');
        let mut record = StringRecord::new();
        for cell in cells {
            record.push_field(&composed(cell.as_ref().trim_matches(is_padding)));
        }
        (!record.as_slice().is_empty()).then_some(Self { number, cells: record })
    }

    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.cells.iter()
    }

    /// The number of cells that the file gives, empty ones included.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The number of columns up to the last filled cell.
    pub fn extent(&self) -> usize {
        self.len() - self.cells().rev().take_while(|cell| cell.is_empty()).count()
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }
}

/// How many rows of titles and notes may stand above a header.
pub(super) const MOST_TITLE_ROWS: usize = 12;

pub(super) fn check_row_count(rows: usize) -> Outcome<()> {
    if rows <= MAX_SHEET_ROWS + MOST_TITLE_ROWS {
        return Ok(());
    }
    Err(format!("It has more than {MAX_SHEET_ROWS} rows. Keep only the rows that you need."))
}

pub(super) fn check_cell_count(rows: usize, columns: usize) -> Outcome<()> {
    if rows as u64 * columns as u64 <= MAX_SHEET_CELLS {
        return Ok(());
    }
    Err(format!(
        "It has more than {MAX_SHEET_CELLS} cells. Keep only the rows and columns that you need."
    ))
}
