//! Themes in a graph of neighbours over all of the texts.

mod axes;
mod block;
mod carry;
mod compression;
mod fusion;
mod judge;
mod levels;
mod links;
mod neighbours;
mod partition;
mod plain;
mod polish;
mod repetition;
mod search;
mod support;
mod themes;
mod vectors;

pub use carry::{Prediction, carry_labels, carry_places, predict_left_out};
pub use fusion::{Evidence, Signal, fuse};
pub use judge::{Grade, Judgement, judge};
pub use levels::Level;
pub use neighbours::Neighbours;
pub use repetition::{REPETITION_SAMPLE, Repetition, test_repetition};
pub use themes::{Figures, Themes, Verdict, cluster_into, find_themes};
pub use vectors::{Common, Vectors};

/// Up to this many texts, every pair is compared in every signal.
pub const ALL_PAIRS_UP_TO: usize = 400;
