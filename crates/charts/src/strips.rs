//! The figures that stack strips: methods, groups and the series.

use textkin_cluster::steps::Step;
use textkin_cluster::{Agreement, Method};
use textkin_collection::Arrange;
use textkin_studies::questions::series::Timeline;
use textkin_telling::words::{counted, fine_percent, number, p_value};
use textkin_telling::{Figure, kappa_in_sentence};

use crate::Rect;
use crate::axis::extent;
use crate::canvas::{BOLD, Canvas, END, MIDDLE, polyline};
use crate::legend::Partition;
use crate::strip::Track;
use crate::text::{LINE, short_names, shorten, widest, width};

const HEIGHT: f64 = 20.0;
/// Below this width, titles stand above their strips.
const NARROW: f64 = 520.0;
const DASHED: &str = r#" stroke-dasharray="4 3" pointer-events="none""#;

/// Strips over the same items, which may be only some of the documents, or no documents at all.
struct Stack<'a> {
    rows: Vec<Partition<'a>>,
    /// The row that stands apart as the outcome of those above it.
    consensus: usize,
    order: Vec<usize>,
    names: Vec<&'a str>,
    /// Each item's document; empty if the items are not documents.
    documents: Vec<usize>,
}

impl<'a> Stack<'a> {
    fn new(
        titles: Vec<&str>,
        agreement: &Agreement,
        names: Vec<&'a str>,
        partition: impl Fn(&str, &[usize]) -> Partition<'a>,
    ) -> Self {
        let mut rows: Vec<_> = titles
            .into_iter()
            .zip(&agreement.matched)
            .map(|(title, labels)| partition(title, labels))
            .collect();
        rows.push(partition("Consensus", &agreement.consensus));
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.arrange_by_key(|&item| agreement.consensus[item]);
        Self { consensus: rows.len() - 1, rows, order, names, documents: Vec::new() }
    }

    fn of_all(canvas: &Canvas<'a>, order: Vec<usize>) -> Option<Self> {
        let (report, solution) = (canvas.report, canvas.report.solution.ready()?);
        let titles = solution.methods().map(Method::title).collect();
        let mut stack =
            Self::new(titles, &solution.agreement, short_names(&report.names), |title, labels| {
                Partition::of_clusters(report, title, labels)
            });
        stack.rows[stack.consensus] = Partition::of_clusters(
            report,
            textkin_telling::title_of_clusters(solution),
            &solution.clusters,
        );
        stack.rows.extend(report.known_labels().iter().map(Partition::of_label));
        Some(Self { order, documents: (0..report.names.len()).collect(), ..stack })
    }

    /// `boundaries` are places in the order to mark. Titles take at least `indent`.
    fn draw(&self, canvas: &mut Canvas, indent: f64, boundaries: &[usize]) -> Track<'_> {
        let is_narrow = canvas.width < NARROW;
        let room = (widest(self.rows.iter().map(|row| &row.title)) + 6.0).min(170.0);
        let left = if is_narrow { indent } else { indent.max(room + 10.0) };
        if canvas.wants_names(false) {
            canvas.width = canvas.width.max(left + (LINE - 2.0) * self.order.len() as f64 + 1.0);
        }
        let track = Track::new(&self.order, left, canvas.width - left - 1.0);
        let (top, mut unnamed) = (canvas.y, Vec::new());
        for (place, row) in self.rows.iter().enumerate() {
            if place == self.consensus || place == self.consensus + 1 {
                canvas.y += 7.0;
            }
            let (ink, weight) =
                (canvas.theme.ink(), if place == self.consensus { BOLD } else { "" });
            if is_narrow {
                canvas.text(
                    left,
                    canvas.y + 8.0,
                    &shorten(&row.title, canvas.width - left),
                    ink,
                    weight,
                );
                canvas.y += LINE + 3.0;
            } else {
                let (title, style) = (shorten(&row.title, room), format!("{END}{weight}"));
                canvas.text(left - 10.0, canvas.y + HEIGHT / 2.0, &title, ink, &style);
            }
            if !canvas.strip(track, row, [canvas.y, HEIGHT], false) && place >= self.consensus {
                unnamed.push(row);
            }
            for x in boundaries.iter().map(|&place| track.edge(place)) {
                let (from, to) = ([x, canvas.y - 2.0], [x, canvas.y + HEIGHT + 2.0]);
                canvas.line(from, to, ink, r#" stroke-width="2""#);
            }
            canvas.y += HEIGHT + 3.0;
        }
        if !self.documents.is_empty() {
            canvas.columns(track, top - 1.0, canvas.y - top - 1.0, &|item| self.documents[item]);
        }
        self.draw_names(canvas, track);
        unnamed.into_iter().for_each(|row| canvas.legend(row, false));
        track
    }

