//! The cells of .xlsx, .xls and .ods files.

use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;

use calamine::{
    Cell, Data, DataRef, Dimensions, ExcelDateTime, ExcelDateTimeType, Range, Reader, SheetType,
    SheetVisible, Sheets, open_workbook_auto_from_rs,
};

use super::grid::{Row, check_row_count};
use super::merged;
use super::original::{self, Value};
use crate::item::Outcome;
use crate::limits::MAX_SHEET_CELLS;
use crate::names::{fold, listed, quoted};
use crate::numbers::is_number;
use crate::text::EMPTY;
use crate::{Hints, Role};

pub(super) struct Workbook<'a> {
    sheets: Sheets<Cursor<&'a [u8]>>,
    merged_in_ods: HashMap<String, Vec<Dimensions>>,
}

pub(super) struct Chosen {
    pub name: String,
    pub rows: Vec<Row>,
    /// The other sheets that hold anything, unless the user chose.
    pub passed_over: Vec<String>,
}

const MOST_EMPTY_COLUMNS: u32 = 26;
const DAYS_TO_1904: f64 = 1_462.0;
const UNREADABLE: &str = "The spreadsheet is damaged, locked with a password or too large. \
                          Open it and save the sheet that you need as CSV.";

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8], ods_content: Option<&str>) -> Outcome<Self> {
        let sheets = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| UNREADABLE)?;
        Ok(Self { sheets, merged_in_ods: merged::in_ods(ods_content.unwrap_or_default())? })
    }

    /// Of the visible sheets.
    pub fn names(&self) -> Vec<String> {
        let sheets = self.sheets.sheets_metadata().iter();
        sheets
            .filter(|sheet| {
                sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
            })
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    pub fn choose(&mut self, hints: &Hints) -> Outcome<Chosen> {
        let mut names = self.names();
        if let Some(wanted) = &hints.worksheet {
            let by_number = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
            let found = names.iter().find(|name| fold(name) == fold(wanted)).or_else(by_number);
            let absent = || {
                format!("It has no worksheet {}. Choose one of {}.", quoted(wanted), listed(&names))
            };
            names = vec![found.ok_or_else(absent)?.clone()];
        }
        let mut sheets = Vec::new();
        for name in names {
            let rows = self.rows(&name)?;
            sheets.extend((!rows.is_empty()).then_some((name, rows)));
        }
        // A number counts as a short word, however many decimals it is stored with.
        let wants_numbers = matches!(hints.role, Some(Role::Table | Role::Matrix));
        let weight = |cell: &str| match (is_number(cell), wants_numbers) {
            (true, _) => 2,
            (false, true) => 0,
            (false, false) => cell.len(),
        };
        let fullness =
            |&at: &usize| sheets[at].1.iter().flat_map(Row::filled).map(weight).sum::<usize>();
        let fullest = (0..sheets.len()).rev().max_by_key(fullness).ok_or(EMPTY)?;
        let (name, rows) = sheets.remove(fullest);
        check_row_count(rows.len())?;
        Ok(Chosen { name, rows, passed_over: sheets.into_iter().map(|(name, _)| name).collect() })
    }

    pub fn originals(&mut self, sheet: &str) -> Outcome<BTreeMap<u64, Vec<original::Cell>>> {
        let range = cells(&mut self.sheets, sheet)?;
        let ((top, left), mut rows) = (range.start().unwrap_or_default(), BTreeMap::new());
        for (row, column, cell) in range.used_cells() {
            let cells: &mut Vec<_> = rows.entry(u64::from(top) + row as u64 + 1).or_default();
            cells.resize(left as usize + column, original::Cell::default());
            cells.push(original(cell));
        }
        Ok(rows)
    }

    fn rows(&mut self, sheet: &str) -> Outcome<Vec<Row>> {
        let mut range = cells(&mut self.sheets, sheet)?;
        let regions = match &mut self.sheets {
            Sheets::Xlsx(xlsx) => xlsx.merge_cells_by_sheet_name(sheet).ok(),
            Sheets::Xls(xls) => xls.merge_cells_by_sheet_name(sheet).ok(),
            _ => self.merged_in_ods.remove(sheet),
        };
        merged::fill_down(&mut range, &regions.unwrap_or_default());
        Ok(rows(&range))
    }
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
    let (top, left) = range.start().unwrap_or_default();
    let mut shows_seconds = vec![false; range.width()];
    for (_, column, cell) in range.used_cells() {
        shows_seconds[column] |= seconds(cell).is_some_and(|seconds| seconds % 60 != 0);
    }
    // Empty columns at the left keep the others under their letters.
    let margin = std::iter::repeat_n(String::new(), left.min(MOST_EMPTY_COLUMNS) as usize);
    let row = |(number, cells): (u64, &[Data])| {
        let spelt =
            cells.iter().zip(&shows_seconds).map(|(cell, &shows_seconds)| match seconds(cell) {
                Some(all) => clock(all, shows_seconds),
                None => spell(cell),
            });
        Row::new(number, margin.clone().chain(spelt))
    };
    (u64::from(top) + 1..).zip(range.rows()).filter_map(row).collect()
}

fn original(cell: &Data) -> original::Cell {
    let value = match (cell, seconds(cell)) {
        (_, Some(all)) => {
            return original::Cell {
                text: clock(all, true),
                value: Value::Days(all as f64 / 86_400.0),
            };
        }
        (&Data::Int(number), _) => Value::Number(number as f64),
        (&Data::Float(number), _) => Value::Number(number),
        (&Data::Bool(holds), _) => Value::Truth(holds),
        // A workbook from a Mac may count from 1904.
        (Data::DateTime(date), _) if (0.0..3e6).contains(&date.as_f64()) => {
            let from_1900 = ExcelDateTime::new(date.as_f64(), ExcelDateTimeType::DateTime, false);
            let is_from_1900 = from_1900.to_ymd_hms_milli() == date.to_ymd_hms_milli();
            Value::Days(date.as_f64() + if is_from_1900 { 0.0 } else { DAYS_TO_1904 })
        }
        _ => Value::Text,
    };
    let text = if let Data::Error(error) = cell { error.to_string() } else { spell(cell) };
    original::Cell { text, value }
}

fn clock(seconds: u64, shows_seconds: bool) -> String {
    let end = if shows_seconds { format!(":{:02}", seconds % 60) } else { String::new() };
    format!("{:02}:{:02}{end}", seconds / 3600, seconds / 60 % 60)
}

/// Of a time of day or a duration.
fn seconds(cell: &Data) -> Option<u64> {
    let seconds = match cell {
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            time.as_f64() * 86_400.0
        }
        // `PT09H30M00S`.
        Data::DurationIso(duration) => {
            let (hours, rest) = duration.strip_prefix("PT")?.split_once('H')?;
            let (minutes, seconds) = rest.strip_suffix('S')?.split_once('M')?;
            let number = |field: &str| field.parse::<f64>().ok();
            (number(hours)? * 60.0 + number(minutes)?) * 60.0 + number(seconds)?
        }
        _ => return None,
    };
    (seconds >= 0.0).then_some(seconds.round() as u64)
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
        Data::DateTimeIso(date) => date.trim_end_matches("T00:00:00").replacen('T', " ", 1),
        Data::Error(_) => "#N/A".to_owned(),
        _ => cell.to_string(),
    }
}
