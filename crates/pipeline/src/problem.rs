//! What stands in the way of a result or casts doubt on it, and what the user can do about that.

use serde::{Deserialize, Serialize};
use textkin_corpus::Length;

use crate::{DistanceKind, Settings};

/// Why there is no result. The message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub message: String,
    pub remedy: Option<Remedy>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), remedy: None }
    }

    #[must_use]
    pub fn with(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }
}

impl From<textkin_cluster::Error> for Problem {
    fn from(error: textkin_cluster::Error) -> Self {
        Self::new(error.to_string())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    Length,
    Capitals,
    Boilerplate,
    ShortTexts,
    Transcripts,
    Copies,
    Skipped,
    Labels,
    Table,
    Method,
    Structure,
    Sample,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub topic: Topic,
    /// Whether it puts the finding in doubt, rather than being worth knowing.
    pub is_caution: bool,
    pub text: String,
    pub remedies: Vec<Remedy>,
}

/// A change of settings that is offered in one click.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remedy {
    IgnoreCase,
    CorrectedDistance,
    EqualSamples,
    DropBoilerplate,
    StripTimestamps,
    Standardise,
    AutomaticK,
}

impl Remedy {
    /// The words on its button, and the command's flag.
    pub fn title_and_flag(self) -> (&'static str, &'static str) {
        match self {
            Self::IgnoreCase => ("Ignore case", "--ignore-case"),
            Self::CorrectedDistance => ("Correct for length", "--distance corrected"),
            Self::EqualSamples => ("Use equal-length samples", "--equal-length"),
            Self::DropBoilerplate => ("Leave those lines out", "--drop-boilerplate"),
            Self::StripTimestamps => ("Strip time stamps", "--strip-timestamps"),
            Self::Standardise => ("Standardise the columns", "--standardise"),
            Self::AutomaticK => ("Choose k automatically", "--k auto"),
        }
    }

    pub fn needs_texts(self) -> bool {
        !matches!(self, Self::CorrectedDistance | Self::Standardise | Self::AutomaticK)
    }

    pub fn apply(self, settings: &mut Settings) {
        match self {
            Self::IgnoreCase => settings.preparation.ignore_case = true,
            Self::CorrectedDistance => settings.distance = DistanceKind::Corrected,
            Self::EqualSamples => settings.preparation.length = Length::EqualSamples,
            Self::DropBoilerplate => settings.preparation.drop_boilerplate = true,
            Self::StripTimestamps => settings.preparation.strip_timestamps = true,
            Self::Standardise => settings.standardise = true,
            Self::AutomaticK => settings.k = None,
        }
    }
}

/// Refuses a k that `most` different things cannot give.
pub(crate) fn check_k(k: usize, most: usize, noun: &str) -> Result<(), Problem> {
    let message = match k {
        _ if most == 1 && k != 1 => {
            format!("k is {k}, but the {noun}s are all the same, so k can only be 1.")
        }
        0 => format!("k is 0, but it must be from 1 to {most}."),
        _ if k > most => format!(
            "k is {k}, but there are only {most} different {noun}s. Choose k from 1 to {most}."
        ),
        _ => return Ok(()),
    };
    Err(Problem::new(message).with(Remedy::AutomaticK))
}
