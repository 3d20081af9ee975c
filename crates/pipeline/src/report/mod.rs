//! Everything that is known of one collection under one choice of settings.
//!
//! The parts that the first result does not wait for are `None` until they arrive.

mod finding;
mod studies;
mod warnings;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{
    Agreement, Clustering, Curve, Error, ExcessSilhouette, Method, Tree, cluster_count,
};
use textkin_corpus::{SharedPassages, Skipped, WordFrequencies};

pub use finding::{Finding, kappa_in_words};
pub use studies::{Across, Group, Groups, Known, Series};

use crate::tasks::{Compared, Description, Labels, Map, Overview, Traits};
use crate::{Arrange, DistanceKind, Problem, Settings, Space, Warning};

/// What was analysed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Subject {
    /// One entry for each name.
    Texts {
        texts: Vec<Compared>,
        traits: Traits,
        has_texts: bool,
    },
    Table {
        name: String,
        columns: Vec<String>,
        notes: Vec<String>,
    },
    Matrix {
        name: String,
        notes: Vec<String>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub settings: Settings,
    pub subject: Subject,
    /// Every list of documents, and every index of one, follows this order.
    pub names: Vec<String>,
    pub skipped: Vec<Skipped>,
    pub space: Arc<Space>,
    pub overview: Arc<Overview>,
    pub labels: Arc<Labels>,
    pub choice: ChoiceOfK,
    /// `None` for two documents, and where only distances were asked for.
    pub solution: Option<Solution>,
    /// The label in focus comes first.
    pub known: Vec<Known>,
    /// `Err` says why the study that was asked for cannot be made.
    pub groups: Option<Result<Groups, String>>,
    pub series: Option<Result<Series, String>>,
    pub map: Option<Arc<Map>>,
    pub joined_tree: Option<Arc<Result<Tree, Error>>>,
    /// For the first of the close pairs, the share of either text's words in shared passages.
    pub overlaps: Option<Arc<Vec<[f64; 2]>>>,
    /// Those of the pair that is being inspected.
    pub passages: Option<([usize; 2], Arc<SharedPassages>)>,
    /// What sparse k-means weighs on texts, if it is on.
    pub frequencies: Option<Arc<WordFrequencies>>,
    /// Present if only a sample of the documents was clustered.
    pub rest: Option<Rest>,
    pub finding: Finding,
    /// Cautions come first.
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChoiceOfK {
    /// 1 where there is no clear structure; `None` with too few documents, or not yet.
    pub recommended: Option<usize>,
    pub runners_up: Vec<usize>,
    /// Whether the recommendation is in. A table's needs all of its criteria.
    pub is_settled: bool,
    /// The criteria conflict, as on a smooth spread or on long or curved clusters.
    pub is_doubtful: bool,
    /// What the recommendation rests on, except for a table.
    pub excess: Option<Arc<ExcessSilhouette>>,
    /// The criteria that have arrived.
    pub curves: Vec<Arc<Curve>>,
    pub criteria_to_come: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solution {
    pub k: usize,
    /// Each in its own numbering; `agreement.matched` has them in that of the consensus.
    pub clusterings: Vec<Clustering>,
    pub agreement: Arc<Agreement>,
    /// Of the consensus, as are the next two.
    pub description: Arc<Description>,
    pub stability: Option<Arc<Vec<Option<f64>>>>,
    pub words: Option<Arc<Vec<Vec<String>>>>,
    /// The words or columns that sparse k-means weighs, heaviest first, with their share of the weight.
    pub weights: Vec<(String, f64)>,
}

/// The documents outside the sample, each given to its nearest exemplar.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rest {
    pub texts: Vec<Compared>,
    /// Their clusters by each method, in its own numbering, and last by the consensus.
    pub labels: Option<Vec<Vec<usize>>>,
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
        *self.stability.as_ref()?.get(cluster)?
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

impl Report {
    /// The distance in use.
    pub fn distance(&self, a: usize, b: usize) -> f64 {
        self.space.distance(self.overview.correction.as_ref(), a, b)
    }

    pub fn distance_title(&self) -> &'static str {
        match (&self.subject, self.settings.distance) {
            (Subject::Texts { .. }, DistanceKind::Ncd) => "NCD",
            (Subject::Texts { .. }, DistanceKind::Corrected) => "Length-corrected distance",
            (Subject::Table { .. }, _) => "Euclidean distance",
            (Subject::Matrix { .. }, _) => "Distance",
        }
    }

    /// What one of the things clustered is called.
    pub fn noun(&self) -> &'static str {
        match &self.subject {
            Subject::Texts { texts, .. } if texts.iter().any(|text| text.name != text.document) => {
                "part"
            }
            Subject::Texts { .. } => "document",
            Subject::Table { .. } => "row",
            Subject::Matrix { .. } => "item",
        }
    }

    pub fn check_k(&self, k: usize) -> Result<(), Problem> {
        crate::problem::check_k(k, self.overview.different, self.noun())
    }

    /// Empty for a table or a matrix.
    pub fn texts(&self) -> &[Compared] {
        match &self.subject {
            Subject::Texts { texts, .. } => texts,
            _ => &[],
        }
    }

    /// The documents by cluster, and within one as they lie on the dendrogram.
    pub fn order_by_cluster(&self) -> Vec<usize> {
        let mut order = self.overview.dendrogram.leaf_order();
        if let Some(solution) = &self.solution {
            order.arrange_by_key(|&document| solution.consensus()[document]);
        }
        order
    }
}
