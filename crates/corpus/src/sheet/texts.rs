//! A sheet with texts in one of its columns.

use std::collections::HashSet;

use super::headed::{Record, Sheet};
use super::header::SAMPLE_ROWS;
use super::headings::{
    is_file_heading, is_name_heading, is_prompt, is_text_heading, is_title_heading, mentions_text,
    plain,
};
use super::turns;
use crate::item::Outcome;
use crate::names::{is_among, make_unique, quoted, single_spaced, split_extension};
use crate::numbers::is_number;
use crate::prose::counted;
use crate::text::{composed, document};
use crate::{Aspect, Document, Format, Hints, Item, Layout, Piece, Skipped, count_words};

/// The mean bytes in a cell from which a column is prose, whatever its heading.
const PROSE: usize = 60;
/// The same beside a column of file names, where a long cell is more likely a title or a remark.
const PROSE_BESIDE_FILE_NAMES: usize = 400;
/// The same under a heading such as "text".
const PROSE_BY_HEADING: usize = 12;
/// The mean words from which shorter cells are sentences, unless they are titles or keep recurring.
const WORDS_OF_A_SENTENCE: usize = 4;
const SHORT_ANSWERS: &str =
    "yes no ok okay good fine great bad none nothing excellent poor boring nice";

fn mean_length(sheet: &Sheet, column: usize) -> usize {
    sheet.given(column).map(str::len).sum::<usize>() / sheet.given(column).count().max(1)
}

pub(super) fn are_short(sheet: &Sheet, column: usize) -> bool {
    mean_length(sheet, column) < PROSE
}

fn is_prose(sheet: &Sheet, column: usize) -> bool {
    let are_sentences = || {
        let sample: Vec<&str> = sheet.given(column).take(SAMPLE_ROWS).collect();
        let words: usize = sample.iter().map(|cell| count_words(cell)).sum();
        words >= WORDS_OF_A_SENTENCE * sample.len()
            && sample.iter().collect::<HashSet<_>>().len() * 2 > sample.len()
            && !is_title_heading(&sheet.columns[column])
    };
    !sheet.names_files(column) && (!are_short(sheet, column) || are_sentences())
}

/// The column with the most text, where a heading such as "text" counts for much.
fn fullest_column(sheet: &Sheet) -> Option<usize> {
    let amount = |column: usize| {
        let is_wording = |cell: &&str| cell.contains(char::is_alphabetic) && !is_number(cell);
        let bytes: u64 = sheet.given(column).filter(is_wording).map(|cell| cell.len() as u64).sum();
        let is_promised = is_text_heading(&sheet.columns[column]);
        bytes
            * if is_promised {
                16
            } else if is_prose(sheet, column) {
                4
            } else {
                1
            }
    };
    (0..sheet.columns.len())
        .map(|column| (amount(column), column))
        .max()
        .filter(|&(amount, _)| amount > 0)
        .map(|(_, column)| column)
}

/// The column that makes it a sheet of texts, if one does.
pub(super) fn evident_column(sheet: &Sheet, names_files: bool) -> Option<usize> {
    fullest_column(sheet).filter(|&column| {
        let (heading, length) = (&sheet.columns[column], mean_length(sheet, column));
        let is_enough = if sheet.names_files(column) {
            length >= PROSE_BESIDE_FILE_NAMES
        } else if is_text_heading(heading) {
            sheet.columns.len() == 1 || length >= PROSE_BY_HEADING
        } else if names_files {
            length >= PROSE_BESIDE_FILE_NAMES
        } else {
            is_prose(sheet, column)
        };
        is_enough && sheet.given(column).any(|cell| cell.contains(' ') || !cell.is_ascii())
    })
}

/// Whether its texts are short enough to be remarks on documents that are elsewhere.
pub(super) fn could_be_labels(sheet: &Sheet) -> bool {
    (0..sheet.columns.len()).all(|column| mean_length(sheet, column) < PROSE_BESIDE_FILE_NAMES)
}

