//! A result, or the reason why it is not there.

use serde::{Deserialize, Serialize};
use textkin_likeness::Delay;
use textkin_signals::Lacking;

use crate::{Need, Obstacle};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Part<T> {
    #[default]
    NotAsked,
    Working,
    Impossible(Obstacle),
    Ready(T),
}

impl<T> Part<T> {
    pub fn ready(&self) -> Option<&T> {
        if let Self::Ready(value) = self { Some(value) } else { None }
    }

    pub fn is_ready(&self) -> bool {
        self.ready().is_some()
    }

    pub fn obstacle(&self) -> Option<&Obstacle> {
        if let Self::Impossible(reason) = self { Some(reason) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Preparing,
    FindingNeighbours,
    Compressing,
    CountingWords,
    ChoosingK,
    Clustering,
    /// The first result is in, and the rest is arriving.
    LookingCloser,
}

/// Why planning stopped short of a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    NotAsked,
    Waiting(Stage),
    Stuck(Obstacle),
}

impl<T> From<Result<T, Halt>> for Part<T> {
    fn from(planned: Result<T, Halt>) -> Self {
        match planned {
            Ok(value) => Self::Ready(value),
            Err(Halt::NotAsked) => Self::NotAsked,
            Err(Halt::Waiting(_)) => Self::Working,
            Err(Halt::Stuck(obstacle)) => Self::Impossible(obstacle),
        }
    }
}

impl From<Stage> for Halt {
    fn from(stage: Stage) -> Self {
        Self::Waiting(stage)
    }
}

impl From<Obstacle> for Halt {
    fn from(obstacle: Obstacle) -> Self {
        Self::Stuck(obstacle)
    }
}

impl From<Delay> for Halt {
    fn from(delay: Delay) -> Self {
        match delay {
            Delay::Compressing => Stage::Compressing.into(),
            Delay::CountingWords => Stage::CountingWords.into(),
            Delay::FindingNeighbours => Stage::FindingNeighbours.into(),
            Delay::NoSizes => Obstacle::NeedsTexts(Need::Sizes).into(),
            Delay::NoWords(distance) => Obstacle::NeedsTexts(Need::Distance(distance)).into(),
            Delay::TooMany(count) => Obstacle::TooManyPairs(count).into(),
        }
    }
}

impl From<Lacking> for Halt {
    fn from(lacking: Lacking) -> Self {
        Delay::from(lacking).into()
    }
}

/// Like collecting into a `Result`, but it never stops early: each answer is asked for.
pub(crate) fn all<T>(answers: impl Iterator<Item = Result<T, Halt>>) -> Result<Vec<T>, Halt> {
    answers.collect::<Vec<_>>().into_iter().collect()
}
