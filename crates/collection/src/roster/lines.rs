//! The order of a sheet that lists the results, so that it can be pasted beside the user's own.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use textkin_corpus::{Join, split_extension};

use crate::intake::GIVEN_ROWS;
use crate::{Entry, Inputs, Place, Segment};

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

pub(super) fn of_texts(inputs: &Inputs, texts: &[Segment]) -> Vec<Line> {
    let mut places: HashMap<&str, Vec<Line>> = HashMap::new();
    for (place, text) in texts.iter().enumerate() {
        places.entry(&text.document).or_default().push(Line::Place(place));
    }
    let absent = |name, row| vec![Line::Absent { name, row: Some(row) }];
    let lines = inputs.rows().into_iter().filter_map(|row| match row {
        InputRow::Document(Entry { name, row, .. }) => {
            places.remove(&**name).or_else(|| Some(absent(name.clone(), (*row)?)))
        }
        InputRow::Absent { name, row } => Some(absent(name, row)),
    });
    lines.flatten().collect()
}

/// A whole file, or a row of a sheet of texts.
pub(crate) enum InputRow<'a> {
    Document(&'a Entry),
    Absent { name: String, row: u64 },
}

impl Inputs {
    /// Whole files come first, and then every row of each sheet.
    pub(crate) fn rows(&self) -> Vec<InputRow<'_>> {
        let (mut all, mut sheets) = (Vec::new(), BTreeMap::<Place, BTreeMap<u64, Vec<_>>>::new());
        for entry in &self.documents {
            let own = match entry.row {
                Some(row) => sheets.entry(entry.file_place()).or_default().entry(row).or_default(),
                None => &mut all,
            };
            own.push(InputRow::Document(entry));
        }
        let named = self.named_skipped();
        for (file, mut rows) in sheets {
            let start = format!("{}/", split_extension(&file.name).0);
            for (left, named) in self.skipped.iter().zip(&named) {
                let is_its = left.folder == file.folder
                    && (file.name == GIVEN_ROWS || left.skipped.name.starts_with(&start));
                if let Some(row) = left.skipped.row.filter(|_| is_its) {
                    let absent = || vec![InputRow::Absent { name: named.name.clone(), row }];
                    rows.entry(row).or_insert_with(absent);
                }
            }
            let read = self.files.iter().find(|it| it.place == file);
            let layout = read.and_then(|it| it.choices.layout.as_ref());
            let layout = layout.filter(|it| matches!(it.taken.join, None | Some(Join::Nothing)));
            let extent = layout.and_then(|layout| layout.rows);
            let end = extent.map(|[_, last]| (last.saturating_add(1), Vec::new()));
            let mut next = extent.map(|[first, _]| first);
            for (row, own) in rows.into_iter().chain(end) {
                let is_filled = |next: &u64| {
                    layout.is_some()
                        && row.saturating_sub(*next) < LONGEST_GAP
                        && all.len() < MOST_LINES
                };
                let gap = next.filter(is_filled).unwrap_or(row)..row;
                all.extend(gap.map(|row| InputRow::Absent { name: String::new(), row }).chain(own));
                next = row.checked_add(1);
            }
        }
        all
    }
}
