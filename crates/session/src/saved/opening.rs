//! Saved lines back to a session.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use textkin_collection::{
    GivenVectors, Inputs, KnownCluster, MAX_TOTAL_BYTES, Outer, SAVED_START as START, Segments,
    Tag, VectorsByText, check_limits,
};
use textkin_corpus::Source;
use textkin_jobs::{Fingerprint, Memory};
use textkin_likeness::MAX_EXACT_DOCUMENTS;
use textkin_signals::Compressing;
use textkin_studies::Settings;
use textkin_telling::Problem;

use super::migration;
use super::schema::{self, Cluster, Header, Line, NEWEST_FORMAT, check_of, damaged, to_json};
use crate::Session;

/// Whether these first bytes are those of a saved analysis, or as much of them as was written.
pub fn starts_as_saved_analysis(start: &[u8]) -> bool {
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    start.iter().zip(START.bytes()).all(|(&found, expected)| found == expected)
}

/// Takes the lines of one saved analysis, or of several shards of one, in turn.
#[derive(Clone, Debug, Default)]
pub struct Opening {
    header: Option<(Header, Fingerprint)>,
    texts: HashMap<Fingerprint, Arc<str>>,
    vectors: VectorsByText,
    scheme: Option<schema::Scheme>,
    sheets: HashMap<Fingerprint, Vec<u8>>,
    sizes: Compressing,
    memory: Memory,
    /// What is known of the file that is being read.
    file: Option<String>,
    lines: usize,
    has_own_header: bool,
    /// A line that could not be read. As the last one it is a write that was cut short.
    broken_line: Option<usize>,
}

impl Opening {
    /// Says that the next line is the first of the file of that name.
    pub fn start_file(&mut self, name: &str) -> &mut Self {
        (self.file, self.lines, self.has_own_header) = (Some(name.to_owned()), 0, false);
        self
    }

    pub fn add_line(&mut self, line: &[u8]) -> Result<(), Problem> {
        self.lines += 1;
        let added = self.add(String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim());
        added.map_err(|problem| match &self.file {
            Some(name) => Problem::new(format!("{name}: {problem}")),
            None => problem,
        })
    }