    fn draw_names(&self, canvas: &mut Canvas, track: Track) {
        if canvas.wants_names(track.cell >= LINE - 2.0) {
            let room = widest(self.order.iter().map(|&item| self.names[item])).min(130.0);
            let is_level = room + 6.0 <= track.cell;
            for (item, x) in track.middles() {
                let name = shorten(self.names[item], room);
                match is_level {
                    true => canvas.text(x, canvas.y + 9.0, &name, canvas.theme.muted(), MIDDLE),
                    false => canvas.upright_text(x, canvas.y + 3.0, &name, END),
                }
            }
            canvas.y += if is_level { 18.0 } else { room + 4.0 };
        } else {
            let selected = self.documents.iter().position(|&one| Some(one) == canvas.look.selected);
            if let Some((item, x)) = selected.zip(track.middle_of(selected)) {
                let name = shorten(self.names[item], 220.0);
                let half = width(&name) * 0.54;
                let x = x.min(canvas.width - half).max(half);
                canvas.name(x, canvas.y + 9.0, self.documents[item], &name, MIDDLE);
            }
            canvas.y += if canvas.is_print() { 0.0 } else { 16.0 };
        }
    }
}

fn caption(canvas: &mut Canvas, count: usize, among: &str, agreement: &Agreement) {
    let mut text = format!(
        "{}, one to a column; colours and numbers are clusters.",
        counted(count, canvas.report.noun())
    );
    if let Some(how_well) = kappa_in_sentence("Fleiss’ κ", &agreement.fleiss) {
        text += &format!(" The {among} agree {how_well}.");
    }
    canvas.caption(&text);
}

pub fn of_methods(canvas: &mut Canvas) -> Option<()> {
    let report = canvas.report;
    Stack::of_all(canvas, report.order_by_cluster())?.draw(canvas, 0.0, &[]);
    caption(canvas, report.names.len(), "methods", &report.solution.ready()?.agreement);
    Some(())
}

pub fn within_group(canvas: &mut Canvas, group: usize) -> Option<()> {
    let report = canvas.report;
    let group = report.answers.groups.ready()?.groups.get(group)?;
    let all_names = short_names(&report.names);
    let names = group.members.iter().map(|&member| all_names[member]).collect();
    let titles = report.settings.methods().into_iter().map(Method::title).collect();
    let stack = Stack {
        documents: group.members.clone(),
        ..Stack::new(titles, &group.agreement, names, Partition::of_own_clusters)
    };
    stack.draw(canvas, 0.0, &[]);
    caption(canvas, group.members.len(), "methods", &group.agreement);
    Some(())
}

pub fn across_groups(canvas: &mut Canvas, method: Method, whole: bool) -> Option<()> {
    let groups = canvas.report.answers.groups.ready()?;
    let studies = if whole { &groups.whole } else { &groups.within };
    let agreement = &studies.iter().find(|across| across.method == method)?.agreement;
    let titles = groups.groups.iter().map(|group| &*group.name).collect();
    let names = groups.shared_names.iter().map(String::as_str).collect();
    Stack::new(titles, agreement, names, Partition::of_own_clusters).draw(canvas, 0.0, &[]);
    caption(canvas, groups.shared_names.len(), "groups", agreement);
    Some(())
}

