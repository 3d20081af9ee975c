//! A session's header line.

use std::collections::HashSet;

use textkin_corpus::NumericTable;

use super::privacy::{Contents, shareable};
use super::schema::Header;
use crate::tasks::Collection;
use crate::{KnownCluster, Session, Tag, VERSION};

pub fn header_of(session: &Session, contents: Contents) -> Header {
    let inputs = match contents {
        Contents::Everything => session.inputs.clone(),
        Contents::Sizes | Contents::Texts => shareable(session).0,
    };
    let mut header = Header {
        textkin: 0,
        written_by: VERSION.to_owned(),
        settings: (&session.settings).into(),
        documents: inputs.documents.into_iter().map(Into::into).collect(),
        label_sheets: inputs.sheets.into_iter().map(Into::into).collect(),
        skipped: inputs.skipped.into_iter().map(Into::into).collect(),
        table: inputs.table.map(|table| NumericTable::clone(&table).into()),
        matrix: inputs.matrix.map(|matrix| (*matrix).clone().into()),
        compared: compared(session).map(Into::into),
        columns: session.matrix.as_ref().map(|matrix| matrix.different.clone()).unwrap_or_default(),
        sample_drawn_from: session.sample.as_ref().map(|sample| sample.drawn_from),
        word_distances: (session.space.as_ref())
            .and_then(|space| {
                let is_needed = contents == Contents::Sizes || !session.inputs.has_texts();
                space.words().filter(|_| {
                    is_needed
                        && session
                            .matrix
                            .as_ref()
                            .is_some_and(|matrix| matrix.different.len() == space.different())
                })
            })
            .map(|triangle| triangle.0.clone()),
        network: session
            .network
            .as_ref()
            .filter(|_| session.sample.is_some())
            .map(|network| (**network).clone().into()),
        clusters: clusters(session).into_iter().map(Into::into).collect(),
    };
    header.textkin = header.format_needed();
    header
}

/// None if they are unnamed and numbered as a new analysis would number them.
fn clusters(session: &Session) -> Vec<KnownCluster> {
    let earlier = &session.inputs.clusters;
    let mut clusters = session
        .report()
        .map_or_else(|| earlier.to_vec(), |report| report.clusters_to_remember(earlier));
    if (0..)
        .zip(&clusters)
        .all(|(number, cluster)| cluster.tag == Tag { number, name: String::new() })
        && session.report().is_some()
    {
        return Vec::new();
    }
    // The name of a document that was removed must not be passed on.
    if !session.inputs.documents.is_empty() {
        let documents = session.inputs.documents.iter().map(|entry| &entry.name);
        let present: HashSet<&String> =
            documents.chain(session.compared().iter().map(|text| &text.name)).collect();
        clusters
            .iter_mut()
            .for_each(|cluster| cluster.members.retain(|name| present.contains(name)));
    }
    clusters
}

/// With the word frequencies that sparse k-means needs, if it is on.
fn compared(session: &Session) -> Option<Collection> {
    let mut compared = Collection::clone(session.collection.as_ref()?);
    if let Some(report) = session.report()
        && let Some(frequencies) = report.frequencies.ready()
    {
        let clustered: HashSet<&String> = report.names.iter().collect();
        let texts = compared.texts.iter_mut().filter(|text| clustered.contains(&text.name));
        for (text, row) in texts.zip(&frequencies.rows) {
            text.word_frequencies.clone_from(row);
        }
    }
    Some(compared)
}
