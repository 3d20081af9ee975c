//! A sheet with a vector in each row, as NumPy, pandas and R write it.

use super::delimited;
use super::grid::{MOST_TITLE_ROWS, Row};
use super::headings::{is_file_heading, is_name_heading};
use crate::Hints;
use crate::item::Outcome;
use crate::limits::MAX_DIMENSIONS;
use crate::names::quoted;
use crate::numbers::{Decimal, is_missing, is_number};
use crate::read::Context;

/// What is missing from a vector is NaN, which matters only if its row has a text.
#[derive(Clone, Debug, PartialEq)]
pub struct VectorSheet {
    pub name: String,
    pub dimensions: usize,
    values: Vec<f32>,
    /// Of the documents, if the sheet says which each vector is for.
    pub names: Option<Vec<String>>,
}

impl VectorSheet {
    /// `values` has one vector after another.
    pub fn new(name: &str, dimensions: usize, values: Vec<f32>) -> Outcome<Self> {
        if !(2..=MAX_DIMENSIONS).contains(&dimensions) {
            return Err(format!(
                "A vector needs from 2 to {MAX_DIMENSIONS} numbers, and these have {dimensions}. Give one vector in each row."
            ));
        }
        if !values.len().is_multiple_of(dimensions) {
            return Err(format!(
                "Its last vector has fewer than {dimensions} numbers. Complete it."
            ));
        }
        Ok(Self { name: name.to_owned(), dimensions, values, names: None })
    }

    /// With any separator, and with or without headings and a first column that numbers or names the rows.
    pub fn read(name: &str, bytes: &[u8]) -> Outcome<Self> {
        let hints = Hints::default();
        let text = Context::new(name, &hints).decode(bytes, None)?;
        let (rows, _) = delimited::rows(&text, Some(crate::Role::Table))?;
        let above = rows.iter().take(MOST_TITLE_ROWS).take_while(|row| is_heading(row)).count();
        let (header, rows) = (rows[..above].last(), &rows[above..]);
        let first =
            rows.first().ok_or("It has no rows of numbers. Give one vector in each row.")?;
        let width = rows.iter().map(Row::extent).max().unwrap_or(0);
        let is_full = |row: &&Row| row.len() >= width;
        if let Some((short, full)) =
            rows.iter().find(|it| !is_full(it)).zip(rows.iter().find(is_full))
        {
            return Err(format!(
                "Row {} has {} cells, and row {} has {width}. Give every vector the same length.",
                short.number,
                short.len(),
                full.number
            ));
        }
        let keys = || rows.iter().map(|row| row.cell(0));
        // R leaves out the heading of its column of row names.
        let corner = header.map(|row| if row.len() + 1 == first.len() { "" } else { row.cell(0) });
        let has_names = corner.is_some_and(|it| is_name_heading(it) || is_file_heading(it))
            || keys().all(|key| !is_value(key));
        let skipped = usize::from(has_names || corner == Some("") || is_count(keys()));
        let decimal = Decimal::of(rows.iter().flat_map(|row| row.cells().skip(skipped)));
        let mut values = Vec::with_capacity(rows.len() * width);
        for row in rows {
            for cell in row.cells().take(width).skip(skipped) {
                let value = decimal.unwrap_or(Decimal::Point).parse(cell);
                let value = value.or(is_value(cell).then_some(f64::NAN)).ok_or_else(|| {
                    format!("{} in row {} is not a number. Correct it.", quoted(cell), row.number)
                })?;
                values.push(value as f32);
            }
        }
        let names = has_names.then(|| keys().map(str::to_owned).collect());
        Ok(Self { names, ..Self::new(name, width - skipped, values)? })
    }

    #[expect(clippy::len_without_is_empty, reason = "it is only ever held against another count")]
    pub fn len(&self) -> usize {
        self.values.len() / self.dimensions
    }

    pub fn row(&self, at: usize) -> &[f32] {
        &self.values[at * self.dimensions..][..self.dimensions]
    }
}

fn is_value(cell: &str) -> bool {
    is_number(cell) || is_missing(cell) || cell.parse::<f64>().is_ok()
}

/// Whether the cells count up from 0 or 1, and are too many for that to be chance.
fn is_count<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let cells = Vec::from_iter(cells);
    let counts_from = |start: usize| cells.iter().zip(start..).all(|(it, at)| it.parse() == Ok(at));
    cells.len() > 2 && (counts_from(0) || counts_from(1))
}

/// pandas heads the columns with their numbers.
fn is_heading(row: &Row) -> bool {
    let has_corner = row.cell(0).is_empty() || is_name_heading(row.cell(0));
    !row.filled().any(is_value) || is_count(row.cells().skip(usize::from(has_corner)))
}
