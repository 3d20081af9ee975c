//! Decides what a sheet holds, reads it as that, and records each choice.

use super::grid::Row;
use super::headed::Sheet;
use super::{matrix_layout, pairs, table, texts};
use crate::item::Outcome;
use crate::names::{cut_short, quoted};
use crate::prose::counted;
use crate::read::Context;
use crate::text::EMPTY;
use crate::{Aspect, Format, Hints, Item, Join, LabelSheet, Layout, ReadyMatrix, Role};

const PREVIEW_ROWS: usize = 6;
const PREVIEW_COLUMNS: usize = 12;

/// The layout is left in the context even on failure, so that the user can correct it.
pub(super) fn interpret(
    context: &mut Context,
    hints: &Hints,
    rows: &[Row],
    format: Format,
) -> Outcome<Vec<Item>> {
    if rows.is_empty() {
        return Err(EMPTY.into());
    }
    let name = context.name;
    let layout = context.choices.layout.get_or_insert_default();
    layout.preview = rows.iter().take(PREVIEW_ROWS).map(preview).collect();
    let stated = hints.role.or(hints.asks_for_texts().then_some(Role::Texts));
    layout.taken.role = stated;
    if matches!(stated, None | Some(Role::Matrix))
        && let Some(matrix) = as_matrix(name, rows, stated.is_some())
    {
        layout.taken.role = Some(Role::Matrix);
        let matrix = matrix?;
        layout.summary = format!("the distances between {} items", matrix.names.len());
        return Ok(vec![Item::Matrix(matrix)]);
    }
    if stated == Some(Role::Matrix) {
        return Err(
            "It is not a distance matrix. Give one row and one column of distances for each name, \
                    or a row for each pair with two names and their distance."
                .into(),
        );
    }
    let sheet = Sheet::new(rows, hints.header_rows)?;
    sheet.describe(layout);
    // What is said of a sheet of texts must not spoil the sheet of labels in the same folder.
    let is_meant = || {
        let mut wanted = hints
            .text_column
            .as_deref()
            .into_iter()
            .chain(hints.join.as_ref().and_then(Join::column));
        let has_columns = wanted.all(|column| sheet.find(column).is_ok());
        (has_columns && hints.text_column.is_some())
            || guess(&sheet, &mut Layout::default()) != Role::Labels
    };
    let stated = stated.filter(|_| hints.role.is_some() || is_meant());
    let role = stated.unwrap_or_else(|| guess(&sheet, layout));
    layout.taken.role = Some(role);
    match role {
        Role::Texts => {
            if stated.is_none() && texts::could_be_labels(&sheet) {
                let mut other = Layout { doubts: Vec::new(), ..layout.clone() };
                context.alternative = labels(name, &sheet, &mut other).ok().map(|it| (it, other));
            }
            texts::read(name, sheet, hints, format, layout)
        }
        Role::Table => Ok(vec![Item::Table(table::read(name, sheet, layout)?)]),
        Role::Labels | Role::Matrix => Ok(vec![labels(name, &sheet, layout)?]),
    }
}

/// A list of pairs can look like a square with a fault.
fn as_matrix(name: &str, rows: &[Row], is_stated: bool) -> Option<Outcome<ReadyMatrix>> {
    match matrix_layout::read(name, rows, is_stated) {
        Some(Ok(matrix)) => Some(Ok(matrix)),
        faulty => pairs::read(name, rows, is_stated).or(faulty),
    }
}

fn preview(row: &Row) -> Vec<String> {
    let number = if row.number == 0 { String::new() } else { row.number.to_string() };
    [number].into_iter().chain(row.cells().take(PREVIEW_COLUMNS).map(cut_short)).collect()
}

fn guess(sheet: &Sheet, layout: &mut Layout) -> Role {
    let names_files = (0..sheet.columns.len()).any(|column| sheet.names_files(column));
    let has_numbers = !names_files && table::holds_measurements(sheet);
    let Some(column) = texts::evident_column(sheet, names_files) else {
        return if has_numbers { Role::Table } else { Role::Labels };
    };
    // Remarks on a few of a table's rows do not make it a sheet of texts.
    let is_sparse = sheet.given(column).count() * 3 < sheet.rows.len();
    let heading = quoted(&sheet.columns[column]);
    if has_numbers && is_sparse {
        let doubt = format!(
            "Its numbers are compared, and not the texts under {heading}, which few rows have."
        );
        layout.doubts.push((Aspect::Role, doubt));
        return Role::Table;
    }
    if has_numbers && texts::are_short(sheet, column) {
        let doubt =
            format!("The texts under {heading} are compared, and its numbers serve as labels.");
        layout.doubts.push((Aspect::Role, doubt));
    }
    Role::Texts
}

fn labels(name: &str, sheet: &Sheet, layout: &mut Layout) -> Outcome<Item> {
    layout.taken.role = Some(Role::Labels);
    if sheet.columns.len() < 2 {
        return Err(
            "It has only one column. Labels need a column of file names and a column of labels; \
                    a column of texts needs the heading “text”."
                .into(),
        );
    }
    layout.summary = format!("labels in {}", counted(sheet.rows.len(), "row"));
    let rows = sheet.rows.iter().map(|row| row.cells.iter().map(|&cell| cell.to_owned()).collect());
    let columns = sheet.columns.clone();
    Ok(Item::Labels(LabelSheet { name: name.to_owned(), columns, rows: rows.collect() }))
}
