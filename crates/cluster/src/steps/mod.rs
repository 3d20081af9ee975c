//! Where a series changes at once, beyond what drift and the likeness of neighbours explain.
//!
//! `stretch` measures one step between two phases, `search` fits several together, and `interval`
//! says how exactly each is placed. `shares` describes the series, and tests nothing but its order.

mod interval;
mod search;
mod shares;
mod stretch;

use serde::{Deserialize, Serialize};

use crate::DistanceMatrix;
use crate::numeric::greatest;
use search::Search;
use shares::{against_shuffles, best_split, evenly_spaced};

pub const SHORTEST_PHASE: usize = 3;
pub const SERIES_SHUFFLES: usize = 999;
const SIGNIFICANCE: f64 = 0.05;
/// A longer series is searched and tested on this many evenly spaced units, which bounds the time.
/// Each step that is found is then placed among all of them.
pub const LONGEST_SEARCHED_SERIES: usize = 400;
/// A step must be higher than this many standard deviations of the pairs' scatter.
/// Chapters and topics make lower ones in any long text.
pub const LEAST_EFFECT: f64 = 1.0;
/// Among many parts even the lower ones are significant, so within one text a lone step must also
/// measure this much. In novels most changes of scene are below it, and changes of author above.
const HIGHEST_CHAPTER: f64 = 1.7;
/// Fewer parts than this hold fewer changes of scene, so that bar sinks towards [`LEAST_EFFECT`].
const MANY_PARTS: f64 = 30.0;
/// Separate documents have no chapters in common, so this is enough for them. Any likeness of
/// neighbours raises it again, up to [`LEAST_EFFECT`].
pub const LEAST_EFFECT_OF_DOCUMENTS: f64 = 0.35;
/// Every phase gives a chapter a fresh chance to pass for a step, so each step but the strongest
/// must also have this t.
pub const LEAST_FURTHER_T: f64 = 5.0;

/// How a series changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// It changes at once, at one place or more.
    Step,
    /// The order matters, but there is no step: it drifts, or neighbours are alike.
    Drift,
    /// No more change than shuffled orders show.
    None,
}

/// All that is found of one series.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeriesStudy {
    /// A step exactly if there are `steps`, which is exactly if `p_value` is at most 0.05.
    pub shape: Shape,
    /// The strongest step's. Without one, it is only the split that explains most.
    pub boundary: usize,
    /// That of the strongest step, or else of the likeliest.
    pub p_value: f64,
    /// The share of the variance that the split at `boundary` explains.
    pub split_r2: f64,
    /// The share that steady drift explains.
    pub drift_r2: f64,
    /// Every possible boundary with the share that it explains.
    pub curve: Vec<(usize, f64)>,
    /// In the order of the series.
    pub steps: Vec<Step>,
    /// Whether the order matters at all: the share of shuffled orders of the units with as good a
    /// split. It is nearly always small for the parts of one text, and is no evidence of a step.
    pub order_p_value: f64,
    pub unit: Unit,
    /// How many units there are. With fewer than six nothing is tested, and both p-values are 1.
    pub units: usize,
}

/// What is tested, and so where a step can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    /// Each item: whole documents, or the parts of a single one.
    Item,
    /// Each run of items with one origin, since the parts of a document come and go together.
    Document,
}

/// A boundary is given as the number of items before it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub boundary: usize,
    /// The earliest and the latest boundary that fit about as well: a 95% interval.
    pub from: usize,
    pub to: usize,
    /// The step's height over its standard error, between the two phases that it parts.
    pub t: f64,
    /// Its height in standard deviations of the pairs' scatter.
    pub effect: f64,
    pub p_value: f64,
}

/// Studies the items named in `order`, which may be only some of them.
///
/// `distances` give the shares of variance, and `likeness` the steps. Like `origins`, they are
/// indexed by item. The likeness should not have had length regressed out: authors differ in how
/// well they compress, so that takes much of a step with it.
///
/// The likeness's scale, and any amount that an item adds to all of its pairs,
/// make no difference. `None` if there are fewer than six items, or they are all the same.
pub fn study_series(
    distances: &DistanceMatrix,
    likeness: impl Fn(usize, usize) -> f64,
    order: &[usize],
    origins: &[usize],
    seed: u64,
) -> Option<SeriesStudy> {
    let mut study = best_split(distances, order)?;
    let mut units: Vec<&[usize]> = order.chunk_by(|&a, &b| origins[a] == origins[b]).collect();
    let mut least_effect = LEAST_EFFECT_OF_DOCUMENTS;
    if units.len() == 1 {
        (units, least_effect) = (order.chunks(1).collect(), LEAST_EFFECT);
    }
    let unit = if units.len() == order.len() { Unit::Item } else { Unit::Document };
    (study.unit, study.units) = (unit, units.len());
    if units.len() < 2 * SHORTEST_PHASE {
        return Some(study);
    }

    let searched = evenly_spaced(units.len(), LONGEST_SEARCHED_SERIES);
    let apart = DistanceMatrix::from_valid(searched.len(), |a, b| {
        mean_between(units[searched[a]], units[searched[b]], |a, b| distances.get(a, b)) as f32
    });
    study.order_p_value = against_shuffles(&apart, seed);

    let alike = |a: usize, b: usize| mean_between(units[a], units[b], &likeness);
    let mut search =
        Search::new(searched.len(), |a, b| alike(searched[a], searched[b]), least_effect, seed);
    let mut found = search.steps();
    let strongest = greatest(found.iter().map(|step| search.t_in_whole(step.boundary))).0;
    let strongest = found.get(strongest).map(|step| step.boundary);
    found.retain(|step| Some(step.boundary) == strongest || step.fit.t >= LEAST_FURTHER_T);
    let items_before = |unit: usize| units[..unit].iter().map(|items| items.len()).sum();
    for step in &found {
        let [from, boundary, to] = interval::place(step, &searched, &alike).map(items_before);
        let (t, effect) = (step.fit.t, step.fit.effect);
        study.steps.push(Step { boundary, from, to, t, effect, p_value: step.p_value });
    }

    let strongest = found.iter().position(|step| Some(step.boundary) == strongest);
    if let Some(step) = strongest.map(|at| study.steps[at]) {
        (study.shape, study.boundary, study.p_value) = (Shape::Step, step.boundary, step.p_value);
        study.split_r2 = study.curve[step.boundary - SHORTEST_PHASE].1;
    } else {
        study.p_value = search.single_step().p_value;
        study.shape = if study.order_p_value <= SIGNIFICANCE { Shape::Drift } else { Shape::None };
    }
    Some(study)
}

fn mean_between(first: &[usize], second: &[usize], measure: impl Fn(usize, usize) -> f64) -> f64 {
    let pairs = first.iter().flat_map(|&a| second.iter().map(move |&b| (a, b)));
    let sum: f64 = pairs.map(|(a, b)| measure(a, b)).filter(|value| value.is_finite()).sum();
    sum / (first.len() as f64 * second.len() as f64)
}
