//! A session's header line.

use std::collections::HashMap;

use textkin_collection::{DocId, KnownCluster, Tag};
use textkin_corpus::NumericTable;
use textkin_telling::VERSION;

use super::privacy::{Contents, Shareable};
use super::schema::{Cluster, Header, NEWEST_FORMAT, Outer};
use crate::Session;

pub fn header_of(session: &Session, contents: Contents) -> Header {
    let Shareable { inputs, settings, segments, .. } = Shareable::of(session, contents);
    let known = clusters(session);
    let mut names = HashMap::new();
    if !(known.is_empty() && inputs.outer.is_empty() && inputs.shelved.is_empty()) {
        let texts = segments.as_ref().map_or(&[][..], |segments| &segments.texts);
        names.extend(inputs.identities(texts).into_iter().map(|(name, id)| (id, name.to_owned())));
    }
    let named = |ids: &[DocId]| ids.iter().filter_map(|id| names.get(id).cloned()).collect();
    let cluster = |KnownCluster { tag: Tag { number, name }, members }| Cluster {
        number: u16::try_from(number + 1).unwrap_or(u16::MAX),
        name,
        members: named(&members),
        absent: members.iter().filter(|id| !names.contains_key(id)).map(|id| id.0).collect(),
    };
    let all = |clusters: &[KnownCluster]| clusters.iter().cloned().map(cluster).collect();
    let outer = |outer: &textkin_collection::Outer| Outer {
        selection: outer.selection.clone(),
        k: outer.k,
        hidden: named(&outer.hidden),
        clusters: all(&outer.clusters),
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
        clusters: all(&known),
        shelved_clusters: inputs.shelved.iter().map(|clusters| all(clusters)).collect(),
        outer: inputs.outer.iter().map(outer).collect(),
        readings: inputs.files.into_iter().map(Into::into).collect(),
        vector_dimensions: inputs.vectors.map(|vectors| vectors.dimensions as u16),
        word_distances: None,
        network: None,
    }
}

/// None if they are unnamed and numbered as a new analysis would number them.
fn clusters(session: &Session) -> Vec<KnownCluster> {
    let earlier = &session.inputs.clusters;
    let Some(report) = session.report() else { return earlier.to_vec() };
    let clusters = report.clusters_to_remember(earlier);
    let is_plain = |(number, cluster): (usize, &KnownCluster)| {
        cluster.tag == Tag { number, name: String::new() }
    };
    if clusters.iter().enumerate().all(is_plain) { Vec::new() } else { clusters }
}
