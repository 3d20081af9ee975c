//! Finds the rows at the top of a sheet that are not data: titles, the header and its further rows.

use super::grid::{MOST_TITLE_ROWS, Row};
use super::headings::{is_file_heading, is_file_name, is_prompt, is_text_heading, plain};
use crate::numbers::is_number;

/// How many rows are looked at to learn what a column is like.
pub(super) const SAMPLE_ROWS: usize = 300;

/// A row that only draws a line, or a code fence that was pasted with the data.
pub(super) fn is_rule(row: &Row) -> bool {
    row.filled().all(|cell| cell.len() >= 3 && cell.bytes().all(|byte| b"-=_*".contains(&byte)))
        || (row.cell(0).starts_with("```") && row.extent() == 1 && row.cell(0).len() <= 6)
}

pub(super) fn is_comment(row: &Row) -> bool {
    row.cell(0).starts_with("# ") && row.extent() == 1
}

/// The first row that is as wide as the data and is not one of the notes above it.
pub(super) fn place(rows: &[Row]) -> usize {
    let median = |measure: &dyn Fn(&Row) -> usize| {
        let mut values: Vec<usize> = rows.iter().map(measure).collect();
        values.sort_unstable();
        values[values.len() / 2]
    };
    let (filled, extent) = (median(&|row| row.filled().count()), median(&Row::extent));
    let names_columns = |row: &Row| row.filled().count() > 1 && row.filled().any(is_file_heading);
    let is_wide = |at: usize| {
        let (row, count) = (&rows[at], rows[at].filled().count());
        let data_follows = rows[at + 1].cells().any(|cell| is_number(cell) || is_file_name(cell));
        let lacks_corner = count + 1 == filled
            && (row.cell(0).is_empty()
                || (row.len() == count && (count > 2 || (count == 2 && data_follows))));

        let lacks_last = count + 1 == filled && count > 1 && row.len() >= extent && data_follows;
        let is_note = (extent > 1 && row.cell(0).ends_with(':'))
            || row.cell(0).starts_with("# ")
            || is_rule(row);
        // A title may have nearly as many cells as the header; a blank row then sets it off.
        let is_set_off = rows.get(at + 1).is_some_and(|next| {
            next.number > row.number + 1
                && next.filled().count() > count
                && !next.filled().any(is_number)
        });
        !is_note
            && !is_set_off
            && (lacks_corner || lacks_last || (row.extent() >= extent && count * 2 > filled))
    };
    let top = 0..rows.len().saturating_sub(1).min(MOST_TITLE_ROWS);
    if extent == 1
        && let Some(heading) = top.clone().take(3).find(|&at| is_text_heading(rows[at].cell(0)))
    {
        return heading;
    }
    let first_wide = top.clone().find(|&at| is_wide(at)).unwrap_or(0);
    let before_data = top.take_while(|&at| !rows[at].cells().any(is_file_name));
    let headings = before_data.clone().find(|&at| names_columns(&rows[at]));
    // A later row with such a heading is the header only if file names follow it.
    headings
        .filter(|&at| at <= first_wide || rows[at + 1].cells().any(is_file_name))
        .unwrap_or(first_wide)
}

/// How many of the first rows under the header belong to it, as in the exports of survey tools.
pub(super) fn further_rows(header: &Row, body: &[Row]) -> usize {
    const MOST: usize = 2;
    let top = &body[..body.len().saturating_sub(1).min(MOST)];
    let is_of_qualtrics = |row: &Row| row.cells().any(|cell| cell.starts_with("{\"ImportId\""));
    if let Some(last) = top.iter().position(is_of_qualtrics) {
        return last + 1;
    }
    let rest = &body[top.len()..body.len().min(SAMPLE_ROWS)];
    let is_heading = |row: &&Row| {
        let filled = || row.cells().enumerate().filter(|(_, cell)| !cell.is_empty());
        let is_rare = |column: usize, holds: &dyn Fn(&str) -> bool| {
            rest.iter().filter(|row| holds(row.cell(column))).count() * 5 < rest.len()
        };
        let spells_out_heading = |(column, cell): (usize, &str)| {
            cell.len() > 3
                && cell.len() < 80
                && cell.contains(char::is_alphabetic)
                && plain(cell) == plain(header.cell(column))
                && is_rare(column, &|other| other == cell)
        };
        let asks = |(column, cell): (usize, &str)| is_prompt(cell) && is_rare(column, &is_prompt);
        let lacks_digits = |cell: &str| !cell.contains(|c: char| c.is_ascii_digit());
        let is_unlike_data =
            |(column, cell): (usize, &str)| lacks_digits(cell) && is_rare(column, &lacks_digits);
        let count = filled().count();
        !row.filled().any(is_number)
            && (row.filled().any(|cell| cell == "Open-Ended Response")
                || filled().any(spells_out_heading)
                || (filled().any(asks) && row.cells().enumerate().any(is_unlike_data))
                || (count > 1 && filled().all(asks)))
    };
    top.iter().take_while(is_heading).count()
}
