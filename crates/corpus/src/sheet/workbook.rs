//! The cells of .xlsx, .xls and .ods files.

use std::io::Cursor;

use calamine::{
    Cell, Data, DataRef, Range, Reader, SheetType, SheetVisible, Sheets, open_workbook_auto_from_rs,
};

use super::grid::{Row, check_row_count};
use crate::item::Outcome;
use crate::limits::MAX_SHEET_CELLS;
use crate::text::EMPTY;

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
            let rows = rows(&cells(&mut workbook, &sheet.name)?);
            sheets.extend((!rows.is_empty()).then_some((sheet.name, rows)));
        }
    }
    let filled = |&at: &usize| sheets[at].1.iter().flat_map(Row::filled).count();
    let fullest = (0..sheets.len()).rev().max_by_key(filled).ok_or(EMPTY)?;
    let (_, rows) = sheets.remove(fullest);
    check_row_count(&rows)?;
    Ok(Workbook { rows, other_sheets: sheets.into_iter().map(|(name, _)| name).collect() })
}

/// One stray cell far down an .xlsx sheet would make its rectangle too large for memory, so the
/// extent is checked before the rectangle is laid out.
fn cells(workbook: &mut Sheets<Cursor<&[u8]>>, sheet: &str) -> Outcome<Range<Data>> {
    let Sheets::Xlsx(xlsx) = workbook else {
        return Ok(workbook.worksheet_range(sheet).map_err(|_| UNREADABLE)?);
    };
    let mut reader = xlsx.worksheet_cells_reader(sheet).map_err(|_| UNREADABLE)?;
    let (mut cells, mut height, mut width) = (Vec::new(), 0, 0);
    while let Some(cell) = reader.next_cell().map_err(|_| UNREADABLE)? {
        if *cell.get_value() == DataRef::Empty {
            continue;
        }
        let (row, column) = cell.get_position();
        (height, width) = (height.max(u64::from(row) + 1), width.max(u64::from(column) + 1));
        if height.saturating_mul(width) > MAX_SHEET_CELLS {
            return Err(format!(
                "The sheet spans more than {MAX_SHEET_CELLS} cells. Delete any stray cells far from the data."
            ));
        }
        cells.push(Cell::new((row, column), cell.get_value().clone().into()));
    }
    Ok(Range::from_sparse(cells))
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
