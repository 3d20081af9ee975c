//! What marks each cluster's style.

use serde::{Deserialize, Serialize};
use textkin_corpus::style::{Habit, habits};
use textkin_jobs::{Fingerprint, Needs, Shared, Work, Worker};

const HABITS_PER_CLUSTER: usize = 6;

#[derive(Serialize, Deserialize)]
pub(super) struct FindHabits {
    pub texts: Shared<Vec<Fingerprint>>,
    pub clusters: Vec<usize>,
}

impl Work for FindHabits {
    type Output = Vec<Vec<Habit>>;

    fn needs(&self) -> Needs {
        Needs::listed_texts(&self.texts)
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        habits(&worker.listed_texts(&self.texts), &self.clusters, HABITS_PER_CLUSTER)
    }
}
