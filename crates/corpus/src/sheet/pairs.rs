//! A list of pairs, each with its distance, as a matrix.

use std::collections::HashMap;

use super::grid::Row;
use super::header;
use super::matrix::{ReadyMatrix, build, check_count};
use crate::item::Outcome;
use crate::names::quoted;
use crate::numbers::{is_missing, is_number};

/// `None` unless each row ends in two names and a number. Unless the user has `stated` it to be a
/// matrix, every pair must be there.
pub(super) fn read(name: &str, rows: &[Row], stated: bool) -> Option<Outcome<ReadyMatrix>> {
    // R and pandas put the rows' numbers first.
    let first = rows.last()?.extent().checked_sub(3).filter(|&first| first <= 1)?;
    let rows = &rows[header::place(rows)..];
    let body = &rows[usize::from(!is_number(rows[0].cell(first + 2)))..];
    let is_pair = |row: &Row| {
        let distance = row.cell(first + 2);
        row.extent() <= first + 3
            && !row.cell(first).is_empty()
            && !row.cell(first + 1).is_empty()
            && is_number(row.cell(first)) == is_number(row.cell(first + 1))
            && (is_number(distance) || is_missing(distance))
    };
    if body.is_empty() || !body.iter().all(is_pair) {
        return None;
    }
    let (mut names, mut places) = (Vec::new(), HashMap::new());
    let (mut cells, mut conflict) = (HashMap::new(), None);
    for row in body {
        let pair = [first, first + 1].map(|column| {
            *places.entry(row.cell(column)).or_insert_with(|| {
                names.push(row.cell(column).to_owned());
                names.len() - 1
            })
        });
        let distance = row.cell(first + 2);
        if cells.insert(pair, distance).is_some_and(|earlier| earlier != distance) {
            conflict = conflict.or(Some((row.number, pair)));
        }
    }
    let mut pairs = (1..names.len()).flat_map(|i| (0..i).map(move |j| [j, i]));
    let missing =
        pairs.find(|&[i, j]| !cells.contains_key(&[i, j]) && !cells.contains_key(&[j, i]));
    if names.len() < 2 || (!stated && (missing.is_some() || conflict.is_some() || names.len() < 3))
    {
        return None;
    }
    let both = |[i, j]: [usize; 2]| format!("{} and {}", quoted(&names[i]), quoted(&names[j]));
    Some(if let Some((row, pair)) = conflict {
        Err(format!(
            "Row {row} gives {} a second distance. Keep one row for each pair.",
            both(pair)
        ))
    } else if let Some(pair) = missing {
        Err(format!("The distance between {} is missing. Add a row for every pair.", both(pair)))
    } else {
        let cell = |i, j| cells.get(&[i, j]).copied().unwrap_or_default();
        check_count(names.len()).and_then(|()| build(name, names, &cell))
    })
}
