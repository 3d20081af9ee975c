//! Recognises a distance matrix among rows of cells.

use std::collections::{HashMap, HashSet};

use super::grid::{MOST_TITLE_ROWS, Row};
use super::header::is_rule;
use super::matrix::{ReadyMatrix, build};
use crate::item::Outcome;
use crate::names::quoted;
use crate::numbers::is_number;

/// `None` if the rows are not laid out as a matrix. One that the user has `stated` to be a matrix
/// needs only the right shape.
pub(super) fn read(name: &str, rows: &[Row], stated: bool) -> Option<Outcome<ReadyMatrix>> {
    let rows: Vec<&Row> = rows.iter().filter(|row| !is_rule(row)).collect();
    let tops = || 0..rows.len().saturating_sub(1).min(MOST_TITLE_ROWS);
    // The rows' names stand in the first or the last column that is used.
    let last = rows.last()?;
    let margins = [last.cells().take_while(|cell| cell.is_empty()).count(), last.extent() - 1];
    let with_header = |top: usize| {
        let (header, body) = (rows[top], &rows[top + 1..]);
        staggered(name, header, body).or_else(|| {
            margins.iter().find_map(|&margin| named_both_ways(name, header, body, margin))
        })
    };
    tops().find_map(with_header).or_else(|| {
        let is_title = |row: &Row| row.filled().count() <= 2 || !row.filled().all(is_number);
        let mut starts = tops().take_while(|&top| top == 0 || is_title(rows[top - 1]));
        starts.find_map(|top| {
            // The last rows of any table make a square, if those above are passed over.
            let is_whole =
                rows[..top.saturating_sub(1)].iter().all(|row| row.filled().count() <= 2);
            by_position(
                name,
                top.checked_sub(1).map(|above| rows[above]),
                &rows[top..],
                stated && is_whole,
            )
        })
    })
}

/// A name as it survives R, which turns `1896-a.txt` into the heading `X1896.a.txt`.
fn loose(name: &str) -> String {
    let name = name
        .strip_prefix('X')
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        .unwrap_or(name);
    super::headings::plain(name)
}

/// R prints a triangle without the first name's row and the last name's column.
fn staggered(name: &str, header: &Row, body: &[&Row]) -> Option<Outcome<ReadyMatrix>> {
    let headings: Vec<&str> = header.filled().collect();
    let headings = headings.get(headings.len().checked_sub(body.len())?..)?;
    let is_staggered = body.len() > 1
        && body.iter().enumerate().all(|(i, row)| row.extent() == i + 2)
        && headings[1..].iter().zip(body).all(|(heading, row)| *heading == row.cell(0));
    let names = [headings[0]].into_iter().chain(body.iter().map(|row| row.cell(0)));
    let cell = |i: usize, j: usize| if i > j { body[i - 1].cell(j + 1) } else { "" };
    is_staggered.then(|| build(name, names.map(str::to_owned).collect(), &cell))
}

/// The rows' names also head the columns, in any order.
fn named_both_ways(
    name: &str,
    header: &Row,
    body: &[&Row],
    margin: usize,
) -> Option<Outcome<ReadyMatrix>> {
    // Most sheets have far more rows than headings, and are spared the rest.
    if header.len() * 2 <= body.len() {
        return None;
    }
    let places = |key: &dyn Fn(&str) -> String| {
        let headings = header.cells().enumerate().filter(|(_, cell)| !cell.is_empty());
        let headings: HashMap<String, usize> = headings.map(|(at, cell)| (key(cell), at)).collect();
        body.iter().map(|row| headings.get(&key(row.cell(margin))).copied()).collect::<Vec<_>>()
    };
    let different =
        |places: &[Option<usize>]| places.iter().flatten().collect::<HashSet<_>>().len();
    let (exact, loosely) = (places(&str::to_owned), places(&loose));
    let places = if different(&loosely) > different(&exact) { loosely } else { exact };
    let found = different(&places);
    let is_numbers = body.iter().take(20).any(|row| row.cells().any(is_number));
    // A row of data may happen to repeat the numbers in the first column.
    let is_data =
        is_number(header.cell(margin)) || (found < body.len() && header.filled().any(is_number));
    if found < 2
        || found * 2 <= body.len().max(header.filled().count() - 1)
        || !is_numbers
        || is_data
    {
        return None;
    }

    let mismatch = |name: &str, has: &str, lacks: &str| {
        let name = quoted(name);
        Some(Err(format!(
            "In this distance matrix {name} has a {has} but no {lacks}. Give each name one of each."
        )))
    };
    if let Some((row, _)) = body.iter().zip(&places).find(|(_, place)| place.is_none()) {
        return mismatch(row.cell(margin), "row", "column");
    }
    let places: Vec<usize> = places.into_iter().flatten().collect();
    let taken: HashSet<usize> = places.iter().copied().collect();
    if let Some(spare) = (0..header.len())
        .find(|at| *at != margin && !header.cell(*at).is_empty() && !taken.contains(at))
    {
        return mismatch(header.cell(spare), "column", "row");
    }
    // R leaves out the corner cell.
    let shift = usize::from(taken.contains(&margin));
    if let Some(row) =
        body.iter().find(|row| row.extent() > (header.extent() + shift).max(margin + 1))
    {
        return Some(Err(format!(
            "Row {} has more distances than there are names. Remove the extra cells.",
            row.number
        )));
    }
    let names = body.iter().map(|row| row.cell(margin).to_owned()).collect();
    Some(build(name, names, &|i, j| body[i].cell(places[j] + shift)))
}

/// Names on one side or none: only a triangle, or a square with a diagonal of zeros, shows a matrix.
fn by_position(
    name: &str,
    above: Option<&Row>,
    body: &[&Row],
    stated: bool,
) -> Option<Outcome<ReadyMatrix>> {
    let n = body.len();
    let margin = usize::from(
        !body.iter().all(|row| is_number(row.cell(0))) || body[n - 1].extent() == n + 1,
    );
    let cell = |i: usize, j: usize| body[i].cell(j + margin);
    let all_rows = |length: &dyn Fn(usize) -> usize| {
        body.iter().enumerate().all(|(i, row)| row.extent() == length(i) + margin)
    };
    let zero_diagonal =
        (0..n).all(|i| is_number(cell(i, i)) && !cell(i, i).contains(|c| matches!(c, '1'..='9')));
    let is_matrix = (margin == 1 && all_rows(&|i| i))
        || ((all_rows(&|_| n) || all_rows(&|i| i + 1)) && (zero_diagonal || stated));
    if !is_matrix || (!stated && (n < 3 || !is_number(cell(n - 1, 0)))) {
        return None;
    }
    if margin == 1 && body.iter().any(|row| row.cell(0).is_empty()) {
        return Some(Err(
            "A row of this distance matrix has no name. Put a name in the first cell of each row."
                .into(),
        ));
    }
    let headings = above.filter(|row| row.filled().count() == n);
    let names = match headings {
        _ if margin == 1 => body.iter().map(|row| row.cell(0).to_owned()).collect(),
        Some(row) => row.filled().map(str::to_owned).collect(),
        None => (1..=n).map(|place| format!("row {place}")).collect(),
    };
    Some(build(name, names, &cell))
}
