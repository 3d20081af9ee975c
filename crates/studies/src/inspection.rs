//! What the user looks into for a moment: one pair, or the contexts of a word.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_collection::DocId;
use textkin_corpus::{Bond, Concordance, bonds, concordance};
use textkin_jobs::{Fingerprint, Needs, Shared, Work, Worker};

use crate::plan::Plan;
use crate::questions::pairs::{MarkedPair, passages};
use crate::questions::words::cutter;
use crate::{Halt, Need, Part};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inspection {
    pub pair: [DocId; 2],
    /// Z(x), Z(y), Z(xy) and Z(yx) in bits, if the texts differ.
    pub sizes: Part<[u32; 4]>,
    pub passages: Part<Arc<MarkedPair>>,
    pub bonds: Part<Arc<Vec<Bond>>>,
}

impl Plan<'_> {
    /// `None` unless both are texts that take part.
    pub(crate) fn inspect(&mut self, pair: [DocId; 2]) -> Option<Inspection> {
        let places = [self.roster.find(pair[0])?, self.roster.find(pair[1])?];
        let texts =
            [self.roster.texts().get(places[0])?.text_id, self.roster.texts()[places[1]].text_id];
        let mut sizes = Err(Halt::NotAsked);
        if texts[0] != texts[1] {
            sizes = self
                .measuring
                .sizes
                .pairs(self.measuring.scheduler, &[texts])
                .map(|it| it[0])
                .map_err(Halt::from);
        }
        let bonds = match self.texts(Need::Words) {
            Ok(texts) if texts.len() > 2 && self.needs_dictionary() => {
                self.ask(FindBonds::<true>(texts, places)).into()
            }
            Ok(texts) if texts.len() > 2 => self.ask(FindBonds::<false>(texts, places)).into(),
            _ => Part::NotAsked,
        };
        Some(Inspection {
            pair,
            sizes: sizes.into(),
            passages: passages(self, places).into(),
            bonds,
        })
    }

    pub(crate) fn contexts(&mut self, query: &str) -> Result<(String, Arc<Concordance>), Halt> {
        let texts = self.texts(Need::Words)?;
        Ok((query.to_owned(), self.ask(FindContexts(texts, query.to_owned()))?))
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindContexts(Shared<Vec<Fingerprint>>, String);

impl Work for FindContexts {
    type Output = Concordance;

    fn needs(&self) -> Needs {
        Needs::listed_texts(&self.0)
    }

    fn run(&self, worker: &mut Worker) -> Concordance {
        concordance(&worker.listed_texts(&self.0), &self.1)
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindBonds<const BY_DICTIONARY: bool>(Shared<Vec<Fingerprint>>, [usize; 2]);

impl<const BY_DICTIONARY: bool> Work for FindBonds<BY_DICTIONARY> {
    type Output = Vec<Bond>;
    const IS_RARE: bool = BY_DICTIONARY;

    fn needs(&self) -> Needs {
        Needs::listed_texts(&self.0)
    }

    fn run(&self, worker: &mut Worker) -> Vec<Bond> {
        bonds(&worker.listed_texts(&self.0), self.1, const { cutter(BY_DICTIONARY) })
    }
}
