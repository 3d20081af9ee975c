//! Keeps a copy of a session's saved lines up to date, a little at a time.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use textkin_collection::{DocId, ReadFile, Scheme};
use textkin_ncd::Compressor;

use super::Contents;
use super::schema::{self, Line, check_of, spell_vector, to_json};
use super::writing::{header_of, positions, scheme_of};
use crate::{Fingerprint, Session};

/// About how much one call writes, so that no call takes long.
const BATCH_BYTES: usize = 1 << 20;
/// A larger sheet would stall the page, and fill the store.
const MOST_SHEET_BYTES: usize = 20 << 20;
// In this order when sorted, so that the header comes first.
const HEADER_KEY: &str = "header";
const LEARNT_KEYS: &str = "learnt/";
const ROW_KEYS: &str = "row/";
const SCHEME_KEY: &str = "scheme";
const SHEET_KEYS: &str = "sheet/";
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
    /// Each of these spares a check whose cost grows with the collection: how often the session had
    /// started over when its texts were gone through, all that the header rests on, and the revision.
    starts: Option<u64>,
    basis_of_header: Option<(u64, [bool; 2], Arc<Vec<Fingerprint>>)>,
    revision: Option<u64>,
    positions: Arc<HashMap<DocId, u32>>,
    scheme: Arc<Scheme>,
    /// Whether the copy may have another, or give its documents by other positions.
    is_scheme_stale: bool,
    texts: Arc<HashSet<Fingerprint>>,
    sheets: HashSet<Fingerprint>,
    next_document: usize,
    learnt: HashSet<(String, Fingerprint)>,
    /// The texts that the rows run over, and their fingerprint.
    matrix: Option<(Compressor, Arc<Vec<Fingerprint>>, Fingerprint)>,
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

/// They are kept so that they can be handed back with their codes.
fn sheets_to_keep(session: &Session) -> impl Iterator<Item = &Arc<ReadFile>> {
    session.inputs.files.iter().filter(|file| {
        file.choices.layout.as_ref().is_some_and(|it| it.taken.text_column.is_some())
            && file.source.as_ref().is_some_and(|it| it.bytes.len() <= MOST_SHEET_BYTES)
    })
}

impl Journal {
    pub fn new(contents: Contents) -> Self {
        Self { contents, ..Self::default() }
    }

