//! Which words mark each cluster and each label.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_corpus::{KeyWords, key_words};
use textkin_jobs::{Fingerprint, Needs, Runner, Shared, Work, Worker, runners};

use super::Study;
use super::labels::labels_to_compare;
use crate::part::all;
use crate::plan::Plan;
use crate::{Halt, Need, Part, Solution, Stage};

/// A label with more values is an identifier.
const MOST_CLASSES: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Words {
    /// Empty with one cluster.
    pub of_clusters: Arc<Vec<KeyWords>>,
    /// For each label, its name, its values and their words.
    pub of_labels: Vec<(String, Vec<String>, Arc<Vec<KeyWords>>)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FindKeyWords {
    pub texts: Shared<Vec<Fingerprint>>,
    pub classes: Vec<Option<usize>>,
}

impl Work for FindKeyWords {
    type Output = Vec<KeyWords>;

    fn needs(&self) -> Needs {
        Needs::listed_texts(&self.texts)
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        key_words(&worker.listed_texts(&self.texts), &self.classes)
    }
}

impl Study for Words {
    fn runners() -> Vec<Runner> {
        runners![FindKeyWords]
    }

    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Result<Self, Halt> {
        let solution = solution.filter(|_| plan.roster.is_of_texts()).ok_or(Halt::NotAsked)?;
        let texts = plan.texts(Need::Words)?;
        let mut labels = labels_to_compare(plan.roster, plan.settings).unwrap_or_default();
        labels.retain(|label| (2..=MOST_CLASSES).contains(&label.classes.len()));
        let of_labels = all(labels.into_iter().map(|label| {
            let words = plan.ask(FindKeyWords { texts: texts.clone(), classes: label.class_of })?;
            Ok((label.column, label.classes, words))
        }))?;
        if solution.words == Part::Working {
            return Err(Stage::LookingCloser.into());
        }
        Ok(Self { of_clusters: solution.words.ready().cloned().unwrap_or_default(), of_labels })
    }
}
