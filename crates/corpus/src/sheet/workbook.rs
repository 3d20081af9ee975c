//! The cells of .xlsx, .xls and .ods files.

use std::io::Cursor;

use calamine::{Data, Range, Reader, SheetType, SheetVisible, open_workbook_auto_from_rs};

use super::grid::{Row, check_row_count};
use crate::read::{Outcome, text::EMPTY};

pub(super) struct Workbook {
    /// The rows of the visible sheet that holds the most.
    pub rows: Vec<Row>,
    /// The names of the other visible sheets that hold anything.
    pub other_sheets: Vec<String>,
}

const UNREADABLE: &str = "The spreadsheet is damaged, locked with a password or too large. \
                          Open it and save the sheet that you need as CSV.";

pub(super) fn read(bytes: &[u8]) -> Outcome<Workbook> {
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| UNREADABLE)?;
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet {
            let rows = rows(&workbook.worksheet_range(&sheet.name).map_err(|_| UNREADABLE)?);
            sheets.extend((!rows.is_empty()).then_some((sheet.name, rows)));
        }
    }
    let filled = |&at: &usize| sheets[at].1.iter().flat_map(Row::filled).count();
    let fullest = (0..sheets.len()).rev().max_by_key(filled).ok_or(EMPTY)?;
    let (_, rows) = sheets.remove(fullest);
    check_row_count(&rows)?;
    Ok(Workbook { rows, other_sheets: sheets.into_iter().map(|(name, _)| name).collect() })
}

fn rows(range: &Range<Data>) -> Vec<Row> {
    let first = range.start().map_or(0, |(row, _)| u64::from(row)) + 1;
    (first..)
        .zip(range.rows())
        .filter_map(|(number, cells)| Row::new(number, cells.iter().map(spell)))
        .collect()
}

fn spell(cell: &Data) -> String {
    match cell {
        Data::DateTime(date) if date.is_datetime() && (0.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            let date = format!("{year:04}-{month:02}-{day:02}");
            if (hour, minute, second) == (0, 0, 0) {
                date
            } else {
                format!("{date} {hour:02}:{minute:02}:{second:02}")
            }
        }
        Data::Error(_) => "#N/A".to_owned(),
        _ => cell.to_string(),
    }
}
