//! From a roster to the results. Work is asked for in the order in which it matters.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_collection::{DocId, Roster, Scheme};
use textkin_jobs::{Cargo, Fingerprint, Needs, Shared, Work, Worker};
use textkin_likeness::{
    Distance, Distinct, Fitted, Matrix, Measured, Measuring, Pairs, Sample, Space,
    USUAL_EXACT_DOCUMENTS,
};

use crate::clusters::{start_choosing_k, tags};
use crate::obstacle::check_k;
use crate::overview::{Overview, TakeOverview};
use crate::questions::Answers;
use crate::{Halt, Need, Obstacle, Part, Results, Settings, Stage};

/// What is wanted beyond the distances, or beyond the usual results.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Requests {
    /// Clusters and studies.
    pub clusters: bool,
    /// NCD of every pair, which the distance in use may not need.
    pub ncd: bool,
    pub pair: Option<[DocId; 2]>,
    /// A word or a phrase, for its contexts.
    pub query: Option<String>,
    /// The numbers of two clusters, for the words that tell them apart.
    pub contrast: Option<[usize; 2]>,
    /// A cluster's number, and into how many parts.
    pub split: Option<[usize; 2]>,
}

/// The space that a job works on, and the seed of its random choices.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeededSpace {
    pub space: Shared<Space>,
    pub seed: u64,
}

impl SeededSpace {
    pub fn needs(&self) -> Needs {
        Needs::shared(&self.space)
    }

    pub fn open(&self, worker: &mut Worker) -> Arc<Space> {
        worker.shared(&self.space)
    }
}

/// What each step of the planning has to hand.
pub(crate) struct Plan<'a> {
    pub measuring: Measuring<'a>,
    pub roster: &'a Roster,
    pub settings: &'a Settings,
    pub measured: Measured,
    pub overview: Arc<Overview>,
}

