//! Does a series of texts change phase?

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use textkin_cluster::steps::{LONGEST_SEARCHED_SERIES, SeriesStudy, Step, Unit, study_series};
use textkin_cluster::{SERIES_SHUFFLES, SHORTEST_PHASE, Shape};
use textkin_corpus::natural_cmp;

use super::{Column, Study, StudyKind};
use crate::clusters::sections::assignments;
use crate::report::Items;
use crate::report::json::list;
use crate::session::Plan;
use crate::tasks::{Scope, Work, Worker};
use crate::voice::{About, Blocks, Cell, Figure, Findings, Paragraph, Section};
use crate::words::{bytes, counted, listed, number, percent};
use crate::{Arrange, Distance, Part, Remedy, Report, SeriesOrder, Settings, Solution};

/// Phases whose texts differ this many times in length may differ in nothing else.
const UNLIKE_LENGTH: usize = 2;
/// In a table with fewer columns, a random walk often passes for steps.
const FEWEST_COLUMNS: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    /// The documents from first to last, less those with no date or number.
    pub order: Vec<usize>,
    pub found: SeriesStudy,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindPhases {
    scope: Scope,
    order: Vec<usize>,
    origins: Vec<usize>,
}

impl Work for FindPhases {
    type Output = Option<SeriesStudy>;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let (shown, tested) =
            (worker.space().whole(self.scope.distance), worker.space().whole(Distance::Corrected));
        let likeness = |a, b| -tested.between_members(a, b);
        study_series(
            &shown.matrix_of_members(),
            likeness,
            &self.order,
            &self.origins,
            self.scope.seed,
        )
    }
}

fn too_short(items: &Items) -> String {
    format!("A series needs at least six {}s that are not all the same.", items.noun())
}

fn order_of(items: &Items, settings: &Settings) -> Result<Vec<usize>, String> {
    let mut order: Vec<usize> = (0..items.names.len()).collect();
    if let Some(SeriesOrder::Column(name)) = &settings.series {
        let by_column = items.labels.orders[items.labels.find(name)?].clone();
        order = by_column.map_err(|cause| format!("“{name}” gives no order. {cause}"))?;
    } else if items.texts().is_empty() {
        // Texts are in that order already, and their parts must stay in theirs.
        order.arrange_by(|&a, &b| natural_cmp(&items.names[a], &items.names[b]));
    }
    if order.len() < 2 * SHORTEST_PHASE { Err(too_short(items)) } else { Ok(order) }
}

/// `Ok(None)` while the work goes on.
fn study(plan: &mut Plan) -> Result<Option<Series>, String> {
    let order = order_of(&plan.report, &plan.report.settings)?;
    let task = FindPhases {
        scope: plan.scope,
        order: order.clone(),
        origins: plan.report.origins.clone(),
    };
    let Some(found) = plan.scheduler.ask(task) else { return Ok(None) };
    let found = Option::clone(&found).ok_or_else(|| too_short(&plan.report))?;
    Ok(Some(Series { order, found }))
}

impl Series {
    /// The documents of each phase; of each side of the best boundary where there is no step.
    fn phases(&self) -> Vec<&[usize]> {
        let mut ends: Vec<usize> = self.found.steps.iter().map(|step| step.boundary).collect();
        if ends.is_empty() {
            ends.push(self.found.phases.boundary);
        }
        ends.push(self.order.len());
        let mut start = 0;
        ends.into_iter().map(|end| &self.order[std::mem::replace(&mut start, end)..end]).collect()
    }

    /// The last document before a boundary, with its date if the series is in order of one.
    pub fn before(&self, report: &Report, boundary: usize) -> String {
        let document = self.order[boundary - 1];
        match self.date(report, document) {
            Some(date) => format!("{date} ({})", report.names[document]),
            None => report.names[document].clone(),
        }
    }

