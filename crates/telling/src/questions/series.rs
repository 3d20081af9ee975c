//! A series in words, tables and JSON.

use serde_json::{Value, json};
use textkin_cluster::steps::{LONGEST_SEARCHED_SERIES, SeriesStudy, Step, Unit};
use textkin_cluster::{SERIES_SHUFFLES, SHORTEST_PHASE, Shape};
use textkin_collection::{Arrange, Subject};
use textkin_studies::questions::Series;
use textkin_studies::{Results, SeriesOrder};

use super::{Column, Told};
use crate::clusters::sections::assignments;
use crate::json::list;
use crate::words::{bytes, counted, listed, number, percent};
use crate::{About, Blocks, Cell, Figure, Findings, Paragraph, Remedy, Section, StudyKind};

/// Phases whose texts differ this many times in length may differ in nothing else.
const UNLIKE_LENGTH: usize = 2;
/// In a table with fewer columns, a random walk often passes for steps.
const FEWEST_COLUMNS: usize = 10;

/// The last document before a boundary, with its date if the series is in order of one.
pub fn before(series: &Series, report: &Results, boundary: usize) -> String {
    let document = series.order[boundary - 1];
    match date(report, document) {
        Some(date) => format!("{date} ({})", report.names[document]),
        None => report.names[document].clone(),
    }
}

fn date<'a>(report: &'a Results, document: usize) -> Option<&'a str> {
    let Some(SeriesOrder::Column(name)) = &report.settings.series else { return None };
    report.labels.columns[report.labels.find(name)?].values[document].as_deref()
}

fn place(series: &Series, report: &Results, boundary: usize) -> String {
    format!(
        "after {}, number {} of {}",
        before(series, report, boundary),
        number(boundary),
        number(series.order.len())
    )
}

pub fn sentence(series: &Series, report: &Results) -> String {
    let SeriesStudy { phases, steps, units, .. } = &series.found;
    let (place, p_value) = (place(series, report, phases.boundary), phases.p_value);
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

fn intervals(series: &Series) -> Option<String> {
    let interval = |step: &Step| {
        if step.from == step.to {
            number(step.boundary)
        } else {
            format!("{} ({} to {})", number(step.boundary), number(step.from), number(step.to))
        }
    };
    let is_plain = matches!(&series.found.steps[..], [] | [_])
        && series.found.steps.iter().all(|step| step.from == step.to);
    let all = listed(series.found.steps.iter().map(interval), "and");
    (!is_plain).then(|| format!("With 95% intervals, it changes after number {all}."))
}

fn warn(series: &Series, report: &Results, findings: &mut Findings) {
    if series.found.steps.is_empty() {
        return;
    }
    if matches!(&report.subject, Subject::Table { columns, .. } if columns.len() < FEWEST_COLUMNS) {
        findings.caution(
            "With so few columns, numbers that only wander are often taken for steps.".to_owned(),
        );
    }
    let median_length = |phase: &[usize]| {
        let mut lengths: Vec<usize> =
            phase.iter().map(|&at| report.texts().get(at).map_or(1, |text| text.bytes)).collect();
        lengths.arrange();
        lengths[lengths.len() / 2]
    };
    let lengths: Vec<usize> = series.phases().into_iter().map(median_length).collect();
    if let Some(pair) =
        lengths.windows(2).find(|pair| pair[0].max(pair[1]) >= UNLIKE_LENGTH * pair[0].min(pair[1]))
    {
        let text = format!(
            "The texts are typically {} long in one phase and {} in the next, which alone can make a step.",
            bytes(pair[0]),
            bytes(pair[1])
        );
        findings.caution(text).remedies.push(Remedy::EqualSamples);
    }
}

impl Told for Series {
    const ABOUT: About = About {
        id: "timeline",
        title: "Timeline",
        heading: "Does the series change phase?",
        explanation: "For texts that follow one another, such as therapy sessions, letters or yearly reports.",
    };

    fn show(&self, report: &Results, page: &mut Blocks) {
        page.claim(sentence(self, report));
        let undated = report.len() - self.order.len();
        if undated > 0 {
            page.say(format!(
                "Left out for lack of a date or number: {}.",
                counted(undated, report.noun())
            ));
        }
        page.figure(Figure::Timeline);
        let row = |(phase, number): (&[usize], usize)| {
            let [first, last] =
                [0, phase.len() - 1].map(|place| Cell::Document(report.ids[phase[place]]));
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
                    .map(|place| before(self, report, place).into());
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
            vec![Cell::Document(report.ids[self.order[place - 1]]), percent(share).into()]
        };
        page.folded_table(
            "Every possible boundary",
            &["A boundary after", "Explains"],
            self.found.phases.curve.iter().map(row).collect(),
        );
    }

    fn to_json(series: Option<&Self>, report: &Results) -> Value {
        json!({ "series": series.map(|Self { order, found: found @ SeriesStudy { phases, .. }, .. }| json!({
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
                "date": date(report, order[step.boundary - 1]),
                "t": step.t,
                "effect": step.effect,
                "p_value": step.p_value,
            })),
            "order_p_value": found.order_p_value,
            "curve": list(&phases.curve, |(boundary, r2)| json!({ "boundary": boundary, "r2": r2 })),
        })) })
    }

    fn tell(&self, report: &Results, findings: &mut Findings) {
        findings.answer(
            Section::Study(StudyKind::Series),
            sentence(self, report),
            Vec::from_iter(intervals(self)),
        );
        warn(self, report, findings);
        if let (Some(SeriesOrder::Name), Some(dates)) =
            (&report.settings.series, report.labels.dates())
            && report
                .labels
                .find(&dates.name)
                .is_some_and(|at| report.labels.orders[at].as_ref() != Ok(&self.order))
        {
            findings.note(format!(
                "The series is in order of name, and the label “{}” gives another order.",
                dates.name
            ));
        }
    }

    fn describe(&self, report: &Results, paragraph: &mut Paragraph) {
        let order = match &report.settings.series {
            Some(SeriesOrder::Column(column)) => format!("“{column}”"),
            _ => "name".to_owned(),
        };
        let mut units = String::new();
        if self.found.unit == Unit::Document {
            units = ", the parts of each document counting as one".to_owned();
        }
        if self.is_pooled {
            units += &format!(", pooled into {} runs", self.found.units);
        } else if self.found.units > LONGEST_SEARCHED_SERIES {
            units += &format!(", searching on {LONGEST_SEARCHED_SERIES} evenly spaced ones");
        }
        paragraph.say(format!(
            "With {} in order of {order}{units}, we looked for steps by regressing each pair’s {} on the two members’ \
             own levels, their lag and whether a boundary parts them, with at least {SHORTEST_PHASE} in a phase. A step had to \
             beat {SERIES_SHUFFLES} permutations of the residuals, and to exceed both the drift and a least effect.",
            counted(self.order.len(), report.noun()),
            if self.is_pooled { "TF-IDF distance" } else if report.is_of_texts() { "length-corrected distance" } else { "distance" }
        ));
    }

    fn columns(&self, report: &Results) -> Vec<Column> {
        if self.found.steps.is_empty() {
            return Vec::new();
        }
        let mut phases = vec![None; report.len()];
        for (phase, members) in self.phases().into_iter().enumerate() {
            members.iter().for_each(|&document| phases[document] = Some(phase));
        }
        vec![("phase", phases)]
    }
}
