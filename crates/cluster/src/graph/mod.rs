//! Themes in a graph of neighbours over all of the texts.

pub(crate) mod axes;
mod block;
mod carry;
mod compression;
mod eights;
mod embeddings;
mod fusion;
mod judge;
mod levels;
mod links;
mod mixing;
mod neighbours;
mod partition;
mod plain;
mod polish;
mod repetition;
mod search;
mod support;
mod themes;
mod vectors;

pub use carry::{Prediction, carry_places, nearest_members, predict_left_out};
pub use embeddings::{Direction, Embeddings, Trial, directions};
pub use fusion::{Evidence, closeness, fuse};
pub use judge::{Grade, Judgement, judge};
pub use levels::Level;
pub use neighbours::Neighbours;
pub use repetition::{REPETITION_SAMPLE, Repetition, test_repetition};
pub use themes::{Figures, Themes, Verdict, cluster_into, find_themes, silhouettes_in_graph};
pub use vectors::{Common, Vectors};
