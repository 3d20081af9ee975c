//! PHYLIP distance files: the number of items, then each name with its distances.

use super::grid::Row;
use super::matrix::{ReadyMatrix, build, check_count};
use crate::item::Outcome;
use crate::numbers::is_number;
use crate::text::with_unix_line_ends;

/// `None` unless the text starts with a count, and a name that is followed by distances.
pub(crate) fn read_phylip(name: &str, text: &str) -> Option<Outcome<ReadyMatrix>> {
    let n = text
        .trim_start()
        .split(['\n', '\r'])
        .next()?
        .trim()
        .parse::<u32>()
        .ok()
        .filter(|&n| n >= 2)? as usize;
    let text = with_unix_line_ends(text);
    let lines: Vec<(u64, &str)> =
        (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).skip(1).collect();
    if !lines.iter().take(2).any(|(_, line)| line.split_whitespace().skip(1).any(is_number)) {
        return None;
    }
    Some(check_count(n).and_then(|()| {
        // Square, a triangle with the diagonal, and one without.
        let shapes: [&dyn Fn(usize) -> usize; 3] = [&|_| n, &|i| i + 1, &|i| i];
        let mut furthest = 0;
        for split_name in [name_to_space, name_to_tab, name_of_ten] {
            for shape in shapes {
                match rows(&lines, n, split_name, shape) {
                    Ok(rows) => {
                        let names = rows.iter().map(|row| row.cell(0).to_owned()).collect();
                        return build(name, names, &|i, j| rows[i].cell(j + 1));
                    }
                    Err(line) => furthest = furthest.max(line),
                }
            }
        }
        Err(format!(
            "This PHYLIP file announces {n} names, but at line {furthest} the names and distances do not fit that. \
             Check the count, and that the line has one name and all its distances."
        ))
    }))
}

fn name_to_space(line: &str) -> (&str, &str) {
    line.trim_start().split_once(char::is_whitespace).unwrap_or((line, ""))
}

fn name_to_tab(line: &str) -> (&str, &str) {
    line.split_once('\t').or_else(|| line.trim_start().split_once("  ")).unwrap_or((line, ""))
}

/// The original format gives a name exactly ten characters.
fn name_of_ten(line: &str) -> (&str, &str) {
    line.split_at(line.char_indices().nth(10).map_or(line.len(), |(at, _)| at))
}

/// The rows, each of which may run over several lines, or the number of the line that does not fit.
fn rows(
    lines: &[(u64, &str)],
    n: usize,
    split_name: fn(&str) -> (&str, &str),
    shape: &dyn Fn(usize) -> usize,
) -> Result<Vec<Row>, u64> {
    let last = lines.last().map_or(1, |line| line.0);
    let mut lines = lines.iter().copied();
    let mut rows = Vec::new();
    for i in 0..n {
        let (number, line) = lines.next().ok_or(last)?;
        let (name, distances) = split_name(line);
        let mut cells: Vec<&str> = [name].into_iter().chain(distances.split_whitespace()).collect();
        while cells.len() <= shape(i) {
            cells.extend(lines.next().ok_or(number)?.1.split_whitespace());
        }
        // A name that ends in a decimal number has swallowed a distance.
        let has_distance =
            name.split_whitespace().skip(1).any(|word| word.contains('.') && is_number(word));
        if cells.len() != shape(i) + 1
            || has_distance
            || !cells[1..].iter().all(|cell| is_number(cell))
        {
            return Err(number);
        }
        rows.push(Row::new(number, cells).ok_or(number)?);
    }
    lines.next().map_or(Ok(rows), |(number, _)| Err(number))
}
