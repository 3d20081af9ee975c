//! Saved lines back to a session.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::Deserialize;
use textkin_corpus::{NumericTable, ReadyMatrix};

use super::lines::{Header, Line};
use super::{EXTENSION, FORMAT_VERSION};
use crate::sizes::SizeStore;
use crate::{
    Fingerprint, Goal, Inputs, MAX_EXACT_DOCUMENTS, Problem, Session, Settings, check_limits,
};

/// Whether a file with that name and these first bytes is a saved analysis.
pub fn is_saved_analysis(name: &str, start: &[u8]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(EXTENSION))
        || start.starts_with(b"{\"textkin\":")
}

/// Takes the lines of one saved analysis, or of several shards of one, in turn.
#[derive(Default)]
pub struct Opening {
    header: Option<(Header, Fingerprint)>,
    texts: HashMap<Fingerprint, Arc<str>>,
    stores: [SizeStore; 2],
    /// A line that could not be read. As the last one it is a write that was cut short.
    broken_line: Option<usize>,
    lines: usize,
    has_own_header: bool,
}

fn damaged(cause: &str) -> Problem {
    Problem::new(format!(
        "This saved analysis is damaged: {cause}. Save it again, or analyse the original files."
    ))
}

impl Opening {
    /// Says that the next line is the first of another file.
    pub fn start_file(&mut self) {
        (self.lines, self.has_own_header) = (0, false);
    }

    pub fn add_line(&mut self, line: &str) -> Result<(), Problem> {
        self.lines += 1;
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() {
            return Ok(());
        }
        if !self.has_own_header || line.starts_with("{\"textkin\"") {
            return self.add_header(line);
        }
        if let Some(number) = self.broken_line {
            return Err(damaged(&format!("line {number} cannot be read")));
        }
        match serde_json::from_str(line) {
            Ok(Line::Text { id, content }) if id == Fingerprint::of_text(&content) => {
                drop(self.texts.insert(id, content))
            }
            Ok(Line::Text { .. }) => {
                return Err(damaged(&format!("the text on line {} has been changed", self.lines)));
            }
            Ok(Line::Row { id, columns, compressor, alone, followed_by }) => {
                let Some((header, _)) = self.header.as_ref().filter(|header| header.1 == columns)
                else {
                    return Ok(());
                };
                if followed_by.len() != header.columns.len() || alone == 0 {
                    return Err(damaged(&format!(
                        "line {} does not have a size for each text",
                        self.lines
                    )));
                }
                let store = &mut self.stores[compressor as usize];
                let columns = store.columns(&header.columns);
                store.record(id, alone, &columns, &followed_by);
            }
            Err(_) => self.broken_line = Some(self.lines),
        }
        Ok(())
    }

    fn add_header(&mut self, line: &str) -> Result<(), Problem> {
        #[derive(Deserialize)]
        struct Version {
            textkin: u32,
        }
        let version: Version =
            serde_json::from_str(line).map_err(|_| damaged("it does not start as one"))?;
        if version.textkin > FORMAT_VERSION {
            return Err(Problem::new(format!(
                "This analysis was saved by a newer textkin, in format {}; this one reads up to format \
                 {FORMAT_VERSION}. Update textkin, or reload the page, and open it again.",
                version.textkin
            )));
        }
        let header: Header =
            serde_json::from_str(line).map_err(|error| damaged(&error.to_string()))?;
        check_limits(header.documents.len(), 0)?;
        if !is_consistent(&header) {
            return Err(damaged("its parts do not fit together"));
        }
        let columns = Fingerprint::of_list(&header.columns);
        if let Some((earlier, earlier_columns)) = &self.header
            && (*earlier_columns != columns
                || earlier.settings.compressor != header.settings.compressor)
        {
            return Err(Problem::new(
                "These saved analyses are of different texts or settings, so they cannot be merged. Open one at a time.",
            ));
        }
        (self.header, self.broken_line) = (Some((header, columns)), None);
        self.has_own_header = true;
        Ok(())
    }

    /// Gives only the sizes to a session, so that it need not compute them again.
    pub fn lend_sizes(self, session: &mut Session) {
        (session.stores, session.matrix) = (self.stores, None);
        session.start_over();
    }

    pub fn finish(self) -> Result<Session, Problem> {
        self.finish_for(Goal::Report, |_| {})
    }

    /// Changing the goal or the settings afterwards may be too late: a session that draws a sample
    /// forgets the sizes outside it.
    pub fn finish_for(
        self,
        goal: Goal,
        change: impl FnOnce(&mut Settings),
    ) -> Result<Session, Problem> {
        let (mut header, _) = self.header.ok_or_else(|| damaged("it is empty"))?;
        for entry in &mut header.documents {
            entry.text = self.texts.get(&entry.id).cloned();
        }
        let lacks_texts = header.documents.iter().any(|entry| entry.text.is_none());
        if lacks_texts && header.compared.is_none() {
            return Err(damaged("it has neither the texts nor their sizes"));
        }
        let mut session = Session::default();
        session.inputs = Inputs {
            documents: header.documents,
            sheets: header.label_sheets,
            table: header.table,
            matrix: header.matrix,
            skipped: header.skipped,
            restored: header.compared.filter(|_| lacks_texts),
        };
        (session.settings, session.stores) = (header.settings, self.stores);
        change(&mut session.settings);
        session.set_goal(goal);
        Ok(session)
    }
}

/// Checks what the rest of the pipeline takes for granted.
fn is_consistent(header: &Header) -> bool {
    let names: HashSet<&String> = header.documents.iter().map(|entry| &entry.name).collect();
    let compared = header.compared.iter().flat_map(|collection| &collection.texts);
    let lengths = header
        .documents
        .iter()
        .map(|entry| entry.bytes)
        .chain(compared.clone().map(|text| text.bytes));
    names.len() == header.documents.len()
        && header.columns.len() <= MAX_EXACT_DOCUMENTS
        && lengths.clone().all(|bytes| bytes > 0)
        && lengths.fold(0, usize::saturating_add) <= 4 * crate::MAX_TOTAL_BYTES
        && compared.clone().all(|text| names.contains(&text.document))
        && header.label_sheets.iter().all(|filed| !filed.sheet.columns.is_empty())
        && header.table.as_deref().is_none_or(is_whole_table)
        && header.matrix.as_deref().is_none_or(is_whole_matrix)
}

fn is_whole_table(table: &NumericTable) -> bool {
    let (rows, columns) = (table.row_names.len(), table.columns.len());
    table.cells.len() == rows
        && rows <= textkin_corpus::limits::MAX_TABLE_ROWS
        && table.cells.iter().all(|row| row.len() == columns)
        && table.labels.iter().all(|label| label.values.len() == rows)
        && table.default_columns.iter().all(|&column| column < columns)
}

fn is_whole_matrix(matrix: &ReadyMatrix) -> bool {
    let count = matrix.names.len() as u64;
    count >= 2
        && matrix.lower.len() as u64 == count * (count - 1) / 2
        && matrix.lower.iter().all(|distance| (0.0..=1e15).contains(distance))
}
