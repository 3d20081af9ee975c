//! The methods' settings.

use serde::{Deserialize, Serialize};

use crate::Error;

/// How a method picks its first prototypes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Starts {
    /// k-means++ seeding that keeps the best of several candidates at each step.
    #[default]
    Greedy,
    /// The textbook start: random items, or for k-means a random partition.
    Random,
}

/// Which affinities spectral clustering keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Graph {
    /// Those to each item's nearest neighbours.
    #[default]
    Neighbours,
    Full,
}

/// Settings that few need to change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tuning {
    pub starts: Starts,
    /// The neural gases' first neighbourhood range λ.
    pub lambda: f64,
    pub graph: Graph,
    /// Fuzzy k-means' m; by default 1 + 2/p in p dimensions, and at most 2.
    pub fuzzifier: Option<f64>,
    /// Sparse k-means' bound on the sum of the weights; by default chosen by permutation.
    pub weight_bound: Option<f64>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            starts: Starts::Greedy,
            lambda: 0.5,
            graph: Graph::Neighbours,
            fuzzifier: None,
            weight_bound: None,
        }
    }
}

impl Tuning {
    /// Refuses a setting outside its range.
    pub fn check(&self) -> Result<(), Error> {
        let ranges = [
            ("λ", Some(self.lambda), 0.0, 1000.0),
            ("fuzzifier", self.fuzzifier, 1.0, 10.0),
            ("weight bound", self.weight_bound, 1.0, 1000.0),
        ];
        for (name, value, above, most) in ranges {
            if value.is_some_and(|value| !(value > above && value <= most)) {
                let accepted = format!("above {above} and at most {most}");
                return Err(Error::BadSetting { name: name.into(), accepted });
            }
        }
        Ok(())
    }
}
