//! Finds a sheet's header below any titles, and the columns under it.

use std::collections::HashSet;

use super::grid::{MOST_TITLE_ROWS, Row};
use crate::item::Outcome;
use crate::limits::MAX_SHEET_CELLS;
use crate::names::{make_unique, single_spaced, split_extension};
use crate::numbers::{is_missing, is_number};

pub(super) struct Sheet<'a> {
    /// Unique and never empty.
    pub columns: Vec<String>,
    pub header: Record<'a>,
    pub rows: Vec<Record<'a>>,
}

/// One cell for each column.
#[derive(Clone)]
pub(super) struct Record<'a> {
    pub number: u64,
    pub cells: Vec<&'a str>,
}

const FILE_HEADINGS: [&str; 7] =
    ["file", "filename", "filepath", "path", "document", "datei", "fichier"];
const NAME_HEADINGS: [&str; 9] = ["", "id", "name", "doc", "docid", "no", "nr", "row", "index"];
const DOCUMENT_EXTENSIONS: [&str; 12] =
    ["txt", "docx", "doc", "odt", "pdf", "rtf", "html", "htm", "epub", "md", "srt", "vtt"];

/// A heading in lower case without spaces or punctuation.
pub(super) fn plain(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl<'a> Sheet<'a> {
    pub fn new(rows: &'a [Row]) -> Outcome<Self> {
        let rows = &rows[header_place(rows)..];
        let (header, body) = (&rows[0], &rows[1..]);
        // R leaves out the heading of its column of row names.
        let lacks_corner = !body.is_empty()
            && body.iter().all(|row| row.len() == header.len() + 1)
            && body.iter().any(|row| row.extent() > header.len());
        let shift = usize::from(lacks_corner);
        if let Some(row) = body.iter().find(|row| row.extent() > header.len() + shift) {
            return Err(format!(
                "Row {} has {} cells, but the header in row {} has {}. \
                 Put quotation marks round cells that contain the separator, or add the missing heading.",
                row.number,
                row.extent(),
                header.number,
                header.len()
            ));
        }
        let width = rows.iter().map(Row::extent).max().unwrap_or(0).max(header.extent() + shift);
        if width as u64 * body.len() as u64 > MAX_SHEET_CELLS {
            return Err(format!(
                "It has more than {MAX_SHEET_CELLS} cells. Keep only the rows and columns that you need."
            ));
        }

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
            row.cells != header.cells || row.cells.iter().any(|cell| is_number(cell))
        });
        if rows.is_empty() {
            return Err(
                "It has a header but no rows under it. Check that it was saved in full.".into()
            );
        }
        let mut columns: Vec<String> = (1..)
            .zip(&header.cells)
            .map(|(place, &cell)| match cell {
                "" => format!("column {place}"),
                _ => single_spaced(cell),
            })
            .collect();
        make_unique(&mut columns);
        Ok(Self { columns, header, rows })
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(move |row| row.cells[column])
    }

    pub fn given(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.cells(column).filter(|cell| !is_missing(cell))
    }

    /// Whether the column lists documents that are elsewhere.
    pub fn names_files(&self, column: usize) -> bool {
        FILE_HEADINGS.contains(&&*plain(self.header.cells[column]))
            || self.cells(column).filter(|cell| is_file_name(cell)).count() * 2 > self.rows.len()
    }

    /// Whether the heading says that the column identifies the rows: `id`, `Name`, `speechID`.
    pub fn has_name_heading(&self, column: usize) -> bool {
        let heading = self.header.cells[column];
        let words = heading.to_lowercase();
        NAME_HEADINGS.contains(&&*plain(heading)) && (column == 0 || !heading.is_empty())
            || ["_id", " id", ".id", "-id"].iter().any(|end| words.ends_with(end))
            || heading
                .strip_suffix("ID")
                .or(heading.strip_suffix("Id"))
                .is_some_and(|start| start.ends_with(char::is_lowercase))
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

fn is_file_name(cell: &str) -> bool {
    let extension = split_extension(cell).1;
    cell.len() < 300
        && DOCUMENT_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A row that only draws a line, or a code fence that was pasted with the data.
pub(super) fn is_rule(row: &Row) -> bool {
    row.filled().all(|cell| cell.len() >= 3 && cell.bytes().all(|byte| b"-=_*".contains(&byte)))
        || (row.cell(0).starts_with("```") && row.extent() == 1 && row.cell(0).len() <= 6)
}

fn is_comment(row: &Row) -> bool {
    row.cell(0).starts_with("# ") && row.extent() == 1
}

/// The first row that is as wide as the data and is not one of the notes above it.
fn header_place(rows: &[Row]) -> usize {
    let median = |measure: &dyn Fn(&Row) -> usize| {
        let mut values: Vec<usize> = rows.iter().map(measure).collect();
        values.sort_unstable();
        values[values.len() / 2]
    };
    let (filled, extent) = (median(&|row| row.filled().count()), median(&Row::extent));
    let names_columns = |row: &Row| {
        row.filled().count() > 1 && row.filled().any(|cell| FILE_HEADINGS.contains(&&*plain(cell)))
    };
    let is_wide = |at: usize| {
        let (row, count) = (&rows[at], rows[at].filled().count());
        let data_follows = rows[at + 1].cells().any(|cell| is_number(cell) || is_file_name(cell));
        let lacks_corner = count + 1 == filled
            && (row.cell(0).is_empty()
                || (row.len() == count && (count > 2 || (count == 2 && data_follows))));

        let lacks_last = count + 1 == filled && count > 1 && row.len() >= extent && data_follows;
        let is_note = row.cell(0).ends_with(':') || row.cell(0).starts_with("# ") || is_rule(row);
        // A title may have nearly as many cells as the header; a blank row then sets it off.
        let is_set_off = rows.get(at + 1).is_some_and(|next| {
            next.number > row.number + 1
                && next.filled().count() > count
                && !next.filled().any(is_number)
        });
        !is_note
            && !is_set_off
            && (lacks_corner || lacks_last || (row.extent() >= extent && count * 2 > filled))
    };
    let top = 0..rows.len().saturating_sub(1).min(MOST_TITLE_ROWS);
    let first_wide = top.clone().find(|&at| is_wide(at)).unwrap_or(0);
    let before_data = top.take_while(|&at| !rows[at].cells().any(is_file_name));
    let headings = before_data.clone().find(|&at| names_columns(&rows[at]));
    // A later row with such a heading is the header only if file names follow it.
    headings
        .filter(|&at| at <= first_wide || rows[at + 1].cells().any(is_file_name))
        .unwrap_or(first_wide)
}
