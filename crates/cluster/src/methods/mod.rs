//! The clustering methods: what they take, what they return, and the list of them.

mod affinity_propagation;
mod fuzzy_k_means;
pub(crate) mod gaussian_mixture;
pub(crate) mod k_means;
mod kernel_k_means;
pub(crate) mod median_k_means;
mod median_neural_gas;
mod relational_neural_gas;
mod sparse_k_means;
mod spectral;

mod gas;
mod job;
mod messages;
mod seeding;
mod tuning;

use serde::{Deserialize, Serialize};

pub use tuning::{Graph, Starts, Tuning};

use crate::random::Random;
use crate::{DistanceMatrix, Error, Points};
use job::{Fit, Job};

/// What each method's file provides.
struct Algorithm {
    id: &'static str,
    title: &'static str,
    explanation: &'static str,
    reference: (&'static str, &'static str),
    fit: fn(&Job, &mut Random) -> Fit,
}

macro_rules! methods {
    ($($variant:ident => $module:ident,)*) => {
        /// A way to cluster.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Method { $($variant,)* }

        impl Method {
            pub const ALL: [Method; [$(Method::$variant),*].len()] = [$(Method::$variant),*];

            // Field by field, so that a program that only names the methods does not link their code.
            /// The name in files and on the command line.
            pub fn id(self) -> &'static str {
                match self { $(Method::$variant => const { $module::ALGORITHM.id },)* }
            }

            pub fn title(self) -> &'static str {
                match self { $(Method::$variant => const { $module::ALGORITHM.title },)* }
            }

            /// One sentence on how it works.
            pub fn explanation(self) -> &'static str {
                match self { $(Method::$variant => const { $module::ALGORITHM.explanation },)* }
            }

            /// Its paper, as cited in a text and as an entry in a list of references.
            pub fn reference(self) -> (&'static str, &'static str) {
                match self { $(Method::$variant => const { $module::ALGORITHM.reference },)* }
            }

            fn fit(self, job: &Job, random: &mut Random) -> Fit {
                match self { $(Method::$variant => ($module::ALGORITHM.fit)(job, random),)* }
            }
        }
    };
}

methods! {
    MedianKMeans => median_k_means,
    MedianNeuralGas => median_neural_gas,
    RelationalNeuralGas => relational_neural_gas,
    Spectral => spectral,
    AffinityPropagation => affinity_propagation,
    KMeans => k_means,
    KernelKMeans => kernel_k_means,
    FuzzyKMeans => fuzzy_k_means,
    GaussianMixture => gaussian_mixture,
    SparseKMeans => sparse_k_means,
}

impl Method {
    /// The five that run unless others are asked for.
    pub const DEFAULT: [Method; 5] = [
        Method::MedianKMeans,
        Method::MedianNeuralGas,
        Method::RelationalNeuralGas,
        Method::Spectral,
        Method::AffinityPropagation,
    ];

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|method| method.id() == id)
    }

    /// Finds k clusters, or as near to k as it can, with a note. Duplicates share a cluster.
    pub fn run(
        self,
        input: &Input,
        k: usize,
        seed: u64,
        tuning: &Tuning,
    ) -> Result<Clustering, Error> {
        let job = Job::new(input, k, tuning)?;
        let fit = if k == job.distinct.len() {
            Fit::new(job.originals.clone(), 0.0, true)
        } else {
            self.fit(&job, &mut Random::new(seed, self.id()))
        };
        Ok(job.finish(self, fit))
    }
}

/// One collection of items, in every form in which it is known.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub distances: &'a DistanceMatrix,
    /// A table's columns. Without them, vector methods use an MDS of the distances.
    pub points: Option<&'a Points>,
    /// What sparse k-means weighs, taken at the scale given. Without them, it uses the points.
    pub features: Option<&'a Points>,
}

impl<'a> Input<'a> {
    /// Items known only by their distances.
    pub fn new(distances: &'a DistanceMatrix) -> Self {
        Self { distances, points: None, features: None }
    }
}

/// One method's solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clustering {
    pub method: Method,
    /// Each item's cluster, numbered by first appearance.
    pub labels: Vec<usize>,
    /// For each cluster, the member that stands for it.
    pub exemplars: Vec<usize>,
    /// The method's own cost, not comparable with another's; 0 where each different item is alone.
    pub cost: f64,
    pub converged: bool,
    /// `[item][cluster]`, each row summing to 1. Clusters that won no item come last.
    pub memberships: Option<Vec<Vec<f64>>>,
    /// Sparse k-means' weight for each feature or column; their squares sum to 1.
    pub weights: Option<Vec<f64>>,
    /// A mixture's Bayesian information criterion; lower is better.
    pub bic: Option<f64>,
    /// Anything the user should know, such as that k could not be reached.
    pub note: Option<String>,
}
