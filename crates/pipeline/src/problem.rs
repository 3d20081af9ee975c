//! What stands in the way of a result, and what the user can do about that.

use serde::{Deserialize, Serialize};
use textkin_corpus::{Aspect, Length};

use crate::{Distance, MAX_DOCUMENTS, Settings, USUAL_PART_BYTES};

/// Why there is no result. The message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub message: String,
    pub remedy: Option<Remedy>,
    /// What about a file's reading may be the cause.
    pub aspect: Option<Aspect>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), remedy: None, aspect: None }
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

/// A change of settings that is offered in one click.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remedy {
    IgnoreCase,
    Distance(Distance),
    EqualSamples,
    DropBoilerplate,
    StripTimestamps,
    BySpeaker,
    /// Keeps everybody's words.
    AllSpeakers,
    Standardise,
    /// Splits each text into parts of the usual length.
    Parts,
    /// Lets in what was excluded.
    IncludeAll,
    /// Compares every pair.
    Exact,
    AutomaticK,
    K(usize),
    /// A k for the whole set that leaves the groups' own as it is.
    WholeSet {
        k: usize,
        group_k: usize,
    },
}

impl Remedy {
    /// The words on its button, and the command's flag if it has one.
    pub fn title_and_flag(self) -> (String, String) {
        let (title, flag): (&str, &str) = match self {
            Self::IgnoreCase => ("Ignore case", "--ignore-case"),
            Self::Distance(distance) => {
                (distance.about().offer, &format!("--distance {}", distance.id()))
            }
            Self::EqualSamples => ("Use equal-length samples", "--equal-length"),
            Self::DropBoilerplate => ("Leave those lines out", "--drop-boilerplate"),
            Self::StripTimestamps => ("Strip time stamps", "--strip-timestamps"),
            Self::BySpeaker => ("Compare the speakers", "--by-speaker"),
            Self::AllSpeakers => ("Keep all speakers", ""),
            Self::Parts => ("Split the texts into parts", &format!("--parts {USUAL_PART_BYTES}")),
            Self::Standardise => ("Standardise the columns", "--standardise"),
            Self::IncludeAll => ("Include all again", ""),
            Self::Exact => ("Compare every pair", "--exact"),
            Self::AutomaticK => ("Choose k automatically", "--k auto"),
            Self::K(k) => (&format!("k = {k}"), &format!("--k {k}")),
            Self::WholeSet { k, group_k } => (
                &format!("Cluster the whole set with k = {k}"),
                &format!("--k {k} --group-k {group_k}"),
            ),
        };
        (title.to_owned(), flag.to_owned())
    }

    pub fn needs_texts(self) -> bool {
        let mut settings = Settings::default();
        self.apply(&mut settings);
        settings.preparation != Settings::default().preparation || self == Self::Exact
    }

    pub fn apply(self, settings: &mut Settings) {
        match self {
            Self::IgnoreCase => settings.preparation.ignore_case = true,
            Self::Distance(distance) => settings.distance = distance,
            Self::EqualSamples => settings.preparation.length = Length::EqualSamples,
            Self::DropBoilerplate => settings.preparation.drop_boilerplate = true,
            Self::StripTimestamps => settings.preparation.strip_timestamps = true,
            Self::Parts => settings.preparation.length = Length::Parts { bytes: USUAL_PART_BYTES },
            Self::BySpeaker => settings.preparation.by_speaker = true,
            Self::AllSpeakers => {
                settings.preparation.kept_speakers.clear();
                settings.preparation.dropped_speakers.clear();
            }
            Self::Standardise => settings.standardise = true,
            Self::IncludeAll => settings.excluded.clear(),
            Self::Exact => settings.sample = Some(MAX_DOCUMENTS),
            Self::AutomaticK => settings.k = None,
            Self::K(k) => settings.k = Some(k),
            Self::WholeSet { k, group_k } => {
                (settings.k, settings.group_k) = (Some(k), Some(group_k))
            }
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