/// Whether the first row is a header, and whether that is sure.
fn has_header(sheet: &Sheet, text: usize) -> (bool, bool) {
    let first = sheet.header.cells[text];
    let sample = |column: usize| sheet.given(column).take(SAMPLE_ROWS);
    let is_usual = |column: usize, holds: &dyn Fn(&str) -> bool| {
        sample(column).filter(|cell| holds(cell)).count() * 2 > sample(column).count()
    };
    let has_digit = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
    let tells = |column: usize| {
        let cell = sheet.header.cells[column];
        if cell.is_empty() || is_prose(sheet, column) {
            None
        } else if sample(column).any(|other| other == cell) {
            Some(false)
        } else if is_name_heading(cell) || is_file_heading(cell) || is_title_heading(cell) {
            Some(true)
        } else if is_usual(column, &is_number) {
            Some(!is_number(cell))
        } else if is_usual(column, &has_digit) {
            Some(!has_digit(cell))
        } else {
            let different = sample(column).collect::<HashSet<_>>().len();
            (different * 3 <= sample(column).count()).then_some(true)
        }
    };
    let votes: Vec<bool> =
        (0..sheet.columns.len()).filter(|&it| it != text).filter_map(tells).collect();
    let ayes = votes.iter().filter(|&&vote| vote).count();
    let is_sentence = first.ends_with(['.', '!', '。']) || is_among(&plain(first), SHORT_ANSWERS);
    if is_text_heading(first) {
        (true, true)
    } else if ayes * 2 != votes.len() {
        (ayes * 2 > votes.len(), true)
    } else if is_prompt(first) && !is_usual(text, &is_prompt) {
        (true, false)
    } else if is_sentence || first.len() >= PROSE {
        (false, true)
    } else if mentions_text(first) {
        (true, true)
    } else {
        (count_words(first) <= 1, false)
    }
}

fn settle_header(sheet: &mut Sheet, text: usize, layout: &mut Layout) {
    let (is_header, is_sure) = has_header(sheet, text);
    if !is_sure {
        let (row, first) = (sheet.header.number, quoted(sheet.header.cells[text]));
        let (taken, other) =
            if is_header { ("a heading", "a text") } else { ("a text", "a heading") };
        let doubt = format!("{first} in row {row} is read as {taken}, and not as {other}.");
        layout.doubts.push((Aspect::HeaderRows, doubt));
    }
    if !is_header {
        sheet.take_header_as_row();
        sheet.describe(layout);
    }
}

/// A document before it is checked.
pub(super) struct Draft<'a> {
    /// Empty for one that is named by its row.
    pub key: &'a str,
    pub is_key_free_words: bool,
    pub row: u64,
    pub text: std::borrow::Cow<'a, str>,
    /// Each with the index of its column.
    pub labels: Vec<(usize, &'a str)>,
}

