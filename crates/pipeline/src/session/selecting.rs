//! Which of the texts are compared pair by pair.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Goal, Halt, Sample, Session, Stage};
use crate::network::{self, Search};
use crate::tasks::{Collection, Compared, Label, TakeFirstLook};
use crate::{Distance, Fingerprint};

/// So many documents that a question is about join a sample.
const MOST_IN_QUESTION: usize = 100;

/// The texts inside and outside the sample, which is worked out once for each change.
#[derive(Debug)]
pub(super) struct Selected {
    pub texts: Vec<Compared>,
    pub outsiders: Vec<Compared>,
    pub has_network: bool,
}

impl Session {
    pub(super) fn select(&mut self, collection: &Collection) -> Result<Arc<Selected>, Halt> {
        let (all, has_texts) = (&collection.texts, self.inputs.has_texts());
        if self.wants_first_look && has_texts && self.selected.is_none() {
            self.first_look_task = TakeFirstLook::new(all, &self.settings);
        }
        if let Some(selected) = &self.selected {
            return Ok(selected.clone());
        }
        let store = self.stores.of(self.settings.compressor);
        let are_compressed =
            all.iter().filter(|text| store.has(text.id)).count() * 10 >= all.len() * 9;
        let size = Sample::size_for(all.len(), self.goal, &self.settings, are_compressed)?;
        let mut has_network = false;
        self.sample = match size {
            None => None,
            Some(size) if self.settings.distance == Distance::Auto && self.goal == Goal::Report => {
                let networked = self.networked_sample(all, size)?;
                has_network = networked.is_some();
                networked.or_else(|| self.plain_sample(all, size))
            }
            Some(size) => self.plain_sample(all, size),
        };
        let (texts, outsiders) = self
            .sample
            .as_ref()
            .map_or_else(|| (all.clone(), Vec::new()), |sample| sample.divide(all));
        Ok(self.selected.insert(Arc::new(Selected { texts, outsiders, has_network })).clone())
    }

    fn plain_sample(&mut self, all: &[Compared], size: usize) -> Option<Sample> {
        let (earlier, has_texts) = (self.sample.take(), self.inputs.has_texts());
        // Without the texts, only the sample that was saved can be compared.
        let saved = earlier.as_ref().filter(|_| !has_texts && self.settings.sample.is_none());
        let size = saved.map_or(size, |sample| sample.size);
        Some(Sample::draw(all, size, self.settings.seed, earlier, has_texts))
    }

    /// `None` if there is no network, and none can be made for lack of the texts.
    fn networked_sample(&mut self, all: &[Compared], size: usize) -> Result<Option<Sample>, Halt> {
        let (texts, compressor) = (network::texts_of(all.iter()), self.settings.compressor);
        let id = network::id_of(&texts, compressor);
        self.network.take_if(|network| network.id != id || network.neighbours.len() != texts.len());
        if !self.inputs.has_texts() {
            return Ok(self.sample.clone().filter(|_| self.network.is_some()));
        }
        if self.network.is_none() {
            self.ask_for_first_look();
            let mut search = Search {
                scheduler: &mut self.scheduler,
                texts: &texts,
                compressor,
                headway: &mut self.headway,
            };
            self.network = Some(Arc::new(search.network().ok_or(Stage::FindingNeighbours)?));
        }
        let in_question = self.in_question(all)?;
        let mut sample = Sample::draw(all, size, self.settings.seed, None, true);
        self.network.iter().for_each(|network| sample.add_from(network, &texts));
        sample.members.extend(in_question);
        Ok(Some(sample))
    }

    /// The texts whose label is marked as not known, and so is to be found.
    fn in_question(&mut self, all: &[Compared]) -> Result<Vec<Fingerprint>, Halt> {
        let documents = &self.inputs.documents;
        let task = Label { origins: (0..documents.len()).collect(), ..self.label_task() };
        let labels = self.scheduler.ask(task).ok_or(Stage::Preparing)?;
        let is_marked = |at: &usize| {
            labels
                .columns
                .iter()
                .filter_map(|column| column.values[*at].as_ref())
                .any(|value| self.settings.means_unknown(value))
        };
        let marked: HashSet<&String> = (0..documents.len())
            .filter(is_marked)
            .take(MOST_IN_QUESTION)
            .map(|at| &documents[at].name)
            .collect();
        Ok(all
            .iter()
            .filter(|text| marked.contains(&text.document))
            .take(MOST_IN_QUESTION)
            .map(|text| text.id)
            .collect())
    }

    pub(super) fn ask_for_first_look(&mut self) {
        if let Some(task) = self.first_look_task.clone() {
            self.first_look = self.scheduler.ask(task);
        }
    }
}
