//! Does a series of texts change phase?

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::steps::{LONGEST_SEARCHED_SERIES, SeriesStudy, study_series};
use textkin_cluster::{DistanceMatrix, SHORTEST_PHASE};
use textkin_collection::{Arrange, Roster};
use textkin_corpus::natural_cmp;
use textkin_jobs::{Fingerprint, Needs, Runner, Shared, Work, Worker, runners};
use textkin_likeness::{Distance, Space};
use textkin_signals::{Material, Signal, Tfidf};

use super::Study;
use crate::obstacle::find_label;
use crate::plan::{Plan, SeededSpace};
use crate::{Halt, Need, Obstacle, SeriesOrder, Settings, Solution};

/// A step between two runs is placed by the texts of so many runs on either side.
const RUNS_AS_MODEL: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    /// The documents' places from first to last, less those with no date or number.
    pub order: Vec<usize>,
    pub found: SeriesStudy,
    /// Whether they were so many that runs of them were pooled.
    pub is_pooled: bool,
}

impl Series {
    /// The documents of each phase; none where there is no step.
    pub fn phases(&self) -> Vec<&[usize]> {
        let steps = self.found.steps.iter().map(|step| step.boundary);
        let (ends, mut start) =
            (steps.chain(self.found.steps.first().map(|_| self.order.len())), 0);
        ends.map(|end| &self.order[std::mem::replace(&mut start, end)..end]).collect()
    }
}

fn order_of(roster: &Roster, settings: &Settings) -> Result<Vec<usize>, Obstacle> {
    let mut order: Vec<usize> = (0..roster.len()).collect();
    if let Some(SeriesOrder::Column(name)) = &settings.series {
        let by_column = roster.labels.orders[find_label(roster, name)?].clone();
        order = by_column.map_err(|cause| Obstacle::NoOrder { label: name.clone(), cause })?;
    } else if !roster.is_of_texts() {
        // Texts are in that order already, and their parts must stay in theirs.
        order.arrange_by(|&a, &b| natural_cmp(&roster.names[a], &roster.names[b]));
    }
    if order.len() < 2 * SHORTEST_PHASE {
        Err(Obstacle::SeriesTooShort(roster.kind))
    } else {
        Ok(order)
    }
}

impl Study for Series {
    fn runners() -> Vec<Runner> {
        runners![FindSteps, FindStepsInRuns]
    }

    fn is_demanded(settings: &Settings) -> bool {
        settings.series.is_some()
    }

    fn check(roster: &Roster, settings: &Settings) -> Result<(), Obstacle> {
        order_of(roster, settings).map(drop)
    }

    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Result<Self, Halt> {
        solution.filter(|_| Self::is_demanded(plan.settings)).ok_or(Halt::NotAsked)?;
        let (order, origins) = (order_of(plan.roster, plan.settings)?, &plan.roster.origins);
        let is_pooled = !plan.measured.sample.is_whole();
        let basis = (plan.basis_of_distances(), &order, origins);
        let found: Arc<Option<_>> = plan.remembered("series", &basis, |plan| {
            let order = order.clone();
            if is_pooled {
                let texts = plan.texts(Need::Study)?;
                return plan.ask(FindStepsInRuns { texts, order, seed: plan.seed() });
            }
            let tested = plan.compressed()?;
            plan.ask(FindSteps { on: plan.seeded(), tested, order, origins: origins.clone() })
        })?;
        let found = Option::clone(&found).ok_or(Obstacle::SeriesTooShort(plan.roster.kind))?;
        Ok(Self { order, found, is_pooled })
    }
}

#[derive(Serialize, Deserialize)]
struct FindSteps {
    on: SeededSpace,
    tested: Shared<Space>,
    order: Vec<usize>,
    origins: Vec<usize>,
}

impl Work for FindSteps {
    type Output = Option<SeriesStudy>;

    fn needs(&self) -> Needs {
        self.on.needs().and(&self.tested)
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let (shown, tested) =
            (self.on.open(worker).fit(), worker.shared(&self.tested).fit_by(Distance::Corrected));
        let likeness = |a, b| -tested.between_members(a, b);
        study_series(&shown.matrix_of_members(), likeness, &self.order, &self.origins, self.on.seed)
    }
}

/// Pools runs of neighbouring texts, so that every text counts without every pair being compared.
#[derive(Serialize, Deserialize)]
struct FindStepsInRuns {
    texts: Shared<Vec<Fingerprint>>,
    order: Vec<usize>,
    seed: u64,
}

impl Work for FindStepsInRuns {
    type Output = Option<SeriesStudy>;

    fn needs(&self) -> Needs {
        Needs::listed_texts(&self.texts)
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let all = worker.listed_texts(&self.texts);
        let texts = Vec::from_iter(self.order.iter().map(|&place| all[place]));
        let count = texts.len().min(LONGEST_SEARCHED_SERIES);
        let start = |run: usize| run.min(count) * texts.len() / count;
        let pooled = |from: usize, to: usize| texts[start(from)..start(to)].concat();
        let apart = |texts: &[&str]| Tfidf.distances(Material { texts, sizes: None });

        let runs = Vec::from_iter((0..count).map(|run| pooled(run, run + 1)));
        let distances = apart(&Vec::from_iter(runs.iter().map(String::as_str)));
        let matrix = DistanceMatrix::from_fn(count, |a, b| distances.get(a, b)).ok()?;
        let each = Vec::from_iter(0..count);
        let mut found =
            study_series(&matrix, |a, b| -distances.get(a, b), &each, &each, self.seed)?;

        // The step lies where the texts around it stop being nearer to what came before.
        let placed = |run: usize| {
            let before = pooled(run.saturating_sub(RUNS_AS_MODEL), run - 1);
            let after = pooled(run + 1, run + RUNS_AS_MODEL);
            let around = &texts[start(run - 1)..start(run + 1)];
            let distances = apart(&[&[&*before, &*after], around].concat());
            let (mut lead, mut best) = (0.0, (0.0, 0));
            for at in 0..around.len() {
                lead += distances.get(1, at + 2) - distances.get(0, at + 2);
                best = if lead > best.0 { (lead, at + 1) } else { best };
            }
            start(run - 1) + best.1
        };
        let is_step = !found.steps.is_empty();
        let phases = &mut found.phases;
        phases.boundary = if is_step { placed(phases.boundary) } else { start(phases.boundary) };
        phases.curve.iter_mut().for_each(|point| point.0 = start(point.0));
        for step in &mut found.steps {
            (step.from, step.boundary, step.to) =
                (start(step.from - 1), placed(step.boundary), start(step.to + 1));
        }
        Some(found)
    }
}
