//! Lays the records of JSON out as rows.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::lists::{self, is_by_column, unwrapped};
use super::speech::{are_timed_speech, as_turns};
use super::value::Value;
use crate::item::Outcome;
use crate::omissions::Omitted;
use crate::read::context::Context;
use crate::sheet;
use crate::{Format, Item};

/// The cells of each row, and the headings in the order in which they first come.
#[derive(Default)]
struct Records<'a> {
    headings: Vec<String>,
    columns: HashMap<String, usize>,
    rows: Vec<sheet::SparseRow<'a>>,
}

impl<'a> Records<'a> {
    fn add(&mut self, number: u64, key: Option<&'a str>, record: &'a Value) {
        self.rows.push((number, Vec::new()));
        if let Some(key) = key {
            self.set("id", key.into());
        }
        match record {
            Value::List(cells) if as_turns(cells.iter()).is_none() => {
                (1..)
                    .zip(cells)
                    .for_each(|(place, cell)| self.flatten(&format!("column {place}"), cell));
            }
            Value::Object(_) => self.flatten("", record),
            _ => self.flatten("text", record),
        }
    }

    /// Its texts go under one heading with those of the other lists, and its name becomes a label.
    fn add_list(&mut self, list: &lists::List<'a, '_>, heading: &str) {
        let heading = if heading.is_empty() { "text" } else { heading };
        for record in list.value.items() {
            self.rows.push((self.rows.len() as u64 + 1, Vec::new()));
            if record.fields().is_empty() {
                self.flatten(heading, record);
            }
            for (key, value) in record.fields() {
                self.flatten(if key == list.text_key { heading } else { key }, value);
            }
            self.set("list", list.path.clone().into());
        }
    }

    /// `{"user": {"name": …}}` becomes the column `user.name`.
    fn flatten(&mut self, heading: &str, value: &'a Value) {
        match value {
            Value::Object(fields) if heading.is_empty() => {
                fields.iter().for_each(|(key, value)| self.flatten(key, value));
            }
            Value::Object(fields) => {
                fields
                    .iter()
                    .for_each(|(key, value)| self.flatten(&format!("{heading}.{key}"), value));
            }
            Value::List(items) => match as_turns(items.iter()) {
                Some(turns) => self.set(heading, turns.into()),
                // The values under one heading become the lines of one cell.
                None => {
                    let worded = items.iter().filter(|item| !matches!(item, Value::Number(_)));
                    worded.for_each(|item| self.flatten(heading, item));
                }
            },
            _ => self.set(heading, value.spelt()),
        }
    }

    fn set(&mut self, heading: &str, cell: Cow<'a, str>) {
        let column = self.columns.get(heading).copied().unwrap_or_else(|| {
            self.columns.insert(heading.to_owned(), self.headings.len());
            self.headings.push(heading.to_owned());
            self.headings.len() - 1
        });
        self.rows.last_mut().into_iter().for_each(|row| row.1.push((column, cell.clone())));
    }

    fn into_items(self, context: &mut Context) -> Outcome<Vec<Item>> {
        sheet::read_records(context, &self.headings, self.rows)
    }
}

pub(super) fn read_lines(context: &mut Context, values: &[(u64, Value)]) -> Outcome<Vec<Item>> {
    let turns = values.iter().map(|(_, value)| value);
    let are_speech = !context.hints.is_about_sheets() && are_timed_speech(turns.clone());
    if let Some(text) = are_speech.then(|| as_turns(turns)).flatten() {
        return Ok(context.only_document(text, Format::Json));
    }
    let mut records = Records::default();
    values.iter().for_each(|(number, value)| records.add(*number, None, value));
    records.into_items(context)
}

pub(super) fn read(context: &mut Context, root: &Value) -> Outcome<Vec<Item>> {
    let mut records = Records::default();
    let found = unwrapped(root);
    // Columns that are all prose have no name or label to make their rows records.
    let several = lists::several(root).filter(|lists| match found {
        None | Some(Value::List(_)) => true,
        Some(columns) => {
            is_by_column(columns)
                && lists.len() == columns.fields().len()
                && context.hints.text_column.is_none()
        }
    });
    let taken = match &several {
        Some(lists) => lists.iter().map(|list| list.value).collect(),
        None => vec![found.unwrap_or(root)],
    };
    context.choices.omissions.add(
        Omitted::OtherFields,
        words_outside(root, &taken.into_iter().map(std::ptr::from_ref).collect()),
    );
    match (several, found) {
        (Some(lists), _) => lists.iter().for_each(|list| records.add_list(list, lists[0].text_key)),
        (_, Some(Value::List(items))) => {
            (1..).zip(items).for_each(|(number, item)| records.add(number, None, item));
        }
        (_, Some(columns)) if is_by_column(columns) => {
            let cells: Vec<_> = columns
                .fields()
                .iter()
                .map(|(key, it)| (key, Vec::from_iter(it.children())))
                .collect();
            for row in 0..cells[0].1.len() {
                records.rows.push((row as u64 + 1, Vec::new()));
                cells.iter().for_each(|(heading, cells)| records.flatten(heading, cells[row]));
            }
        }
        (_, Some(keyed)) => {
            let fields = (1..).zip(keyed.fields());
            fields.for_each(|(number, (key, value))| records.add(number, Some(key), value));
        }
        (_, None) => records.add(1, None, root),
    }
    let is_one = records.rows.len() == 1;
    let mut items = records.into_items(context)?;
    if let (true, Some(Item::Document(document))) = (is_one, items.first_mut()) {
        (document.name, document.row) = (context.name.to_owned(), None);
        document.is_named_by_content = false;
    }
    Ok(items)
}

fn words_outside<'a>(value: &Value<'a>, taken: &HashSet<*const Value<'a>>) -> usize {
    match value {
        _ if taken.contains(&std::ptr::from_ref(value)) => 0,
        Value::Object(_) => value.children().map(|child| words_outside(child, taken)).sum(),
        _ => value.words(),
    }
}