    fn date<'a>(&self, report: &'a Report, document: usize) -> Option<&'a str> {
        let Some(SeriesOrder::Column(name)) = &report.settings.series else { return None };
        report.labels.columns[report.labels.find(name).ok()?].values[document].as_deref()
    }

    fn place(&self, report: &Report, boundary: usize) -> String {
        format!(
            "after {}, number {} of {}",
            self.before(report, boundary),
            number(boundary),
            number(self.order.len())
        )
    }

    pub fn sentence(&self, report: &Report) -> String {
        let SeriesStudy { phases, steps, units, .. } = &self.found;
        let (place, p_value) = (self.place(report, phases.boundary), phases.p_value);
        match phases.shape {
            _ if *units < 2 * SHORTEST_PHASE => format!(
                "The parts of a document go together, and {} are too few to test for a change of phase.",
                counted(*units, "document")
            ),
            Shape::Step if steps.len() == 1 => {
                format!("The series changes phase {place} (p = {p_value:.3}).")
            }
            Shape::Step => format!(
                "The series changes phase {} times, most clearly {place} (p = {p_value:.3}).",
                steps.len()
            ),
            Shape::Drift => format!(
                "The series shows no clear step (p = {p_value:.3}): it drifts, or neighbours are merely alike."
            ),
            Shape::None => {
                "The series shows no change of phase: shuffled orders have as good a boundary."
                    .to_owned()
            }
        }
    }

    fn intervals(&self) -> Option<String> {
        let interval = |step: &Step| {
            if step.from == step.to {
                number(step.boundary)
            } else {
                format!("{} ({} to {})", number(step.boundary), number(step.from), number(step.to))
            }
        };
        let is_plain = matches!(&self.found.steps[..], [] | [_])
            && self.found.steps.iter().all(|step| step.from == step.to);
        let all = listed(self.found.steps.iter().map(interval), "and");
        (!is_plain).then(|| format!("With 95% intervals, it changes after number {all}."))
    }

    fn warn(&self, report: &Report, findings: &mut Findings) {
        if self.found.steps.is_empty() {
            return;
        }
        if report.space.points().is_some_and(|points| points.dimensions() < FEWEST_COLUMNS) {
            findings.caution(
                "With so few columns, numbers that only wander are often taken for steps."
                    .to_owned(),
            );
        }
        let median_length = |phase: &[usize]| {
            let mut lengths: Vec<usize> = phase
                .iter()
                .map(|&at| report.texts().get(at).map_or(1, |text| text.bytes))
                .collect();
            lengths.arrange();
            lengths[lengths.len() / 2]
        };
        let lengths: Vec<usize> = self.phases().into_iter().map(median_length).collect();
        if let Some(pair) = lengths
            .windows(2)
            .find(|pair| pair[0].max(pair[1]) >= UNLIKE_LENGTH * pair[0].min(pair[1]))
        {
            let text = format!(
                "The texts are typically {} long in one phase and {} in the next, which alone can make a step.",
                bytes(pair[0]),
                bytes(pair[1])
            );
            findings.caution(text).remedies.push(Remedy::EqualSamples);
        }
    }
}

impl Study for Series {
    const ABOUT: About = About {
        id: "timeline",
        title: "Timeline",
        heading: "Does the series change phase?",
        explanation: "For texts that follow one another, such as therapy sessions, letters or yearly reports.",
    };

    fn is_demanded(settings: &Settings) -> bool {
        settings.series.is_some()
    }

    fn check(items: &Items, settings: &Settings) -> Result<(), String> {
        order_of(items, settings).map(drop)
    }

    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Part<Self> {
        if solution.is_none() || !Self::is_demanded(&plan.report.settings) {
            return Part::NotAsked;
        }
        Part::attempting(study(plan))
    }

