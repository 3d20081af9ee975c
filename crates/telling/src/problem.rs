//! What stands in the way of a result, and what the user can do about that.

use serde::{Deserialize, Serialize};
use textkin_collection::words::{number, quoted_list, some_of};
use textkin_collection::{MAX_DOCUMENTS, Refusal};
use textkin_corpus::{Aspect, Cleanup, Length};
use textkin_likeness::{Distance, MAX_EXACT_DOCUMENTS};
use textkin_studies::questions::groups::MAX_GROUPS;
use textkin_studies::{MAX_SUPPORTED_LEAVES, Need, Obstacle, Settings};

use crate::{words_for, words_for_cleanup};

pub const USUAL_PART_BYTES: usize = 5_000;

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

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.0)
    }
}

fn need_of_texts(need: Need) -> String {
    let without = "this analysis was saved without its texts. Add the original files";
    match need {
        Need::Sizes => "This analysis lacks some of its compressed sizes, and it was saved without its texts. Add the \
                        original files to finish it.".to_owned(),
        Need::Distance(distance) => format!("{} counts words, and {without}.", words_for(distance).title),
        Need::SparseKMeans => format!("Sparse k-means counts words, and {without}, or switch that method off."),
        Need::Passages => "Shared passages can be sought only in the texts. Add the original files.".to_owned(),
        Need::Words => "Words can be counted only in the texts. Add the original files.".to_owned(),
        Need::Support => "Support values need the texts. Add the original files.".to_owned(),
        Need::Study => "This needs the texts. Add the original files.".to_owned(),
    }
}

