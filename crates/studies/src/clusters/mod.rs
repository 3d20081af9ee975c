//! What belongs together: the clusters, what each method finds, and how many there are.

mod choice;
mod cross_tables;
mod habits;
mod profiles;
mod quotations;
mod scheme;
mod splitting;
pub mod tags;
mod themes;
mod work;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::graph::Judgement;
use textkin_cluster::{Agreement, Clustering, Method};
use textkin_collection::{Arrange, Coder, Subject};
use textkin_corpus::style::{Habit, Trait};
use textkin_corpus::{KeyWords, WordFrequencies};
use textkin_jobs::{Fingerprint, Runner};
use textkin_likeness::{Distance, Focus, Member, Sample};

pub(crate) use choice::start_choosing_k;
pub use choice::{CRITERIA_SAMPLE, ChoiceOfK, MAX_AUTOMATIC_K};
use habits::FindHabits;
pub use profiles::ColumnProfile;
pub use quotations::Quotation;
use quotations::Quote;
pub use scheme::{Edited, examples};
pub use splitting::Split;
use themes::{ClusterGraph, FindThemes, is_by_graph};
pub(crate) use work::Agree;
use work::{
    AgreeWith, Cluster, CountWords, Describe, Description, FindChanceLevels, MeasureStability,
};

use crate::part::all;
use crate::plan::{Plan, SeededSpace};
use crate::{Halt, Need, Obstacle, Part};

/// What sparse k-means' rows are kept under, each with its text's id and without the words.
pub const WORD_FREQUENCIES: (&str, Fingerprint) = ("word_frequencies", Fingerprint(0));
const WORDS_PER_CLUSTER: usize = 10;
/// With fewer texts of each cluster in a sample, real clusters dissolve in its resamples.
const FEWEST_SAMPLED: usize = 50;

