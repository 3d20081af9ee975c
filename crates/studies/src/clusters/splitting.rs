//! The parts that one cluster would be split into.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::graph::{Neighbours, cluster_into};
use textkin_cluster::{cluster_count, ward};
use textkin_collection::Arrange;
use textkin_corpus::{KeyWords, Terms};
use textkin_jobs::{Fingerprint, Needs, Shared, Work, Worker};
use textkin_likeness::{Distinct, Focus, term_vectors};

use super::Solution;
use crate::plan::{Plan, SeededSpace};
use crate::{Halt, Need};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Split {
    /// What was asked for: the cluster's number, and how many parts.
    pub asked: [usize; 2],
    /// Their places, the largest part first, and the best fitting first in each.
    pub parts: Vec<Vec<usize>>,
    /// What tells each part from the others. Empty without the texts.
    pub words: Arc<Vec<KeyWords>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Divide {
    on: SeededSpace,
    /// For texts.
    neighbours: Option<Shared<Neighbours>>,
    /// Positions among the different documents, and their texts if words are to polish the parts.
    members: Vec<usize>,
    texts: Vec<Fingerprint>,
    parts: usize,
}

impl Work for Divide {
    type Output = Vec<usize>;

    fn needs(&self) -> Needs {
        match &self.neighbours {
            Some(neighbours) => Needs::texts(&self.texts).and(neighbours),
            None => self.on.needs(),
        }
    }

    fn run(&self, worker: &mut Worker) -> Vec<usize> {
        let Some(neighbours) = &self.neighbours else {
            return ward(&self.on.open(worker).fit().matrix.subset(&self.members), self.parts);
        };
        let among = worker.shared(neighbours).subset(&self.members);
        let texts = worker.texts(&self.texts);
        let words = (!texts.is_empty()).then(|| term_vectors(&texts, Terms::Words));
        cluster_into(&among, words.as_ref(), self.parts, self.on.seed)
    }
}

impl Plan<'_> {
    pub(crate) fn split(
        &mut self,
        solution: &Solution,
        cluster: usize,
        asked: [usize; 2],
    ) -> Result<Split, Halt> {
        let places = solution.members_by_fit().swap_remove(cluster);
        let slots = Vec::from_iter(places.iter().map(|&place| self.measured.distinct.slot(place)));
        let (copies, texts) = (Distinct::of(&slots), self.texts(Need::Words).ok());
        let to_polish = texts.as_ref().filter(|_| self.measuring.recipe.focus != Focus::Style);
        let is_of_texts = self.roster.is_of_texts();
        let work = Divide {
            on: self.seeded(),
            neighbours: is_of_texts
                .then(|| self.measuring.neighbours(&self.measured))
                .transpose()?,
            members: copies.once(&slots),
            texts: copies.once(&places).into_iter().filter_map(|at| Some(to_polish?[at])).collect(),
            parts: asked[1],
        };
        let labels = copies.repeated(&self.ask(work)?);
        let mut parts = vec![Vec::new(); cluster_count(&labels)];
        places.into_iter().zip(labels).for_each(|(place, part)| parts[part].push(place));
        parts.arrange_by_key(|part| std::cmp::Reverse(part.len()));
        let mut classes = vec![None; self.roster.len()];
        for (part, members) in parts.iter().enumerate() {
            members.iter().for_each(|&place| classes[place] = Some(part));
        }
        let words = texts.map(|texts| self.key_words(texts, classes)).transpose()?;
        Ok(Split { asked, parts, words: words.unwrap_or_default() })
    }
}
