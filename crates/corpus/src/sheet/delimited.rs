//! CSV and TSV, whatever the separator.

use std::io::Read;

use csv::{ReaderBuilder, StringRecord};

use super::grid::{Row, check_row_count};
use crate::item::{Outcome, damaged};
use crate::numbers::Decimal;
use crate::text::with_unix_line_ends;

/// Where two fit equally well the earlier wins, as commas are also found inside cells.
const SEPARATORS: [u8; 4] = *b"\t;,|";
/// Stands for no separator at all.
const ONE_COLUMN: u8 = 0x1f;
/// Put after the last line. It comes back as a row of its own unless a quotation is left open.
const END: &str = "\n\u{1e}";
const SAMPLE_ROWS: usize = 60;

pub(super) fn rows(text: &str) -> Outcome<Vec<Row>> {
    let text = with_unix_line_ends(text);
    // Excel's way of naming the separator.
    let (first_line, after_first) = text.split_once('\n').unwrap_or_default();
    let (text, separator, lines_above) = match first_line.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => (after_first, *separator, 1),
        _ => (&*text, choose_separator(&text), 0),
    };
    let mut rows = Vec::new();
    let mut last_number = 0;
    for record in records(text, separator, separator != b'\t' || !has_bare_quotes(text)) {
        let record = record.map_err(|_| damaged("sheet"))?;
        if record.as_slice() == &END[1..] {
            return Ok(rows);
        }
        // A record's position is that of the blank lines before it.
        last_number = record.position().map_or(0, |position| {
            let blank =
                text.bytes().skip(position.byte() as usize).take_while(|&byte| byte == b'\n');
            position.line() + blank.count() as u64 + lines_above
        });
        rows.extend(Row::new(last_number, record.iter().map(unquote)));
        check_row_count(&rows)?;
    }
    Err(format!(
        "A quotation mark opens in row {last_number} and never closes. Close it or remove it."
    ))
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
    let is_text_column =
        heading.is_some_and(|line| super::texts::is_text_heading(line.trim_matches('"')));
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
