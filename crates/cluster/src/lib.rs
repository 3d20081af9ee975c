//! From distances or vectors to clusters, their agreement and the choice of k.
//!
//! Every function is pure and takes its own seed, so calls can run in any order on any worker.
//! Labels are numbered from 0 in order of first appearance. Passing labels and distances of
//! different collections (that is, of different lengths) is a caller's bug, and panics.
//!
//! ```
//! use textkin_cluster::{Input, Method, Tuning, compare, three_blobs};
//!
//! let (points, truth) = three_blobs(1);
//! let distances = points.distances();
//! let found = Method::Spectral.run(&Input::new(&distances), 3, 1, &Tuning::default())?;
//! assert!(compare(&truth, &found.labels, 1).adjusted_rand > 0.95);
//! # Ok::<(), textkin_cluster::Error>(())
//! ```

mod agreement;
mod assignment;
mod association;
pub mod attribution;
mod author_groups;
mod choice;
mod eigen;
mod error;
mod generators;
pub mod graph;
mod labels;
mod linkage;
mod matrix;
mod mds;
mod medoid;
mod methods;
mod neighbour_map;
mod neighbourhood;
mod numeric;
mod points;
mod quality;
mod random;
#[cfg(test)]
mod reference;
pub mod steps;
pub mod support;
mod tree;
pub mod verification;

pub use agreement::{
    Agreement, Comparison, Kappa, adjusted_rand, agreement, cohen_kappa, compare, fleiss_kappa,
    landis_koch, matched_clusters, matched_cohen_kappa, normalised_mutual_information,
};
pub use association::Association;
pub use author_groups::author_groups;
pub use choice::{
    Criterion, Curve, CurvePoint, ExcessSilhouette, Recommendation, excess_silhouette, recommend,
};
pub use error::Error;
pub use generators::{elongated, gaussian_blobs, three_blobs, two_rings, uniform_noise};
pub use labels::{cluster_count, renumbered};
pub use linkage::{average_linkage, ward};
pub use matrix::DistanceMatrix;
pub use mds::{Mds, mds};
pub use medoid::medoids;
pub use methods::{Clustering, Graph, Input, Method, Starts, Tuning};
pub use neighbour_map::{neighbour_map, share_of_neighbours_kept};
pub use neighbourhood::{ChanceLevels, Likeness, chance_levels, neighbourhood_distances};
pub use points::Points;
pub use quality::{explained_variance, silhouettes, spearman, stability};
pub use random::sample_indices;
pub use tree::{NEIGHBOUR_JOINING_LIMIT, Node, Tree, neighbour_joining};
