//! The rows of a sheet that is read again. What was typed for a row stays with it.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::sync::Arc;

use textkin_corpus::{Join, LabelColumn, NumericTable};

use super::resemblance::resemble;
use super::{Entry, ReadFile};

/// Typed labels go here, unless they correct a label that is there.
pub const TYPED_COLUMN: &str = "label";
/// A corrected answer is sought among this many.
const MOST_TRIED: usize = 100;

/// The labels that were typed for a row which the present reading of its file lacks.
#[derive(Clone, Debug, PartialEq)]
pub struct TypedRow {
    pub worksheet: Option<String>,
    /// The column by which rows were joined.
    pub joined_by: Option<String>,
    pub row: Option<u64>,
    /// Its name, unless that is only its number.
    pub name: Option<String>,
    pub labels: Vec<(String, String)>,
}

impl Entry {
    fn typed(&self) -> Vec<(String, String)> {
        self.labels
            .iter()
            .filter(|(column, _)| !self.given_labels.contains(column))
            .cloned()
            .collect()
    }

    /// What was typed outranks the file.
    pub(super) fn type_label(&mut self, column: &str, value: &str) {
        self.labels.retain(|(existing, _)| existing != column);
        self.given_labels.retain(|given| given != column);
        self.labels.push((column.to_owned(), value.to_owned()));
    }

    fn own_name(&self) -> Option<&str> {
        let is_number =
            self.row.is_some_and(|row| self.place.name.ends_with(&format!("/row {row}")));
        (!is_number).then_some(&self.place.name)
    }
}

impl ReadFile {
    /// The worksheet, the column that joins rows, and the column of texts.
    fn question(&self) -> [Option<&str>; 3] {
        let Some(taken) = self.choices.layout.as_ref().map(|layout| &layout.taken) else {
            return [None; 3];
        };
        [
            taken.worksheet.as_deref(),
            taken.join.as_ref().and_then(Join::column),
            taken.text_column.as_deref(),
        ]
    }

    pub(super) fn asks_another_question(&self, earlier: &Self) -> bool {
        self.question() != earlier.question()
    }

    fn typed_row(&self, entry: &Entry) -> TypedRow {
        let [worksheet, joined_by, _] = self.question().map(|part| part.map(str::to_owned));
        let name = entry.own_name().map(str::to_owned);
        TypedRow { worksheet, joined_by, row: entry.row, name, labels: entry.typed() }
    }
}

/// For each old row, the new one that it has become.
struct Partners<'a> {
    old: &'a [Entry],
    new: &'a [Entry],
    found: Vec<Option<usize>>,
    taken: HashSet<usize>,
}

