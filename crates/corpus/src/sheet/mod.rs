//! Rows and columns, and which of four things they are: texts, labels, numbers or distances.

mod delimited;
mod grid;
mod headed;
mod header;
mod headings;
mod matrix;
mod matrix_layout;
mod merged;
mod orange;
mod original;
mod pairs;
mod phylip;
mod role;
mod spaced;
mod table;
mod texts;
mod turns;
mod vectors;
mod workbook;

use std::borrow::Cow;

pub(crate) use headings::is_text_heading;
pub use matrix::ReadyMatrix;
pub use original::{Cell, Value, cells_of};
pub(crate) use phylip::read_phylip;
pub use table::NumericTable;
pub use texts::read_row;
pub use vectors::VectorSheet;

use crate::item::Outcome;
use crate::read::Context;
use crate::{Format, Hints, Item, Layout, Piece, Role, Skipped};
use grid::{Row, check_cell_count, check_row_count};

pub(crate) fn read_delimited(
    context: &mut Context,
    text: &str,
    role: Option<Role>,
) -> Outcome<Vec<Item>> {
    let mut hints = Hints { role: role.or(context.hints.role), ..context.hints.clone() };
    let (mut rows, last) = delimited::rows(text, hints.role)?;
    if hints.header_rows.is_none_or(|count| count == 1) {
        orange::simplify(&mut rows, &mut hints, context.extension() == "tab");
    }
    role::interpret(context, &hints, &rows, Format::Csv).inspect(|_| reach_row(context, last))
}

/// Blank rows at the end are rows too, for whoever lays the results beside them.
fn reach_row(context: &mut Context, row: u64) {
    if let Some([_, last]) = context.choices.layout.as_mut().and_then(|it| it.rows.as_mut()) {
        *last = row.max(*last);
    }
}

/// Reads the sheet that is asked for. Failing that, reads the fullest and lists the others as
/// skipped. `ods_content` is the XML of an OpenDocument file.
pub(crate) fn read_workbook(
    context: &mut Context,
    bytes: &[u8],
    ods_content: Option<&str>,
) -> Outcome<Vec<Item>> {
    let hints = context.hints;
    let mut workbook = workbook::Workbook::open(bytes, ods_content)?;
    let worksheets = workbook.names();
    context.choices.layout = Some(Layout { worksheets, ..Layout::default() });
    let chosen = workbook.choose(hints)?;
    context.choices.layout.get_or_insert_default().taken.worksheet = Some(chosen.name);
    let mut items = role::interpret(context, hints, &chosen.rows, Format::Spreadsheet)?;
    items.extend(chosen.passed_over.iter().map(|sheet| {
        let reason = "One sheet of a workbook is read, and another is fuller. Choose this worksheet to read it instead.";
        Item::Skipped(Skipped::new(format!("{} (sheet {sheet})", context.name), reason).being(Piece::Worksheet))
    }));
    Ok(items)
}

/// A row's number, and its cells, each with the index of its heading.
pub(crate) type SparseRow<'a> = (u64, Vec<(usize, Cow<'a, str>)>);

pub(crate) fn read_records(
    context: &mut Context,
    headings: &[String],
    records: Vec<SparseRow>,
) -> Outcome<Vec<Item>> {
    check_row_count(records.len())?;
    check_cell_count(records.len(), headings.len())?;
    let last = records.last().map_or(0, |record| record.0);
    let mut rows = Vec::from_iter(Row::new(0, headings));
    for (number, cells) in records {
        let mut dense = vec![Cow::Borrowed(""); headings.len()];
        for (column, cell) in cells {
            match &mut dense[column] {
                empty if empty.is_empty() => *empty = cell,
                filled => filled.to_mut().extend(["\n", &cell]),
            }
        }
        rows.extend(Row::new(number, dense));
    }
    let hints = Hints { header_rows: Some(1), ..context.hints.clone() };
    role::interpret(context, &hints, &rows, Format::Json).inspect(|_| reach_row(context, last))
}

/// Whether a plain text file is a sheet, since one of its first lines has a column that was asked for.
pub(crate) fn heads_a_stated_column(hints: &Hints, text: &str) -> bool {
    let joined = hints.join.as_ref().and_then(crate::Join::column);
    let wanted = hints.text_column.as_deref().or(joined).map(headings::plain);
    wanted.is_some_and(|wanted| {
        let lines = text.split(['\n', '\r']).take(grid::MOST_TITLE_ROWS);
        let cells = lines.filter(|line| line.contains('\t')).flat_map(|line| line.split('\t'));
        cells.map(headings::plain).any(|cell| cell == wanted)
    })
}

/// Notes the table or matrix that a plain text file of numbers is, should it come alone.
pub(crate) fn offer_as_numbers(context: &mut Context, text: &str) {
    if context.hints.role.is_some() || !spaced::is_mostly_numbers(text) {
        return;
    }
    let mut trial = Context::new(context.name, context.hints);
    let item = read_delimited(&mut trial, text, None).ok().and_then(|mut items| items.pop());
    let numbers = item.filter(|item| matches!(item, Item::Table(_) | Item::Matrix(_)));
    context.alternative = numbers.zip(trial.choices.layout);
}
