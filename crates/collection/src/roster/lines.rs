//! The order of a sheet that lists the results, so that it can be pasted beside the user's own.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use textkin_corpus::{Join, split_extension};

use crate::{Inputs, Place, Segment};

/// A row far below the others is a stray, and the gap before it holds no answers.
const LONGEST_GAP: u64 = 10_000;
/// What a spreadsheet holds.
const MOST_LINES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Line {
    /// The place of one that takes part.
    Place(usize),
    /// A row of the user's sheet that takes no part. It has no name if it is blank or was removed.
    Absent { name: String, row: Option<u64> },
}

/// `kept` are the rows that take part, ascending.
pub(super) fn of_table(names: &[String], kept: &[usize]) -> Vec<Line> {
    let line = |(row, name): (usize, &String)| {
        kept.binary_search(&row)
            .map_or_else(|_| Line::Absent { name: name.clone(), row: None }, Line::Place)
    };
    names.iter().enumerate().map(line).collect()
}

/// Whole files come first, and then every row of each sheet.
pub(super) fn of_texts(inputs: &Inputs, texts: &[Segment]) -> Vec<Line> {
    let mut places: HashMap<&str, Vec<Line>> = HashMap::new();
    for (place, text) in texts.iter().enumerate() {
        places.entry(&text.document).or_default().push(Line::Place(place));
    }
    let absent = |name: &str, row| vec![Line::Absent { name: name.to_owned(), row: Some(row) }];
    let (mut lines, mut sheets) = (Vec::new(), BTreeMap::<Place, BTreeMap<u64, Vec<Line>>>::new());
    for entry in &inputs.documents {
        let own = places.remove(&*entry.name);
        match entry.row {
            Some(row) => {
                let rows = sheets.entry(entry.file_place()).or_default();
                rows.entry(row)
                    .or_default()
                    .extend(own.unwrap_or_else(|| absent(&entry.name, row)));
            }
            None => lines.extend(own.into_iter().flatten()),
        }
    }
    let named = inputs.named_skipped();
    for (file, mut rows) in sheets {
        let start = format!("{}/", split_extension(&file.name).0);
        for (left, named) in inputs.skipped.iter().zip(&named) {
            if let Some(row) = left
                .skipped
                .row
                .filter(|_| left.folder == file.folder && left.skipped.name.starts_with(&start))
            {
                rows.entry(row).or_insert_with(|| absent(&named.name, row));
            }
        }
        let layout = inputs
            .files
            .iter()
            .find(|it| it.place == file)
            .and_then(|it| it.choices.layout.as_ref());
        let is_row_by_row =
            layout.is_some_and(|it| matches!(it.taken.join, None | Some(Join::Nothing)));
        let mut next = None;
        for (row, own) in rows {
            let gap = next
                .filter(|next| {
                    is_row_by_row && row - next < LONGEST_GAP && lines.len() < MOST_LINES
                })
                .unwrap_or(row)..row;
            lines.extend(gap.flat_map(|blank| absent("", blank)).chain(own));
            next = row.checked_add(1);
        }
    }
    lines
}
