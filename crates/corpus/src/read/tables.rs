//! Tables in documents. Each cell is a line, unless the table is a transcript with a turn a row.
//! That is a guess, so it only moves words and never removes any.

use std::collections::HashSet;

use crate::text::end_line;
use crate::transcript::timestamps::is_only_time;
use crate::transcript::{Turn, is_speaker_heading, write_aside};

const LONGEST_NAME: usize = 48;

/// For each open table, where each cell of each row starts in the text.
#[derive(Default)]
pub(super) struct Tables(Vec<Vec<Vec<usize>>>);

impl Tables {
    pub fn open_table(&mut self) {
        self.0.push(Vec::new());
    }

    pub fn open_row(&mut self) {
        self.0.last_mut().into_iter().for_each(|rows| rows.push(Vec::new()));
    }

    pub fn open_cell(&mut self, text: &str) {
        if let Some(row) = self.0.last_mut().and_then(|rows| rows.last_mut()) {
            row.push(text.len());
        }
    }

    pub fn close_table(&mut self, text: &mut String) {
        let Some(rows) = self.0.pop() else { return };
        let Some(&start) = rows.iter().flatten().next() else { return };
        let mut ends = rows.iter().flatten().copied().skip(1);
        let mut cell = |&start: &usize| {
            text.get(start..ends.next().unwrap_or(text.len())).unwrap_or_default().trim()
        };
        let cells: Vec<Vec<&str>> =
            rows.iter().map(|row| row.iter().map(&mut cell).collect()).collect();
        if let Some(turns) = as_turns(&cells).filter(|_| text.is_char_boundary(start)) {
            text.truncate(start);
            end_line(text);
            text.push_str(&turns);
        }
    }
}

/// `None` unless the words stand in one column, and before it the names of people who take turns.
fn as_turns<'a>(rows: &[Vec<&'a str>]) -> Option<String> {
    let cell = |row: &[&'a str], column: usize| row.get(column).copied().unwrap_or_default();
    let width = rows.iter().map(Vec::len).max().filter(|width| (2..=8).contains(width))?;
    let is_wording = |cell: &&str| cell.contains(char::is_alphabetic) && !is_only_time(cell);
    let column_of =
        |column: usize| rows.iter().map(move |row| cell(row, column)).filter(is_wording);
    let words = (1..width).max_by_key(|&column| column_of(column).map(str::len).sum::<usize>())?;
    // A time may stand under the name, in the same cell.
    let name = |cell: &'a str| cell.lines().find(is_wording).unwrap_or_default();
    let takes_turns = |&column: &usize| {
        let mut names: Vec<&str> = column_of(column).map(name).collect();
        let count = names.len();
        names.dedup();
        let different = names.iter().collect::<HashSet<_>>().len();
        let is_headed = is_speaker_heading(cell(&rows[0], column));
        names.iter().all(|name| name.len() <= LONGEST_NAME)
            && (names.len() > different || is_headed)
            && (is_headed || (different * 3 <= count * 2 && count * 3 >= rows.len()))
    };
    let speakers = (0..words).find(takes_turns)?;
    let is_talk = column_of(words).filter(|words| words.contains(' ') || !words.is_ascii()).count()
        * 2
        >= column_of(words).count();
    let first = cell(&rows[0], speakers);
    let has_header =
        is_speaker_heading(first) && column_of(speakers).filter(|it| *it == first).count() == 1;
    // More words between the speaker and the speech make it a rubric or a timetable.
    let body = &rows[usize::from(has_header)..];
    let is_more = |cell: &str| {
        cell.len() > LONGEST_NAME
            || (!has_header && is_wording(&cell) && !cell.contains(char::is_numeric))
    };
    let others = (0..words).filter(|&column| column != speakers);
    let has_more = others
        .flat_map(|column| body[1.min(body.len())..].iter().map(move |row| cell(row, column)))
        .any(is_more);
    if !is_talk || has_more {
        return None;
    }
    let mut text = String::new();
    if has_header {
        write_aside(&rows[0].join(" "), &mut text);
    }
    for row in body {
        match row[..] {
            [across] => Turn::new("", across).write(&mut text),
            _ => write_row(row, (speakers, name(cell(row, speakers))), words, &mut text),
        }
    }
    Some(text)
}

/// Times go above the turn, and whatever else the row holds goes under it as nobody's words.
fn write_row(row: &[&str], (speakers, name): (usize, &str), words: usize, text: &mut String) {
    let said = row.get(words).copied().unwrap_or_default();
    let mut unused_name = Some(name).filter(|_| !said.is_empty());
    let mut rest = Vec::new();
    for (column, cell) in row.iter().enumerate().filter(|&(column, _)| column != words) {
        for line in cell.lines() {
            if is_only_time(line) {
                text.extend([line.trim(), "\n"]);
            } else if unused_name.take_if(|name| column == speakers && *name == line).is_none() {
                rest.push(line);
            }
        }
    }
    Turn::new(name, said).write(text);
    write_aside(&rest.join(" "), text);
}
