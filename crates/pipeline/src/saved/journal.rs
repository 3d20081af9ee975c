//! Keeps a copy of a session's saved lines up to date, a little at a time.

use std::collections::HashSet;

use super::Contents;
use super::schema::{Line, to_json};
use super::writing::header_of;
use crate::{Fingerprint, Session};

/// About how much one call writes, so that no call takes long.
const BATCH_BYTES: usize = 1 << 20;
// In this order when sorted, so that the header comes first.
const HEADER_KEY: &str = "header";
const ROW_KEYS: &str = "row/";
const TEXT_KEYS: &str = "text/";

/// For a store of lines by key. A file can simply append each line that is put.
#[derive(Debug, PartialEq)]
pub enum Change {
    Put {
        key: String,
        line: String,
    },
    /// Removes every key that starts so.
    Remove {
        prefix: String,
    },
}

/// What has been written so far. A new journal starts by removing everything.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    contents: Contents,
    has_begun: bool,
    header: Option<Fingerprint>,
    /// The session's revision when the texts, and when the header, were last checked.
    revision_of_texts: Option<u64>,
    revision: Option<u64>,
    texts: HashSet<Fingerprint>,
    next_document: usize,
    matrix: Option<Fingerprint>,
    row_revisions: Vec<u32>,
    /// The texts whose rows the copy had when it was opened.
    inherited_rows: Vec<Fingerprint>,
}

/// Whether it stopped before the lines ran out.
fn put_some(changes: &mut Vec<Change>, mut next: impl FnMut() -> Option<(String, Line)>) -> bool {
    let mut bytes = 0;
    while bytes < BATCH_BYTES {
        let Some((key, line)) = next() else { return false };
        let line = to_json(&line);
        bytes += line.len();
        changes.push(Change::Put { key, line });
    }
    true
}

impl Journal {
    pub fn new(contents: Contents) -> Self {
        Self { contents, ..Self::default() }
    }

    /// For the copy that `session` was opened from: its lines are overwritten, never removed first.
    pub fn continuing(session: &Session) -> Self {
        let with_text = session.inputs.documents.iter().filter(|entry| entry.text.is_some());
        let texts = with_text.map(|entry| entry.id).collect();
        Self {
            has_begun: true,
            header: Some(Fingerprint(0)),
            texts,
            inherited_rows: session.stores.of(session.settings.compressor).texts().collect(),
            ..Self::new(Contents::Everything)
        }
    }

    /// Whether the copy can be opened.
    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    /// The next changes; none once the copy is up to date. Always pass the same session.
    pub fn catch_up(&mut self, session: &Session) -> Vec<Change> {
        let mut changes = Vec::new();
        if !std::mem::replace(&mut self.has_begun, true) {
            changes.push(Change::Remove { prefix: String::new() });
        }
        if self.revision_of_texts.replace(session.revision()) != Some(session.revision()) {
            self.next_document = 0;
        }
        // A store gets the new texts first. If it runs full, its old header still has all of its own.
        if self.contents == Contents::Everything
            && put_some(&mut changes, || self.next_text(session))
        {
            return changes;
        }
        if self.revision.replace(session.revision()) != Some(session.revision()) {
            let line = to_json(&header_of(session, self.contents));
            let header = Fingerprint::of_text(&line);
            if self.header.replace(header) != Some(header) {
                changes.push(Change::Put { key: HEADER_KEY.to_owned(), line });
            }
            self.remove_texts(session, &mut changes);
        }
        let matrix = session.matrix.as_ref().map(|matrix| matrix.id);
        if self.matrix != matrix {
            changes.extend(self.matrix.map(|_| Change::Remove { prefix: ROW_KEYS.to_owned() }));
            (self.matrix, self.row_revisions) = (matrix, Vec::new());
        }
        if let Some(matrix) = session.matrix.as_ref().filter(|_| !self.inherited_rows.is_empty()) {
            let present: HashSet<&Fingerprint> = matrix.different.iter().collect();
            let gone = self.inherited_rows.drain(..).filter(|id| !present.contains(id));
            changes.extend(gone.map(|id| Change::Remove { prefix: format!("{ROW_KEYS}{id}") }));
        }
        put_some(&mut changes, || self.next_text(session).or_else(|| self.next_row(session)));
        changes
    }

    /// The same for a file, as whole lines to append.
    pub fn next_lines(&mut self, session: &Session) -> Option<String> {
        let changes = self.catch_up(session);
        let line =
            |change| if let Change::Put { line, .. } = change { Some(line + "\n") } else { None };
        (!changes.is_empty()).then(|| changes.into_iter().filter_map(line).collect())
    }

    fn remove_texts(&mut self, session: &Session, changes: &mut Vec<Change>) {
        let present: HashSet<Fingerprint> =
            session.inputs.documents.iter().map(|entry| entry.id).collect();
        let gone = self.texts.extract_if(|id| !present.contains(id));
        changes.extend(gone.map(|id| Change::Remove { prefix: format!("{TEXT_KEYS}{id}") }));
    }

    fn next_text(&mut self, session: &Session) -> Option<(String, Line)> {
        while let Some(entry) = session
            .inputs
            .documents
            .get(self.next_document)
            .filter(|_| self.contents != Contents::Sizes)
        {
            self.next_document += 1;
            if let Some(content) = entry.text.clone().filter(|_| self.texts.insert(entry.id)) {
                return Some((
                    format!("{TEXT_KEYS}{}", entry.id),
                    Line::Text { id: entry.id, content },
                ));
            }
        }
        None
    }

    fn next_row(&mut self, session: &Session) -> Option<(String, Line)> {
        let matrix = session.matrix.as_ref()?;
        let (store, compressor) = (session.stores.of(matrix.compressor), matrix.compressor);
        self.row_revisions.resize(matrix.different.len(), 0);
        let x = (0..matrix.different.len())
            .find(|&x| self.row_revisions[x] != store.revision(&matrix.columns, x))?;
        self.row_revisions[x] = store.revision(&matrix.columns, x);
        let (id, row) = (matrix.different[x], store.row(&matrix.columns, x)?);
        let line = Line::Row {
            id,
            columns: matrix.columns_id,
            compressor: compressor.id().to_owned(),
            alone: row.alone,
            followed_by: row.followed_by,
        };
        Some((format!("{ROW_KEYS}{id}"), line))
    }
}
