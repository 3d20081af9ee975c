//! A sheet with one row for each turn of speech, joined into transcripts.

use std::collections::{HashMap, HashSet};

use super::headed::{Record, Sheet};
use super::headings::plain;
use super::texts::Draft;
use crate::item::Outcome;
use crate::names::{fold, is_among, quoted};
use crate::numbers::is_number;
use crate::transcript::timestamps::are_starts_of_speech;
use crate::transcript::{Turn, is_speaker_heading};
use crate::{Aspect, Hints, Join, Layout};

type Group<'s, 'a> = (&'a str, Vec<&'s Record<'a>>);

/// `None` if each row is a document. `others` are the columns that may be labels.
pub(super) fn join<'a>(
    sheet: &Sheet<'a>,
    text: usize,
    others: &[usize],
    hints: &Hints,
    layout: &mut Layout,
) -> Outcome<Option<Vec<Draft<'a>>>> {
    let guess = || if is_timed_speech(sheet, others) { Join::All } else { Join::Nothing };
    let join = hints.join.clone().unwrap_or_else(guess);
    let key = join.column().map(|wanted| sheet.find(wanted)).transpose()?;
    layout.taken.join = Some(key.map_or(join.clone(), |key| Join::By(sheet.columns[key].clone())));
    if join == Join::Nothing {
        layout.doubts.extend(suggestion(sheet, others).filter(|_| hints.join.is_none()));
        return Ok(None);
    }
    let groups = groups(sheet, key);
    let speaker = match hints.speaker_column.as_deref() {
        Some("") => None,
        Some(wanted) => Some(sheet.find(wanted)?),
        None => others.iter().copied().find(|&column| {
            is_speaker_heading(&sheet.columns[column])
                && Some(column) != key
                && groups.iter().any(|(_, rows)| only_value(rows, column).is_none())
        }),
    };
    let heading = |column: usize| sheet.columns[column].clone();
    layout.taken.speaker_column = Some(speaker.map(heading).unwrap_or_default());
    let by = key.map_or("all rows joined".into(), |key| {
        format!("the rows joined by {}", quoted(&heading(key)))
    });
    let spoken =
        speaker.map(|column| format!(" and the speakers from {}", quoted(&heading(column))));
    layout.summary = format!(", with {by}{}", spoken.unwrap_or_default());

    let describes_groups = |&column: &usize| {
        Some(column) != key && groups.iter().all(|(_, rows)| only_value(rows, column).is_some())
    };
    let labels: Vec<usize> = others.iter().copied().filter(describes_groups).collect();
    let draft = |(key, rows): &Group<'_, 'a>| {
        let labels = labels.iter().filter_map(|&column| Some((column, only_value(rows, column)?)));
        Draft {
            key,
            is_key_free_words: false,
            row: rows[0].number,
            text: transcript(rows, text, speaker).into(),
            labels: labels.filter(|(_, value)| !value.is_empty()).collect(),
        }
    };
    Ok(Some(groups.iter().map(draft).collect()))
}

/// In the order of their first rows. A row with no value goes with the one above.
fn groups<'s, 'a>(sheet: &'s Sheet<'a>, key: Option<usize>) -> Vec<Group<'s, 'a>> {
    let (mut groups, mut places, mut value) = (Vec::<Group>::new(), HashMap::new(), "");
    for row in &sheet.rows {
        value = key.map(|key| row.cells[key]).filter(|cell| !cell.is_empty()).unwrap_or(value);
        let place = *places.entry(fold(value)).or_insert_with(|| {
            groups.push((value, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(row);
    }
    groups
}

/// `None` if the rows differ in the column.
fn only_value<'a>(rows: &[&Record<'a>], column: usize) -> Option<&'a str> {
    let mut values = rows.iter().map(|row| row.cells[column]).filter(|cell| !cell.is_empty());
    let first = values.next().unwrap_or_default();
    values.all(|value| value == first || fold(value) == fold(first)).then_some(first)
}

fn transcript(rows: &[&Record], words: usize, speaker: Option<usize>) -> String {
    let mut text = String::new();
    for row in rows.iter().filter(|row| !row.cells[words].is_empty()) {
        match speaker.map(|column| row.cells[column]) {
            Some(name) if is_number(name) => {
                Turn::new(&format!("Speaker {name}"), row.cells[words]).write(&mut text)
            }
            Some(name) => Turn::new(name, row.cells[words]).write(&mut text),
            None => text.extend([row.cells[words], "\n"]),
        }
    }
    text
}

/// As speech recognisers write it: a start, an end, the words and perhaps who speaks.
fn is_timed_speech(sheet: &Sheet, others: &[usize]) -> bool {
    let is_time =
        |column: &&usize| is_among(&plain(&sheet.columns[**column]), "start end starttime endtime");
    let rises = |&column: &usize| are_starts_of_speech(sheet.given(column));
    others.iter().filter(is_time).count() == 2
        && others.iter().filter(is_time).any(rises)
        && others
            .iter()
            .all(|column| is_time(&column) || is_speaker_heading(&sheet.columns[*column]))
}

/// Says how to join the rows, if a few speakers take turns in them.
fn suggestion(sheet: &Sheet, others: &[usize]) -> Option<(Aspect, String)> {
    let rows = sheet.rows.len();
    let values_and_runs = |column: usize| {
        let mut values: Vec<&str> = sheet.given(column).collect();
        values.dedup();
        (values.iter().collect::<HashSet<_>>().len(), values.len())
    };
    let takes_turns = |&column: &usize| {
        let (values, runs) = values_and_runs(column);
        let heading = &sheet.columns[column];
        is_speaker_heading(heading)
            && plain(heading) != "name"
            && values * 3 <= runs
            && runs * 3 >= rows
    };
    others.iter().copied().find(takes_turns)?;
    let stretches = others.iter().map(|&column| (values_and_runs(column), column));
    let sessions =
        stretches.filter(|&((values, runs), _)| values == runs && values > 1 && values * 3 <= rows);
    let remedy = match sessions.min_by_key(|&((values, _), _)| std::cmp::Reverse(values)) {
        Some((_, column)) => format!(
            "Join the rows by {} to compare whole transcripts.",
            quoted(&sheet.columns[column])
        ),
        None => "Join all the rows to make it one transcript.".to_owned(),
    };
    Some((
        Aspect::Join,
        format!("Its rows look like turns of speech, and each is a document. {remedy}"),
    ))
}
