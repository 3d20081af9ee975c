//! A sheet's cells as they stand in the file, to be handed back.

use std::collections::BTreeMap;

use super::grid::Row;
use super::{delimited, workbook::Workbook};
use crate::item::Outcome;
use crate::names::single_spaced;
use crate::read::Context;
use crate::{Hints, Role, Source};

/// A spreadsheet keeps no more digits.
const MOST_DIGITS: usize = 15;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub text: String,
    pub value: Value,
}

/// What a spreadsheet is to take a cell for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Text,
    Number(f64),
    Truth(bool),
    /// A date, counted as Excel does from 1900, or a time.
    Days(f64),
}

impl Cell {
    pub fn text(text: String) -> Self {
        Self { text, value: Value::Text }
    }

    /// It is a number only if that would be shown as the same text, which `007` would not.
    fn from_csv(text: &str) -> Self {
        let is_same = |it: &f64| it.is_finite() && it.to_string() == text && text != "-0";
        let number = text.parse().ok().filter(|_| text.len() <= MOST_DIGITS).filter(is_same);
        Self { text: text.to_owned(), value: number.map_or(Value::Text, Value::Number) }
    }
}

/// Rows by their numbers, and the number of the header.
type Cells = (BTreeMap<u64, Vec<Cell>>, Option<u64>);

/// Of a sheet of texts that was read as `hints` say. Blank rows may be missing.
///
/// # Errors
/// A message for the user.
pub fn cells_of(source: &Source, hints: &Hints, is_workbook: bool) -> Outcome<Cells> {
    let mut rows = BTreeMap::new();
    if is_workbook {
        rows = Workbook::open(&source.bytes, None)?
            .originals(hints.worksheet.as_deref().unwrap_or_default())?;
    } else {
        let text = Context::new(&source.name, hints).decode(&source.bytes, None)?;
        delimited::each_record(&text, Some(Role::Texts), |number, cells| {
            rows.insert(number, cells.map(Cell::from_csv).collect());
            Ok(())
        })?;
    }
    let filled = rows
        .iter()
        .filter_map(|(&number, cells)| Row::new(number, cells.iter().map(|it| &it.text)));
    let above = Vec::from_iter(filled.take(hints.header_rows.unwrap_or(1)));
    let heads_texts =
        |row: &&Row| row.cells().any(|it| Some(single_spaced(it)) == hints.text_column);
    let header = above.iter().rfind(heads_texts).or(above.last()).map(|row| row.number);
    Ok((rows, header))
}
