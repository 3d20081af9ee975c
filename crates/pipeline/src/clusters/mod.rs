//! What belongs together: each method's clusters, their vote, and how many there are.

mod choice;
mod cross_tables;
pub mod finding;
pub mod members;
mod moves;
mod outsiders;
pub mod sections;
pub mod tags;
pub mod trust;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{Agreement, ChanceLevels, Clustering, Method, cluster_count};
use textkin_corpus::WordFrequencies;

pub use choice::{ChoiceOfK, start_choosing_k};
pub use moves::Moves;

use crate::distances::Basis;
use crate::session::{Halt, Plan, Stage};
use crate::tasks::{
    Agree, Cluster, CountWords, Describe, Description, FindChanceLevels, FindDistinctiveWords,
    MeasureStability,
};
use crate::{Arrange, Part, Problem, Subject};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solution {
    pub k: usize,
    /// Each in its own numbering; `agreement.matched` has them in that of the consensus.
    pub clusterings: Vec<Clustering>,
    pub agreement: Arc<Agreement>,
    /// Of the consensus, as are the next two.
    pub description: Arc<Description>,
    pub stability: Part<Arc<Vec<Option<f64>>>>,
    pub words: Part<Arc<Vec<Vec<String>>>>,
    /// The words or columns that sparse k-means weighs, heaviest first, with their share of the weight.
    pub weights: Vec<(String, f64)>,
    /// The clusters of the documents outside the sample: by each method, in its own numbering, and
    /// last by the consensus.
    pub of_outsiders: Part<Vec<Vec<usize>>>,
}

impl Solution {
    pub fn consensus(&self) -> &[usize] {
        &self.agreement.consensus
    }

    pub fn methods(&self) -> impl Iterator<Item = Method> + '_ {
        self.clusterings.iter().map(|clustering| clustering.method)
    }

    /// The documents of each cluster of the consensus.
    pub fn clusters(&self) -> Vec<Vec<usize>> {
        let mut clusters = vec![Vec::new(); cluster_count(self.consensus())];
        for (document, &cluster) in self.consensus().iter().enumerate() {
            clusters[cluster].push(document);
        }
        clusters
    }

    /// `None` where there is one cluster, or the cluster has one member.
    pub fn silhouette_of(&self, members: &[usize]) -> Option<f64> {
        let sum: f64 = members.iter().map(|&member| self.description.silhouettes[member]).sum();
        (members.len() > 1 && self.description.exemplars.len() > 1)
            .then(|| sum / members.len() as f64)
    }

    /// `None` until it arrives, and where the silhouette has none.
    pub fn stability_of(&self, cluster: usize) -> Option<f64> {
        *self.stability.ready()?.get(cluster)?
    }

    /// Empty until they arrive, and without the texts.
    pub fn words_of(&self, cluster: usize) -> &[String] {
        self.words.ready().and_then(|words| words.get(cluster)).map_or(&[], Vec::as_slice)
    }

    /// The documents that the methods do not all place alike, the most disputed first.
    pub fn disputed(&self) -> Vec<usize> {
        let shares = &self.agreement.vote_share;
        let mut disputed: Vec<usize> =
            (0..shares.len()).filter(|&document| shares[document] < 1.0).collect();
        disputed.arrange_by(|&a, &b| shares[a].total_cmp(&shares[b]));
        disputed
    }
}

