//! Cells with spaces between them, as R writes and prints them.

use std::ops::Range;

use super::grid::{Row, check_row_count};
use crate::item::Outcome;
use crate::numbers::{is_missing, is_number};

const SAMPLE_LINES: usize = 30;

/// Each with its number. R's prompts are left out, and so are the marks that knitr puts before output.
fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let bare = text.lines().map(|line| line.strip_prefix("## ").unwrap_or(line).trim_end());
    (1..).zip(bare).filter(|(_, line)| !line.is_empty() && !line.starts_with("> "))
}

/// Spaces within quotation marks do not part cells.
fn cells(line: &str) -> Vec<&str> {
    let (mut cells, mut rest) = (Vec::new(), line.trim_start());
    while !rest.is_empty() {
        let quoted = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
        let quoted = quoted.filter(|(_, after)| after.is_empty() || after.starts_with(' '));
        let (cell, after) = quoted.or_else(|| rest.split_once(' ')).unwrap_or((rest, ""));
        cells.push(cell);
        rest = after.trim_start();
    }
    cells
}

fn is_value(cell: &str) -> bool {
    is_number(cell) || is_missing(cell)
}

/// Whether a third or more of the words on the first lines are numbers, whatever parts them.
pub(super) fn is_mostly_numbers(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(1 << 16)];
    let below_header = lines(start).skip(1).take(SAMPLE_LINES);
    let words = below_header.flat_map(|(_, line)| line.split([' ', '\t', ',', ';']));
    let (numbers, all) = words
        .filter(|word| !word.is_empty())
        .fold((0, 0), |(numbers, all), word| (numbers + usize::from(is_number(word)), all + 1));
    all > 2 && numbers * 3 >= all
}

/// Whether spaces, and nothing else, part the cells. One that `must_have_columns` needs no numbers.
pub(super) fn fits(text: &str, must_have_columns: bool) -> bool {
    let sample: Vec<&str> = lines(text).take(SAMPLE_LINES).map(|(_, line)| line).collect();
    let Some((first, body)) = sample.split_first() else { return false };
    let has_separator = |line: &str| line.contains(['\t', ';', '|']) || line.contains(", ");
    // A comma may mark decimals, stand in a quoted name, or be part of R's heading `[,1]`.
    let parts_by_comma = |line: &str| {
        let is_quoted = |cell: &str| !cell.contains('"') && line.contains(&format!("\"{cell}\""));
        let parts = |cell: &&str| {
            cell.contains(',') && !is_number(cell) && !cell.starts_with('[') && !is_quoted(cell)
        };
        cells(line).iter().any(parts)
    };
    let is_one_column = cells(first).len() == 1 && body.iter().all(|line| is_value(line.trim()));
    !sample.iter().any(|line| has_separator(line) || parts_by_comma(line))
        && !is_one_column
        && body.iter().any(|line| cells(line).len() > 1)
        && (must_have_columns || is_mostly_numbers(text))
}

pub(super) fn rows(text: &str) -> Outcome<Vec<Row>> {
    let lines: Vec<(u64, &str)> = lines(text).collect();
    check_row_count(lines.len())?;
    let mut table = printed(&lines).unwrap_or_else(|| written(&lines));
    // R's `[1,]` and `[,1]` only count.
    for cell in table.iter_mut().flat_map(|(_, cells)| cells) {
        let inside = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if let Some(count) = inside.filter(|inside| inside.contains(',')) {
            *cell = count.trim_matches(',').to_owned();
        }
    }
    Ok(table.into_iter().filter_map(|(number, cells)| Row::new(number, cells)).collect())
}

type Table = Vec<(u64, Vec<String>)>;

/// Where a row has more cells than the last ones call for, its first words are one name.
fn written(lines: &[(u64, &str)]) -> Table {
    let header = lines.first().map_or(0, |(_, line)| cells(line).len());
    let shortest = lines.iter().skip(1).map(|(_, line)| cells(line).len()).min().unwrap_or(0);
    let width = if shortest == header { header } else { header + 1 };
    let row = |&(number, line): &(u64, &str)| {
        let mut cells: Vec<String> = cells(line).into_iter().map(str::to_owned).collect();
        let spare = cells.len().saturating_sub(width);
        if spare > 0 && !is_number(&cells[0]) && !is_number(&cells[spare]) {
            let name = cells.drain(..=spare).collect::<Vec<_>>().join(" ");
            cells.insert(0, name);
        }
        (number, cells)
    };
    lines.iter().map(row).collect()
}

/// Columns that are lined up under an indented header. What is too wide for the screen goes on in
/// further blocks, each with a header and the same rows.
fn printed(lines: &[(u64, &str)]) -> Option<Table> {
    let is_header = |line: &str| {
        let first = line.split_whitespace().next().unwrap_or_default();
        line.starts_with(' ') && !first.ends_with(",]")
    };
    let mut blocks = lines.chunk_by(|_, (_, next)| !is_header(next));
    let mut table = aligned(blocks.next().filter(|block| is_header(block[0].1))?)?;
    for block in blocks {
        let more = aligned(block).filter(|more| more.len() == table.len())?;
        for ((_, cells), (_, further)) in table.iter_mut().zip(more) {
            (cells[0] == further[0]).then(|| cells.extend_from_slice(&further[1..]))?;
        }
    }
    Some(table)
}

/// Cuts where every line has a space. `None` if the cells are not lined up.
fn aligned(block: &[(u64, &str)]) -> Option<Table> {
    const MOST_CHARACTERS: usize = 1 << 24;
    let width = block.iter().map(|(_, line)| line.chars().count()).max()?;
    if block.len() < 2 || width.saturating_mul(block.len()) > MOST_CHARACTERS {
        return None;
    }
    let lines: Vec<Vec<char>> = block.iter().map(|(_, line)| line.chars().collect()).collect();
    let is_filled = |lines: &[Vec<char>], at: usize| {
        lines.iter().any(|line| line.get(at).is_some_and(|c| *c != ' '))
    };
    let mut columns: Vec<Range<usize>> = Vec::new();
    let (mut start, mut has_heading, mut has_cells) = (0, false, false);
    for at in 0..=width {
        let (in_header, in_body) = (is_filled(&lines[..1], at), is_filled(&lines[1..], at));
        if in_header && columns.is_empty() {
            // The names end at the last gap before the first heading.
            start = (0..at).rfind(|&gap| !is_filled(&lines, gap))?;
            columns.push(0..start);
            has_cells = (start..at).any(|place| is_filled(&lines[1..], place));
        }
        (has_heading, has_cells) = (has_heading || in_header, has_cells || in_body);
        if !in_header && !in_body && has_heading && (has_cells || at == width) {
            columns.push(start..at);
            (start, has_heading, has_cells) = (at, false, false);
        }
    }
    let cut = |line: &Vec<char>| {
        let cell =
            |span: &Range<usize>| line.iter().take(span.end).skip(span.start).collect::<String>();
        columns.iter().map(|span| cell(span).trim().trim_matches('"').to_owned()).collect()
    };
    let table: Table = block.iter().map(|line| line.0).zip(lines.iter().map(cut)).collect();
    let runs_together =
        |cell: &String| cell.split_whitespace().filter(|it| is_number(it)).count() > 1;
    let is_sound = |(_, cells): &(u64, Vec<String>)| {
        !cells[0].is_empty() && !cells[1..].iter().any(runs_together)
    };
    (!has_cells && table[1..].iter().all(is_sound)).then_some(table)
}