impl<'a> Partners<'a> {
    /// Pairs off, in order, those that are still single and have the same key.
    fn by<Key: Hash + Eq>(&mut self, key: impl Fn(&'a Entry) -> Option<Key>) {
        let mut free: HashMap<Key, VecDeque<usize>> = HashMap::new();
        for at in (0..self.new.len()).filter(|at| !self.taken.contains(at)) {
            if let Some(key) = key(&self.new[at]) {
                free.entry(key).or_default().push_back(at);
            }
        }
        for (old, found) in self.old.iter().zip(&mut self.found).filter(|it| it.1.is_none()) {
            *found = key(old).and_then(|key| free.get_mut(&key)?.pop_front());
            self.taken.extend(*found);
        }
    }

    /// Tries each against the `most` that are nearest to its row.
    fn by_test(&mut self, most: usize, fits: impl Fn(&Entry, &Entry) -> bool) {
        let free = Vec::from_iter((0..self.new.len()).filter(|at| !self.taken.contains(at)));
        for (old, found) in self.old.iter().zip(&mut self.found).filter(|it| it.1.is_none()) {
            let near =
                free.partition_point(|&at| self.new[at].row < old.row).saturating_sub(most / 2);
            let mut tried = free[near..].iter().copied().take(most);
            *found = tried.find(|at| !self.taken.contains(at) && fits(old, &self.new[*at]));
            self.taken.extend(*found);
        }
    }

    fn has_shifted(&self) -> bool {
        let mut pairs = self.old.iter().zip(&self.found);
        pairs.any(|(old, found)| found.is_some_and(|at| self.new[at].row != old.row))
    }
}

fn given(entry: &Entry) -> Vec<&(String, String)> {
    entry.labels.iter().filter(|(column, _)| entry.given_labels.contains(column)).collect()
}

/// Gives `new` the typed labels of `old` and, unless they answer another question, the identities.
/// `file` keeps the labels of the rows that are away.
pub(super) fn carry_over(
    earlier: Option<&ReadFile>,
    old: &[Entry],
    file: &mut ReadFile,
    new: &mut [Entry],
) {
    let [was, is] = [earlier.unwrap_or(file), file].map(ReadFile::question);
    let (are_same_rows, is_same_question) = (was[..2] == is[..2], was == is);
    let is_unchanged = earlier.is_some_and(|it| it.bytes.is_some() && it.bytes == file.bytes);
    let mut partners = Partners { old, new, found: vec![None; old.len()], taken: HashSet::new() };
    if is_unchanged && are_same_rows {
        partners.by(|entry| entry.row);
    } else if was[1] == is[1] {
        partners.by(Entry::own_name);
    }
    if !is_unchanged && is_same_question {
        // Rows may have been put in, taken out or sorted, so a number alone says nothing.
        let is_nameless = |entry: &Entry| entry.own_name().is_none();
        partners.by(|entry| is_nameless(entry).then(|| (entry.text_id, given(entry))));
        partners.by(|entry| Some(entry.text_id));
        let is_corrected = |old: &Entry, new: &Entry| {
            is_nameless(old)
                && old.text.as_deref().zip(new.text.as_deref()).is_some_and(|(a, b)| resemble(a, b))
        };
        partners.by_test(1, is_corrected);
        partners.by_test(MOST_TRIED, is_corrected);
        if !partners.has_shifted() && old.len() == new.len() {
            partners.by(|entry| {
                entry.row.filter(|_| is_nameless(entry)).map(|row| (row, given(entry)))
            });
        }
    }
    let (keeps_numbers, found) = (is_unchanged || !partners.has_shifted(), partners.found);

    let mut away = earlier.map(|it| it.typed_rows.clone()).unwrap_or_default();
    away.retain(|typed| keeps_numbers || typed.name.is_some());
    for entry in new.iter_mut() {
        let now = file.typed_row(entry);
        let is_it = |typed: &mut TypedRow| {
            let by_number = typed.worksheet == now.worksheet
                && typed.row == now.row
                && (is_unchanged || typed.name.is_none());
            typed.joined_by == now.joined_by
                && (by_number || (typed.name.is_some() && typed.name == now.name))
        };
        for (column, value) in away.extract_if(.., is_it).flat_map(|typed| typed.labels) {
            entry.type_label(&column, &value);
        }
    }
    for (old, found) in old.iter().zip(found) {
        let typed = earlier.unwrap_or(file).typed_row(old);
        match found.map(|at| &mut new[at]) {
            Some(new) => {
                typed.labels.iter().for_each(|(column, value)| new.type_label(column, value));
                if is_same_question {
                    new.id = old.id;
                }
            }
            // A row that the user has taken out of the file is gone, and not away.
            None if typed.labels.is_empty() || (is_same_question && !is_unchanged) => {}
            None => away.push(typed),
        }
    }
    file.typed_rows = away;
}

/// The same for a table of numbers: a row is known by its name, or else by its numbers.
pub(super) fn carry_typed_column(old: Option<&NumericTable>, new: Option<&mut Arc<NumericTable>>) {
    let typed = |table: &NumericTable| table.labels.iter().position(|it| it.name == TYPED_COLUMN);
    let Some((old, new)) = old.zip(new).filter(|(_, new)| typed(new).is_none()) else { return };
    let Some(column) = typed(old) else { return };
    let key = |table: &NumericTable, row: usize| match table.row_names[row].starts_with("row ") {
        true => crate::Fingerprint::of(&table.cells[row]),
        false => crate::Fingerprint::of_text(&table.row_names[row]),
    };
    let mut values: HashMap<_, VecDeque<&Option<String>>> = HashMap::new();
    for (row, value) in old.labels[column].values.iter().enumerate() {
        values.entry(key(old, row)).or_default().push_back(value);
    }
    let value = |row| values.get_mut(&key(new, row))?.pop_front()?.clone();
    let values = (0..new.cells.len()).map(value).collect();
    Arc::make_mut(new).labels.push(LabelColumn { name: TYPED_COLUMN.to_owned(), values });
}
