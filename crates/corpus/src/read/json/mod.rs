//! JSON and JSON Lines: a notebook, a transcript, or records to be read as a sheet's rows.

mod records;
mod value;

use serde_json::Deserializer;

use super::context::Context;
use super::markdown;
use crate::item::Outcome;
use crate::text::end_line;
use crate::transcript::Turn;
use crate::{Format, Item, Piece, Skipped};
use value::Value;

const WORDS: [&str; 6] = ["text", "transcript", "utterance", "sentence", "content", "message"];
const SPEAKER: [&str; 6] =
    ["speaker", "speaker_name", "speaker_label", "speaker_id", "role", "who"];
const START: [&str; 5] = ["start", "start_time", "starttime", "timestamps", "offsets"];
const TURNS: [&str; 5] = ["utterances", "segments", "transcription", "chunks", "turns"];

pub(super) fn read(context: &mut Context, json: &str) -> Outcome<Vec<Item>> {
    let (mut values, skipped) = parse(context, json)?;
    let root = if values.len() == 1 {
        values.remove(0).1
    } else {
        let items = records::read_lines(context, &values)?;
        return Ok(items.into_iter().chain(skipped).collect());
    };
    let is_stated = context.hints.is_about_sheets();
    let items = if let Some(text) = notebook(&root)? {
        context.only_document(text, Format::Notebook)
    } else if let Some(text) = transcript(&root).filter(|_| !is_stated) {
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
fn notebook(root: &Value) -> Outcome<Option<String>> {
    let older = root.get(&["worksheets"]).and_then(|sheets| sheets.items().first());
    let cells = older.unwrap_or(root).get(&["cells"]).map(Value::items).unwrap_or_default();
    if root.get(&["nbformat"]).is_none() && !cells.iter().any(|it| it.get(&["cell_type"]).is_some())
    {
        return Ok(None);
    }
    let mut text = String::new();
    for cell in cells {
        let Some(source) = cell.get(&["source", "input"]) else { continue };
        let source: String = source.items().iter().chain([source]).map(Value::spelt).collect();
        let is_markdown = cell.get(&["cell_type"]).is_some_and(|kind| kind.spelt() == "markdown");
        text += &if is_markdown { markdown::read(&source)?.body } else { source };
        end_line(&mut text);
    }
    Ok(Some(text))
}

fn words_of<'a>(turn: &'a Value) -> Option<&'a str> {
    if let Value::Text(words) = turn.get(&WORDS)? { Some(words) } else { None }
}

/// `None` unless every one has words.
fn as_turns<'a>(turns: impl Iterator<Item = &'a Value<'a>>) -> Option<String> {
    let mut text = String::new();
    for turn in turns {
        let speaker = turn.get(&SPEAKER).map(Value::spelt).unwrap_or_default();
        let is_numbered = speaker.starts_with(|c: char| c.is_ascii_digit());
        let speaker = if is_numbered { format!("Speaker {speaker}").into() } else { speaker };
        Turn::new(&speaker, words_of(turn)?).write(&mut text);
    }
    Some(text).filter(|text| !text.is_empty())
}

/// What Whisper and its like write: pieces of speech, each with the time at which it starts.
fn transcript(root: &Value) -> Option<String> {
    let holder =
        root.get(&["results", "result"]).filter(|it| it.get(&TURNS).is_some()).unwrap_or(root);
    let listed = holder.get(&TURNS);
    let turns = listed.unwrap_or(root).items();
    let is_speech = |turn: &Value| {
        let is_timed = turn.get(&START).is_some_and(|start| !start.spelt().contains(['-', '/']));
        is_timed || (listed.is_some() && turn.get(&SPEAKER).or(turn.get(&["timestamp"])).is_some())
    };
    as_turns(turns.iter()).filter(|_| turns.iter().all(is_speech))
}
