//! Do measures that count words find the same clusters?

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{Comparison, DistanceMatrix, cluster_count, compare, sample_indices, ward};
use textkin_jobs::{Fingerprint, Needs, Runner, Work, Worker, runners};
use textkin_likeness::Distance;
use textkin_signals::Material;

use super::Study;
use crate::part::all;
use crate::plan::Plan;
use crate::{CRITERIA_SAMPLE, Halt, Need, Obstacle, Results, Solution};

const MEASURES: [Distance; 2] = [Distance::Delta, Distance::Tfidf];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SecondOpinion {
    /// The places of those that were judged: all, or a sample of very many.
    pub documents: Vec<usize>,
    pub opinions: Vec<Arc<Opinion>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Opinion {
    pub distance: Distance,
    /// For each document that was judged, in the numbering of the consensus.
    pub labels: Vec<usize>,
    pub comparison: Comparison,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AskOtherMeasure {
    texts: Vec<Fingerprint>,
    consensus: Vec<usize>,
    distance: Distance,
    delta_words: usize,
    seed: u64,
}

impl Work for AskOtherMeasure {
    type Output = Opinion;

    fn needs(&self) -> Needs {
        Needs::texts(&self.texts)
    }

    fn run(&self, worker: &mut Worker) -> Opinion {
        let cosines = self
            .distance
            .measure(Material { texts: &worker.texts(&self.texts), sizes: None }, self.delta_words);
        // The root of a cosine distance is Euclidean, as Ward's method needs.
        let distances = DistanceMatrix::from_fn(self.texts.len(), |a, b| cosines.get(a, b).sqrt());
        let k = cluster_count(&self.consensus);
        let own = ward(&distances.expect("word distances are finite"), k);
        let comparison = compare(&self.consensus, &own, self.seed);
        let labels = own
            .iter()
            .map(|&cluster| comparison.matching[cluster].unwrap_or(k + cluster))
            .collect();
        Opinion { distance: self.distance, labels, comparison }
    }
}

impl SecondOpinion {
    /// The places among `documents` of those that this opinion puts elsewhere.
    pub fn disputed(&self, results: &Results, opinion: &Opinion) -> Vec<usize> {
        let consensus = results.solution.ready().map_or(&[][..], |it| &it.clusters);
        (0..self.documents.len())
            .filter(|&at| opinion.labels[at] != consensus[self.documents[at]])
            .collect()
    }
}

impl Study for SecondOpinion {
    fn runners() -> Vec<Runner> {
        runners![AskOtherMeasure]
    }

    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Result<Self, Halt> {
        let solution = solution.filter(|_| plan.roster.is_of_texts()).ok_or(Halt::NotAsked)?;
        if solution.count() < 2 {
            return Err(Obstacle::OneCluster.into());
        }
        let (places, seed) = (plan.measured.sample.places(), plan.seed());
        let documents = Vec::from_iter(
            sample_indices(places.len(), CRITERIA_SAMPLE, seed).into_iter().map(|at| places[at]),
        );
        let consensus = Vec::from_iter(documents.iter().map(|&at| solution.clusters[at]));
        let (delta_words, in_use) = (plan.settings.words_for_delta(), plan.measured.space.distance);
        let opinion = |distance: Distance| {
            plan.remembered(
                "second_opinion",
                &(distance.id(), delta_words, seed, &documents, &consensus),
                |plan| {
                    let texts = plan.texts(Need::Study)?;
                    let texts = documents.iter().map(|&at| texts[at]).collect();
                    plan.ask(AskOtherMeasure {
                        texts,
                        consensus: consensus.clone(),
                        distance,
                        delta_words,
                        seed,
                    })
                },
            )
        };
        let opinions = all(MEASURES.into_iter().filter(|&other| other != in_use).map(opinion))?;
        Ok(Self { documents, opinions })
    }
}
