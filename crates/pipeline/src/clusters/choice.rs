//! Weighs the evidence on the number of clusters.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{
    Agreement, Criterion, Curve, ExcessSilhouette, Levels, Structure, recommend,
};

use crate::Part;
use crate::distances::Basis;
use crate::session::{Halt, Plan, Scheduler, Stage};
use crate::tasks::{ApplyCriterion, FindLevels, JudgeStructure, Scope};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChoiceOfK {
    /// 1 where there is no clear structure; `None` with too few documents, or not yet.
    pub recommended: Option<usize>,
    pub runners_up: Vec<usize>,
    /// Whether the recommendation is in. A table's needs all of its criteria.
    pub is_settled: bool,
    /// The structure is weak or the criteria conflict, as on a smooth spread or on long or curved clusters.
    pub is_doubtful: bool,
    /// What the recommendation rests on for the distances that are judged by levels.
    pub by_levels: Option<Arc<Levels>>,
    /// Each level that is offered, the best first, with the methods' vote on it.
    pub levels: Vec<(usize, Part<Arc<Agreement>>)>,
    /// For each level, the clusters of the documents outside the sample.
    pub outsiders_by_level: Part<Arc<Vec<Vec<usize>>>>,
    /// What it rests on for other distances, except for a table.
    pub excess: Option<Arc<ExcessSilhouette>>,
    /// The criteria that have arrived.
    pub curves: Vec<Arc<Curve>>,
    pub criteria_to_come: usize,
}

fn is_judged_by_levels(scope: Scope) -> bool {
    scope.distance.about().basis != Basis::Sizes
}

/// For anything but a table.
pub fn start_choosing_k(scheduler: &mut Scheduler, scope: Scope) {
    if is_judged_by_levels(scope) {
        scheduler.ask(FindLevels(scope));
    } else {
        scheduler.ask(JudgeStructure { space: scope.space, seed: scope.seed });
    }
}

impl ChoiceOfK {
    fn of_levels(levels: Arc<Levels>) -> Self {
        let ks = levels.levels.iter().map(|level| level.k);
        Self {
            recommended: levels.recommended,
            runners_up: ks.filter(|&k| Some(k) != levels.recommended).collect(),
            is_settled: true,
            is_doubtful: matches!(levels.structure, Structure::Smooth | Structure::Weak),
            by_levels: Some(levels),
            ..Self::default()
        }
    }

    /// The other numbers of clusters that the evidence supports.
    pub fn other_levels(&self, k: usize) -> Vec<usize> {
        self.levels.iter().map(|level| level.0).filter(|&other| other != k).collect()
    }
}

impl Plan<'_> {
    pub fn levels(&mut self) -> Vec<(usize, Part<Arc<Agreement>>)> {
        let choice = &self.report.choice;
        let Some(found) = choice.by_levels.clone().filter(|_| choice.recommended != Some(1)) else {
            return Vec::new();
        };
        let vote = |k: usize| {
            let clusterings = self.cluster(None, k).transpose().map_err(|problem| problem.message);
            (k, Part::attempting(clusterings.map(|found| self.agree(&found?, Part::NotAsked))))
        };
        found.levels.iter().map(|level| level.k).map(vote).collect()
    }

    fn criterion(&mut self, criterion: Criterion) -> Option<Arc<Curve>> {
        self.scheduler.ask(ApplyCriterion {
            space: self.scope.space,
            seed: self.scope.seed,
            criterion,
        })
    }

    pub fn choice_of_k(&mut self) -> ChoiceOfK {
        if is_judged_by_levels(self.scope) {
            return self
                .scheduler
                .ask(FindLevels(self.scope))
                .map(ChoiceOfK::of_levels)
                .unwrap_or_default();
        }
        let is_table = self.report.space.points().is_some();
        let mut choice = ChoiceOfK::default();
        if !is_table {
            choice.excess = self
                .scheduler
                .ask(JudgeStructure { space: self.scope.space, seed: self.scope.seed });
        }
        let criteria: &[Criterion] =
            if is_table { &Criterion::FOR_TABLES } else { &Criterion::ALL };
        choice.curves =
            criteria.iter().filter_map(|&criterion| self.criterion(criterion)).collect();
        choice.criteria_to_come = criteria.len() - choice.curves.len();
        if let Some(excess) = &choice.excess {
            (choice.recommended, choice.runners_up) =
                (excess.recommended, excess.runners_up.clone());
            choice.is_settled = true;
            // The rule finds any structure, a smooth spread included. These two ask for separate groups.
            let finds_one = |criterion| {
                choice
                    .curves
                    .iter()
                    .any(|curve| curve.criterion == criterion && curve.choice == Some(1))
            };
            let is_alone = choice.criteria_to_come == 0
                && choice.curves.iter().all(|curve| curve.choice != choice.recommended);
            choice.is_doubtful = choice.recommended > Some(1)
                && (is_alone
                    || (finds_one(Criterion::Gap) && finds_one(Criterion::PredictionStrength)));
        } else if is_table && choice.criteria_to_come == 0 {
            let verdict = recommend(
                &choice.curves.iter().map(|curve| Curve::clone(curve)).collect::<Vec<_>>(),
            );
            choice.is_doubtful = verdict.recommended.is_some() && !verdict.confident;
            (choice.recommended, choice.runners_up, choice.is_settled) =
                (verdict.recommended, verdict.runners_up, true);
        }
        choice
    }

    /// The recommendation, without waiting for the slow criteria: on a table the silhouette stands in.
    fn automatic_k(&mut self) -> Option<usize> {
        let asked_before = self.scheduler.wanted.len();
        let choice = self.choice_of_k();
        self.scheduler.wanted.truncate(asked_before);
        let k = if choice.is_settled {
            choice.recommended.or(choice.runners_up.first().copied())
        } else if self.report.space.points().is_some() {
            self.criterion(Criterion::Silhouette)?.choice
        } else {
            return None;
        };
        Some(k.unwrap_or(2).min(self.report.overview.different))
    }

    pub(super) fn k(&mut self) -> Result<usize, Halt> {
        let different = self.report.overview.different;
        match self.report.settings.k {
            Some(k) if different == 1 && (1..=self.report.names.len()).contains(&k) => Ok(1),
            Some(k) => Ok(self.report.check_k(k).map(|()| k)?),
            None => Ok(self.automatic_k().ok_or(Stage::ChoosingK)?),
        }
    }
}
