//! Weighs the evidence on the number of clusters.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::graph::{Themes, Verdict, find_themes};
use textkin_cluster::{
    Criterion, Curve, ExcessSilhouette, Input, excess_silhouette, recommend, sample_indices,
};
use textkin_collection::{Roster, Subject};
use textkin_jobs::{Needs, Runner, Work, Worker};
use textkin_likeness::{Distance, Measured, Measuring, Space};

use super::themes::{ask_for_themes, is_by_graph};
use crate::obstacle::check_k;
use crate::plan::{Plan, SeededSpace};
use crate::{Halt, Part, Stage};

/// The criteria try each k up to this.
pub const MAX_AUTOMATIC_K: usize = 15;
/// The criteria and the stability of clusters are judged on a sample of at most this many.
pub const CRITERIA_SAMPLE: usize = 1_000;

pub(super) fn runners() -> Vec<Runner> {
    textkin_jobs::runners![JudgeStructure, ApplyCriterion]
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChoiceOfK {
    /// 1 where there is no clear structure; `None` with too few documents, or not yet.
    pub recommended: Option<usize>,
    pub runners_up: Vec<usize>,
    /// Whether the recommendation is in. A table's needs all of its criteria.
    pub is_settled: bool,
    /// The structure is weak or the criteria conflict, as on a smooth spread or on long or curved clusters.
    pub is_doubtful: bool,
    /// What the recommendation rests on for texts. Its labels are for the different texts.
    pub themes: Option<Arc<Themes>>,
    /// Each level that is offered, the best first, with each document's cluster there.
    pub levels: Vec<(usize, Part<Vec<usize>>)>,
    /// What it rests on for a ready matrix.
    pub excess: Option<Arc<ExcessSilhouette>>,
    /// The criteria that have arrived.
    pub curves: Vec<Arc<Curve>>,
    pub criteria_to_come: usize,
}

pub(crate) fn start_choosing_k(measuring: &mut Measuring, roster: &Roster, measured: &Measured) {
    if roster.has_texts() {
        drop(ask_for_themes(measuring, roster, measured));
    } else if matches!(roster.subject, Subject::Matrix { .. }) {
        let seed = measuring.recipe.seed.into();
        measuring
            .scheduler
            .ask(JudgeStructure(SeededSpace { space: measured.space.clone(), seed }));
    }
}

impl ChoiceOfK {
    fn of_themes(themes: Arc<Themes>) -> Self {
        let ks = themes.levels.iter().map(|level| level.k);
        Self {
            recommended: themes.recommended,
            runners_up: ks.filter(|&k| Some(k) != themes.recommended).collect(),
            is_settled: true,
            is_doubtful: themes.verdict == Verdict::Overlapping,
            themes: Some(themes),
            ..Self::default()
        }
    }

    /// The other numbers of clusters that the evidence supports.
    pub fn other_levels(&self, k: usize) -> Vec<usize> {
        self.levels.iter().map(|level| level.0).filter(|&other| other != k).collect()
    }
}

impl Plan<'_> {
    pub(crate) fn choice_with_levels(&mut self) -> ChoiceOfK {
        let (choice, on, sample) =
            (self.choice_of_k(), self.seeded(), self.measured.sample.clone());
        let found = choice.themes.iter().filter(|_| choice.recommended != Some(1));
        let mut clusters = |k: usize| {
            if is_by_graph(&self.measured) {
                return self.graph_clusters(k);
            }
            let frequencies = self.word_frequencies(sample.places())?;
            let clusterings =
                self.run_methods((&on, &sample), frequencies.as_ref().map(|it| &it.rows[..]), k)?;
            Ok(self.agree(&clusterings)?.consensus.clone())
        };
        let levels =
            found.flat_map(|found| &found.levels).map(|level| (level.k, clusters(level.k).into()));
        ChoiceOfK { levels: levels.collect(), ..choice }
    }

    fn criterion(&mut self, criterion: Criterion) -> Option<Arc<Curve>> {
        self.ask(ApplyCriterion(self.seeded(), criterion)).ok()
    }

    fn choice_of_k(&mut self) -> ChoiceOfK {
        let on = self.seeded();
        let (is_table, mut choice) = (on.space.points().is_some(), ChoiceOfK::default());
        if self.roster.is_of_texts() {
            choice = self.themes().map(ChoiceOfK::of_themes).unwrap_or_default();
        } else if !is_table {
            choice.excess = self.ask(JudgeStructure(on)).ok();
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
        if self.roster.is_of_texts() {
            let themes = self.themes().ok()?;
            let likeliest = themes.recommended.or(themes.levels.first().map(|level| level.k));
            return Some(likeliest.unwrap_or(2).min(self.different()));
        }
        let asked_before = self.measuring.scheduler.wanted.len();
        let choice = self.choice_of_k();
        self.measuring.scheduler.wanted.truncate(asked_before);
        let k = if choice.is_settled {
            choice.recommended.or(choice.runners_up.first().copied())
        } else if self.measured.space.points().is_some() {
            self.criterion(Criterion::Silhouette)?.choice
        } else {
            return None;
        };
        Some(k.unwrap_or(2).min(self.different()))
    }

    pub(super) fn k(&mut self) -> Result<usize, Halt> {
        let different = self.different();
        match self.settings.k {
            Some(k) if different == 1 && (1..=self.roster.len()).contains(&k) => Ok(1),
            Some(k) => Ok(check_k(k, different, self.roster.kind).map(|()| k)?),
            None => Ok(self.automatic_k().ok_or(Stage::ChoosingK)?),
        }
    }
}

/// The members that are judged, and their space: all of them, or a sample if there are very many.
pub(super) fn judged(on: &SeededSpace, worker: &mut Worker) -> (Vec<usize>, Arc<Space>) {
    let space = on.open(worker);
    let members = sample_indices(space.len(), CRITERIA_SAMPLE, on.seed);
    let space = if members.len() == space.len() { space } else { Arc::new(space.among(&members)) };
    (members, space)
}

/// For a ready matrix.
#[derive(Serialize, Deserialize)]
struct JudgeStructure(SeededSpace);

impl Work for JudgeStructure {
    type Output = ExcessSilhouette;

    fn needs(&self) -> Needs {
        self.0.needs()
    }

    fn run(&self, worker: &mut Worker) -> ExcessSilhouette {
        let (space, seed) = (judged(&self.0, worker).1, self.0.seed);
        let excess = excess_silhouette(&space.fit().matrix, MAX_AUTOMATIC_K, seed);
        excess.checked_by(&find_themes(&space.neighbours(), None, None, seed))
    }
}

#[derive(Serialize, Deserialize)]
struct ApplyCriterion(SeededSpace, Criterion);

impl Work for ApplyCriterion {
    type Output = Curve;

    fn needs(&self) -> Needs {
        self.0.needs()
    }

    fn run(&self, worker: &mut Worker) -> Curve {
        let space = judged(&self.0, worker).1;
        // NCD finds structure in length alone.
        let fit = if space.distance == Distance::Ncd {
            space.fit_by(Distance::Corrected)
        } else {
            space.fit()
        };
        let input = Input { points: space.points(), ..Input::new(&fit.matrix) };
        self.1.evaluate(&input, MAX_AUTOMATIC_K, self.0.seed)
    }
}
