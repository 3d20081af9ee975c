//! Finds the records in JSON, however they are wrapped, and lays them out as rows.

use std::borrow::Cow;
use std::collections::HashMap;

use super::as_turns;
use super::value::Value;
use crate::item::Outcome;
use crate::read::context::Context;
use crate::sheet::{self, is_text_heading};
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
            Value::List(items) => {
                let lines = || {
                    let texts = items.iter().filter(|item| matches!(item, Value::Text(_)));
                    texts.map(Value::spelt).collect::<Vec<_>>().join("\n")
                };
                self.set(heading, as_turns(items.iter()).unwrap_or_else(lines).into());
            }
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
    let are_speech = !context.hints.is_about_sheets()
        && values.iter().all(|(_, it)| matches!(it.get(&super::START), Some(Value::Number(_))));
    if let Some(text) = as_turns(values.iter().map(|(_, value)| value)).filter(|_| are_speech) {
        return Ok(context.only_document(text, Format::Json));
    }
    let mut records = Records::default();
    values.iter().for_each(|(number, value)| records.add(*number, None, value));
    records.into_items(context)
}

pub(super) fn read(context: &mut Context, root: &Value) -> Outcome<Vec<Item>> {
    let mut records = Records::default();
    match unwrapped(root) {
        Some(Value::List(items)) => {
            (1..).zip(items).for_each(|(number, item)| records.add(number, None, item));
        }
        Some(columns) if is_by_column(columns) => {
            let length = children(&columns.fields()[0].1).len();
            let cells: Vec<_> =
                columns.fields().iter().map(|(key, it)| (key, children(it))).collect();
            for row in 0..length {
                records.rows.push((row as u64 + 1, Vec::new()));
                cells.iter().for_each(|(heading, cells)| records.flatten(heading, cells[row]));
            }
        }
        Some(keyed) => {
            let fields = (1..).zip(keyed.fields());
            fields.for_each(|(number, (key, value))| records.add(number, Some(key), value));
        }
        None => records.add(1, None, root),
    }
    let is_one = records.rows.len() == 1;
    let mut items = records.into_items(context)?;
    if let (true, Some(Item::Document(document))) = (is_one, items.first_mut()) {
        (document.name, document.row) = (context.name.to_owned(), None);
        document.is_named_by_content = false;
    }
    Ok(items)
}

fn children<'v, 'a>(value: &'v Value<'a>) -> Vec<&'v Value<'a>> {
    value.items().iter().chain(value.fields().iter().map(|field| &field.1)).collect()
}

fn is_nested(value: &Value) -> bool {
    matches!(value, Value::List(_) | Value::Object(_))
}

/// The list or the object whose members are the records. `None` if the whole is one record.
fn unwrapped<'v, 'a>(value: &'v Value<'a>) -> Option<&'v Value<'a>> {
    let fields = value.fields();
    if matches!(value, Value::List(_)) || is_by_column(value) {
        return Some(value);
    }
    let has_own_text = fields.iter().any(|(key, it)| {
        is_text_heading(key) && children(it).iter().all(|child| !is_nested(child))
    });
    let (_, heaviest) = fields.iter().max_by_key(|field| field.1.weight())?;
    let is_like = |other: &Value| match (other, heaviest) {
        (Value::Object(_), Value::Object(_)) => {
            other.fields().first().map(|it| &it.0) == heaviest.fields().first().map(|it| &it.0)
        }
        (Value::Text(text), Value::Text(_)) => text.contains(' ') || !text.is_ascii(),
        _ => std::mem::discriminant(other) == std::mem::discriminant(heaviest),
    };
    let is_plural = |key: &str| key.ends_with('s') && matches!(heaviest, Value::List(_));
    if has_own_text && !fields.iter().any(|(key, _)| is_text_heading(key) && is_plural(key)) {
        None
    } else if fields.len() > 2
        && fields.iter().all(|field| is_like(&field.1))
        && !matches!(heaviest, Value::List(_))
    {
        Some(value)
    } else if is_nested(heaviest) && heaviest.weight() * 2 > value.weight() {
        unwrapped(heaviest)
    } else {
        None
    }
}

/// As pandas and R write a data frame: a list for each column, or an object with the rows' numbers.
fn is_by_column(value: &Value) -> bool {
    let is_column = |column: &Value| {
        let cells = children(column);
        cells.len() > 1
            && cells.len() == children(&value.fields()[0].1).len()
            && !cells.into_iter().any(is_nested)
            && column.fields().iter().all(|field| field.0.parse::<u64>().is_ok())
    };
    value.fields().len() > 1 && value.fields().iter().all(|field| is_column(&field.1))
}
