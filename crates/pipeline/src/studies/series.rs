//! Does a series of texts change phase?

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use textkin_cluster::{
    LONGEST_TESTED_SERIES, Phases, SERIES_SHUFFLES, SHORTEST_PHASE, Shape, phases,
};
use textkin_corpus::natural_cmp;

use super::{Column, Study};
use crate::clusters::sections::assignments;
use crate::report::Items;
use crate::report::json::list;
use crate::session::Plan;
use crate::tasks::{Scope, Work, Worker};
use crate::voice::{About, Blocks, Cell, Figure, Findings, Paragraph};
use crate::words::{counted, fine_percent, number, percent};
use crate::{Arrange, Part, Remedy, Report, SeriesOrder, Settings, Solution};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    /// The documents from first to last, less those with no date or number.
    pub order: Vec<usize>,
    pub phases: Phases,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindPhases {
    scope: Scope,
    order: Vec<usize>,
}

impl Work for FindPhases {
    type Output = Option<Phases>;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> Self::Output {
        phases(
            &worker.space().whole(self.scope.distance).matrix_of_members(),
            &self.order,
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
    let Some(phases) = plan.scheduler.ask(FindPhases { scope: plan.scope, order: order.clone() })
    else {
        return Ok(None);
    };
    let phases = Option::clone(&phases).ok_or_else(|| too_short(&plan.report))?;
    Ok(Some(Series { order, phases }))
}

impl Series {
    /// The last document of the first phase and the first of the second.
    pub fn turn(&self) -> [usize; 2] {
        [self.order[self.phases.boundary - 1], self.order[self.phases.boundary]]
    }

    pub fn sentence(&self, names: &[String]) -> String {
        let Phases { boundary, p_value, split_r2, drift_r2, shape, .. } = self.phases;
        let place = format!(
            "after {}, number {} of {}",
            names[self.turn()[0]],
            number(boundary),
            number(self.order.len())
        );
        let by_chance = 1.0 / (self.order.len() - 1) as f64;
        let [split, drift, by_chance] = [split_r2, drift_r2, by_chance].map(fine_percent);
        match shape {
            Shape::Step => format!(
                "The series changes phase {place} (p = {p_value:.3}). That step explains {split} of the \
                 variation, against {drift} for steady drift and {by_chance} by chance."
            ),
            Shape::Drift => format!(
                "The series changes, but not clearly in one step: steady drift explains {drift} of the variation, \
                 and the best boundary {split} ({place}; p = {p_value:.3})."
            ),
            Shape::None => format!(
                "The series shows no change of phase: shuffled orders have as good a boundary (p = {p_value:.3})."
            ),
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
        page.claim(self.sentence(&report.names));
        let undated = report.names.len() - self.order.len();
        if undated > 0 {
            page.say(format!(
                "Left out for lack of a date or number: {}.",
                counted(undated, report.noun())
            ));
        }
        page.figure(Figure::Timeline);
        let (before, after) = self.order.split_at(self.phases.boundary);
        let rows = [("Before", before), ("After", after)].map(|(title, part)| {
            let [first, last] = [0, part.len() - 1].map(|place| Cell::Document(part[place]));
            vec![title.into(), Cell::Count(part.len()), first, last]
        });
        page.table("Phases", &["Best boundary", "Members", "From", "To"], rows.into());
        page.explain(
            "The boundary is the split that explains most of the variation in the distances; it does not depend on k. \
             p is the share of 1,000 orders, all but one of them shuffled, with as good a boundary.",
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
            self.phases.curve.iter().map(row).collect(),
        );
    }

    fn to_json(series: Option<&Self>, _: &Report) -> Value {
        json!({ "series": series.map(|Self { order, phases }| json!({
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
            "curve": list(&phases.curve, |(boundary, r2)| json!({ "boundary": boundary, "r2": r2 })),
        })) })
    }

    fn tell(&self, report: &Report, findings: &mut Findings) {
        findings.details.push(self.sentence(&report.names));
    }

    fn describe(&self, report: &Report, paragraph: &mut Paragraph) {
        let order = match &report.settings.series {
            Some(SeriesOrder::Column(column)) => format!("“{column}”"),
            _ => "name".to_owned(),
        };
        let mut tested = String::new();
        if self.order.len() > LONGEST_TESTED_SERIES {
            tested = format!(" of {LONGEST_TESTED_SERIES} evenly spaced ones,");
        }
        paragraph.say(format!(
            "With {} in order of {order}, we looked for the split in two that explains the largest share of \
             the variance, with at least {SHORTEST_PHASE} on each side. It was tested against \
             {SERIES_SHUFFLES} shuffled orders{tested} and compared with steady drift.",
            counted(self.order.len(), report.noun())
        ));
    }

    fn columns(&self, report: &Report) -> Vec<Column> {
        if self.phases.shape == Shape::None {
            return Vec::new();
        }
        let mut phases = vec![None; report.names.len()];
        for (place, &document) in self.order.iter().enumerate() {
            phases[document] = Some(usize::from(place >= self.phases.boundary));
        }
        vec![("phase", phases)]
    }
}
