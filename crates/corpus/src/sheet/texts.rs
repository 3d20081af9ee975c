//! A sheet with one text in each row.

use super::headed::{Sheet, plain};
use crate::item::Outcome;
use crate::names::{make_unique, quoted, single_spaced, split_extension};
use crate::numbers::is_number;
use crate::text::document;
use crate::{Format, Item, Skipped};

const TEXT_HEADINGS: [&str; 17] = [
    "text",
    "texts",
    "fulltext",
    "content",
    "body",
    "speech",
    "transcript",
    "essay",
    "answer",
    "response",
    "utterance",
    "message",
    "review",
    "tweet",
    "texte",
    "texto",
    "testo",
];
/// The mean bytes in a cell from which a column is prose, whatever its heading.
const PROSE: usize = 60;
/// The same beside a column of file names, where a long cell is more likely a title or a remark.
const PROSE_BESIDE_FILE_NAMES: usize = 400;
/// The same under a heading such as "text".
const PROSE_BY_HEADING: usize = 12;

pub(super) fn is_text_heading(heading: &str) -> bool {
    TEXT_HEADINGS.contains(&&*plain(heading))
}

fn mean_length(sheet: &Sheet, column: usize) -> usize {
    sheet.given(column).map(str::len).sum::<usize>() / sheet.given(column).count().max(1)
}

/// The column with the most text, where a heading such as "text" counts for much.
fn text_column(sheet: &Sheet) -> Option<usize> {
    let amount = |column: usize| {
        let bytes: u64 =
            sheet.given(column).filter(|cell| !is_number(cell)).map(|cell| cell.len() as u64).sum();
        bytes * if is_text_heading(&sheet.columns[column]) { 4 } else { 1 }
    };
    (0..sheet.columns.len())
        .map(|column| (amount(column), column))
        .max()
        .filter(|&(amount, _)| amount > 0)
        .map(|(_, column)| column)
}

pub(super) fn holds_texts(sheet: &Sheet, names_files: bool) -> bool {
    text_column(sheet).is_some_and(|column| {
        let least = match (is_text_heading(&sheet.columns[column]), names_files) {
            (true, _) if sheet.columns.len() == 1 => 0,
            (true, _) => PROSE_BY_HEADING,
            (false, true) => PROSE_BESIDE_FILE_NAMES,
            (false, false) => PROSE,
        };
        let are_phrases = sheet.given(column).any(|cell| cell.contains(' ') || !cell.is_ascii());
        let lists_files =
            sheet.names_files(column) && mean_length(sheet, column) < PROSE_BESIDE_FILE_NAMES;
        mean_length(sheet, column) >= least && are_phrases && !lists_files
    })
}

/// The documents are named as if the sheet were their folder: `speeches/17`.
pub(super) fn read(
    name: &str,
    sheet: &Sheet,
    format: Format,
    encoding: Option<&str>,
) -> Outcome<Vec<Item>> {
    let text = text_column(sheet)
        .ok_or("It has no column of texts. Put the texts in a column headed “text”.")?;
    // Names and labels are saved and shared where texts are not, so prose must not become either.
    let is_prose =
        |&column: &usize| mean_length(sheet, column) >= PROSE && !sheet.names_files(column);
    let (more_prose, others): (Vec<usize>, Vec<usize>) =
        (0..sheet.columns.len()).filter(|&column| column != text).partition(is_prose);
    let others = || others.iter().copied();
    // Without a header, the first row is a text like the others.
    let has_header = sheet.header.cells[text].len() < PROSE.max(mean_length(sheet, text) / 10)
        || sheet.header.cells[text].trim_end().ends_with('?');
    let rows: Vec<_> =
        (!has_header).then_some(&sheet.header).into_iter().chain(&sheet.rows).collect();
    let is_key = |&column: &usize| sheet.names_files(column) || sheet.has_name_heading(column);
    let is_words = |&column: &usize| column == 0 && !sheet.cells(column).any(is_number);
    let key = others()
        .filter(is_key)
        .chain(others().filter(is_words))
        .find(|&column| sheet.tells_rows_apart(column));

    // A first column of dates or authors names the texts and still labels them.
    let only_a_name = key.filter(is_key);

    let folder = split_extension(name).0;
    let mut names: Vec<String> = (1..)
        .zip(&rows)
        .map(|(place, row)| match key.map(|key| row.cells[key]) {
            None | Some("") => format!("{folder}/text {place}"),
            Some(key) => format!("{folder}/{}", single_spaced(key)),
        })
        .collect();
    make_unique(&mut names);

    let heading = |column: usize| {
        if has_header { sheet.columns[column].clone() } else { format!("column {}", column + 1) }
    };
    let items = rows.into_iter().zip(names).map(|(row, name)| {
        let cell = row.cells[text];
        match document(name.clone(), cell, format, encoding) {
            Ok(mut document) => {
                let labelled = others()
                    .filter(|&column| Some(column) != only_a_name && !row.cells[column].is_empty());
                document.labels = labelled
                    .map(|column| (heading(column), row.cells[column].to_owned()))
                    .collect();
                Item::Document(document)
            }
            Err(_) if cell.is_empty() => {
                let (number, column) = (row.number, quoted(&heading(text)));
                Item::Skipped(Skipped::new(
                    name,
                    format!(
                        "Row {number} has nothing under {column}. Fill it in, or remove the row."
                    ),
                ))
            }
            Err(reason) => Item::Skipped(Skipped { name, reason }),
        }
    });
    let unused = more_prose.into_iter().map(|column| {
        let reason = "Only one column of a sheet is compared, and this one is too long for a label. Save it in a sheet of its own to compare it.";
        Item::Skipped(Skipped::new(format!("{name} (column {})", quoted(&heading(column))), reason))
    });
    Ok(items.chain(unused).collect())
}