    /// For the copy that `session` was opened from: its lines are overwritten, never removed first.
    pub fn continuing(session: &Session) -> Self {
        let with_text = session.inputs.documents.iter().filter(|entry| entry.text.is_some());
        let texts = with_text.map(|entry| entry.text_id).collect();
        Self {
            has_begun: true,
            header: Some(Fingerprint(0)),
            texts: Arc::new(texts),
            sheets: sheets_to_keep(session).filter_map(|file| file.bytes).collect(),
            is_scheme_stale: true,
            inherited_rows: session.sizes.matrix().to_vec(),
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
        if self.starts.replace(session.starts) != Some(session.starts) {
            self.next_document = 0;
        }
        // A store gets the new texts first. If it runs full, its old header still has all of its own.
        if self.contents == Contents::Everything
            && put_some(&mut changes, || {
                self.next_text(session).or_else(|| self.next_sheet(session))
            })
        {
            return changes;
        }
        if self.revision.replace(session.revision()) != Some(session.revision()) {
            self.put_header_and_scheme(session, &mut changes);
        }
        let (compressor, texts) = (session.sizes.compressor(), session.sizes.matrix());
        if self.matrix.as_ref().is_none_or(|known| (known.0, &known.1) != (compressor, texts)) {
            changes.extend(
                self.matrix.as_ref().map(|_| Change::Remove { prefix: ROW_KEYS.to_owned() }),
            );
            (self.matrix, self.row_revisions) =
                (Some((compressor, texts.clone(), Fingerprint::of_list(texts))), Vec::new());
            let present: HashSet<&Fingerprint> = texts.iter().collect();
            let gone = self.inherited_rows.drain(..).filter(|id| !present.contains(id));
            changes.extend(gone.map(|id| Change::Remove { prefix: format!("{ROW_KEYS}{id}") }));
        }
        if put_some(&mut changes, || self.next_text(session).or_else(|| self.next_learnt(session)))
        {
            return changes;
        }
        let columns = self.matrix.as_ref().map_or(Fingerprint(0), |matrix| matrix.2);
        let mut rows =
            session.sizes.changed_rows(&mut self.row_revisions).map(|(id, alone, followed_by)| {
                let compressor = compressor.id().to_owned();
                (
                    format!("{ROW_KEYS}{id}"),
                    Line::Row { id, columns, compressor, alone, followed_by },
                )
            });
        put_some(&mut changes, || rows.next());
        changes
    }

    /// They go together, since the scheme gives documents by their positions in the header.
    fn put_header_and_scheme(&mut self, session: &Session, changes: &mut Vec<Change>) {
        let gathered = [session.gathered.segments.is_some(), session.gathered.roster.is_some()];
        let basis = Some((session.starts, gathered, session.sizes.matrix().clone()));
        if self.basis_of_header != basis {
            (self.basis_of_header, self.positions) = (basis, Arc::new(positions(session)));
            let line = to_json(&header_of(session, self.contents, &self.positions));
            let header = Fingerprint::of_text(&line);
            if self.header.replace(header) != Some(header) {
                changes.push(Change::Put { key: HEADER_KEY.to_owned(), line });
                self.is_scheme_stale |= !self.scheme.clusters.is_empty();
            }
            self.remove_texts(session, changes);
        }
        let scheme = scheme_of(session);
        if std::mem::take(&mut self.is_scheme_stale) || self.scheme != scheme {
            let line = to_json(&Line::Scheme(schema::Scheme::new(&scheme, &self.positions)));
            changes.push(Change::Put { key: SCHEME_KEY.to_owned(), line });
            self.scheme = scheme;
        }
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
            session.inputs.documents.iter().map(|entry| entry.text_id).collect();
        let gone = Arc::make_mut(&mut self.texts).extract_if(|id| !present.contains(id));
        changes.extend(gone.map(|id| Change::Remove { prefix: format!("{TEXT_KEYS}{id}") }));
        let gone =
            self.sheets.extract_if(|&id| sheets_to_keep(session).all(|it| it.bytes != Some(id)));
        changes.extend(gone.map(|id| Change::Remove { prefix: format!("{SHEET_KEYS}{id}") }));
    }

    fn next_sheet(&mut self, session: &Session) -> Option<(String, Line)> {
        let file =
            sheets_to_keep(session).find(|it| it.bytes.is_some_and(|id| self.sheets.insert(id)))?;
        let (id, bytes) = (file.bytes?, STANDARD.encode(&file.source.as_ref()?.bytes));
        Some((format!("{SHEET_KEYS}{id}"), Line::Sheet { id, bytes }))
    }

    fn next_text(&mut self, session: &Session) -> Option<(String, Line)> {
        while let Some(entry) = session
            .inputs
            .documents
            .get(self.next_document)
            .filter(|_| self.contents != Contents::Sizes)
        {
            self.next_document += 1;
            if let Some(content) =
                entry.text.clone().filter(|_| !self.texts.contains(&entry.text_id))
            {
                Arc::make_mut(&mut self.texts).insert(entry.text_id);
                let vectors = session.inputs.vectors.as_ref();
                let vector =
                    vectors.and_then(|it| Some(spell_vector(it.of_text.get(&entry.text_id)?)));
                return Some((
                    format!("{TEXT_KEYS}{}", entry.text_id),
                    Line::Text { id: entry.text_id, content, vector },
                ));
            }
        }
        None
    }

    /// Where the texts are saved, these can be found again.
    fn next_learnt(&mut self, session: &Session) -> Option<(String, Line)> {
        let is_needed = self.contents == Contents::Sizes || !session.inputs.has_texts();
        let memory = Some(&session.scheduler.memory).filter(|_| is_needed)?;
        let key @ (name, of) = memory.keys().find(|&key| self.learnt.insert(key.clone()))?;
        let value = serde_json::value::RawValue::from_string(memory.json(key)?).ok()?;
        let line = Line::Learnt {
            name: name.clone(),
            of: *of,
            check: check_of(name, *of, value.get()),
            value,
        };
        Some((format!("{LEARNT_KEYS}{name}/{of}"), line))
    }
}
