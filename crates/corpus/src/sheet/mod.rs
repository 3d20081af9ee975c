//! Rows and columns, and which of four things they are: texts, labels, numbers or distances.

mod delimited;
mod grid;
mod headed;
mod matrix;
mod matrix_layout;
mod phylip;
mod table;
mod texts;
mod workbook;

pub use matrix::ReadyMatrix;
pub(crate) use phylip::read_phylip;
pub use table::NumericTable;

use crate::item::Outcome;
use crate::text::EMPTY;
use crate::{Format, Item, LabelSheet, Role, Skipped};
use grid::Row;
use headed::Sheet;

pub(crate) fn read_delimited(
    name: &str,
    text: &str,
    encoding: &str,
    role: Option<Role>,
) -> Outcome<Vec<Item>> {
    interpret(name, &delimited::rows(text)?, Format::Csv, Some(encoding), role)
}

/// Reads the fullest sheet, and lists the others as skipped.
pub(crate) fn read_workbook(name: &str, bytes: &[u8], role: Option<Role>) -> Outcome<Vec<Item>> {
    let workbook = workbook::read(bytes)?;
    let mut items = interpret(name, &workbook.rows, Format::Spreadsheet, None, role)?;
    items.extend(workbook.other_sheets.iter().map(|sheet| {
        let reason = "Only the fullest sheet of a workbook is read. Save this sheet as a file of its own to use it.";
        Item::Skipped(Skipped::new(format!("{name} (sheet {sheet})"), reason))
    }));
    Ok(items)
}

fn interpret(
    name: &str,
    rows: &[Row],
    format: Format,
    encoding: Option<&str>,
    role: Option<Role>,
) -> Outcome<Vec<Item>> {
    if rows.is_empty() {
        return Err(EMPTY.into());
    }
    if matches!(role, None | Some(Role::Matrix))
        && let Some(matrix) = matrix_layout::read(name, rows, role.is_some())
    {
        return Ok(vec![Item::Matrix(matrix?)]);
    }
    if role == Some(Role::Matrix) {
        return Err(
            "It is not a distance matrix. Give one row and one column of distances for each name."
                .into(),
        );
    }
    let sheet = Sheet::new(rows)?;
    Ok(match role.unwrap_or_else(|| role_of(&sheet)) {
        Role::Texts => texts::read(name, &sheet, format, encoding)?,
        Role::Table => vec![Item::Table(table::read(name, &sheet)?)],
        Role::Labels | Role::Matrix => vec![Item::Labels(labels(name, &sheet)?)],
    })
}

fn role_of(sheet: &Sheet) -> Role {
    let names_files = (0..sheet.columns.len()).any(|column| sheet.names_files(column));
    if texts::holds_texts(sheet, names_files) {
        Role::Texts
    } else if !names_files && table::holds_measurements(sheet) {
        Role::Table
    } else {
        Role::Labels
    }
}

fn labels(name: &str, sheet: &Sheet) -> Outcome<LabelSheet> {
    if sheet.columns.len() < 2 {
        return Err(
            "It has only one column. Labels need a column of file names and a column of labels; \
                    a column of texts needs the heading “text”."
                .into(),
        );
    }
    let rows = sheet.rows.iter().map(|row| row.cells.iter().map(|&cell| cell.to_owned()).collect());
    Ok(LabelSheet { name: name.to_owned(), columns: sheet.columns.clone(), rows: rows.collect() })
}
