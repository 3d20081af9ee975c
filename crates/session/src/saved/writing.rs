//! A session's header line, and that of its scheme.

use std::collections::HashMap;

use textkin_collection::{DocId, Scheme, Tag};
use textkin_corpus::NumericTable;
use textkin_telling::VERSION;

use super::privacy::{Contents, Shareable};
use super::schema::{self, Header, NEWEST_FORMAT, Outer};
use crate::Session;

/// Where a saved scheme finds each document.
pub fn positions(session: &Session) -> HashMap<DocId, u32> {
    session.inputs.identities(session.segments()).into_iter().map(|it| it.1).zip(0..).collect()
}

pub fn header_of(session: &Session, contents: Contents, positions: &HashMap<DocId, u32>) -> Header {
    let Shareable { inputs, settings, segments, .. } = Shareable::of(session, contents);
    let outer = |outer: &textkin_collection::Outer| Outer {
        selection: outer.selection.clone(),
        k: outer.k,
        hidden: outer.hidden.iter().filter_map(|id| positions.get(id).copied()).collect(),
        scheme: schema::Scheme::new(&outer.scheme, positions),
    };
    Header {
        textkin: NEWEST_FORMAT,
        written_by: VERSION.to_owned(),
        settings: (&settings).into(),
        documents: inputs.documents.into_iter().map(Into::into).collect(),
        label_sheets: inputs.sheets.into_iter().map(Into::into).collect(),
        skipped: inputs.skipped.into_iter().map(Into::into).collect(),
        table: inputs.table.map(|table| NumericTable::clone(&table).into()),
        matrix: inputs.matrix.map(|matrix| (*matrix).clone().into()),
        compared: segments.map(Into::into),
        columns: session.sizes.matrix().to_vec(),
        shelved: inputs.shelved.iter().map(|it| schema::Scheme::new(it, positions)).collect(),
        outer: inputs.outer.iter().map(outer).collect(),
        readings: inputs.files.into_iter().map(Into::into).collect(),
        vector_dimensions: inputs.vectors.map(|vectors| vectors.dimensions as u16),
        clusters: Vec::new(),
        word_distances: None,
        network: None,
    }
}

/// Empty if its clusters are unnamed and numbered as a new analysis would number them.
pub fn scheme_of(session: &Session) -> std::sync::Arc<Scheme> {
    let scheme = session.scheme();
    let is_plain = session.report().is_some()
        && scheme.edits.is_none()
        && scheme.clusters.iter().zip(0..).all(|(it, number)| it.tag == Tag::numbered(number));
    if is_plain { Default::default() } else { scheme }
}
