//! The choices that a program can make.

use textkin_pipeline::{DistanceKind, Settings};

/// How the distance between two texts is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// The normalised compression distance: 0 for one text, and about 1 for unrelated ones.
    #[default]
    Ncd,
    /// A distance that follows the texts' lengths less. It depends on the whole collection.
    Corrected,
}

/// The settings of an analysis. By default k is chosen from the evidence, and texts are unchanged.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Options(pub(crate) Settings);

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for `k` clusters instead of the recommended number.
    pub fn k(mut self, k: usize) -> Self {
        self.0.k = Some(k);
        self
    }

    /// Chooses the distance.
    pub fn distance(mut self, distance: Distance) -> Self {
        self.0.distance = match distance {
            Distance::Ncd => DistanceKind::Ncd,
            Distance::Corrected => DistanceKind::Corrected,
        };
        self
    }

    /// Compares the texts in lower case.
    pub fn ignore_case(mut self, ignore: bool) -> Self {
        self.0.preparation.ignore_case = ignore;
        self
    }

    /// Seeds every random choice. The default is 1.
    pub fn seed(mut self, seed: u32) -> Self {
        self.0.seed = seed;
        self
    }
}
