//! JSON and JSON Lines: a notebook, a chat, a transcript, or records to be read as a sheet's rows.

mod chats;
mod lists;
mod records;
mod speech;
mod value;

use serde_json::Deserializer;

use super::context::{Context, Extract};
use super::{conversation, markdown};
use crate::item::Outcome;
use crate::omissions::Omitted;
use crate::{Format, Item, Piece, Skipped};
use value::Value;

pub(super) fn read(context: &mut Context, json: &str) -> Outcome<Vec<Item>> {
    let json = value::mended(json);
    let (mut values, skipped) = parse(context, &json)?;
    let root = if values.len() == 1 {
        values.remove(0).1
    } else {
        let items = records::read_lines(context, &values)?;
        return Ok(items.into_iter().chain(skipped).collect());
    };
    let is_stated = context.hints.is_about_sheets();
    let items = if let Some(text) = notebook(&root)? {
        context.only_document(text, Format::Notebook)
    } else if let Some((chats, format)) =
        chats::read(&root).filter(|_| context.hints.text_column.is_none())
    {
        conversation::read(context, chats, format)?
    } else if let Some(text) = speech::transcript(&root).filter(|_| !is_stated) {
        context.only_document(text, Format::Json)
    } else {
        records::read(context, &root)?
    };
    Ok(items.into_iter().chain(skipped).collect())
}

/// With the number of its line.
type Numbered<'a> = (u64, Value<'a>);

/// The values, and the lines of JSON Lines that cannot be read.
fn parse<'a>(context: &Context, json: &'a str) -> Outcome<(Vec<Numbered<'a>>, Vec<Item>)> {
    const MOST_NAMED: usize = 100;
    let fault = |error: &serde_json::Error, place: String| {
        if error.to_string().starts_with("recursion") {
            format!("Its lists and objects lie too deep{place}. Export flatter records.")
        } else {
            format!(
                "Its JSON is damaged or incomplete{place}. Correct it there, or export it again."
            )
        }
    };
    let lines = || (1..).zip(json.lines()).filter(|(_, line)| !line.trim().is_empty());
    let is_lines = lines().nth(1).is_some()
        && lines()
            .take(1)
            .all(|(_, line)| serde_json::from_str::<serde::de::IgnoredAny>(line).is_ok());
    if !is_lines {
        let values: Result<Vec<Value>, _> = Deserializer::from_str(json).into_iter().collect();
        let values = values.map_err(|error| fault(&error, format!(" at line {}", error.line())))?;
        return Ok(((1..).zip(values).collect(), Vec::new()));
    }
    let (mut values, mut skipped) = (Vec::new(), Vec::new());
    for (number, line) in lines() {
        match serde_json::from_str(line) {
            Ok(value) => values.push((number, value)),
            Err(error) if skipped.len() == MOST_NAMED => {
                return Err(fault(&error, format!(" at line {number} and many before it")));
            }
            Err(error) => {
                let name = format!("{} (line {number})", context.name);
                skipped.push(Item::Skipped(
                    Skipped::new(name, fault(&error, String::new())).being(Piece::Row),
                ));
            }
        }
    }
    Ok((values, skipped))
}

/// The sources of a Jupyter notebook's cells, and none of their outputs.
fn notebook(root: &Value) -> Outcome<Option<Extract>> {
    let older = root.get(&["worksheets"]).and_then(|sheets| sheets.items().first());
    let cells = older.unwrap_or(root).list("cells");
    if root.get(&["nbformat"]).is_none() && !cells.iter().any(|it| it.get(&["cell_type"]).is_some())
    {
        return Ok(None);
    }
    let mut extract = Extract::default();
    for cell in cells {
        let Some(source) = cell.get(&["source", "input"]) else { continue };
        let source: String = source.items().iter().chain([source]).map(Value::spelt).collect();
        let is_markdown = cell.get(&["cell_type"]).is_some_and(|kind| kind.spelt() == "markdown");
        extract.append(&if is_markdown { markdown::read(&source)? } else { source.into() });
        for output in cell.list("outputs") {
            let shown = output.get(&["data"]).unwrap_or(output).get(&["text", "text/plain"]);
            extract.omissions.add(Omitted::Outputs, shown.map_or(0, Value::words));
        }
    }
    Ok(Some(extract))
}