pub(crate) fn runners() -> Vec<Runner> {
    let own = textkin_jobs::runners![
        Agree,
        AgreeWith,
        ClusterGraph,
        FindThemes,
        FindHabits,
        Cluster,
        CountWords,
        Describe,
        FindChanceLevels,
        MeasureStability,
        Quote,
        scheme::HoldAgainstComputed,
        splitting::Divide
    ];
    [own, choice::runners()].concat()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solution {
    /// How many clusters the methods were asked for.
    pub k: usize,
    /// Each document's cluster.
    pub clusters: Vec<usize>,
    /// `None` where those are the computed ones.
    pub edited: Option<Edited>,
    /// Who placed each document, if not the clustering. Empty unless the scheme is the user's own.
    pub coders: Vec<Option<Coder>>,
    /// Whether the computed clusters are those of the graph of neighbours, and not the methods' vote.
    pub is_by_graph: bool,
    /// For texts, each cluster's grade and each document's fit by its neighbours' vote.
    pub judgement: Option<Arc<Judgement>>,
    /// Each in its own numbering; `agreement.matched` has them in that of the clusters.
    pub clusterings: Vec<Clustering>,
    pub agreement: Arc<Agreement>,
    /// The place of each cluster's most central document.
    pub exemplars: Vec<usize>,
    /// How well each document fits its cluster: its silhouette, or in an edited scheme of texts its
    /// neighbours' vote.
    pub fits: Vec<f64>,
    /// The share of the variance in log length that the clusters explain beyond chance.
    pub length_effect: Option<f64>,
    pub stability: Part<Arc<Vec<Option<f64>>>>,
    pub words: Part<Arc<Vec<KeyWords>>>,
    pub quotations: Part<Arc<Vec<Vec<Quotation>>>>,
    /// They take the place of the words where the focus is on style.
    pub habits: Part<Arc<Vec<Vec<Habit>>>>,
    /// The words or columns that sparse k-means weighs, heaviest first, with their share of the weight.
    pub weights: Vec<(String, f64)>,
}

impl Solution {
    /// How many clusters there are.
    pub fn count(&self) -> usize {
        self.exemplars.len()
    }

    pub fn has_silhouettes(&self) -> bool {
        self.count() > 1 && (self.edited.is_none() || self.judgement.is_none())
    }

    pub fn methods(&self) -> impl Iterator<Item = Method> + '_ {
        self.clusterings.iter().map(|clustering| clustering.method)
    }

    /// The places of each cluster's documents.
    pub fn members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.count()];
        for (place, &cluster) in self.clusters.iter().enumerate() {
            members[cluster].push(place);
        }
        members
    }

    /// The same with the exemplar first, and then the others from the best fitting down.
    pub fn members_by_fit(&self) -> Vec<Vec<usize>> {
        let mut clusters = self.members();
        for (members, exemplar) in clusters.iter_mut().zip(&self.exemplars) {
            members.arrange_by(|a, b| {
                (b == exemplar).cmp(&(a == exemplar)).then(self.fits[*b].total_cmp(&self.fits[*a]))
            });
        }
        clusters
    }

    /// `None` where there is one cluster, or the cluster has one member.
    pub fn silhouette_of(&self, members: &[usize]) -> Option<f64> {
        let sum: f64 = members.iter().map(|&member| self.fits[member]).sum();
        (members.len() > 1 && self.has_silhouettes()).then(|| sum / members.len() as f64)
    }

    pub fn fits_nowhere(&self, place: usize) -> bool {
        self.judgement.as_ref().is_some_and(|found| found.misfits[place])
    }

    /// The places of the texts that fit nowhere.
    pub fn misfits(&self) -> Vec<usize> {
        (0..self.clusters.len()).filter(|&place| self.fits_nowhere(place)).collect()
    }

    /// `None` until it arrives, and where the silhouette has none.
    pub fn stability_of(&self, cluster: usize) -> Option<f64> {
        *self.stability.ready()?.get(cluster)?
    }

    /// Its keyest words but for function words. Empty until they arrive, and without the texts.
    pub fn words_of(&self, cluster: usize) -> Vec<String> {
        let words = self.words.ready().and_then(|all| Some(all.get(cluster)?.telling()));
        words.into_iter().flatten().take(WORDS_PER_CLUSTER).map(|word| word.term.clone()).collect()
    }

    /// From those, or by style from the words that it uses more. Empty if there are none.
    pub fn suggested_name(&self, cluster: usize) -> String {
        let habits = self.habits.ready().and_then(|all| all.get(cluster)).into_iter().flatten();
        let favoured = habits.filter_map(|habit| match &habit.of {
            Trait::Word(word) if habit.rates[0] > habit.rates[1] => Some(&**word),
            _ => None,
        });
        match self.words.ready().and_then(|all| all.get(cluster)) {
            Some(words) => words.name.clone(),
            None => Vec::from_iter(favoured.take(3)).join(", "),
        }
    }

    /// From its most typical texts. Empty until they arrive, and without the texts.
    pub fn quotations_of(&self, cluster: usize) -> &[Quotation] {
        self.quotations.ready().and_then(|all| all.get(cluster)).map_or(&[], Vec::as_slice)
    }

    /// The places of those that not all methods put in their cluster, the most disputed first.
    pub fn disputed(&self) -> Vec<usize> {
        let shares = &self.agreement.vote_share;
        let mut disputed: Vec<usize> =
            (0..shares.len()).filter(|&place| shares[place] < 1.0).collect();
        disputed.arrange_by(|&a, &b| shares[a].total_cmp(&shares[b]));
        disputed
    }
}

