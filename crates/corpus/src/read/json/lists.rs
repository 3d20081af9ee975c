//! Finds the records in JSON, however they are wrapped.

use super::value::Value;
use crate::sheet::is_text_heading;

/// The mean words from which a list's members are texts, and not names or tags.
const WORDS_OF_A_SENTENCE: usize = 4;

fn has_own_text(value: &Value) -> bool {
    value
        .fields()
        .iter()
        .any(|(key, it)| is_text_heading(key) && !it.children().any(Value::is_nested))
}

/// The list or the object whose members are the records. `None` if the whole is one record.
pub(super) fn unwrapped<'v, 'a>(value: &'v Value<'a>) -> Option<&'v Value<'a>> {
    let fields = value.fields();
    if matches!(value, Value::List(_)) || is_by_column(value) {
        return Some(value);
    }
    let (_, heaviest) = fields.iter().max_by_key(|field| field.1.weight())?;
    let is_like = |other: &Value| match (other, heaviest) {
        (Value::Object(_), Value::Object(_)) => {
            other.fields().first().map(|it| &it.0) == heaviest.fields().first().map(|it| &it.0)
        }
        (Value::Text(text), Value::Text(_)) => text.contains(' ') || !text.is_ascii(),
        _ => std::mem::discriminant(other) == std::mem::discriminant(heaviest),
    };
    let is_plural = |key: &str| key.ends_with('s') && matches!(heaviest, Value::List(_));
    if has_own_text(value) && !fields.iter().any(|(key, _)| is_text_heading(key) && is_plural(key))
    {
        None
    } else if fields.len() > 2
        && fields.iter().all(|field| is_like(&field.1))
        && !matches!(heaviest, Value::List(_))
    {
        Some(value)
    } else if heaviest.is_nested() && heaviest.weight() * 2 > value.weight() {
        unwrapped(heaviest)
    } else {
        None
    }
}

/// As pandas and R write a data frame: a list for each column, or an object with the rows' numbers.
pub(super) fn is_by_column(value: &Value) -> bool {
    let is_column = |column: &Value| {
        let count = column.children().count();
        count > 1
            && count == value.fields()[0].1.children().count()
            && !column.children().any(Value::is_nested)
            && column.fields().iter().all(|field| field.0.parse::<u64>().is_ok())
    };
    value.fields().len() > 1 && value.fields().iter().all(|field| is_column(&field.1))
}

/// One of several lists of records.
pub(super) struct List<'v, 'a> {
    /// The keys that lead to it.
    pub path: String,
    pub value: &'v Value<'a>,
    /// The field with the most text, or nothing if the members are texts themselves.
    pub text_key: &'v str,
}

fn gather<'v, 'a>(value: &'v Value<'a>, path: &str, found: &mut Vec<List<'v, 'a>>) {
    for (key, value) in value.fields() {
        let path = if path.is_empty() { key.to_string() } else { format!("{path}.{key}") };
        let mut weights = std::collections::BTreeMap::<&str, usize>::new();
        for (key, field) in
            value.items().iter().flat_map(Value::fields).filter(|it| !it.1.is_nested())
        {
            *weights.entry(key).or_default() +=
                field.weight() * if is_text_heading(key) { 16 } else { 1 };
        }
        match weights.into_iter().max_by_key(|&(_, weight)| weight) {
            Some((text_key, _)) => found.push(List { path, value, text_key }),
            None if value.items().is_empty() => gather(value, &path, found),
            None if value.words() >= WORDS_OF_A_SENTENCE * value.items().len() => {
                found.push(List { path, value, text_key: "" });
            }
            None => {}
        }
    }
}

/// The lists that hold texts as the fullest does, if there are several, such as one for each year.
pub(super) fn several<'v, 'a>(root: &'v Value<'a>) -> Option<Vec<List<'v, 'a>>> {
    let mut lists = Vec::new();
    gather(root, "", &mut lists);
    let fullest = lists.iter().max_by_key(|list| list.value.weight())?;
    let (key, most) = (fullest.text_key, fullest.value.weight());
    let is_as_wordy = |list: &List| {
        let texts =
            list.value.items().iter().map(|record| record.get(&[list.text_key]).unwrap_or(record));
        list.value.weight() * 2 >= most
            && texts.map(Value::words).sum::<usize>()
                >= WORDS_OF_A_SENTENCE * list.value.items().len()
    };
    lists
        .retain(|list| list.text_key == key || is_text_heading(list.text_key) || is_as_wordy(list));
    let weight: usize = lists.iter().map(|list| list.value.weight()).sum();
    (lists.len() > 1 && weight * 2 > root.weight()).then_some(lists)
}