    fn show(&self, report: &Report, page: &mut Blocks) {
        page.claim(self.sentence(report));
        let undated = report.names.len() - self.order.len();
        if undated > 0 {
            page.say(format!(
                "Left out for lack of a date or number: {}.",
                counted(undated, report.noun())
            ));
        }
        page.figure(Figure::Timeline);
        let row = |(phase, number): (&[usize], usize)| {
            let [first, last] = [0, phase.len() - 1].map(|place| Cell::Document(phase[place]));
            vec![Cell::Count(number), Cell::Count(phase.len()), first, last]
        };
        if !self.found.steps.is_empty() {
            page.table(
                "Phases",
                &["Phase", "Members", "From", "To"],
                self.phases().into_iter().zip(1..).map(row).collect(),
            );
            let row = |step: &Step| {
                let [at, from, to] = [step.boundary, step.from, step.to]
                    .map(|place| self.before(report, place).into());
                vec![
                    at,
                    from,
                    to,
                    format!("{:.1}", step.effect).into(),
                    format!("{:.3}", step.p_value).into(),
                ]
            };
            let head = ["A step after", "At the earliest", "At the latest", "Effect", "p"];
            page.table("Steps", &head, self.found.steps.iter().map(row).collect());
        }
        page.explain(
            "A step must stand out from steady drift, and from the likeness that neighbours have anyway. It does not \
             depend on k. Its effect is its height against the scatter of the pairs. It can be a change of any kind: \
             of writer, of topic or of transcriber.",
        );
        if let Some(solution) = report.solution.ready() {
            if solution.k != 2 {
                page.offer("To draw the strips with two clusters:", &[Remedy::K(2)]);
            }
            page.0
                .extend(assignments(report, solution, "Clusters along the series", &self.order).0);
        }
        let row = |&(place, share): &(usize, f64)| {
            vec![Cell::Document(self.order[place - 1]), percent(share).into()]
        };
        page.folded_table(
            "Every possible boundary",
            &["A boundary after", "Explains"],
            self.found.phases.curve.iter().map(row).collect(),
        );
    }

    fn to_json(series: Option<&Self>, report: &Report) -> Value {
        json!({ "series": series.map(|series @ Self { order, found: found @ SeriesStudy { phases, .. } }| json!({
            "order": order,
            "boundary": phases.boundary,
            "p_value": phases.p_value,
            "split_r2": phases.split_r2,
            "drift_r2": phases.drift_r2,
            "shape": match phases.shape {
                Shape::Step => "step",
                Shape::Drift => "drift",
                Shape::None => "none",
            },
            "steps": list(&found.steps, |step| json!({
                "boundary": step.boundary,
                "from": step.from,
                "to": step.to,
                "date": series.date(report, order[step.boundary - 1]),
                "t": step.t,
                "effect": step.effect,
                "p_value": step.p_value,
            })),
            "order_p_value": found.order_p_value,
            "curve": list(&phases.curve, |(boundary, r2)| json!({ "boundary": boundary, "r2": r2 })),
        })) })
    }

    fn tell(&self, report: &Report, findings: &mut Findings) {
        findings.answer(
            Section::Study(StudyKind::Series),
            self.sentence(report),
            Vec::from_iter(self.intervals()),
        );
        self.warn(report, findings);
        if let (Some(SeriesOrder::Name), Some(dates)) =
            (&report.settings.series, report.labels.dates())
            && report
                .labels
                .find(&dates.name)
                .is_ok_and(|at| report.labels.orders[at].as_ref() != Ok(&self.order))
        {
            findings.note(format!(
                "The series is in order of name, and the label “{}” gives another order.",
                dates.name
            ));
        }
    }

    fn describe(&self, report: &Report, paragraph: &mut Paragraph) {
        let order = match &report.settings.series {
            Some(SeriesOrder::Column(column)) => format!("“{column}”"),
            _ => "name".to_owned(),
        };
        let mut units = String::new();
        if self.found.unit == Unit::Document {
            units = ", the parts of each document counting as one".to_owned();
        }
        if self.found.units > LONGEST_SEARCHED_SERIES {
            units += &format!(", searching on {LONGEST_SEARCHED_SERIES} evenly spaced ones");
        }
        paragraph.say(format!(
            "With {} in order of {order}{units}, we looked for steps by regressing each pair’s {} on the two members’ \
             own levels, their lag and whether a boundary parts them, with at least {SHORTEST_PHASE} in a phase. A step had to \
             beat {SERIES_SHUFFLES} permutations of the residuals, and to exceed both the drift and a least effect.",
            counted(self.order.len(), report.noun()),
            if report.space.is_compressed() { "length-corrected distance" } else { "distance" }
        ));
    }

    fn columns(&self, report: &Report) -> Vec<Column> {
        if self.found.phases.shape == Shape::None {
            return Vec::new();
        }
        let mut phases = vec![None; report.names.len()];
        for (phase, members) in self.phases().into_iter().enumerate() {
            members.iter().for_each(|&document| phases[document] = Some(phase));
        }
        vec![("phase", phases)]
    }
}
