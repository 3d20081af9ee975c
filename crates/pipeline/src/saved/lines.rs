//! The three kinds of line.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_corpus::{NumericTable, ReadyMatrix, Skipped};
use textkin_ncd::Compressor;

use super::FORMAT_VERSION;
use crate::inputs::FiledSheet;
use crate::tasks::Collection;
use crate::{Entry, Fingerprint, Session, Settings};

/// The first line.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub textkin: u32,
    pub written_by: String,
    pub settings: Settings,
    pub documents: Vec<Entry>,
    pub label_sheets: Vec<FiledSheet>,
    pub skipped: Vec<Skipped>,
    pub table: Option<Arc<NumericTable>>,
    pub matrix: Option<Arc<ReadyMatrix>>,
    /// The texts after the clean-up.
    pub compared: Option<Arc<Collection>>,
    /// The texts that each row's `followed_by` runs over.
    pub columns: Vec<Fingerprint>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    Text {
        id: Fingerprint,
        content: Arc<str>,
    },
    Row {
        id: Fingerprint,
        /// The fingerprint of the header's `columns`: a row of another analysis must never be used.
        columns: Fingerprint,
        compressor: Compressor,
        alone: u32,
        followed_by: Vec<u32>,
    },
}

pub fn to_json(line: &impl Serialize) -> String {
    serde_json::to_string(line).expect("plain data always serialises")
}

impl Header {
    pub fn of(session: &Session) -> Self {
        let inputs = &session.inputs;
        let mut compared = session.collection.clone();
        if let (Some(compared), Some(report)) = (&mut compared, session.report())
            && let Some(frequencies) = &report.frequencies
        {
            let clustered: HashSet<&String> = report.names.iter().collect();
            let texts = Arc::make_mut(compared)
                .texts
                .iter_mut()
                .filter(|text| clustered.contains(&text.name));
            texts
                .zip(&frequencies.rows)
                .for_each(|(text, row)| text.word_frequencies = row.clone());
        }
        Self {
            textkin: FORMAT_VERSION,
            written_by: crate::VERSION.to_owned(),
            settings: session.settings.clone(),
            documents: inputs.documents.clone(),
            label_sheets: inputs.sheets.clone(),
            skipped: inputs.skipped.clone(),
            table: inputs.table.clone(),
            matrix: inputs.matrix.clone(),
            compared,
            columns: session
                .matrix
                .as_ref()
                .map(|matrix| matrix.different.clone())
                .unwrap_or_default(),
        }
    }
}
