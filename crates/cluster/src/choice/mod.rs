//! How many clusters there are, if any.

mod excess;
mod fit_curves;
mod gap;
mod recommendation;
mod resampling;
mod space;

use serde::{Deserialize, Serialize};

pub use excess::{ExcessSilhouette, excess_silhouette};
pub use recommendation::{Recommendation, recommend};

use crate::Input;
use crate::random::Random;

/// A way to choose k.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Criterion {
    Elbow,
    Gap,
    CrossValidation,
    PredictionStrength,
    Silhouette,
    /// For tables only. It alone does not assume round clusters.
    MixtureBic,
}

/// A criterion's value at one k.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurvePoint {
    pub k: usize,
    pub value: f64,
    /// Half the length of the error bar.
    pub error: Option<f64>,
}

/// A criterion's values and its choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    pub criterion: Criterion,
    /// By ascending k, as far as the number of items allows; perhaps empty.
    pub points: Vec<CurvePoint>,
    /// `None` where the criterion cannot judge: with too few items, or a curve that never turns.
    pub choice: Option<usize>,
}

/// A curve's points and its choice.
type Verdict = (Vec<CurvePoint>, Option<usize>);

impl Criterion {
    /// The criteria that work on any input.
    pub const ALL: [Criterion; 5] =
        [Self::Elbow, Self::Gap, Self::CrossValidation, Self::PredictionStrength, Self::Silhouette];

    /// Those, and the one that needs a table.
    pub const FOR_TABLES: [Criterion; 6] = [
        Self::Elbow,
        Self::Gap,
        Self::CrossValidation,
        Self::PredictionStrength,
        Self::Silhouette,
        Self::MixtureBic,
    ];

    /// The name in files and on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Elbow => "elbow",
            Self::Gap => "gap",
            Self::CrossValidation => "cross-validation",
            Self::PredictionStrength => "prediction-strength",
            Self::Silhouette => "silhouette",
            Self::MixtureBic => "mixture-bic",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Elbow => "Elbow",
            Self::Gap => "Gap statistic",
            Self::CrossValidation => "Cross-validation",
            Self::PredictionStrength => "Prediction strength",
            Self::Silhouette => "Silhouette",
            Self::MixtureBic => "Mixture BIC",
        }
    }

    /// What it asks, in one sentence.
    pub fn question(self) -> &'static str {
        match self {
            Self::Elbow => "After how many clusters does adding another stop helping much?",
            Self::Gap => "When are the clusters tighter than those found in evenly spread noise?",
            Self::CrossValidation => {
                "For which k do two separate samples disagree least about a third?"
            }
            Self::PredictionStrength => {
                "How many clusters found in one half turn up again in the other half?"
            }
            Self::Silhouette => {
                "For which k is everything most clearly nearer to its own cluster than to the next?"
            }
            Self::MixtureBic => {
                "How many bell-shaped clouds, round or stretched, describe the rows most simply?"
            }
        }
    }

    /// What the curve's values are, for labelling its axis.
    pub fn measure(self) -> &'static str {
        match self {
            Self::Elbow => "Spread within clusters",
            Self::Gap => "Gap",
            Self::CrossValidation => "Share of pairs disputed",
            Self::PredictionStrength => "Share of pairs kept together",
            Self::Silhouette => "Mean silhouette",
            Self::MixtureBic => "BIC (lower is better)",
        }
    }

    /// Judges each k up to `max_k`, by k-means on a table and by median k-means on distances alone.
    pub fn evaluate(self, input: &Input, max_k: usize, seed: u64) -> Curve {
        let n = input.distances.len();
        assert!(
            input.points.is_none_or(|points| points.len() == n),
            "there must be one row for each item"
        );
        let random = &mut Random::new(seed, self.id());
        let max_k = max_k.min(input.distances.distinct_count()).min(n.saturating_sub(1));
        let (points, choice) = match self {
            _ if max_k < 2 => Verdict::default(),
            Self::Elbow => fit_curves::elbow(input, max_k, random),
            Self::Gap => gap::on_principal_axes(input, max_k, random),
            Self::CrossValidation => resampling::cross_validation(input, max_k, random),
            Self::PredictionStrength => resampling::prediction_strength(input, max_k, random),
            Self::Silhouette => fit_curves::silhouette(input, max_k, random),
            Self::MixtureBic => fit_curves::mixture_bic(input, max_k, random),
        };
        Curve { criterion: self, points, choice }
    }
}