/// The documents are named as if the sheet were their folder: `speeches/17`.
pub(super) fn read(
    name: &str,
    mut sheet: Sheet,
    hints: &Hints,
    format: Format,
    layout: &mut Layout,
) -> Outcome<Vec<Item>> {
    let text = match &hints.text_column {
        Some(wanted) => sheet.find(wanted)?,
        None => fullest_column(&sheet)
            .ok_or("It has no column of texts. Put the texts in a column headed “text”.")?,
    };
    let is_named = hints
        .text_column
        .as_ref()
        .is_some_and(|wanted| plain(wanted) == plain(sheet.header.cells[text]));
    if sheet.is_header_unsure && !is_named {
        settle_header(&mut sheet, text, layout);
    }
    let sheet = &sheet;
    layout.taken.text_column = Some(sheet.columns[text].clone());
    // Names and labels are saved and shared where texts are not, so prose must not become either.
    let (more_prose, others): (Vec<usize>, Vec<usize>) = (0..sheet.columns.len())
        .filter(|&column| column != text)
        .partition(|&column| is_prose(sheet, column));
    let joined = turns::join(sheet, text, &others, hints, layout)?;
    let is_whole_file =
        joined.as_ref().is_some_and(|drafts| matches!(&drafts[..], [only] if only.key.is_empty()));
    let drafts = match joined {
        Some(drafts) => drafts,
        None => one_a_row(sheet, text, &others, hints, layout)?,
    };

    let folder = split_extension(name).0;
    let name_of = |draft: &Draft| match draft.key {
        "" if is_whole_file => name.to_owned(),
        "" => format!("{folder}/row {}", draft.row),
        key => format!("{folder}/{}", single_spaced(key)),
    };
    let mut names: Vec<String> = drafts.iter().map(name_of).collect();
    make_unique(&mut names);
    let heading = quoted(&sheet.columns[text]);
    let count = drafts.iter().filter(|draft| !draft.text.is_empty()).count();
    layout.summary =
        format!("{} from the column {heading}{}", counted(count, "text"), layout.summary);

    let items = drafts.into_iter().zip(names).map(|(draft, name)| {
        match document(name.clone(), &draft.text, format) {
            Ok(mut document) => {
                let label = |(column, value): (usize, &str)| {
                    (sheet.columns[column].clone(), value.to_owned())
                };
                document.labels = draft.labels.into_iter().map(label).collect();
                document.row = Some(draft.row).filter(|_| !is_whole_file);
                document.is_named_by_content = draft.is_key_free_words && !draft.key.is_empty();
                Item::Document(document)
            }
            Err(_) if draft.text.is_empty() => {
                let reason = format!(
                    "Row {} has nothing under {heading}. Fill it in, or remove the row.",
                    draft.row
                );
                Item::Skipped(Skipped::new(name, reason).being_row(draft.row))
            }
            Err(reason) => Item::Skipped(Skipped::new(name, reason).being_row(draft.row)),
        }
    });
    let unused = more_prose.into_iter().filter(|_| hints.text_column.is_none()).map(|column| {
        let reason = "One column of a sheet is compared, and this one is too long for a label. Choose it as the column of texts to compare it instead.";
        Item::Skipped(Skipped::new(format!("{name} (column {})", quoted(&sheet.columns[column])), reason).being(Piece::Column))
    });
    Ok(items.chain(unused).collect())
}

/// A row of a program's own table, which needs no guessing.
pub fn read_row(name: String, row: u64, text: &str, labels: Vec<(String, String)>) -> Item {
    let as_cell = |(column, value): (String, String)| (column, composed(value.trim()).into_owned());
    let labels = labels.into_iter().map(as_cell).filter(|label| !label.1.is_empty()).collect();
    match document(name.clone(), text, Format::Csv) {
        Ok(document) => Item::Document(Document { row: Some(row), labels, ..document }),
        Err(reason) => {
            let reason = if text.trim().is_empty() { "It is empty.".to_owned() } else { reason };
            Item::Skipped(Skipped::new(name, reason).being_row(row))
        }
    }
}

fn one_a_row<'a>(
    sheet: &Sheet<'a>,
    text: usize,
    others: &[usize],
    hints: &Hints,
    layout: &mut Layout,
) -> Outcome<Vec<Draft<'a>>> {
    let is_key = |&column: &usize| sheet.names_files(column) || sheet.has_name_heading(column);
    let is_words = |&column: &usize| column == 0 && !sheet.cells(column).any(is_number);
    let others = || others.iter().copied();
    let key = match hints.name_column.as_deref() {
        Some("") => None,
        Some(wanted) => Some(sheet.find(wanted)?),
        None => others()
            .filter(is_key)
            .chain(others().filter(is_words))
            .find(|&column| sheet.tells_rows_apart(column)),
    };
    layout.taken.name_column = Some(key.map(|key| sheet.columns[key].clone()).unwrap_or_default());
    layout.summary = key.map_or(", named by their rows".into(), |key| {
        format!(", named by {}", quoted(&sheet.columns[key]))
    });
    // A first column of dates or authors names the texts and still labels them.
    let only_a_name = key.filter(is_key);
    let is_key_free_words =
        hints.name_column.is_none() && key.is_some_and(|key| !sheet.holds_identifiers(key));
    let draft = |row: &Record<'a>| {
        let labels = others()
            .filter(|&column| Some(column) != only_a_name)
            .map(|column| (column, row.cells[column]));
        Draft {
            key: key.map_or("", |key| row.cells[key]),
            is_key_free_words,
            row: row.number,
            text: row.cells[text].into(),
            labels: labels.filter(|(_, value)| !value.is_empty()).collect(),
        }
    };
    Ok(sheet.rows.iter().map(draft).collect())
}
