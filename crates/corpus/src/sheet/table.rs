//! A table of measurements, one row for each thing to be clustered.

use serde::{Deserialize, Serialize};

use super::headed::{Record, Sheet};
use super::headings::plain;
use crate::item::Outcome;
use crate::limits::MAX_TABLE_ROWS;
use crate::names::{is_among, make_unique, quoted, single_spaced};
use crate::numbers::{Decimal, is_missing, is_number, split_unit};
use crate::prose::counted;
use crate::{Aspect, LabelColumn, LabelSheet, Layout};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumericTable {
    pub name: String,
    /// Unique: from a column of names if there is one, or else `row 1`, `row 2` and so on.
    pub row_names: Vec<String>,
    /// The headings of the columns of numbers.
    pub columns: Vec<String>,
    /// Row by row, one finite number for each of `columns`, or `None` where it is missing.
    pub cells: Vec<Vec<Option<f64>>>,
    /// The columns that hold words.
    pub labels: Vec<LabelColumn>,
    /// Indices into `columns`: all but identifiers and row numbers.
    pub default_columns: Vec<usize>,
    /// What the user should know about how the table was read.
    pub notes: Vec<String>,
}

impl NumericTable {
    /// The same sheet as labels, for a table that turns out to describe the documents beside it.
    pub fn to_labels(&self) -> LabelSheet {
        let headings = self.labels.iter().map(|label| &label.name).chain(&self.columns).cloned();
        let rows =
            self.row_names.iter().zip(&self.cells).enumerate().map(|(at, (name, numbers))| {
                let words = self.labels.iter().map(|label| label.values[at].clone());
                let numbers = numbers.iter().map(|number| number.map(|number| number.to_string()));
                [name.clone()]
                    .into_iter()
                    .chain(words.chain(numbers).map(Option::unwrap_or_default))
                    .collect()
            });
        let columns = ["row name".to_owned()].into_iter().chain(headings).collect();
        LabelSheet { name: self.name.clone(), columns, rows: rows.collect() }
    }
}

const SUMMARIES: [&str; 9] =
    ["total", "totals", "grandtotal", "sum", "mean", "average", "summe", "gesamt", "totale"];
const MOST_NOTES: usize = 10;
/// How many of a column's cells decide whether it holds numbers.
const SAMPLE_CELLS: usize = 300;

/// The unit, often empty, of a column in which most cells are numbers.
fn unit_of<'a>(sheet: &Sheet<'a>, column: usize) -> Option<&'a str> {
    let sample = || sheet.given(column).take(SAMPLE_CELLS);
    let numbers = || sample().map(split_unit).filter(|(number, _)| is_number(number));
    let is_most = |count: usize| count * 2 > sample().count();
    let first_unit = numbers().map(|(_, unit)| unit).find(|unit| !unit.is_empty());
    [Some(""), first_unit]
        .into_iter()
        .flatten()
        .find(|&unit| is_most(numbers().filter(|found| found.1 == unit).count()))
}

/// Whether a column only identifies or counts the rows.
fn is_identifier(sheet: &Sheet, column: usize) -> bool {
    let whole_numbers: Option<Vec<i64>> = sheet
        .given(column)
        .map(|cell| cell.strip_suffix(".0").unwrap_or(cell).parse().ok())
        .collect();
    whole_numbers.is_some_and(|numbers| {
        let counts_up = numbers.len() >= 4
            && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        sheet.has_name_heading(column)
            || (counts_up && (column == 0 || matches!(numbers[0], 0 | 1)))
    })
}

pub(super) fn holds_measurements(sheet: &Sheet) -> bool {
    let numeric: Vec<usize> =
        (0..sheet.columns.len()).filter(|&column| unit_of(sheet, column).is_some()).collect();
    let measured: Vec<usize> =
        numeric.iter().copied().filter(|&column| !is_identifier(sheet, column)).collect();
    match measured[..] {
        [] => false,
        // One column of whole numbers beside names is a year or a group.
        [only] => {
            numeric.len() == sheet.columns.len()
                || sheet.given(only).any(|cell| cell.contains(['.', ',']))
        }
        _ => true,
    }
}

