//! The evidence on how many clusters there are.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{
    Criterion, Curve, ExcessSilhouette, Input, Levels, Likeness, excess_silhouette, find_levels,
    sample_indices,
};

use super::{Scope, Work, Worker};
use crate::space::{Selection, Space};
use crate::{CRITERIA_SAMPLE, Distance, Fingerprint, MAX_AUTOMATIC_K};

/// The documents that are judged: all of them, or a sample if there are very many.
pub(super) fn judged(space: &Space, distance: Distance, seed: u64) -> (Vec<usize>, Arc<Selection>) {
    let members = sample_indices(space.len(), CRITERIA_SAMPLE, seed);
    let selection = if members.len() == space.len() {
        space.whole(distance)
    } else {
        Arc::new(Selection::new(space, &members, distance))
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
        let levels =
            FindLevels(Scope { space: self.space, distance: Distance::Auto, seed: self.seed })
                .run(worker);
        excess_silhouette(&selection.matrix, MAX_AUTOMATIC_K, self.seed).checked_by(&levels)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindLevels(pub Scope);

impl Work for FindLevels {
    type Output = Levels;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> Levels {
        let (_, selection) = judged(worker.space(), self.0.distance, self.0.seed);
        match selection.fitted.likeness() {
            Some(likeness) => find_levels(likeness, self.0.seed),
            None => find_levels(&Likeness::new(&selection.matrix, None), self.0.seed),
        }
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