/// The results so far. The first ones wait for the clusters alone.
pub fn study(
    mut measuring: Measuring<'_>,
    roster: &Arc<Roster>,
    settings: &Settings,
    scheme: &Scheme,
    requests: &Requests,
) -> Result<Results, Halt> {
    let wants_clusters = requests.clusters && roster.can_be_clustered();
    if let Some(k) = settings.k.filter(|_| wants_clusters && roster.is_of_texts()) {
        // Before the long wait.
        let different = measuring.different(roster.key, roster.texts()).1.len();
        if different > 2 {
            check_k(k, different, roster.kind)?;
        }
    }
    let measured = measuring.roster(roster)?;
    let seeded = SeededSpace { space: measured.space.clone(), seed: settings.seed.into() };
    if wants_clusters && settings.k.is_none() {
        // The longest of the jobs that the first result waits for starts first.
        start_choosing_k(&mut measuring, roster, &measured);
    }
    let searched = measured.measurements.clone().filter(|found| found.neighbours.is_some());
    let overview =
        measuring.scheduler.ask(TakeOverview(seeded, searched)).ok_or(Stage::Clustering)?;
    let mut plan = Plan { measuring, roster, settings, measured, overview };
    let assigned = wants_clusters.then(|| plan.assign(scheme)).flatten();
    let is_scheme_away = wants_clusters && assigned.is_none() && scheme.is_reshaped();
    let (solved, tags) = match (wants_clusters.then(|| plan.solve()).transpose()?, assigned) {
        (Some(computed), Some(assigned)) => {
            let (solution, tags) = plan.follow_scheme(computed, assigned?)?;
            (Some(solution), tags)
        }
        (computed, _) => {
            let tags = computed.as_ref().map(|it| tags::follow(roster, it, &scheme.clusters));
            (computed, tags.unwrap_or_default())
        }
    };
    let numbered = |number| tags.iter().position(|tag| tag.number == number);
    let split = solved.as_ref().zip(requests.split).and_then(|(solution, asked)| {
        Some(plan.split(solution, numbered(asked[0])?, asked).into())
    });
    let contrast = solved.as_ref().zip(requests.contrast).and_then(|(solution, [a, b])| {
        (a != b).then_some(())?;
        Some(plan.contrast(solution, [numbered(a)?, numbered(b)?]).into())
    });

    let inspection = requests.pair.and_then(|pair| plan.inspect(pair));
    let contexts =
        requests.query.as_ref().ok_or(Halt::NotAsked).and_then(|query| plan.contexts(query));
    let solution = solved.map(|solution| plan.examine(solution));
    let map = plan.if_clustered(wants_clusters, Plan::map);
    let answers = if requests.clusters {
        Answers::plan(&mut plan, solution.as_ref())
    } else {
        Answers::default()
    };
    let choice = if wants_clusters { plan.choice_with_levels() } else { Default::default() };
    let [duplicates, same_when_cleaned] = plan.duplicates();
    Ok(Results {
        joined_tree: plan.if_clustered(wants_clusters, Plan::joined_tree),
        support: plan.if_clustered(wants_clusters, Plan::support),
        matrix: plan.matrix(
            plan.measured.sample.clone(),
            plan.measured.space.clone(),
            plan.overview.fitted.clone(),
        ),
        other_ncd: plan.ncd(requests.ncd).into(),
        tags: solution
            .as_ref()
            .map(|it| tags::named_as_set(roster, settings, it, tags))
            .unwrap_or_default(),
        is_scheme_away,
        split: split.unwrap_or_default(),
        contrast: contrast.unwrap_or_default(),
        solution: match solution {
            Some(solution) => Part::Ready(solution),
            None if requests.clusters => Part::Impossible(Obstacle::TooFewToCluster(roster.kind)),
            None => Part::NotAsked,
        },
        different: plan.different(),
        duplicates,
        same_when_cleaned,
        compressed_bits: plan.compressed_bits(),
        roster: roster.clone(),
        settings: settings.clone(),
        distance: plan.measured.space.distance,
        sample: plan.measured.sample,
        distinct: plan.measured.distinct,
        overview: plan.overview,
        contexts: contexts.into(),
        choice,
        map,
        inspection,
        answers,
    })
}

