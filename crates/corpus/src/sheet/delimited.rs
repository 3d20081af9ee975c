//! CSV and TSV, whatever the separator.

use std::io::Read;

use csv::{ByteRecord, ReaderBuilder, StringRecord};

use super::grid::{MOST_TITLE_ROWS, Row, check_cell_count, check_row_count};
use super::headings::{is_prompt, is_text_heading};
use super::spaced;
use crate::Role;
use crate::item::{Outcome, damaged};
use crate::limits::MAX_SHEET_CELLS;
use crate::numbers::Decimal;
use crate::text::with_unix_line_ends;

/// Where two fit equally well the earlier wins, as commas are also found inside cells.
const SEPARATORS: [u8; 4] = *b"\t;,|";
/// Stands for no separator at all.
const ONE_COLUMN: u8 = 0x1f;
/// Put after the last line. It comes back as a row of its own unless a quotation is left open.
const END: &str = "\n\u{1e}";
const SAMPLE_ROWS: usize = 60;

/// Also returns the number of the last row that has cells, be they empty; 0 if that is not known.
pub(super) fn rows(text: &str, role: Option<Role>) -> Outcome<(Vec<Row>, u64)> {
    let mut rows = Vec::new();
    let last = each_record(text, role, |number, cells| {
        rows.extend(Row::new(number, cells));
        check_row_count(rows.len())
    })?;
    Ok((rows, last))
}

/// Gives each row's number and its cells, untrimmed, and returns that last number.
pub(super) fn each_record(
    text: &str,
    role: Option<Role>,
    mut visit: impl FnMut(u64, &mut dyn Iterator<Item = &str>) -> Outcome<()>,
) -> Outcome<u64> {
    check_extent(text)?;
    let text = with_unix_line_ends(text);
    // Excel's way of naming the separator.
    let (first_line, after_first) = text.split_once('\n').unwrap_or_default();
    let (text, separator, lines_above) = match first_line.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => (after_first, *separator, 1),
        _ => (&*text, choose_separator(&text), 0),
    };
    if role != Some(Role::Texts) && spaced::fits(text, role.is_some() && separator == ONE_COLUMN) {
        return spaced::rows(text)?
            .iter()
            .try_for_each(|row| visit(row.number, &mut row.cells()))
            .map(|()| 0);
    }
    let mut last_number = lines_above;
    for record in records(text, separator, separator != b'\t' || !has_bare_quotes(text)) {
        let record = record.map_err(|_| damaged("sheet"))?;
        if record.as_slice() == &END[1..] {
            return Ok(last_number);
        }
        // Rows are counted as a spreadsheet shows them: a blank line is one, and a line break in
        // a cell is none. A record's position is that of the blank lines before it.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let from_start = text.as_bytes().get(start..).unwrap_or_default();
        last_number += 1 + from_start.iter().take_while(|&&byte| byte == b'\n').count() as u64;
        visit(last_number, &mut record.iter().map(unquote))?;
    }
    Err(format!(
        "A quotation mark opens in row {last_number} and never closes. Close it or remove it."
    ))
}

/// Refuses too many cells before any is kept. Only a matrix, which is square, may have more.
fn check_extent(text: &str) -> Outcome<()> {
    if (text.len() as u64) < MAX_SHEET_CELLS {
        return Ok(());
    }
    let start = with_unix_line_ends(&text[..text.floor_char_boundary(1 << 21)]);
    let is_spaced = spaced::fits(&start, false);
    let separator = if is_spaced { b' ' } else { choose_separator(&start) };
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut record, mut rows, mut width, mut filled) = (ByteRecord::new(), 0_usize, 0, 0);
    while reader.read_byte_record(&mut record).unwrap_or(false) {
        let count = record.iter().filter(|cell| !cell.is_empty()).count();
        (rows, width, filled) = (rows + usize::from(count > 0), width.max(count), filled + count);
        if rows > width + MOST_TITLE_ROWS {
            check_row_count(rows)?;
            check_cell_count(filled.saturating_sub(width), 1)?;
        }
    }
    if rows + 1 < width { check_cell_count(filled.saturating_sub(width), 1) } else { Ok(()) }
}

fn records(
    text: &str,
    separator: u8,
    quoting: bool,
) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator).quoting(quoting);
    reader.from_reader(text.as_bytes().chain(END.as_bytes())).into_records()
}

/// In `a, "b"` the space hides the quotes from the CSV reader.
fn unquote(cell: &str) -> &str {
    let inside =
        cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(cell)
}

/// Many programs write TSV without quoting. Then every line is a whole row, and a cell may begin
/// with a quotation mark that does not enclose it.
fn has_bare_quotes(text: &str) -> bool {
    let mut tabs =
        text.lines().filter(|line| !line.is_empty()).map(|line| line.matches('\t').count());
    let first = tabs.next();
    tabs.all(|count| Some(count) == first)
        && text
            .split(['\t', '\n'])
            .map(str::trim_end)
            .any(|cell| cell.starts_with('"') && !cell.ends_with('"'))
}

/// The separator that cuts the most rows, and most evenly.
fn choose_separator(text: &str) -> u8 {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_heading = |line: &str| !line.bytes().any(|byte| SEPARATORS.contains(&byte));
    let heading = lines().next().filter(|line| is_heading(line));
    let is_text_column = heading.is_some_and(|line| {
        // A question may also be a title, above a header with several columns.
        let is_title = || lines().skip(1).take(SAMPLE_ROWS).all(|line| !is_heading(line));
        is_text_heading(line) || (is_prompt(line.trim_matches('"')) && !is_title())
    });
    if is_text_column
        || (heading.is_some() && lines().skip(1).all(|line| Decimal::Comma.parse(line).is_some()))
    {
        return ONE_COLUMN;
    }
    let fit = |separator| {
        let sample = records(text, separator, true).take(SAMPLE_ROWS).map_while(Result::ok);
        let widths: Vec<usize> = sample
            .filter(|record| !matches!(record.as_slice().trim(), "" | "\u{1e}"))
            .map(|record| record.len())
            .collect();
        let cut = || widths.iter().filter(|&&width| width > 1);
        let alike =
            cut().map(|width| cut().filter(|&other| other == width).count()).max().unwrap_or(0);
        (alike + 2 * cut().count()) * 1000 / widths.len().max(1)
    };
    let fits = SEPARATORS.map(fit);
    let best = fits.into_iter().max().unwrap_or(0);
    let chosen = SEPARATORS.into_iter().zip(fits).find(|&(_, fit)| fit > 0 && fit == best);
    chosen.map_or(ONE_COLUMN, |(separator, _)| separator)
}
