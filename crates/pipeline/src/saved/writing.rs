//! A session's header line.

use std::collections::HashSet;

use textkin_corpus::NumericTable;

use super::privacy::{Contents, shareable};
use super::schema::Header;
use crate::tasks::Collection;
use crate::{Session, VERSION};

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
                space.words().filter(|_| contents == Contents::Sizes || !session.inputs.has_texts())
            })
            .map(|triangle| triangle.0.clone()),
        network: session
            .network
            .as_ref()
            .filter(|_| session.sample.is_some())
            .map(|network| (**network).clone().into()),
    };
    header.textkin = header.format_needed();
    header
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
