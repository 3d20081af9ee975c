//! Which of the texts are compared pair by pair.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Goal, Halt, Sample, Session, Stage};
use crate::network::{self, Search};
use crate::tasks::{Collection, Compared, Label, TakeFirstLook};
use crate::{Distance, Fingerprint, USUAL_EXACT_FOR_AUTO};

/// So many documents that a question is about join a sample.
const MOST_IN_QUESTION: usize = 100;

/// The texts inside and outside the sample, which is worked out once for each change.
#[derive(Debug)]
pub(super) struct Selected {
    pub texts: Vec<Compared>,
    pub outsiders: Vec<Compared>,
    pub has_network: bool,
    pub excluded: Vec<String>,
    /// Those whose pairs are compressed. Excluded ones stay among them unless they are very many,
    /// so that their sizes are saved and letting them in again costs nothing.
    pub in_matrix: Vec<Compared>,
}

impl Session {
    pub(super) fn select(&mut self, collection: &Collection) -> Result<Arc<Selected>, Halt> {
        if let Some(selected) = &self.selected {
            return Ok(selected.clone());
        }
        let unwanted: HashSet<&String> = self.settings.excluded.iter().collect();
        let is_excluded =
            |text: &Compared| unwanted.contains(&text.name) || unwanted.contains(&text.document);
        let (excluded, all): (Vec<_>, Vec<_>) =
            collection.texts.iter().cloned().partition(is_excluded);
        let (all, excluded, has_texts) =
            (&all, excluded.into_iter().map(|text| text.name).collect(), self.inputs.has_texts());
        if self.wants_first_look && has_texts {
            self.first_look_task = TakeFirstLook::new(all, &self.settings);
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
        let is_whole = self.sample.is_none()
            && (collection.texts.len() <= USUAL_EXACT_FOR_AUTO
                || collection
                    .texts
                    .iter()
                    .all(|text| self.stores.of(self.settings.compressor).has(text.id)));
        let in_matrix = if is_whole { collection.texts.clone() } else { texts.clone() };
        Ok(self
            .selected
            .insert(Arc::new(Selected { texts, outsiders, has_network, excluded, in_matrix }))
            .clone())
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