impl Plan<'_> {
    fn if_clustered<T>(
        &mut self,
        is_clustered: bool,
        step: fn(&mut Self) -> Result<T, Halt>,
    ) -> Part<T> {
        if is_clustered { step(self).into() } else { Part::NotAsked }
    }

    pub fn seed(&self) -> u64 {
        self.settings.seed.into()
    }

    pub fn seeded(&self) -> SeededSpace {
        SeededSpace { space: self.measured.space.clone(), seed: self.seed() }
    }

    pub fn ask<W: Work>(&mut self, work: W) -> Result<Arc<W::Output>, Halt> {
        Ok(self.measuring.scheduler.ask(work).ok_or(Stage::Clustering)?)
    }

    /// A value that need not be made in every plan. `key` is all that it rests on beside the roster's texts.
    pub fn derive<T: Send + Sync + 'static>(
        &mut self,
        key: impl Serialize,
        make: impl FnOnce() -> T,
    ) -> Shared<T> {
        self.measuring.derive((self.roster.key, key), make)
    }

    /// Every document's text, for a job that reads them.
    pub fn texts(&mut self, need: Need) -> Result<Shared<Vec<Fingerprint>>, Obstacle> {
        let texts = self.roster.texts();
        if !self.roster.has_texts() {
            return Err(Obstacle::NeedsTexts(need));
        }
        Ok(self.derive("texts", || texts.iter().map(|text| text.text_id).collect()))
    }

    /// A result that `find` reads the texts for, and that an analysis without them keeps under
    /// `name`. `basis` is all else that it rests on, in plain lists and numbers.
    pub fn remembered<T: Cargo>(
        &mut self,
        name: &str,
        basis: &impl Serialize,
        find: impl FnOnce(&mut Self) -> Result<Arc<T>, Halt>,
    ) -> Result<Arc<T>, Halt> {
        let stamp = Fingerprint::of(&(self.roster.key, basis));
        if let Some(kept) = self.measuring.scheduler.memory.recall(name, stamp) {
            return Ok(kept);
        }
        let found = find(self)?;
        if self.roster.has_texts() {
            self.measuring.scheduler.memory.keep(name, stamp, &found);
        }
        Ok(found)
    }

    /// The settings that the distances rest on, as part of such a basis.
    pub fn basis_of_distances(&self) -> (Fingerprint, u32) {
        (self.measuring.recipe.stamp(), self.settings.seed)
    }

    /// The sample's space by compression, whatever the distance in use.
    pub fn compressed(&mut self) -> Result<Shared<Space>, Halt> {
        if self.measured.space.sizes().is_some() || !self.roster.is_of_texts() {
            return Ok(self.measured.space.clone());
        }
        self.compressed_among(self.measured.sample.clone())
    }

    fn compressed_among(&mut self, sample: Arc<Sample>) -> Result<Shared<Space>, Halt> {
        let (all, key) =
            (self.roster.texts(), Fingerprint::of(&(self.roster.key, sample.places())));
        let texts = self.derive(("members", key), || sample.per_member(all));
        let (members, different) = self.measuring.different(key, &texts);
        let sizes = self.measuring.sizes.among(self.measuring.scheduler, &different)?;
        let pairs = Pairs::Sizes(Arc::clone(&sizes));
        Ok(self.derive(("compressed", key, sizes.id), || {
            Space::new(Distance::Ncd, (*members).clone(), pairs, &sizes.alone)
        }))
    }

    fn matrix(
        &mut self,
        sample: Arc<Sample>,
        space: Shared<Space>,
        fitted: Arc<Fitted>,
    ) -> Arc<Matrix> {
        let documents = sample.per_member(&self.roster.ids);
        let key =
            Fingerprint::of(&("matrix", space.id, matches!(*fitted, Fitted::Plain), &documents));
        Arc::clone(&self.derive(key, || Matrix::new(documents, &space, fitted)))
    }

    /// NCD where it is not the distance in use. It covers all documents unless they are very many.
    fn ncd(&mut self, is_requested: bool) -> Result<Arc<Matrix>, Halt> {
        let Measured { mut sample, space, .. } = self.measured.clone();
        let is_at_hand = sample.is_whole() && space.sizes().is_some();
        if space.distance == Distance::Ncd || !(is_requested || is_at_hand) {
            return Err(Halt::NotAsked);
        }
        let count = self.roster.len();
        if self.settings.sample.is_none() && count <= USUAL_EXACT_DOCUMENTS {
            sample = Arc::new(Sample::whole(count));
        }
        let space = self.compressed_among(sample.clone())?;
        Ok(self.matrix(sample, space, Arc::new(Fitted::Plain)))
    }

    /// How many of the documents differ from each other.
    pub fn different(&self) -> usize {
        if self.measured.sample.is_whole() {
            self.overview.different
        } else {
            self.measured.distinct.different()
        }
    }

    /// The sets of documents that are the same as they were given, and those that have become so.
    fn duplicates(&mut self) -> [Arc<Vec<Vec<usize>>>; 2] {
        let (distinct, given) = (self.measured.distinct.clone(), &self.roster.as_given);
        let sets = self.derive(("duplicates", given), || {
            let mut cleaned = distinct.repeats();
            cleaned.retain(|same| same.iter().any(|&place| given[place] != given[same[0]]));
            [Distinct::of(given).repeats(), cleaned].map(Arc::new)
        });
        (**sets).clone()
    }

    fn compressed_bits(&self) -> Vec<u32> {
        let measurements = self.measured.measurements.as_ref();
        measurements.map(|found| self.measured.distinct.repeated(&found.alone)).unwrap_or_default()
    }
}