impl From<&Obstacle> for Problem {
    fn from(obstacle: &Obstacle) -> Self {
        let problem = Self::new(match obstacle {
            Obstacle::NeedsTexts(need) => need_of_texts(*need),
            Obstacle::TooManyPairs(count) => format!(
                "At most {} documents can be compared pair by pair, and there are {}. Cluster a smaller sample.",
                number(MAX_EXACT_DOCUMENTS),
                number(*count)
            ),
            Obstacle::TooFewToCluster(noun) => format!("Clusters need at least three {noun}s."),
            Obstacle::TooFewToStudy(noun) => {
                format!("Labels, groups and series cannot be studied on two {noun}s. Add more.")
            }
            Obstacle::K { k, most: 1, noun } => {
                format!("k is {k}, but nothing tells the {noun}s apart, so k can only be 1.")
            }
            Obstacle::K { k: 0, most, .. } => format!("k is 0, but it must be from 1 to {most}."),
            Obstacle::K { k, most, noun } => {
                format!(
                    "k is {k}, but there are only {most} different {noun}s as they are compared. Choose k from 1 to {most}."
                )
            }
            Obstacle::Method(error) => error.to_string(),
            Obstacle::OneCluster => "With one cluster there is nothing to compare.".to_owned(),
            Obstacle::OneClusterOrClass => {
                "Kappa needs at least two clusters and two labels.".to_owned()
            }
            Obstacle::NoSuchLabel { name, others } if others.is_empty() => {
                format!("There is no label “{name}”. Add a labels file that has such a column.")
            }
            Obstacle::NoSuchLabel { name, others } => {
                format!("There is no label “{name}”. Choose {}.", quoted_list(others, "or"))
            }
            Obstacle::NoClasses(name) => format!(
                "The label “{name}” has no known value, or too many different ones to be classes. Choose another label."
            ),
            Obstacle::NoGroups { label, k, found, noun } => format!(
                "Groups need a label with 2 to {MAX_GROUPS} values that more than {k} {noun}s share, and “{label}” has \
                 {found}. Choose another label{}.",
                if *k > 2 && *found < 2 { ", or fewer clusters in each group" } else { "" }
            ),
            Obstacle::NoOrder { label, cause } => format!("“{label}” gives no order. {cause}"),
            Obstacle::SeriesTooShort(noun) => {
                format!("A series needs at least six {noun}s that are not all the same.")
            }
            Obstacle::NobodyHasASeries(noun) => format!(
                "Each speaker’s {noun}s are a series of their own, and nobody has the six that it needs. Add more sessions."
            ),
            Obstacle::NoSuchFolder { name, others } if others.is_empty() => {
                format!(
                    "There is no folder “{name}” to be an archive. Add it beside the new texts."
                )
            }
            Obstacle::NoSuchFolder { name, others } => format!(
                "There is no folder “{name}” to be an archive. The folders are {}.",
                some_of(others)
            ),
            Obstacle::NoSuchSource(name) => {
                format!(
                    "There is no document “{name}” to be a source. Add that file, or correct the name."
                )
            }
            Obstacle::AmbiguousSource { name, fitting } => {
                format!("The source “{name}” could be {}. Give its whole name.", some_of(fitting))
            }
            Obstacle::TooManyLeaves => {
                format!("Support values are given for up to {MAX_SUPPORTED_LEAVES} texts.")
            }
        });
        if matches!(obstacle, Obstacle::K { .. }) {
            problem.with(Remedy::AutomaticK)
        } else {
            problem
        }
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
    /// Leaves a table's columns on their own scales.
    KeepScales,
    Undo(Cleanup),
    /// Splits each text into parts of the usual length.
    Parts,
    /// Lets in what was excluded.
    IncludeAll,
    /// Compares every pair.
    Exact,
    /// Treats the common passage with this key as a template.
    Template(u32),
    /// Takes the right candidate to be among those given.
    Closed,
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
                (words_for(distance).offer, &format!("--distance {}", distance.id()))
            }
            Self::EqualSamples => ("Use equal-length samples", "--equal-length"),
            Self::DropBoilerplate => ("Leave those lines out", "--drop-boilerplate"),
            Self::StripTimestamps => ("Strip time stamps", "--strip-timestamps"),
            Self::BySpeaker => ("Compare the speakers", "--by-speaker"),
            Self::AllSpeakers => ("Keep all speakers", ""),
            Self::Parts => ("Split the texts into parts", &format!("--parts {USUAL_PART_BYTES}")),
            Self::Standardise => ("Standardise the columns", "--standardise"),
            Self::KeepScales => ("Keep the columns’ own scales", "--no-standardise"),
            Self::Undo(cleanup) => {
                (words_for_cleanup(cleanup).undo, &format!("--keep {}", cleanup.id()))
            }
            Self::IncludeAll => ("Include all again", ""),
            Self::Exact => ("Compare every pair", "--exact"),
            Self::Template(key) => ("Treat it as a template", &format!("--template {key}")),
            Self::Closed => ("It is surely one of these", "--closed"),
            Self::AutomaticK => ("Choose k automatically", "--k auto"),
            Self::K(k) => (&format!("k = {k}"), &format!("--k {k}")),
            Self::WholeSet { k, group_k } => (
                &format!("Cluster the whole set with k = {k}"),
                &format!("--k {k} --group-k {group_k}"),
            ),
        };
        (title.to_owned(), flag.to_owned())
    }

    /// Whether it takes back something that was done unasked, rather than mending a fault.
    pub fn is_undoing(self) -> bool {
        matches!(self, Self::KeepScales | Self::Undo(_))
    }

    pub fn needs_texts(self) -> bool {
        let mut settings = Settings::default();
        self.apply(&mut settings);
        settings.preparation != Settings::default().preparation
            || matches!(self, Self::Exact | Self::Template(_) | Self::Closed)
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
            Self::Standardise => settings.standardise = Some(true),
            Self::KeepScales => settings.standardise = Some(false),
            Self::Undo(cleanup) => settings.preparation.switched_off.extend([cleanup]),
            Self::IncludeAll => settings.excluded.clear(),
            Self::Exact => settings.sample = Some(MAX_DOCUMENTS),
            Self::Template(key) => settings.templates.push(key),
            Self::Closed => settings.closed = true,
            Self::AutomaticK => settings.k = None,
            Self::K(k) => settings.k = Some(k),
            Self::WholeSet { k, group_k } => {
                (settings.k, settings.group_k) = (Some(k), Some(group_k))
            }
        }
    }
}
