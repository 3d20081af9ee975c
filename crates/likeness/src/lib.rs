//! From signals to distances and neighbours. This crate holds no prose.
//!
//! [`Measuring`] asks for what the chosen [`Distance`] needs and no more. It gives the [`Space`] of
//! a [`Sample`], which is everything unless there is very much, and a graph of neighbours for the rest.

mod auto;
mod corrected;
mod distance;
mod distinct;
mod fitted;
mod focus;
mod matrix;
mod measurements;
mod measuring;
mod sample;
mod space;
pub mod style;

pub use auto::{Fusion, Weights, likeness_in_subject, repetition_of, term_vectors};
pub use distance::Distance;
pub use distinct::Distinct;
pub use fitted::{Fit, Fitted};
pub use focus::Focus;
pub use matrix::Matrix;
pub use measurements::Measurements;
pub use measuring::{Delay, Measured, Measuring, Recipe};
pub use sample::{MAX_EXACT_DOCUMENTS, Member, Sample, USUAL_EXACT_DOCUMENTS, USUAL_SAMPLE};
pub use space::{Pairs, Space};

pub fn runners() -> Vec<textkin_jobs::Runner> {
    textkin_jobs::runners![
        auto::Fuse,
        auto::ListPairs,
        auto::Reorder,
        auto::TestRepetition,
        measurements::FindStandIns,
        measuring::MeasureWords,
        space::ListNeighbours
    ]
}