impl Plan<'_> {
    fn count_words(&mut self) -> Result<(), Halt> {
        if !self.report.settings.uses(Method::SparseKMeans) || self.report.texts().is_empty() {
            return Ok(());
        }
        self.report.frequencies = Part::Ready(match self.report.text_ids() {
            Some(texts) => self.scheduler.ask(CountWords { texts }).ok_or(Stage::Clustering)?,
            None if self.report.texts().iter().any(|text| text.word_frequencies.is_empty()) => {
                let message = "Sparse k-means counts words, and this analysis was saved without its texts. \
                               Add the original files, or switch that method off.";
                return Err(Problem::new(message).into());
            }
            None => {
                let rows =
                    self.report.texts().iter().map(|text| text.word_frequencies.clone()).collect();
                Arc::new(WordFrequencies { words: Vec::new(), rows })
            }
        });
        Ok(())
    }

    /// Every method's clustering of one group, or of all documents.
    pub fn cluster(
        &mut self,
        group: Option<&[usize]>,
        k: usize,
    ) -> Option<Result<Vec<Clustering>, Problem>> {
        let features = |method| {
            let counted =
                self.report.frequencies.ready().filter(|_| method == Method::SparseKMeans)?;
            Some(match group {
                Some(members) => {
                    members.iter().map(|&member| counted.rows[member].clone()).collect()
                }
                None => counted.rows.clone(),
            })
        };
        let task = |method| Cluster {
            scope: self.scope,
            group: group.map(<[usize]>::to_vec),
            method,
            k,
            tuning: self.report.settings.tuning,
            features: features(method),
        };
        // The later methods are the slower ones, so they start first.
        let tasks: Vec<Cluster> =
            self.report.settings.methods().into_iter().rev().map(task).collect();
        let outputs = self.scheduler.ask_all(tasks)?;
        Some(outputs.iter().rev().map(|output| Ok(Result::clone(output)?)).collect())
    }

    /// `NotAsked` where shuffled labels give the level of chance.
    pub fn chance(&mut self, group: Option<&[usize]>, k: usize) -> Part<Arc<Option<ChanceLevels>>> {
        if k < 2 || self.scope.distance.about().basis != Basis::Neighbourhoods {
            return Part::NotAsked;
        }
        let (scope, group, settings) =
            (self.scope, group.map(<[usize]>::to_vec), &self.report.settings);
        let task = FindChanceLevels {
            scope,
            group,
            k,
            methods: settings.methods(),
            tuning: settings.tuning,
        };
        Part::awaiting(self.scheduler.ask(task))
    }

    pub fn agree(
        &mut self,
        clusterings: &[Clustering],
        chance: Part<Arc<Option<ChanceLevels>>>,
    ) -> Option<Arc<Agreement>> {
        let solutions = clusterings.iter().map(|clustering| clustering.labels.clone()).collect();
        let mut agreement = self.scheduler.ask(Agree { solutions, seed: self.scope.seed })?;
        if let Some(levels) = chance.ready().and_then(|levels| levels.as_ref().as_ref()) {
            levels.apply_to(Arc::make_mut(&mut agreement));
        }
        (chance != Part::Working).then_some(agreement)
    }

    pub(crate) fn solve(&mut self) -> Result<Solution, Halt> {
        self.report.settings.tuning.check().map_err(Problem::from)?;
        let k = self.k()?;
        self.count_words()?;
        let clusterings = self.cluster(None, k);
        let chance = self.chance(None, k);
        let clusterings = clusterings.ok_or(Stage::Clustering)??;
        let agreement = self.agree(&clusterings, chance).ok_or(Stage::Clustering)?;
        let labels = agreement.consensus.clone();
        let description = self
            .scheduler
            .ask(Describe { scope: self.scope, k, labels })
            .ok_or(Stage::Clustering)?;
        let weights = self.named_weights(&clusterings);
        Ok(Solution {
            k,
            clusterings,
            agreement,
            description,
            stability: Part::NotAsked,
            words: Part::NotAsked,
            of_outsiders: Part::NotAsked,
            weights,
        })
    }

    fn named_weights(&self, clusterings: &[Clustering]) -> Vec<(String, f64)> {
        let names = match (&self.report.subject, self.report.frequencies.ready()) {
            (Subject::Table { columns, .. }, _) => columns,
            (_, Some(frequencies)) => &frequencies.words,
            _ => return Vec::new(),
        };
        let weights = clusterings
            .iter()
            .find_map(|clustering| clustering.weights.as_deref())
            .unwrap_or_default();
        let total: f64 = weights.iter().sum();
        let carrying = names.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
        let mut named: Vec<_> =
            carrying.map(|(name, weight)| (name.clone(), weight / total)).collect();
        named.arrange_by(|a, b| b.1.total_cmp(&a.1));
        named
    }

    /// Adds what the first result does not wait for.
    pub fn examine(&mut self, solution: &mut Solution) {
        if solution.k > 1 {
            let labels = solution.consensus().to_vec();
            if let Some(texts) = self.report.text_ids() {
                let words = FindDistinctiveWords { texts, labels: labels.clone() };
                solution.words = Part::awaiting(self.scheduler.ask(words));
            }
            let stability = MeasureStability { scope: self.scope, labels };
            solution.stability = Part::awaiting(self.scheduler.ask(stability));
        }
    }
}