pub(super) fn read(name: &str, mut sheet: Sheet, layout: &mut Layout) -> Outcome<NumericTable> {
    let mut notes = Vec::new();
    keep_data_rows(&mut sheet, layout, &mut notes);
    let sheet = &sheet;
    if sheet.rows.len() > MAX_TABLE_ROWS {
        let count = sheet.rows.len();
        return Err(format!(
            "The table has {count} rows, and the limit is {MAX_TABLE_ROWS}. Use a sample of its rows."
        ));
    }
    let units: Vec<_> = (0..sheet.columns.len()).map(|column| unit_of(sheet, column)).collect();
    let (numeric, worded): (Vec<usize>, Vec<usize>) =
        (0..units.len()).partition(|&column| units[column].is_some());
    if numeric.is_empty() {
        return Err(
            "It has no column of numbers. Check that each number stands alone in its cell.".into(),
        );
    }

    let bare = |column: usize| sheet.given(column).map(|cell| split_unit(cell).0);
    let table_decimal = Decimal::of(numeric.iter().flat_map(|&column| bare(column)));
    let mut cells = vec![Vec::with_capacity(numeric.len()); sheet.rows.len()];
    let (mut unreadable, mut doubt) = (Vec::new(), None);
    for &column in &numeric {
        let heading = quoted(&sheet.columns[column]);
        let decimal = match Decimal::of(bare(column)).or(table_decimal) {
            Some(decimal) => decimal,
            None => undecided_decimal(bare(column), &heading, &mut doubt)?,
        };
        for (row, numbers) in sheet.rows.iter().zip(&mut cells) {
            let cell = row.cells[column];
            let (number, unit) = split_unit(cell);
            let value = decimal
                .parse_either(number)
                .filter(|_| unit.is_empty() || Some(unit) == units[column]);
            if value.is_none() && !is_missing(cell) {
                unreadable.push((row.number, column, cell));
            }
            numbers.push(value);
        }
    }
    notes.extend(doubt);
    notes.extend(unreadable.iter().take(MOST_NOTES).map(|&(row, column, cell)| {
        let (cell, heading) = (quoted(cell), quoted(&sheet.columns[column]));
        format!("{cell} in row {row} under {heading} is not a number, and counts as missing.")
    }));
    if unreadable.len() > MOST_NOTES {
        notes.push(format!(
            "In all, {} cells that are not numbers count as missing.",
            unreadable.len()
        ));
    }

    let identifiers: Vec<usize> =
        numeric.iter().copied().filter(|&column| is_identifier(sheet, column)).collect();
    let headed_as_names = worded.iter().filter(|&&column| sheet.has_name_heading(column));
    let key = headed_as_names
        .chain(&worded)
        .chain(&identifiers)
        .copied()
        .find(|&column| sheet.tells_rows_apart(column));
    let mut row_names: Vec<String> = (1..)
        .zip(&sheet.rows)
        .map(|(place, row)| match key.map(|key| row.cells[key]) {
            None | Some("") => format!("row {place}"),
            Some(name) => single_spaced(name),
        })
        .collect();
    make_unique(&mut row_names);

    let is_chosen = |&at: &usize| {
        identifiers.len() == numeric.len() || identifiers.binary_search(&numeric[at]).is_err()
    };
    let labels = worded.iter().filter(|&&column| Some(column) != key);
    layout.summary = format!(
        "a table of {} and {} of numbers",
        counted(row_names.len(), "row"),
        counted(numeric.len(), "column")
    );
    Ok(NumericTable {
        name: name.to_owned(),
        row_names,
        columns: numeric.iter().map(|&column| sheet.columns[column].clone()).collect(),
        cells,
        labels: labels
            .map(|&column| LabelColumn::new(&sheet.columns[column], sheet.cells(column).map(Some)))
            .collect(),
        default_columns: (0..numeric.len()).filter(is_chosen).collect(),
        notes,
    })
}

/// For a column whose every cell, like 1,234, could have decimals or thousands.
fn undecided_decimal<'a>(
    cells: impl Iterator<Item = &'a str> + Clone,
    heading: &str,
    first_doubt: &mut Option<String>,
) -> Outcome<Decimal> {
    let with = |mark| cells.clone().find(|cell| cell.contains(mark) && is_number(cell)).map(quoted);
    if let Some(cell) = with(',') {
        return Err(format!(
            "{cell} under {heading} could have decimals or thousands. \
             Save the numbers with a decimal point and without thousands separators."
        ));
    }
    if let Some(cell) = with('.').filter(|_| first_doubt.is_none()) {
        *first_doubt = Some(format!(
            "A point, as in {cell} under {heading}, is read as a decimal point, not as marking thousands."
        ));
    }
    Ok(Decimal::Point)
}