pub fn within_and_across(canvas: &mut Canvas, group: usize, method: Method) -> Option<()> {
    let whole = false;
    let heading = |canvas: &mut Canvas, letter: char, figure: Figure| {
        let title = shorten(&format!("({letter}) {}", figure.title(canvas.report)), canvas.width);
        canvas.text(0.0, canvas.y + 8.0, &title, canvas.theme.ink(), BOLD);
        canvas.y += 22.0;
    };
    heading(canvas, 'a', Figure::WithinGroup(group));
    within_group(canvas, group)?;
    canvas.y += 16.0;
    heading(canvas, 'b', Figure::AcrossGroups { method, whole });
    across_groups(canvas, method, whole)
}

pub fn timeline(canvas: &mut Canvas) -> Option<()> {
    let report = canvas.report;
    let series = report.answers.series.ready()?;
    if let [only] = &series.timelines[..] {
        let labels = report.known_labels().iter().map(Partition::of_label);
        let stack = Stack {
            rows: [Partition::of_phases(report, series)].into_iter().chain(labels).collect(),
            consensus: 0,
            order: only.order.clone(),
            names: short_names(&report.names),
            documents: (0..report.len()).collect(),
        };
        let boundaries: Vec<usize> = only.found.steps.iter().map(|step| step.boundary).collect();
        let track = stack.draw(canvas, 40.0, &boundaries);
        explained_shares(canvas, only, track, stack.names[only.order[only.found.boundary - 1]]);
    } else {
        crate::people::draw(canvas, series);
    }
    canvas.caption(&textkin_telling::questions::series::sentence(series, report));
    Some(())
}

/// What each possible boundary explains, under the strips and on their scale.
fn explained_shares(canvas: &mut Canvas, series: &Timeline, track: Track, last_name: &str) {
    let (phases, theme, [left, right]) = (&series.found, canvas.theme, track.span);
    let heading = shorten("Variation explained by a boundary here (R²)", right - left);
    canvas.text(left, canvas.y + 20.0, &heading, theme.muted(), "");
    let area = Rect::new(left, canvas.y + 50.0, right - left, 130.0);
    for step in series.found.steps.iter().filter(|step| step.from < step.to) {
        let [from, to] = [step.from, step.to].map(|place| track.edge(place));
        canvas.rect(Rect::new(from, area.y, to - from, area.height), theme.wash());
    }
    let shares = phases.curve.iter().map(|point| point.1).chain([0.0, phases.drift_r2]);
    let scale = canvas.value_axis(area, extent(shares));
    let points: Vec<_> =
        phases.curve.iter().map(|&(place, share)| [track.edge(place), scale.at(share)]).collect();
    let best = [track.edge(phases.boundary), scale.at(phases.split_r2)];
    let drift = scale.at(phases.drift_r2);
    canvas.line([left, drift], [right, drift], theme.muted(), DASHED);
    canvas.line([best[0], area.y - 6.0], [best[0], area.bottom()], theme.ink(), "");
    canvas.stroke(
        &polyline(&points),
        theme.accent(),
        r#" stroke-width="2" stroke-linejoin="round""#,
    );
    canvas.circle(best, 4.0, &format!(r#"fill="{}""#, theme.accent()));

    let text = format!("after {}, {}", shorten(last_name, 110.0), fine_percent(phases.split_r2));
    let half = width(&text) / 2.0;
    canvas.text(
        best[0].min(right - half).max(left + half),
        area.y - 13.0,
        &text,
        theme.ink(),
        MIDDLE,
    );

    canvas.y = area.bottom() + 10.0;
    canvas.text(left, canvas.y, "1", theme.muted(), "");
    canvas.text(left.midpoint(right), canvas.y, "Place in the series", theme.muted(), MIDDLE);
    canvas.text(right, canvas.y, &number(series.order.len()), theme.muted(), END);
    canvas.y += 8.0;
    let has_intervals = series.found.steps.iter().any(|step| step.from < step.to);
    let evidence = |step: &Step| {
        format!(
            "Step after number {}: effect {:.1}, {}. ",
            number(step.boundary),
            step.effect,
            p_value(step.p_value)
        )
    };
    canvas.note(&format!(
        "{}Dashed: steady drift, which explains {}.{}",
        String::from_iter(series.found.steps.iter().map(evidence)),
        fine_percent(phases.drift_r2),
        if has_intervals { " Shaded: a step’s 95% interval." } else { "" }
    ));
}
