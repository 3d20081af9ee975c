//! What a file or a link that is passed on may hold, and how to say so.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use textkin_corpus::count_words;

use crate::intake::FiledSheet;
use crate::words::quoted_list;
use crate::{Arrange, Inputs, SeriesOrder, Session};

/// A label that several documents share may be this long; more is a sentence.
const MOST_WORDS_SHARED: usize = 6;
/// One that a single document has may be a name or a date, but not an answer in its own words.
const MOST_WORDS_ALONE: usize = 3;
const MOST_CHARACTERS: usize = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contents {
    /// Names, settings, sizes, and the short labels of the documents that are present.
    #[default]
    Sizes,
    /// Those and the documents' texts.
    Texts,
    /// Whole sheets too. Only for the user's own browser.
    Everything,
}

fn is_short(value: &str, most_words: usize) -> bool {
    value.chars().nth(MOST_CHARACTERS).is_none() && count_words(value) <= most_words
}

/// Whether some value is more than a label. The whole column then goes, since its short values are
/// answers too.
fn is_prose(values: &[&mut String]) -> bool {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for value in values {
        *uses.entry(value).or_default() += 1;
    }
    uses.iter().any(|(value, &uses)| {
        !is_short(value, if uses > 1 { MOST_WORDS_SHARED } else { MOST_WORDS_ALONE })
    })
}

/// Every label's values from all sources, under its name in lower case.
fn label_values(inputs: &mut Inputs) -> HashMap<String, Vec<&mut String>> {
    let mut columns: HashMap<String, Vec<&mut String>> = HashMap::new();
    for (name, value) in inputs.documents.iter_mut().flat_map(|entry| &mut entry.labels) {
        columns.entry(name.to_lowercase()).or_default().push(value);
    }
    for FiledSheet { sheet, .. } in &mut inputs.sheets {
        for row in &mut sheet.rows {
            for (name, value) in sheet.columns.iter().zip(row).skip(1) {
                columns.entry(name.to_lowercase()).or_default().push(value);
            }
        }
    }
    for label in inputs.table.iter_mut().flat_map(|table| &mut Arc::make_mut(table).labels) {
        columns
            .entry(label.name.to_lowercase())
            .or_default()
            .extend(label.values.iter_mut().flatten());
    }
    columns
}

/// The sheets' rows for the documents that are present.
fn matched_sheets(session: &Session) -> Vec<FiledSheet> {
    let inputs = &session.inputs;
    let mut present: HashSet<&String> = inputs.documents.iter().map(|entry| &entry.name).collect();
    present.extend(inputs.table.iter().flat_map(|table| &table.row_names));
    present.extend(inputs.matrix.iter().flat_map(|matrix| &matrix.names));
    let matched = session.labels.iter().flat_map(|labels| &labels.matched_sheets);
    let sheets = inputs.sheets.iter().zip(matched).map(|(filed, matched)| {
        let mut sheet = matched.clone();
        sheet.name.clone_from(&filed.sheet.name);
        sheet.rows.retain(|row| present.contains(&row[0]));
        FiledSheet { folder: filed.folder.clone(), sheet }
    });
    sheets.filter(|filed| !filed.sheet.rows.is_empty()).collect()
}

fn remove_columns(inputs: &mut Inputs, goes: impl Fn(&str) -> bool) {
    for entry in &mut inputs.documents {
        entry.labels.retain(|(name, _)| !goes(name));
        entry.given_labels.retain(|name| !goes(name));
    }
    for FiledSheet { sheet, .. } in &mut inputs.sheets {
        let stays: Vec<bool> =
            sheet.columns.iter().enumerate().map(|(at, name)| at == 0 || !goes(name)).collect();
        for row in sheet.rows.iter_mut().chain([&mut sheet.columns]) {
            let mut stays = stays.iter();
            row.retain(|_| stays.next() == Some(&true));
        }
    }
    if let Some(table) = &mut inputs.table {
        Arc::make_mut(table).labels.retain(|label| !goes(&label.name));
    }
}

/// A message may quote a cell.
fn without_long_quotations(message: &str) -> String {
    let shorten = |piece: &str| match piece.rsplit_once('”') {
        Some((quoted, after)) if !is_short(quoted, MOST_WORDS_ALONE) || quoted.ends_with('…') => {
            format!("…”{after}")
        }
        _ => piece.to_owned(),
    };
    message.split('“').map(shorten).collect::<Vec<_>>().join("“")
}

/// The inputs without anything that the user may take to be left behind, and the names of the
/// label columns whose wording is withheld.
pub fn shareable(session: &Session) -> (Inputs, Vec<String>) {
    let mut inputs = Inputs { sheets: matched_sheets(session), ..session.inputs.clone() };
    let settings = &session.settings;
    let order =
        if let Some(SeriesOrder::Column(name)) = &settings.series { Some(name) } else { None };
    let in_use: Vec<String> = settings
        .label
        .iter()
        .chain(&settings.group_by)
        .chain(&settings.owner)
        .chain(order)
        .map(|name| name.to_lowercase())
        .collect();
    let mut withheld = Vec::new();
    for (name, values) in
        label_values(&mut inputs).into_iter().filter(|(_, values)| is_prose(values))
    {
        // If a study rests on it, it stays and still says which documents go together.
        let mut numbers: HashMap<String, usize> = HashMap::new();
        for value in values {
            if !value.is_empty() && !settings.means_unknown(value) {
                let next = numbers.len() + 1;
                *value = format!("value {}", numbers.entry(value.to_lowercase()).or_insert(next));
            }
        }
        withheld.push(name);
    }
    withheld.arrange();
    remove_columns(&mut inputs, |name| {
        let name = name.to_lowercase();
        withheld.contains(&name) && !in_use.contains(&name)
    });
    let messages = inputs
        .skipped
        .iter_mut()
        .flat_map(|left| [&mut left.skipped.name, &mut left.skipped.reason]);
    let notes = inputs.table.iter_mut().flat_map(|table| &mut Arc::make_mut(table).notes);
    for message in messages.chain(notes) {
        *message = without_long_quotations(message);
    }
    (inputs, withheld)
}

impl Session {
    /// Completes "It holds …" for a saved file or a link.
    pub fn describe_saved(&self, contents: Contents) -> String {
        let mut holds = match (self.inputs.documents.is_empty(), contents) {
            (true, _) => "all the numbers and names in your file, its short labels and the settings.",
            (false, Contents::Texts | Contents::Everything) if self.inputs.has_texts() => {
                "the texts in full, with the file names, their short labels, the settings and the compressed sizes."
            }
            (false, _) => "the file names, their short labels, the settings and the compressed sizes, but none of the text.",
        }
        .to_owned();
        let withheld = shareable(self).1;
        if !withheld.is_empty() {
            holds += &format!(
                " The wording of {} is too long for labels, and is left out.",
                quoted_list(withheld, "and")
            );
        }
        holds
    }
}
