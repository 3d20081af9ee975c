//! Clustering by one method, and weighing the solutions.

use serde::{Deserialize, Serialize};
use textkin_cluster::graph::{Judgement, Neighbours, judge, silhouettes_in_graph};
use textkin_cluster::{
    Agreement, ChanceLevels, Clustering, Error, Input, Method, Points, Tuning, agreement,
    chance_levels, cluster_count, explained_variance, medoids, neighbourhood_distances, renumbered,
    silhouettes, stability,
};
use textkin_corpus::{WordFrequencies, word_frequencies};
use textkin_jobs::{Fingerprint, Needs, Shared, Work, Worker};
use textkin_likeness::Measurements;

use super::choice::judged;
use crate::plan::SeededSpace;

/// Sparse k-means chooses among this many of the commonest words.
const FEATURE_WORDS: usize = 200;

#[derive(Serialize, Deserialize)]
pub struct CountWords(pub Vec<Fingerprint>);

impl Work for CountWords {
    type Output = WordFrequencies;

    fn needs(&self) -> Needs {
        Needs::texts(&self.0)
    }

    fn run(&self, worker: &mut Worker) -> WordFrequencies {
        word_frequencies(&worker.texts(&self.0), FEATURE_WORDS)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Cluster {
    pub on: SeededSpace,
    pub method: Method,
    /// A group or a sample gets fewer clusters if it must.
    pub k: usize,
    pub tuning: Tuning,
    /// Word frequencies, one row for each member.
    pub features: Option<Vec<Vec<f64>>>,
}

impl Work for Cluster {
    type Output = Result<Clustering, Error>;

    fn needs(&self) -> Needs {
        self.on.needs()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let space = self.on.open(worker);
        let (fit, members) = (space.fit(), &space.members);
        let k = self.k.min(fit.matrix.distinct_count());
        // Texts without a single word leave nothing to count.
        let features =
            self.features.as_ref().and_then(|rows| Points::from_rows(&members.once(rows)).ok());
        let input = Input {
            distances: &fit.to_cluster(k),
            points: space.points(),
            features: features.as_ref(),
        };
        let (found, firsts) = (
            self.method.run(&input, k, self.on.seed, &self.tuning)?,
            Vec::from_iter(members.firsts()),
        );
        Ok(Clustering {
            labels: members.repeated(&found.labels),
            exemplars: found.exemplars.iter().map(|&row| firsts[row]).collect(),
            memberships: found.memberships.as_ref().map(|all| members.repeated(all)),
            ..found
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Agree {
    pub solutions: Vec<Vec<usize>>,
    pub seed: u64,
}

impl Work for Agree {
    type Output = Agreement;

    fn run(&self, _: &mut Worker) -> Agreement {
        agreement(&self.solutions, self.seed)
    }
}

/// The same in the numbering of clusters that are not the solutions' vote.
#[derive(Serialize, Deserialize)]
pub struct AgreeWith(pub Agree, pub Vec<usize>);

impl Work for AgreeWith {
    type Output = Agreement;

    fn run(&self, worker: &mut Worker) -> Agreement {
        self.0.run(worker).numbered_as(&self.1)
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindChanceLevels {
    pub on: SeededSpace,
    pub k: usize,
    pub methods: Vec<Method>,
    pub tuning: Tuning,
}

impl Work for FindChanceLevels {
    type Output = Option<ChanceLevels>;

    fn needs(&self) -> Needs {
        self.on.needs()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let fit = self.on.open(worker).fit();
        let likeness = fit.likeness.as_ref()?;
        chance_levels(
            likeness,
            self.k.min(likeness.len()),
            &self.methods,
            &self.tuning,
            self.on.seed,
        )
        .ok()
    }
}

/// Its lists, like those of its result, are for the different documents.
#[derive(Serialize, Deserialize)]
pub struct Describe {
    pub on: SeededSpace,
    /// For texts.
    pub graph: Option<(Shared<Neighbours>, Shared<Measurements>)>,
    /// `None` for an edited scheme. Its texts' neighbours' vote stands in for their silhouettes, which
    /// would take too long after each edit.
    pub k: Option<usize>,
    pub labels: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Description {
    pub exemplars: Vec<usize>,
    pub silhouettes: Vec<f64>,
    pub length_effect: Option<f64>,
    pub judgement: Option<Judgement>,
}

impl Work for Describe {
    type Output = Description;

    fn needs(&self) -> Needs {
        self.graph.iter().fold(self.on.needs(), |needs, graph| needs.and(&graph.0).and(&graph.1))
    }

    fn run(&self, worker: &mut Worker) -> Description {
        let (space, labels) = (self.on.open(worker), &self.labels);
        let graph =
            self.graph.as_ref().map(|graph| (worker.shared(&graph.0), worker.shared(&graph.1)));
        let judgement = graph.as_ref().map(|graph| judge(&graph.0, labels));
        let (exemplars, silhouettes) = match graph.as_ref().zip(judgement.as_ref()) {
            Some((_, judgement)) if self.k.is_none() => {
                (judgement.central.clone(), judgement.fit.iter().map(|&fit| fit.into()).collect())
            }
            Some((graph, judgement)) if space.members.different() < labels.len() => {
                (judgement.central.clone(), silhouettes_in_graph(&graph.0, labels))
            }
            _ => {
                let fit = space.fit();
                (
                    medoids(&fit.matrix, labels),
                    silhouettes(&fit.to_cluster(self.k.unwrap_or(1)), labels),
                )
            }
        };
        let length_effect = graph.filter(|_| cluster_count(labels) > 1).and_then(|(_, found)| {
            let known = found.alone.iter().zip(labels).filter(|text| *text.0 > 0);
            let (sizes, labels): (Vec<f64>, Vec<usize>) =
                known.map(|(&bits, &label)| (libm::log(bits.into()), label)).unzip();
            explained_variance(&sizes, &renumbered(&labels))
        });
        Description { exemplars, silhouettes, length_effect, judgement }
    }
}

#[derive(Serialize, Deserialize)]
pub struct MeasureStability {
    pub on: SeededSpace,
    /// For the sample, which may lack some of the clusters.
    pub labels: Vec<usize>,
    pub clusters: usize,
}

impl Work for MeasureStability {
    type Output = Vec<Option<f64>>;

    fn needs(&self) -> Needs {
        self.on.needs()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let (members, space) = judged(&self.on, worker);
        let (fit, labels) =
            (space.fit(), Vec::from_iter(members.iter().map(|&at| self.labels[at])));
        // Neighbourhoods are worked out afresh in each resample, or they would carry the answer into it.
        let resampled = |rows: &[usize], k| match &fit.likeness {
            Some(likeness) => neighbourhood_distances(&likeness.subset(rows), k),
            None => fit.matrix.subset(rows),
        };
        let mut overlaps = stability(resampled, &space.members.once(&labels), self.on.seed);
        overlaps.resize(self.clusters, None);
        overlaps
    }
}
