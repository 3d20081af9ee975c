//! Orange's tables, which say under each heading, or in it, what its column is for.

use super::grid::Row;
use super::header;
use crate::Hints;
use crate::names::is_among;

const TYPES: &str = "discrete continuous string text time basket";
const FLAGS: &str = "class meta weight ignore";

/// A .tab file needs less to be taken for Orange's than a CSV file does.
fn holds(row: &Row, is_tab: bool, fits: impl Fn(&str) -> bool) -> bool {
    let (count, all) = (row.filled().filter(|cell| fits(cell)).count(), row.filled().count());
    count == all || (is_tab && count * 2 > all)
}

fn is_types(row: &Row, is_tab: bool) -> bool {
    holds(row, is_tab, |cell| is_among(cell, TYPES) || (is_tab && is_among(cell, "d c s t")))
        && (is_tab || row.filled().any(|cell| is_among(cell, "discrete continuous")))
}

fn is_flags(row: &Row, is_tab: bool) -> bool {
    let is_flag = |word: &str| is_among(word, FLAGS) || (is_tab && is_among(word, "c m w i"));
    // An attribute's value may have spaces, each after a backslash.
    let is_attribute = |cell: &str| {
        cell.contains('=') && cell.matches(' ').count() <= cell.matches(['=', '\\']).count()
    };
    holds(row, is_tab, |cell| cell.split(' ').all(is_flag) || is_attribute(cell))
        && row
            .filled()
            .flat_map(str::split_whitespace)
            .any(|word| is_flag(word) || word.ends_with("=True"))
}

/// The flags before `#` in a heading such as `mS#Text`, and the rest.
fn split_heading(heading: &str) -> (&str, &str) {
    let are_flags = |flags: &str| {
        (1..=2).contains(&flags.len()) && flags.chars().all(|c| "cimCDTS".contains(c))
    };
    heading
        .split_once('#')
        .filter(|(flags, name)| are_flags(flags) && !name.is_empty())
        .unwrap_or(("", heading))
}

/// Leaves a plain header, empties the columns to be ignored, and takes note of the column of texts.
pub(super) fn simplify(rows: &mut Vec<Row>, hints: &mut Hints, is_tab: bool) {
    if rows.len() < 3 {
        return;
    }
    let top = header::place(rows);
    let [header, second, third, ..] = &rows[top..] else { return };
    // In the place of `discrete` may stand a list of the values.
    let (further, flags) =
        match (is_types(second, is_tab), is_flags(second, is_tab), is_flags(third, is_tab)) {
            (_, _, true) if is_tab || second.filled().any(|cell| is_among(cell, TYPES)) => {
                (2, Some(third))
            }
            (true, ..) => (1, None),
            (_, true, _) if is_tab => (1, Some(second)),
            _ if is_tab && header.cells().any(|cell| !split_heading(cell).0.is_empty()) => {
                (0, None)
            }
            _ => return,
        };
    let has = |column: usize, flag: &str| flags.is_some_and(|row| is_among(flag, row.cell(column)));
    let is_ignored = |column: usize| {
        has(column, "ignore")
            || has(column, "i")
            || split_heading(header.cell(column)).0.contains('i')
    };
    let ignored: Vec<bool> = (0..header.len()).map(is_ignored).collect();
    let marked = (0..header.len()).find(|&column| has(column, "include=True"));
    hints.text_column = hints
        .text_column
        .take()
        .or(marked.filter(|_| hints.role.is_none()).map(|it| header.cell(it).into()));
    let Some(plain) = Row::new(header.number, header.cells().map(|cell| split_heading(cell).1))
    else {
        return;
    };
    rows.splice(top..=top + further, [plain]);
    if ignored.contains(&true) {
        let kept = |row: &Row| {
            let cells = row
                .cells()
                .enumerate()
                .map(|(at, cell)| if ignored.get(at) == Some(&true) { "" } else { cell });
            Row::new(row.number, cells)
        };
        *rows = rows.iter().filter_map(kept).collect();
    }
}
