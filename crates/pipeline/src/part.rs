//! A part of a report, or the reason why it is not there.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Part<T> {
    #[default]
    NotAsked,
    Working,
    /// With the cause and the remedy.
    Impossible(String),
    Ready(T),
}

impl<T> Part<T> {
    /// From the scheduler's answer, which is `None` while the task is under way.
    pub(crate) fn awaiting(answer: Option<T>) -> Self {
        answer.map_or(Self::Working, Self::Ready)
    }

    /// The same for a step that can fail.
    pub(crate) fn attempting(answer: Result<Option<T>, String>) -> Self {
        answer.map_or_else(Self::Impossible, Self::awaiting)
    }

    pub fn ready(&self) -> Option<&T> {
        if let Self::Ready(value) = self { Some(value) } else { None }
    }

    pub fn is_ready(&self) -> bool {
        self.ready().is_some()
    }

    pub fn obstacle(&self) -> Option<&str> {
        if let Self::Impossible(reason) = self { Some(reason) } else { None }
    }
}