    fn add(&mut self, line: &str) -> Result<(), Problem> {
        if line.is_empty() {
            return Ok(());
        }
        if !self.has_own_header || line.starts_with(START) {
            return self.add_header(line);
        }
        if let Some(number) = self.broken_line {
            return Err(damaged(&format!("line {number} cannot be read")));
        }
        match serde_json::from_str(line) {
            Ok(Line::Text { id, content, vector }) if id == Fingerprint::of_text(&content) => {
                self.texts.insert(id, content);
                if let Some(spelt) = vector {
                    let vector = schema::read_vector(&spelt).ok_or_else(|| {
                        damaged(&format!("the vector on line {} cannot be read", self.lines))
                    })?;
                    self.vectors.insert(id, vector);
                }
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
                self.sizes.restore_row(schema::compressor(&compressor)?, id, alone, &followed_by);
            }
            Ok(Line::Scheme(scheme)) => self.scheme = Some(scheme),
            Ok(Line::Sheet { id, bytes }) => {
                self.sheets.extend(STANDARD.decode(bytes).map(|it| (id, it)))
            }
            Ok(Line::Learnt { name, of, check, value }) => {
                // Its positions are taken on trust, so no damage may pass.
                if check != check_of(&name, of, value.get()) {
                    return Err(damaged(&format!("line {} has been changed", self.lines)));
                }
                self.memory.restore(name, of, value.get().into());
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
        if version.textkin > NEWEST_FORMAT {
            return Err(Problem::new(format!(
                "This analysis was saved by a newer textkin, in format {}; this one reads up to format \
                 {NEWEST_FORMAT}. Update textkin, or reload the page, and open it again.",
                version.textkin
            )));
        }
        let header: Header = schema::from_json(line, damaged)?;
        let compressor = Settings::try_from(header.settings.clone())?.compressor;
        check_limits(header.documents.len(), 0)?;
        if !is_consistent(&header) {
            return Err(damaged("its parts do not fit together"));
        }
        let columns = Fingerprint::of_list(&header.columns);
        if let Some((earlier, earlier_columns)) = &self.header {
            let is_other_texts = *earlier_columns != columns;
            if let Some(difference) = difference(earlier, &header, is_other_texts)
                && (is_other_texts || !self.has_own_header)
            {
                return Err(Problem::new(format!(
                    "These saved analyses {difference}, so they cannot be merged. Open one at a time, \
                     or make every shard from the same files and flags."
                )));
            }
        }
        self.sizes.restore_matrix(compressor, header.columns.clone());
        (self.header, self.broken_line) = (Some((header, columns)), None);
        self.has_own_header = true;
        Ok(())
    }

    pub fn has_texts(&self) -> bool {
        !self.texts.is_empty()
    }

    /// Gives only the sizes to a session that is compressing, so that it need not compute them
    /// again. False if this has anything that the session has no use for.
    pub fn lend_sizes(self, session: &mut Session) -> bool {
        let wanted: HashSet<&Fingerprint> = session.sizes.matrix().iter().collect();
        let own = self.sizes.matrix();
        let fits = !own.is_empty()
            && own.iter().all(|id| wanted.contains(id))
            && self.sizes.compressor() == session.sizes.compressor();
        if fits {
            session.sizes.take_rows_of(&self.sizes);
            session.start_over();
        }
        fits
    }

    /// 0 if no header has come.
    pub fn format(&self) -> u32 {
        self.header.as_ref().map_or(0, |header| header.0.textkin)
    }

    /// `None` if no header has come.
    pub fn settings(&self) -> Option<Settings> {
        self.header.as_ref()?.0.settings.clone().try_into().ok()
    }

    pub fn finish(self) -> Result<Session, Problem> {
        let mut session = self.into_session()?;
        session.start_over();
        Ok(session)
    }

    /// Nothing is planned yet.
    pub(crate) fn into_session(mut self) -> Result<Session, Problem> {
        let (header, _) = self.header.ok_or_else(|| damaged("it is empty"))?;
        let settings = Settings::try_from(header.settings.clone())?;
        migration::remember(&header, &settings, &mut self.memory);
        let documents = header.documents.into_iter().map(|saved| saved.into_entry(&self.texts));
        let documents = documents.collect::<Result<Vec<_>, _>>()?;
        let lacks_texts = documents.iter().any(|entry| entry.text.is_none());
        if lacks_texts && header.compared.is_none() {
            return Err(damaged("it has neither the texts nor their sizes"));
        }
        let dimensions = header.vector_dimensions.map(usize::from);
        if self.vectors.values().any(|vector| Some(vector.len()) != dimensions) {
            return Err(damaged("its vectors differ in length"));
        }
        let segments = header.compared.map(Segments::from).unwrap_or_default();
        let mut inputs = Inputs {
            documents,
            sheets: header.label_sheets.into_iter().map(Into::into).collect(),
            table: header.table.map(|table| Arc::new(table.into())),
            matrix: header.matrix.map(|matrix| Arc::new(matrix.into())),
            skipped: header.skipped.into_iter().map(Into::into).collect(),
            files: header.readings.into_iter().map(Into::into).collect(),
            vectors: dimensions
                .map(|dimensions| GivenVectors { dimensions, of_text: self.vectors }.into()),
            ..Inputs::default()
        };
        for file in &mut inputs.files {
            if let Some(bytes) = file.bytes.and_then(|id| self.sheets.get(&id)) {
                Arc::make_mut(file).source =
                    Some(Arc::new(Source::new(&file.place.name, bytes.clone())));
            }
        }
        let identities = inputs.identities(&segments.texts);
        let ids = Vec::from_iter(identities.iter().map(|it| it.1));
        let by_name: HashMap<_, _> = identities.into_iter().collect();
        let of_format_2 = |Cluster { number, name, members }| KnownCluster {
            tag: Tag { name, ..Tag::numbered(number.saturating_sub(1).into()) },
            members: members.iter().filter_map(|name| by_name.get(&**name).copied()).collect(),
        };
        let scheme = match self.scheme {
            Some(scheme) => scheme.into_own(&ids),
            None => Vec::from_iter(header.clusters.into_iter().map(of_format_2)).into(),
        };
        let outer = |schema::Outer { selection, k, hidden, scheme }| Outer {
            selection,
            k,
            hidden: hidden.into_iter().filter_map(|at| ids.get(at as usize).copied()).collect(),
            scheme: Arc::new(scheme.into_own(&ids)),
        };
        inputs.scheme = Arc::new(scheme);
        inputs.shelved = header.shelved.into_iter().map(|it| Arc::new(it.into_own(&ids))).collect();
        inputs.outer = header.outer.into_iter().map(outer).collect();
        inputs.restored = lacks_texts.then(|| Arc::new(segments));

        let mut session = Session::default();
        session.gathered.saved_speakers = settings.preparation.named_speakers().cloned().collect();
        (session.inputs, session.settings) = (inputs, settings);
        (session.sizes, session.scheduler.memory) = (self.sizes, self.memory);
        Ok(session)
    }
}

/// Completes "These saved analyses …".
fn difference(a: &Header, b: &Header, is_other_texts: bool) -> Option<String> {
    let [first, second] = [a, b].map(|header| {
        to_json(&header.settings).replace(['"', '}'], "").replace(":{", ",").replace('{', "")
    });
    if let Some((first, second)) = first.split(',').zip(second.split(',')).find(|(a, b)| a != b) {
        return Some(format!("have different settings ({first} and {second})"));
    }
    let has_same_names =
        a.documents.iter().map(|it| &it.name).eq(b.documents.iter().map(|it| &it.name));
    (is_other_texts || !has_same_names).then(|| "are of different texts".to_owned())
}

/// Checks what the rest of the program takes for granted.
fn is_consistent(header: &Header) -> bool {
    let names: HashSet<&String> = header.documents.iter().map(|entry| &entry.name).collect();
    let compared = header.compared.iter().flat_map(|collection| &collection.texts);
    let lengths = header
        .documents
        .iter()
        .map(|entry| entry.bytes)
        .chain(compared.clone().map(|text| text.bytes));
    names.len() == header.documents.len()
        && HashSet::<_>::from_iter(&header.columns).len() == header.columns.len()
        && header.columns.len() <= MAX_EXACT_DOCUMENTS
        && lengths.clone().all(|bytes| bytes > 0)
        && lengths.fold(0, usize::saturating_add) <= 4 * MAX_TOTAL_BYTES
        && compared.clone().all(|text| names.contains(&text.document))
        && header.label_sheets.iter().all(|filed| !filed.sheet.columns.is_empty())
        && header.table.as_ref().is_none_or(is_whole_table)
        && header
            .word_distances
            .as_ref()
            .is_none_or(|lower| is_triangle(lower, header.columns.len()))
        && header.matrix.as_ref().is_none_or(is_whole_matrix)
        && header.network.as_ref().is_none_or(is_whole_network)
}

fn is_whole_network(network: &schema::Network) -> bool {
    let count = network.neighbours.len();
    let is_whole = |nearest: &Vec<u32>| {
        nearest.len() <= 100 && nearest.iter().all(|&at| (at as usize) < count)
    };
    network.neighbours.iter().all(is_whole)
}

fn is_whole_table(table: &schema::Table) -> bool {
    let (rows, columns) = (table.row_names.len(), table.columns.len());
    table.cells.len() == rows
        && rows <= textkin_corpus::limits::MAX_TABLE_ROWS
        && table.cells.iter().all(|row| row.len() == columns)
        && table.labels.iter().all(|label| label.values.len() == rows)
        && table.default_columns.iter().all(|&column| column < columns)
}

fn is_whole_matrix(matrix: &schema::Matrix) -> bool {
    matrix.names.len() >= 2 && is_triangle(&matrix.lower, matrix.names.len())
}

fn is_triangle(lower: &[f32], count: usize) -> bool {
    lower.len() as u64 == count as u64 * count.saturating_sub(1) as u64 / 2
        && lower.iter().all(|distance| (0.0..=1e15).contains(distance))
}
