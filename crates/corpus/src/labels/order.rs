//! Puts documents in the order of a column of numbers or dates.

use super::dates::{self, DateOrder};
use crate::{
    names::{fold, quoted},
    numbers::{Decimal, is_missing, is_number},
};

/// A mark for a missing value counts as one.
pub fn is_number_or_date(value: &str) -> bool {
    let is_date = |order| dates::seconds(value, order).is_some();
    is_missing(value)
        || is_number(value)
        || is_date(DateOrder::DayFirst)
        || is_date(DateOrder::MonthFirst)
}

/// The indices of the documents from the earliest or smallest value to the last. Documents without
/// a value are left out, and equal values keep their order.
///
/// # Errors
/// A message for the user, if a value is neither a number nor a date, or if the order depends on a
/// guess, such as whether 01/02/2024 is in January.
pub fn order_by(values: &[Option<String>]) -> Result<Vec<usize>, String> {
    let given: Vec<(usize, &str)> = values
        .iter()
        .enumerate()
        .filter_map(|(at, value)| Some((at, value.as_deref()?.trim())))
        .filter(|(_, value)| !is_missing(value))
        .collect();
    let cells = || given.iter().map(|&(_, value)| value);
    let Some(first) = cells().next() else {
        return Err(
            "The column is empty. Choose one with a number or a date for each document.".into()
        );
    };
    let sorted = |key: &dyn Fn(&str) -> Option<f64>| {
        let mut keys: Vec<_> =
            given.iter().map(|&(at, cell)| Some((key(cell)?, at))).collect::<Option<_>>()?;
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        Some(keys.into_iter().map(|(_, at)| at).collect::<Vec<_>>())
    };

    if cells().all(is_number) {
        let decimal = Decimal::of(cells());
        let by = |fallback| sorted(&|cell| decimal.unwrap_or(fallback).parse_either(cell));
        return by(Decimal::Point).filter(|order| by(Decimal::Comma).as_ref() == Some(order)).ok_or_else(|| {
            let example = quoted(cells().find(|cell| cell.contains(['.', ','])).unwrap_or(first));
            format!("{example} could have decimals or thousands. Write the numbers without a thousands separator.")
        });
    }

    let by_date = |order| sorted(&|cell| dates::seconds(cell, order));
    match (by_date(DateOrder::DayFirst), by_date(DateOrder::MonthFirst)) {
        (Some(one), Some(other)) if one != other => {
            let differs = |cell: &&str| {
                dates::seconds(cell, DateOrder::DayFirst)
                    != dates::seconds(cell, DateOrder::MonthFirst)
            };
            let example = quoted(cells().find(differs).unwrap_or(first));
            return Err(format!(
                "In the date {example} either the day or the month could come first, and the order depends on it. \
                 Write the dates as year-month-day, like 2024-03-31."
            ));
        }
        (Some(order), _) | (_, Some(order)) => return Ok(order),
        (None, None) => {}
    }

    // "Week 2", "week 10".
    let wording = |cell: &str| fold(cell.trim_end_matches(|c: char| c.is_ascii_digit()));
    let counter = |cell: &str| {
        let counted = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
        counted.parse::<u32>().ok().filter(|_| wording(cell) == wording(first)).map(f64::from)
    };
    sorted(&counter).ok_or_else(|| {
        let cause = match cells().find(|cell| !is_number_or_date(cell)) {
            Some(cell) => format!("{} is neither a number nor a date.", quoted(cell)),
            None => "The column mixes different ways of writing dates or numbers.".to_owned(),
        };
        format!("{cause} Write every value as a number, or as a date like 2024-03-31.")
    })
}