impl Plan<'_> {
    /// What sparse k-means weighs on these texts; `None` if it does not run.
    pub(crate) fn word_frequencies(
        &mut self,
        places: &[usize],
    ) -> Result<Option<Arc<WordFrequencies>>, Halt> {
        if !self.settings.uses(Method::SparseKMeans) || !self.roster.is_of_texts() {
            return Ok(None);
        }
        let texts = Vec::from_iter(places.iter().map(|&place| self.roster.texts()[place].text_id));
        let (name, stamp) = WORD_FREQUENCIES;
        if self.roster.has_texts() {
            let counted = self.ask(CountWords(texts.clone()))?;
            if places == self.measured.sample.places() {
                let rows = Vec::from_iter(texts.into_iter().zip(counted.rows.iter().cloned()));
                self.measuring.scheduler.memory.keep(name, stamp, &Arc::new(rows));
            }
            return Ok(Some(counted));
        }
        let kept =
            self.measuring.scheduler.memory.recall::<Vec<(Fingerprint, Vec<f64>)>>(name, stamp);
        let row =
            |text: &Fingerprint| Some(kept.as_ref()?.iter().find(|row| row.0 == *text)?.1.clone());
        let rows = texts
            .iter()
            .map(row)
            .collect::<Option<_>>()
            .ok_or(Obstacle::NeedsTexts(Need::SparseKMeans))?;
        Ok(Some(Arc::new(WordFrequencies { words: Vec::new(), rows })))
    }

    /// Every method's clustering of a sample's space, carried to all that it is a sample of.
    pub(crate) fn run_methods(
        &mut self,
        (seeded, sample): (&SeededSpace, &Sample),
        features: Option<&[Vec<f64>]>,
        k: usize,
    ) -> Result<Vec<Clustering>, Halt> {
        let (methods, tuning) = (self.settings.methods(), self.settings.tuning);
        let run = |method| {
            let features = features.filter(|_| method == Method::SparseKMeans).map(Vec::from);
            let found = self.ask(Cluster { on: seeded.clone(), method, k, tuning, features })?;
            let found = found.as_ref().as_ref().map_err(|error| Obstacle::Method(error.clone()))?;
            Ok(Clustering {
                labels: sample.for_all(&found.labels),
                exemplars: found.exemplars.iter().map(|&at| sample.place(Member(at))).collect(),
                memberships: found.memberships.as_ref().map(|all| sample.for_all(all)),
                ..found.clone()
            })
        };
        // The later methods are the slower ones, so they start first.
        let mut clusterings = all(methods.into_iter().rev().map(run))?;
        clusterings.reverse();
        Ok(clusterings)
    }

    /// The methods' clusterings and their agreement, with its level by chance. It is in the
    /// numbering of `clusters`, if there are any.
    pub(crate) fn compare_methods(
        &mut self,
        on: (&SeededSpace, &Sample),
        features: Option<&[Vec<f64>]>,
        k: usize,
        clusters: Option<&[usize]>,
    ) -> Result<(Vec<Clustering>, Arc<Agreement>), Halt> {
        let clusterings = self.run_methods(on, features, k);
        // Neighbourhoods make the methods agree even on noise, so shuffled labels are no measure of chance.
        let chance = (k > 1 && on.0.space.distance == Distance::Auto).then(|| {
            let (methods, tuning) = (self.settings.methods(), self.settings.tuning);
            self.ask(FindChanceLevels { on: on.0.clone(), k, methods, tuning })
        });
        let clusterings = clusterings?;
        let mut agreement = match clusters {
            Some(clusters) => {
                self.ask(AgreeWith(self.to_agree(&clusterings), clusters.to_vec()))?
            }
            None => self.agree(&clusterings)?,
        };
        if let Some(levels) = chance.transpose()?.as_deref().and_then(Option::as_ref) {
            levels.apply_to(Arc::make_mut(&mut agreement));
        }
        Ok((clusterings, agreement))
    }

    fn to_agree(&self, clusterings: &[Clustering]) -> Agree {
        let solutions = clusterings.iter().map(|clustering| clustering.labels.clone()).collect();
        Agree { solutions, seed: self.seed() }
    }

    pub(crate) fn agree(&mut self, clusterings: &[Clustering]) -> Result<Arc<Agreement>, Halt> {
        self.ask(self.to_agree(clusterings))
    }

    /// With its lists for all the documents.
    fn describe(&mut self, k: Option<usize>, clusters: &[usize]) -> Result<Description, Halt> {
        let graph = match self.measured.measurements.clone() {
            Some(measurements) => Some((self.measuring.neighbours(&self.measured)?, measurements)),
            None => None,
        };
        let labels = self.measured.distinct.once(clusters);
        let found = self.ask(Describe { on: self.seeded(), graph, k, labels })?;
        let distinct = &self.measured.distinct;
        let firsts = Vec::from_iter(distinct.firsts());
        let places = |different: &[usize]| Vec::from_iter(different.iter().map(|&at| firsts[at]));
        let for_documents = |found: &Judgement| Judgement {
            fit: distinct.repeated(&found.fit),
            misfits: distinct.repeated(&found.misfits),
            central: places(&found.central),
            ..found.clone()
        };
        Ok(Description {
            exemplars: places(&found.exemplars),
            silhouettes: distinct.repeated(&found.silhouettes),
            length_effect: found.length_effect,
            judgement: found.judgement.as_ref().map(for_documents),
        })
    }

    pub(crate) fn solve(&mut self) -> Result<Solution, Halt> {
        self.settings.tuning.check().map_err(Obstacle::Method)?;
        let (k, on, sample) = (self.k()?, self.seeded(), self.measured.sample.clone());
        let frequencies = self.word_frequencies(sample.places())?;
        let features = frequencies.as_ref().map(|it| &it.rows[..]);
        let by_graph = is_by_graph(&self.measured).then(|| self.graph_clusters(k)).transpose()?;
        // It need not wait for the methods.
        let early = by_graph.as_ref().map(|clusters| self.describe(Some(k), clusters));
        let (clusterings, agreement) =
            self.compare_methods((&on, &sample), features, k, by_graph.as_deref())?;
        let is_by_graph = by_graph.is_some();
        let clusters = by_graph.unwrap_or_else(|| agreement.consensus.clone());
        let described = early.unwrap_or_else(|| self.describe(Some(k), &clusters))?;
        let names = match (&self.roster.subject, &frequencies) {
            (Subject::Table { columns, .. }, _) => &columns[..],
            (_, counted) => counted.as_ref().map_or(&[][..], |counted| &counted.words),
        };
        Ok(Solution {
            k,
            is_by_graph,
            edited: None,
            coders: Vec::new(),
            judgement: described.judgement.map(Arc::new),
            exemplars: described.exemplars,
            fits: described.silhouettes,
            length_effect: described.length_effect,
            weights: named_weights(names, &clusterings),
            stability: Part::NotAsked,
            words: Part::NotAsked,
            quotations: Part::NotAsked,
            habits: Part::NotAsked,
            clusters,
            clusterings,
            agreement,
        })
    }

    /// Adds what the first result does not wait for.
    pub(crate) fn examine(&mut self, solution: Solution) -> Solution {
        if solution.count() == 1 {
            return solution;
        }
        let (mut words, mut habits, clusters) =
            (Part::NotAsked, Part::NotAsked, solution.clusters.clone());
        match self.texts(Need::Words) {
            Ok(texts) if self.measuring.recipe.focus == Focus::Style => {
                habits = self.ask(FindHabits { texts, clusters }).into()
            }
            Ok(texts) => {
                words = self.key_words(texts, clusters.into_iter().map(Some).collect()).into()
            }
            Err(_) => {}
        }
        let labels = self.measured.sample.per_member(&solution.clusters);
        let clusters = solution.count();
        let is_enough =
            self.measured.sample.is_whole() || labels.len() >= FEWEST_SAMPLED * clusters;
        let stability = if is_enough && solution.edited.is_none() {
            self.ask(MeasureStability { on: self.seeded(), labels, clusters }).into()
        } else {
            Part::NotAsked
        };
        let solution = Solution { words, habits, stability, ..solution };
        Solution { quotations: self.quotations(&solution).into(), ..solution }
    }
}

fn named_weights(names: &[String], clusterings: &[Clustering]) -> Vec<(String, f64)> {
    let weights = clusterings.iter().find_map(|it| it.weights.as_deref()).unwrap_or_default();
    let total: f64 = weights.iter().sum();
    let carrying = names.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
    let mut named: Vec<_> = carrying.map(|(name, weight)| (name.clone(), weight / total)).collect();
    named.arrange_by(|a, b| b.1.total_cmp(&a.1));
    named
}
