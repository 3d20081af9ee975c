//! What formats 1 and 2 kept of the texts, as format 3 keeps it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use textkin_cluster::graph::Neighbours;
use textkin_jobs::{Arrange, Fingerprint, Memory};
use textkin_likeness::Measurements;
use textkin_signals::Triangle;
use textkin_studies::{Settings, WORD_FREQUENCIES};

use super::schema::{Header, Text, to_json};

pub fn remember(header: &Header, settings: &Settings, memory: &mut Memory) {
    let texts = header.compared.as_ref().map_or(&[][..], |compared| &compared.texts);
    let counted = texts.iter().filter(|text| !text.word_frequencies.is_empty());
    let rows = Vec::from_iter(counted.map(|text| (text.id, &text.word_frequencies)));
    if !rows.is_empty() {
        memory.restore(WORD_FREQUENCIES.0.to_owned(), WORD_FREQUENCIES.1, to_json(&rows).into());
    }
    if let Some(found) = measurements(header, texts, settings) {
        memory.restore(
            Measurements::NAME.to_owned(),
            settings.recipe().stamp(),
            to_json(&found).into(),
        );
    }
}

fn measurements(header: &Header, compared: &[Text], settings: &Settings) -> Option<Measurements> {
    let (mut texts, mut neighbours) = (header.columns.clone(), None);
    let distances = header.word_distances.clone().map(|lower| Arc::new(Triangle(lower)));
    if let Some(network) = &header.network {
        // Its positions are among the texts that take part, in the order of their ids.
        let excluded: HashSet<&String> = settings.excluded.iter().collect();
        let kept = compared
            .iter()
            .filter(|it| !excluded.contains(&it.name) && !excluded.contains(&it.document));
        texts = kept.map(|text| text.id).collect();
        texts.arrange();
        texts.dedup();
        let lists = Some(network.neighbours.clone()).filter(|lists| lists.len() == texts.len())?;
        neighbours = Some(Arc::new(Neighbours::from_ranks(lists)));
    } else if distances.is_none() {
        return None;
    }
    let places: HashMap<&Fingerprint, usize> = texts.iter().zip(0..).collect();
    let sample = header.columns.iter().map(|id| places.get(id).copied()).collect::<Option<_>>()?;
    Some(Measurements {
        alone: vec![0; texts.len()],
        texts,
        sample,
        distances,
        neighbours,
        ..Measurements::default()
    })
}