/// Of a first column, above the names of the things that were measured.
const THINGS: &str = "country land pays país state region city town county site station sample subject \
    participant patient student person item product species gene group category label word text author \
    year age time dose";

/// Whether the numbers in the first row are headings, such as years or doses. `None` if they may be.
fn are_headings(sheet: &Sheet, numeric: &[usize]) -> Option<bool> {
    let whole = |row: &Record| -> Option<Vec<i64>> {
        let cells = numeric.iter().map(|&column| row.cells[column]).filter(|cell| !cell.is_empty());
        cells.map(|cell| cell.parse::<i32>().ok().map(i64::from)).collect()
    };
    let only_header = |holds: &dyn Fn(&[i64]) -> bool| {
        let fits =
            |row: &Record| whole(row).is_some_and(|numbers| numbers.len() > 1 && holds(&numbers));
        fits(&sheet.header)
            && sheet.rows.iter().filter(|row| fits(row)).count() * 3 <= sheet.rows.len()
    };
    let is_ordered =
        |numbers: &[i64]| numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b);
    let are_years = |numbers: &[i64]| numbers.iter().all(|year| (1500..2200).contains(year));
    let steps_evenly = |numbers: &[i64]| {
        let is_even = numbers.windows(3).all(|three| three[1] - three[0] == three[2] - three[1]);
        is_ordered(numbers) && is_even && (numbers.len() > 2 || numbers == [0, 1])
    };
    let heads_names = (0..sheet.columns.len()).any(|column| {
        let heading = sheet.header.cells[column];
        let names_things = column == 0
            && is_among(&plain(heading), THINGS)
            && sheet.cells(0).all(|cell| cell != heading);
        (sheet.has_name_heading(column) || names_things) && !is_number(heading)
    });
    if heads_names || only_header(&are_years) || only_header(&steps_evenly) {
        Some(true)
    } else if numeric[0] > 0 && whole(&sheet.header).is_some_and(|numbers| is_ordered(&numbers)) {
        None
    } else {
        Some(false)
    }
}

/// Leaves out a row of units or of totals, and takes the first row as data if it is.
fn keep_data_rows<'a>(sheet: &mut Sheet<'a>, layout: &mut Layout, notes: &mut Vec<String>) {
    let numeric: Vec<usize> =
        (0..sheet.columns.len()).filter(|&column| unit_of(sheet, column).is_some()).collect();
    let numbers_in =
        |row: &Record<'a>| numeric.iter().map(|&column| row.cells[column]).collect::<Vec<_>>();

    let (headings, top) = (numbers_in(&sheet.header), sheet.header.number);
    if sheet.is_header_unsure
        && headings.iter().any(|cell| is_number(cell))
        && headings.iter().all(|cell| is_number(cell) || is_missing(cell))
    {
        let verdict = are_headings(sheet, &numeric);
        let doubt = match verdict {
            Some(true) => Some(format!("The numbers in row {top} are read as headings.")),
            None => Some(format!(
                "The numbers in row {top} are read as data, though they could be headings."
            )),
            Some(false) => None,
        };
        layout.doubts.extend(doubt.map(|doubt| (Aspect::HeaderRows, doubt)));
        if verdict != Some(true) {
            sheet.take_header_as_row();
            sheet.describe(layout);
        }
    }

    let rows = &mut sheet.rows;
    let is_wording = |row: &Record<'a>| {
        let cells = numbers_in(row);
        cells.iter().any(|cell| !is_missing(cell) || cell.starts_with('-'))
            && !cells.iter().any(|cell| is_number(split_unit(cell).0))
    };
    if numeric.len() > 1 && rows.first().is_some_and(is_wording) {
        notes.push(format!(
            "Row {} has no numbers, and is left out as part of the header.",
            rows.remove(0).number
        ));
    }
    let is_summary =
        |row: &mut Record| row.cells.iter().any(|cell| SUMMARIES.contains(&&*plain(cell)));
    while rows.len() > 1
        && notes.len() < 3
        && let Some(row) = rows.pop_if(is_summary)
    {
        notes.push(format!("Row {} sums up the others, and is left out.", row.number));
    }
}
