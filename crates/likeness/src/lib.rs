//! From signals to distances and neighbours. This crate holds no prose.
//!
//! [`Measuring`] asks for what the chosen [`Distance`] needs and no more. It gives the [`Space`] of
//! a [`Sample`], which is everything unless there is very much, and a graph of neighbours for the rest.

mod corrected;
mod distance;
mod distinct;
mod fitted;
mod matrix;
mod measuring;
mod sample;
mod space;

pub use distance::Distance;
pub use distinct::Distinct;
pub use fitted::{Fit, Fitted};
pub use matrix::Matrix;
pub use measuring::{Delay, Measured, Measurements, Measuring, Recipe};
pub use sample::{MAX_EXACT_DOCUMENTS, Member, Sample, USUAL_EXACT_DOCUMENTS, USUAL_SAMPLE};
pub use space::{Pairs, Space};

pub fn runners() -> Vec<textkin_jobs::Runner> {
    textkin_jobs::runners![
        measuring::MeasureWords,
        measuring::FindNeighbours,
        measuring::FindStandIns
    ]
}
