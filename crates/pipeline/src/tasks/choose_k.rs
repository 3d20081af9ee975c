//! The evidence on how many clusters there are.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{
    Criterion, Curve, ExcessSilhouette, Input, excess_silhouette, sample_indices,
};

use super::{Work, Worker};
use crate::space::{Selection, Space};
use crate::{CRITERIA_SAMPLE, Distance, Fingerprint, MAX_AUTOMATIC_K};

/// The documents that are judged: all of them, or a sample if there are very many.
pub(super) fn judged(space: &Space, distance: Distance, seed: u64) -> (Vec<usize>, Arc<Selection>) {
    let members = sample_indices(space.len(), CRITERIA_SAMPLE, seed);
    let selection = match members.len() == space.len() {
        true => space.whole(distance),
        false => Arc::new(Selection::new(space, &members, distance)),
    };
    (members, selection)
}

/// Texts are judged on the corrected distance, whichever is shown: NCD finds structure in length.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JudgeStructure {
    pub space: Fingerprint,
    pub seed: u64,
}

impl Work for JudgeStructure {
    type Output = ExcessSilhouette;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> ExcessSilhouette {
        let (_, selection) = judged(worker.space(), Distance::Corrected, self.seed);
        excess_silhouette(&selection.matrix, MAX_AUTOMATIC_K, self.seed)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ApplyCriterion {
    pub space: Fingerprint,
    pub seed: u64,
    pub criterion: Criterion,
}

impl Work for ApplyCriterion {
    type Output = Curve;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> Curve {
        let (members, selection) = judged(worker.space(), Distance::Corrected, self.seed);
        let points = worker.space().points().map(|points| points.subset(&members));
        let input = Input { points: points.as_ref(), ..Input::new(&selection.matrix) };
        self.criterion.evaluate(&input, MAX_AUTOMATIC_K, self.seed)
    }
}
