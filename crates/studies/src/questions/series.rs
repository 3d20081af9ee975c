//! Does a series of texts change phase?

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::DistanceMatrix;
use textkin_cluster::steps::{LONGEST_SEARCHED_SERIES, SHORTEST_PHASE, SeriesStudy, study_series};
use textkin_collection::{Arrange, Roster};
use textkin_corpus::{KeyWords, natural_cmp};
use textkin_jobs::{Fingerprint, Needs, Runner, Shared, Work, Worker, runners};
use textkin_likeness::{Distance, Space};
use textkin_signals::{Material, Signal, Tfidf};

use super::Study;
use crate::obstacle::find_label;
use crate::part::all;
use crate::plan::{Plan, SeededSpace};
use crate::{Halt, Need, Obstacle, Part, SeriesOrder, Settings, Solution};

/// A step between two runs is placed by the texts of so many runs on either side.
const RUNS_AS_MODEL: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    /// At least one: the whole collection's, or one for each person.
    pub timelines: Vec<Timeline>,
    /// The people with too few texts, or none that differ.
    pub untested: Vec<String>,
    /// Whether they were so many that runs of them were pooled.
    pub is_pooled: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timeline {
    pub person: Option<String>,
    /// The documents' places from first to last, less those with no date or number.
    pub order: Vec<usize>,
    pub found: SeriesStudy,
    /// For each step, the words of the phase before it and of the one after, each against the other.
    pub words: Vec<Part<Arc<Vec<KeyWords>>>>,
}

impl Series {
    /// The one with the surest step.
    pub fn clearest(&self) -> &Timeline {
        let by_p = |a: &&Timeline, b: &&Timeline| a.found.p_value.total_cmp(&b.found.p_value);
        self.timelines.iter().min_by(by_p).expect("there is at least one")
    }

    pub fn is_by_person(&self) -> bool {
        self.timelines[0].person.is_some()
    }

    /// For each of so many documents, its phase in its own series, if that has a step.
    pub fn phase_of_each(&self, documents: usize) -> Vec<Option<usize>> {
        let mut phases = vec![None; documents];
        for (phase, members) in
            self.timelines.iter().flat_map(|it| it.phases().into_iter().enumerate())
        {
            members.iter().for_each(|&document| phases[document] = Some(phase));
        }
        phases
    }
}

impl Timeline {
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

/// Whose series it is, if each person has one, and its places in order.
type Order = (Option<String>, Vec<usize>);

/// People are told apart by the owner's label, and by the speaker where speakers are compared. If no
/// owner has enough texts, they are all one series.
fn orders(roster: &Roster, settings: &Settings) -> Result<Vec<Order>, Obstacle> {
    let order = order_of(roster, settings)?;
    let owners = settings.owner.as_ref().map(|name| find_label(roster, name)).transpose()?;
    let mut by_person: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for &place in &order {
        let owner = owners.and_then(|at| roster.labels.columns[at].values[place].as_deref());
        let speaker = roster.texts().get(place).and_then(|text| text.speaker.as_deref());
        let mut names = Vec::from_iter(
            owner.filter(|it| !settings.means_unknown(it)).into_iter().chain(speaker),
        );
        names.dedup();
        if !names.is_empty() {
            by_person.entry(names.join(", ")).or_default().push(place);
        }
    }
    if by_person.values().all(|order| order.len() < 2 * SHORTEST_PHASE) {
        // Speakers take turns, so their texts in a row are no series.
        let has_speakers = roster.texts().iter().any(|text| text.speaker.is_some());
        return if has_speakers {
            Err(Obstacle::NobodyHasASeries(roster.kind))
        } else {
            Ok(vec![(None, order)])
        };
    }
    let mut people = Vec::from_iter(by_person);
    people.arrange_by(|a, b| natural_cmp(&a.0, &b.0));
    Ok(people.into_iter().map(|(person, order)| (Some(person), order)).collect())
}

impl Plan<'_> {
    fn words_at_steps(&mut self, timeline: &Timeline) -> Vec<Part<Arc<Vec<KeyWords>>>> {
        let Ok(all) = self.texts(Need::Words) else { return Vec::new() };
        let around = |phases: &[&[usize]]| {
            let texts = Vec::from_iter(phases.concat().into_iter().map(|place| all[place]));
            let classes =
                (0..texts.len()).map(|at| Some(usize::from(at >= phases[0].len()))).collect();
            let texts = Shared::new(Fingerprint::of(&texts), Arc::new(texts));
            self.key_words(texts, classes).into()
        };
        timeline.phases().windows(2).map(around).collect()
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
        orders(roster, settings).map(drop)
    }

    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Result<Self, Halt> {
        solution.filter(|_| Self::is_demanded(plan.settings)).ok_or(Halt::NotAsked)?;
        let (orders, origins) = (orders(plan.roster, plan.settings)?, &plan.roster.origins);
        let is_pooled = !plan.measured.sample.is_whole();
        let places = Vec::from_iter(orders.iter().map(|order| &order.1));
        let found =
            plan.remembered("series", &(plan.basis_of_distances(), &places, origins), |plan| {
                let find = |&order: &&Vec<usize>| {
                    let order = order.clone();
                    if order.len() < 2 * SHORTEST_PHASE {
                        return Ok(Arc::new(None));
                    }
                    if is_pooled {
                        let texts = plan.texts(Need::Study)?;
                        return plan.ask(FindStepsInRuns { texts, order, seed: plan.seed() });
                    }
                    let tested = plan.compressed()?;
                    plan.ask(FindSteps {
                        on: plan.seeded(),
                        tested,
                        order,
                        origins: origins.clone(),
                    })
                };
                all(places.iter().map(find)).map(Arc::new)
            })?;
        let mut series = Self { timelines: Vec::new(), untested: Vec::new(), is_pooled };
        for ((person, order), found) in orders.into_iter().zip(found.iter()) {
            match Option::clone(found) {
                Some(found) => {
                    let timeline = Timeline { person, order, found, words: Vec::new() };
                    series
                        .timelines
                        .push(Timeline { words: plan.words_at_steps(&timeline), ..timeline });
                }
                None => series.untested.extend(person),
            }
        }
        if series.timelines.is_empty() {
            return Err(Obstacle::SeriesTooShort(plan.roster.kind).into());
        }
        Ok(series)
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
        found.boundary = if is_step { placed(found.boundary) } else { start(found.boundary) };
        found.curve.iter_mut().for_each(|point| point.0 = start(point.0));
        for step in &mut found.steps {
            (step.from, step.boundary, step.to) =
                (start(step.from - 1), placed(step.boundary), start(step.to + 1));
        }
        Some(found)
    }
}
