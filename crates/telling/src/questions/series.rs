//! A series in words, tables and JSON.

use serde_json::{Value, json};
use textkin_cluster::steps::{
    LONGEST_SEARCHED_SERIES, SERIES_SHUFFLES, SHORTEST_PHASE, SeriesStudy, Shape, Step, Unit,
};
use textkin_collection::{Arrange, Subject};
use textkin_studies::questions::series::{Series, Timeline};
use textkin_studies::{Results, SeriesOrder};

use super::words::usual_list;
use super::{Column, Told};
use crate::json::list;
use crate::words::{bytes, counted, listed, number, p_value, percent, some_of};
use crate::{
    About, Blocks, Cell, Figure, Findings, Paragraph, Question, Remedy, Section, StudyKind,
};

/// Phases whose texts differ this many times in length may differ in nothing else.
const UNLIKE_LENGTH: usize = 2;
/// In a table with fewer columns, a random walk often passes for steps.
const FEWEST_COLUMNS: usize = 10;
const WORDS_PER_STEP: usize = 8;

/// The last document before a boundary, with its date if the series is in order of one.
fn before(series: &Timeline, report: &Results, boundary: usize) -> String {
    let document = series.order[boundary - 1];
    match date(report, document) {
        Some(date) => format!("{date} ({})", report.names[document]),
        None => report.names[document].clone(),
    }
}

fn date(report: &Results, document: usize) -> Option<&str> {
    let Some(SeriesOrder::Column(name)) = &report.settings.series else { return None };
    report.labels.columns[report.labels.find(name)?].values[document].as_deref()
}

fn place(series: &Timeline, report: &Results, boundary: usize) -> String {
    format!(
        "after {}, number {} of {}",
        before(series, report, boundary),
        number(boundary),
        number(series.order.len())
    )
}

pub fn sentence(series: &Series, report: &Results) -> String {
    let [_, _, ..] = series.timelines[..] else { return of_one(&series.timelines[0], report) };
    let changing = series.timelines.iter().filter(|timeline| !timeline.found.steps.is_empty());
    let (people, all) = (
        Vec::from_iter(changing.filter_map(|it| it.person.as_deref())),
        number(series.timelines.len()),
    );
    match people.len() {
        0 => format!("None of the {all} people’s series shows a clear step."),
        1 => format!("One of the {all} people’s series changes phase: that of {}.", people[0]),
        count => format!(
            "Of {all} people’s series, {} change phase: those of {}.",
            number(count),
            some_of(people)
        ),
    }
}

fn of_one(series: &Timeline, report: &Results) -> String {
    let SeriesStudy { shape, boundary, steps, units, .. } = &series.found;
    let (place, p) = (place(series, report, *boundary), p_value(series.found.p_value));
    let whose = series.person.as_ref().map(|person| format!(" of {person}")).unwrap_or_default();
    match shape {
        _ if *units < 2 * SHORTEST_PHASE => format!(
            "The parts of a document go together, and {} are too few to test for a change of phase.",
            counted(*units, "document")
        ),
        Shape::Step if steps.len() == 1 => {
            format!("The series{whose} changes phase {place} ({p}).")
        }
        Shape::Step => format!(
            "The series{whose} changes phase {} times, most clearly {place} ({p}).",
            steps.len()
        ),
        Shape::Drift => format!(
            "The series{whose} shows no clear step ({p}): it drifts, or neighbours are merely alike."
        ),
        Shape::None => {
            format!(
                "The series{whose} shows no change of phase: shuffled orders have as good a boundary."
            )
        }
    }
}

