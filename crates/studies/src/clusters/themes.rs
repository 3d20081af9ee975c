//! The clusters of the graph of neighbours, which has every text.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::author_groups;
use textkin_cluster::graph::{Neighbours, Repetition, Themes, Vectors, cluster_into, find_themes};
use textkin_collection::Roster;
use textkin_corpus::Terms;
use textkin_jobs::{Fingerprint, Needs, Shared, Work, Worker};
use textkin_likeness::{Distance, Focus, Measured, Measuring, Space, term_vectors};

use crate::Halt;
use crate::plan::Plan;

/// Groups by author take cubic time. More texts are clustered in the graph, whatever the focus.
const MOST_GROUPED_BY_AUTHOR: usize = 1_000;

/// Whether the clusters are the graph's. Otherwise they are the methods' vote.
pub(crate) fn is_by_graph(measured: &Measured) -> bool {
    let is_searched = measured.measurements.as_ref().is_some_and(|it| it.neighbours.is_some());
    is_searched || measured.space.distance == Distance::Auto
}

/// The weight of the user's own vectors.
fn weight_of_vectors(measured: &Measured) -> f64 {
    measured.space.fusion().map_or(0.0, |fusion| fusion.weights.vectors)
}

/// A graph, and the texts whose words polish its clusters.
#[derive(Serialize, Deserialize)]
struct Grounds {
    neighbours: Shared<Neighbours>,
    texts: Option<Shared<Vec<Fingerprint>>>,
    seed: u64,
}

impl Grounds {
    fn new(measuring: &mut Measuring, roster: &Roster, measured: &Measured) -> Result<Self, Halt> {
        let uses_words = roster.has_texts()
            && is_by_graph(measured)
            && measuring.recipe.focus != Focus::Style
            && weight_of_vectors(measured) < 1.0;
        Ok(Self {
            neighbours: measuring.neighbours(measured)?,
            texts: uses_words.then(|| measuring.different(roster.key, roster.texts()).1),
            seed: measuring.recipe.seed.into(),
        })
    }

    fn needs(&self) -> Needs {
        self.texts.as_ref().map(Needs::listed_texts).unwrap_or_default().and(&self.neighbours)
    }

    fn open(&self, worker: &mut Worker) -> (Arc<Neighbours>, Option<Vectors>) {
        let words = |texts| term_vectors(&worker.listed_texts(texts), Terms::Words);
        let words = self.texts.as_ref().map(words);
        (worker.shared(&self.neighbours), words)
    }
}

/// The labels in them are for the different texts.
pub(super) fn ask_for_themes(
    measuring: &mut Measuring,
    roster: &Roster,
    measured: &Measured,
) -> Result<Arc<Themes>, Halt> {
    let grounds = Grounds::new(measuring, roster, measured);
    let mut repetition = measured.measurements.as_ref().and_then(|found| found.repetition);
    if repetition.is_none() && roster.has_texts() {
        let texts = measuring.different(roster.key, roster.texts()).1;
        repetition = Some(measuring.repetition(&texts)?);
    }
    // Vectors have no halves, and may show groups where the words show none.
    repetition.take_if(|found| !found.repeats() && weight_of_vectors(measured) > 0.0);
    let is_by_author = measuring.recipe.focus == Focus::Style
        && measured.sample.is_whole()
        && measured.distinct.different() <= MOST_GROUPED_BY_AUTHOR;
    let by_author = is_by_author.then(|| measured.space.clone());
    let work = FindThemes { grounds: grounds?, repetition, by_author };
    Ok(measuring.scheduler.ask(work).ok_or(crate::Stage::ChoosingK)?)
}

impl Plan<'_> {
    fn basis_of_graph(&self) -> ((Fingerprint, u32), u64) {
        (self.basis_of_distances(), self.measured.sample.places().len() as u64)
    }

    pub(super) fn themes(&mut self) -> Result<Arc<Themes>, Halt> {
        self.remembered("themes", &self.basis_of_graph(), |plan| {
            ask_for_themes(&mut plan.measuring, plan.roster, &plan.measured)
        })
    }

    /// Each document's cluster in the graph. A level's clusters come first, so that levels nest.
    pub(super) fn graph_clusters(&mut self, k: usize) -> Result<Vec<usize>, Halt> {
        if k == 1 {
            return Ok(vec![0; self.roster.len()]);
        }
        let (themes, distinct) = (self.themes()?, self.measured.distinct.clone());
        if let Some(level) = themes.levels.iter().find(|level| level.k == k) {
            return Ok(distinct.repeated(&level.labels));
        }
        let labels = self.remembered("clusters", &(self.basis_of_graph(), k as u64), |plan| {
            let grounds = Grounds::new(&mut plan.measuring, plan.roster, &plan.measured)?;
            plan.ask(ClusterGraph { grounds, k })
        })?;
        Ok(distinct.repeated(&labels))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct FindThemes {
    grounds: Grounds,
    repetition: Option<Repetition>,
    /// The space to find groups by author in.
    by_author: Option<Shared<Space>>,
}

impl Work for FindThemes {
    type Output = Themes;

    fn needs(&self) -> Needs {
        self.by_author.iter().fold(self.grounds.needs(), Needs::and)
    }

    fn run(&self, worker: &mut Worker) -> Themes {
        let (neighbours, words) = self.grounds.open(worker);
        let themes =
            find_themes(&neighbours, words.as_ref(), self.repetition.as_ref(), self.grounds.seed);
        let fit = self.by_author.as_ref().map(|space| worker.shared(space).fit());
        match fit.as_ref().and_then(|fit| fit.likeness.as_ref()) {
            Some(likeness) => themes.with_author_groups(author_groups(likeness)),
            None => themes,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ClusterGraph {
    grounds: Grounds,
    k: usize,
}

impl Work for ClusterGraph {
    type Output = Vec<usize>;

    fn needs(&self) -> Needs {
        self.grounds.needs()
    }

    fn run(&self, worker: &mut Worker) -> Vec<usize> {
        let (neighbours, words) = self.grounds.open(worker);
        cluster_into(&neighbours, words.as_ref(), self.k, self.grounds.seed)
    }
}