fn intervals(series: &Timeline) -> Option<String> {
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

fn warn(series: &Timeline, report: &Results, findings: &mut Findings) {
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

/// The words that fall at a step and those that rise; none without the texts.
fn words_at(report: &Results, timeline: &Timeline, step: usize) -> [Vec<String>; 2] {
    [0, 1].map(|side| {
        let found = timeline.words.get(step).and_then(|words| words.ready()?.get(side));
        let words = found.iter().flat_map(|it| it.list(false, usual_list(report)));
        words.take(WORDS_PER_STEP).map(|word| word.term.clone()).collect()
    })
}

fn untested(series: &Series) -> Option<String> {
    let people = some_of(&series.untested);
    (!people.is_empty()).then(|| format!("Not tested, for lack of six different texts: {people}."))
}

/// A row for each step, and for each person who has none.
fn steps_table(series: &Series, report: &Results, page: &mut Blocks) {
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for timeline in &series.timelines {
        let person = || timeline.person.iter().map(|person| Cell::from(&**person));
        for (number, step) in timeline.found.steps.iter().enumerate() {
            let places =
                [step.boundary, step.from, step.to].map(|it| before(timeline, report, it).into());
            let figures =
                [format!("{:.1}", step.effect), format!("{:.3}", step.p_value)].map(Cell::from);
            let [falling, rising] = words_at(report, timeline, number).map(Cell::Words);
            rows.push(person().chain(places).chain(figures).chain([rising, falling]).collect());
        }
        if timeline.found.steps.is_empty() && series.is_by_person() {
            let cells = ["no step", "", "", "", &format!("{:.3}", timeline.found.p_value), "", ""];
            rows.push(person().chain(cells.map(Cell::from)).collect());
        }
    }
    let head = [
        "Person",
        "A step after",
        "At the earliest",
        "At the latest",
        "Effect",
        "p",
        "Words that rise",
        "Words that fall",
    ];
    if !rows.is_empty() {
        page.table("Steps", &head[usize::from(!series.is_by_person())..], rows);
    }
}

fn timeline_to_json(timeline: &Timeline, report: &Results) -> Value {
    let Timeline { person, order, found, .. } = timeline;
    json!({
        "person": person,
        "order": order,
        "boundary": found.boundary,
        "p_value": found.p_value,
        "split_r2": found.split_r2,
        "drift_r2": found.drift_r2,
        "shape": match found.shape {
            Shape::Step => "step",
            Shape::Drift => "drift",
            Shape::None => "none",
        },
        "steps": list(found.steps.iter().enumerate(), |(number, step)| {
            let [falling, rising] = words_at(report, timeline, number);
            json!({
                "boundary": step.boundary,
                "from": step.from,
                "to": step.to,
                "date": date(report, order[step.boundary - 1]),
                "t": step.t,
                "effect": step.effect,
                "p_value": step.p_value,
                "rising": rising,
                "falling": falling,
            })
        }),
        "order_p_value": found.order_p_value,
        "curve": list(&found.curve, |(boundary, r2)| json!({ "boundary": boundary, "r2": r2 })),
    })
}

impl Told for Series {
    const ABOUT: About = About {
        tab: (Question::WhereItChanges, 1),
        id: "timeline",
        title: "Timeline",
        heading: "Does the series change phase?",
        explanation: "For texts that follow one another, such as therapy sessions, letters or yearly reports.",
    };

    fn is_called_for(report: &Results) -> bool {
        let has_speakers =
            matches!(&report.subject, Subject::Texts { traits, .. } if traits.speakers > 1);
        report.settings.series.is_some() || report.labels.dates().is_some() || has_speakers
    }

    fn show(&self, report: &Results, page: &mut Blocks) {
        page.claim(sentence(self, report));
        untested(self).into_iter().for_each(|sentence| page.say(sentence));
        let undated = report.len() - self.timelines.iter().map(|it| it.order.len()).sum::<usize>();
        if undated > 0 && self.untested.is_empty() {
            let lack = if self.is_by_person() {
                "a person, a date or a number"
            } else {
                "a date or number"
            };
            page.say(format!("Left out for lack of {lack}: {}.", counted(undated, report.noun())));
        }
        page.figure(Figure::Timeline);
        steps_table(self, report, page);
        page.explain(
            "A step must stand out from steady drift, and from the likeness that neighbours have anyway. It does not \
             depend on k. Its effect is its height against the scatter of the pairs. It can be a change of any kind: \
             of writer, of topic or of transcriber.",
        );
        let [only] = &self.timelines[..] else { return };
        let row = |(phase, number): (&[usize], usize)| {
            let [first, last] =
                [0, phase.len() - 1].map(|place| Cell::Document(report.ids[phase[place]]));
            vec![Cell::Count(number), Cell::Count(phase.len()), first, last]
        };
        if !only.found.steps.is_empty() {
            page.table(
                "Phases",
                &["Phase", "Members", "From", "To"],
                only.phases().into_iter().zip(1..).map(row).collect(),
            );
        }
        let row = |&(place, share): &(usize, f64)| {
            vec![Cell::Document(report.ids[only.order[place - 1]]), percent(share).into()]
        };
        page.folded_table(
            "Every possible boundary",
            &["A boundary after", "Explains"],
            only.found.curve.iter().map(row).collect(),
        );
    }

    fn to_json(series: Option<&Self>, report: &Results) -> Value {
        let by_person = series.filter(|series| series.is_by_person());
        json!({
            "series": series.map(|series| timeline_to_json(series.clearest(), report)),
            "series_by_person": by_person.map(|it| list(&it.timelines, |it| timeline_to_json(it, report))),
        })
    }

    fn tell(&self, report: &Results, findings: &mut Findings) {
        let (clearest, count) = (self.clearest(), self.timelines.len());
        let mut details = Vec::new();
        if count > 1 && !clearest.found.steps.is_empty() {
            details.push(of_one(clearest, report));
            details.push(format!(
                "Each p is for one series alone, and {} were tested.",
                number(count)
            ));
        } else {
            details.extend(intervals(clearest));
        }
        details.extend(untested(self));
        findings.answer(Section::Study(StudyKind::Series), sentence(self, report), details);
        warn(clearest, report, findings);
        let follows = |order: &Vec<usize>| {
            let own = std::collections::HashSet::<&usize>::from_iter(&clearest.order);
            order.iter().filter(|place| own.contains(place)).eq(&clearest.order)
        };
        if let (Some(SeriesOrder::Name), Some(dates)) =
            (&report.settings.series, report.labels.dates())
            && report
                .labels
                .find(&dates.name)
                .is_some_and(|at| !report.labels.orders[at].as_ref().is_ok_and(follows))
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
        let found = &self.clearest().found;
        let mut units = String::new();
        if found.unit == Unit::Document {
            units = ", the parts of each document counting as one".to_owned();
        }
        if self.is_by_person() {
            units += ", each person’s apart";
        }
        if self.is_pooled {
            units += &format!(", pooled into {} runs", found.units);
        } else if found.units > LONGEST_SEARCHED_SERIES {
            units += &format!(", searching on {LONGEST_SEARCHED_SERIES} evenly spaced ones");
        }
        paragraph.say(format!(
            "With {} in order of {order}{units}, we looked for steps by regressing each pair’s {} on the two members’ \
             own levels, their lag and whether a boundary parts them, with at least {SHORTEST_PHASE} in a phase. A step had to \
             beat {SERIES_SHUFFLES} permutations of the residuals, and to exceed both the drift and a least effect.",
            counted(self.timelines.iter().map(|it| it.order.len()).sum(), report.noun()),
            if self.is_pooled { "TF-IDF distance" } else if report.is_of_texts() { "length-corrected distance" } else { "distance" }
        ));
    }

    fn columns(&self, report: &Results) -> Vec<Column> {
        if self.clearest().found.steps.is_empty() {
            return Vec::new();
        }
        vec![("phase", self.phase_of_each(report.len()))]
    }
}
