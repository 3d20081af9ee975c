//! The documents as points, with both axes on one scale.

use textkin_collection::Arrange;
use textkin_telling::words::percent;

use crate::axis::extent;
use crate::canvas::{BOLD, Canvas, MIDDLE, MOST_TOOLTIPS};
use crate::legend::Partition;
use crate::text::{LINE, short_names, shorten, width};
use crate::{Colouring, Rect, Viewport};

/// The share of the side that the points span.
const FILLED: f64 = 0.88;
/// How many clusters or labels, and how many points, are named at most.
const MOST_OFFERS: usize = 100;
const MOST_NAMED: usize = 60;
/// With more parts, each is named by its first term. The legend has the rest.
const MOST_IN_FULL: usize = 12;
/// A name looks for a clear spot among so many of the points.
const MOST_AVOIDED: usize = 1_000;

/// Each part that is in sight, and its points.
type Parts = Vec<(Option<usize>, Vec<[f64; 2]>)>;

/// In shares of the square's sides, from its top-left corner.
fn in_unit_square(positions: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let [[left, right], [low, high]] =
        [0, 1].map(|axis| extent(positions.iter().map(|at| at[axis])));
    let span = (right - left).max(high - low).max(f64::MIN_POSITIVE) / FILLED;
    positions
        .iter()
        .map(|[x, y]| {
            [0.5 + (x - left.midpoint(right)) / span, 0.5 + (low.midpoint(high) - y) / span]
        })
        .collect()
}

/// Those within the plot, by document.
fn visible_points(places: &[[f64; 2]], plot: Rect, viewport: Viewport) -> Vec<(usize, [f64; 2])> {
    let scale = viewport.zoom * plot.width;
    let points = places
        .iter()
        .map(|[x, y]| [plot.x + (x - viewport.x) * scale, plot.y + (y - viewport.y) * scale]);
    points.enumerate().filter(|&(_, point)| plot.meets(around(point, 0.0))).collect()
}

/// Writes each part's name by its most central point, so that no legend need be read.
fn name_parts(
    canvas: &mut Canvas,
    plot: Rect,
    points: &[(usize, [f64; 2])],
    (partition, parts): (&Partition, &Parts),
) -> Vec<Rect> {
    let mut taken: Vec<Rect> = Vec::new();
    let avoided = points.iter().step_by(points.len().div_ceil(MOST_AVOIDED).max(1));
    for (part, members) in parts.iter().filter_map(|it| Some((it.0?, &it.1))).take(MOST_OFFERS) {
        let middle = [0, 1].map(|axis| {
            let mut values = Vec::from_iter(members.iter().map(|member| member[axis]));
            *values.select_nth_unstable_by(members.len() / 2, f64::total_cmp).1
        });
        let off = |[x, y]: [f64; 2]| (x - middle[0]).abs() + (y - middle[1]).abs();
        let [x, y] =
            members.iter().copied().min_by(|a, b| off(*a).total_cmp(&off(*b))).unwrap_or(middle);
        let title = partition.text(Some(part));
        let is_cut = parts.len() > MOST_IN_FULL && partition.classes.is_none();
        let title = title.split_once(", ").filter(|_| is_cut).map_or(&*title, |it| it.0);
        let name = shorten(title, plot.width * 0.4);
        let length = 1.16 * width(&name) + 2.0;
        let left = (x - length / 2.0).min(plot.right() - length).max(plot.x);
        let places = [-24.0, 10.0, -38.0, 24.0].map(|rise| {
            Rect::new(left, (y + rise).min(plot.bottom() - LINE).max(plot.y), length, LINE)
        });
        let covered = |place: &Rect| {
            avoided.clone().filter(|point| around(point.1, 4.0).meets(*place)).count()
        };
        let Some(place) = places
            .into_iter()
            .filter(|place| !taken.iter().any(|other| other.meets(*place)))
            .min_by_key(covered)
        else {
            continue;
        };
        let colour = if partition.classes.is_some() {
            canvas.theme.class_as_text(part)
        } else {
            canvas.theme.ink()
        };
        let halo = format!(
            r#"{MIDDLE}{BOLD} stroke="{}" stroke-width="3" stroke-linejoin="round" paint-order="stroke" pointer-events="none""#,
            canvas.theme.paper()
        );
        canvas.text(place.x + length / 2.0, place.y + LINE / 2.0, &name, colour, &halo);
        taken.push(place);
    }
    taken
}

fn around([x, y]: [f64; 2], radius: f64) -> Rect {
    Rect::new(x - radius, y - radius, 2.0 * radius, 2.0 * radius)
}

pub fn draw(canvas: &mut Canvas, colouring: Colouring, is_scaled: bool) -> Option<()> {
    let (report, theme) = (canvas.report, canvas.theme);
    let (map, solution) = (report.map.ready()?, report.solution.ready()?);
    let (partition, exemplars, memberships) = match colouring {
        Colouring::Consensus => (
            Partition::of_titled_clusters(report, &solution.clusters),
            &solution.exemplars[..],
            None,
        ),
        Colouring::Method(method) => {
            let place = solution.methods().position(|other| other == method)?;
            let (own, matched) = (&solution.clusterings[place], &solution.agreement.matched[place]);
            (
                Partition::of_clusters(report, "", matched),
                &own.exemplars[..],
                own.memberships.as_ref(),
            )
        }
        Colouring::Label(label) => {
            (Partition::of_label(report.known_labels().get(label)?), &[][..], None)
        }
    };
    let neighbourly = map.neighbourly.as_ref().filter(|_| !is_scaled);
    let margin = if neighbourly.is_some() { 1.0 } else { 20.0 };
    let side = (canvas.width - margin - 2.0).min(canvas.look.most_height);
    let plot = Rect::new(margin, canvas.y, side, side);
    canvas.frame(plot, theme.rule(), 1.0);
    if neighbourly.is_none() {
        let title = |axis: usize| {
            format!("Axis {}: {} of the variance", axis + 1, percent(map.variance_shares[axis]))
        };
        canvas.text(plot.x + side / 2.0, plot.bottom() + 12.0, &title(0), theme.muted(), MIDDLE);
        canvas.upright_text(8.0, plot.y + side / 2.0, &title(1), MIDDLE);
    }

    let places = in_unit_square(neighbourly.unwrap_or(&map.positions));
    canvas.focus = canvas.look.selected.and_then(|document| places.get(document)).copied();
    let points = visible_points(&places, plot, canvas.look.viewport);
    let radius = (side / 6.0 / (points.len() as f64).sqrt()).clamp(2.2, 5.0);
    canvas.push(&format!(r#"<g stroke="{}" stroke-width="0.5">"#, theme.paper()));
    let mut in_sight = vec![None; places.len()];
    points.iter().for_each(|&(document, point)| in_sight[document] = Some(point));
    let parts = partition.members(|document| in_sight[document]).into_iter();
    let mut parts =
        Parts::from_iter(parts.map(|(part, all)| (part, all.into_iter().flatten().collect())));
    parts.retain(|part| !part.1.is_empty());
    let mut is_exemplar = vec![false; places.len()];
    exemplars.iter().for_each(|&exemplar| is_exemplar[exemplar] = true);
    // An element for each of thousands would stall the page.
    let is_crowded = points.len() > MOST_TOOLTIPS && memberships.is_none();
    for (part, centres) in parts.iter().filter(|_| is_crowded) {
        canvas.markers(&partition, *part, centres, radius);
    }
    let selected = canvas.look.selected;
    let is_single =
        |point: &&(usize, _)| !is_crowded || is_exemplar[point.0] || selected == Some(point.0);
    for &(document, point) in points.iter().filter(is_single) {
        // The area shows the greatest membership.
        let share =
            memberships.map_or(1.0, |rows| rows[document].iter().copied().fold(0.1, f64::max));
        let radius = if memberships.is_some() { radius * 1.3 * share.sqrt() } else { radius };
        canvas.of_document(document, |canvas| {
            canvas.markers(&partition, partition.parts[document], &[point], radius)
        });
    }
    canvas.push("</g>");
    for &(document, point) in &points {
        if is_exemplar[document] {
            canvas.ring(point, radius + 3.5, theme.ink());
        }
        if canvas.look.selected == Some(document) {
            canvas.frame(around(point, radius + 5.0), theme.accent(), 2.0);
        } else if canvas.is_marked(document) {
            canvas.ring(point, radius + 1.5, theme.accent());
        }
    }
    let taken = name_parts(canvas, plot, &points, (&partition, &parts));
    // Among many points, scattered names only hide the shape.
    if canvas.wants_names(points.len() <= MOST_NAMED || selected.is_some()) {
        name_points(canvas, plot, &points, exemplars, radius, taken);
    }

    (canvas.y, canvas.plot) = (plot.bottom() + margin + 2.0, Some(plot));
    canvas.points = points;
    canvas.legend(&partition, true);
    if !exemplars.is_empty() {
        let fuzzy = if memberships.is_some() {
            " Smaller marks belong less firmly to their cluster."
        } else {
            ""
        };
        canvas.note(&format!("Rings mark exemplars.{fuzzy}"));
    }
    canvas.caption(match neighbourly {
        Some(_) => "Laid out by t-SNE, which keeps neighbours together. The gaps between groups mean little.",
        None => "Classical multidimensional scaling, with both axes on the same scale.",
    });
    Some(())
}

/// Puts names where they cover nothing. The selection may cover points.
fn name_points(
    canvas: &mut Canvas,
    plot: Rect,
    points: &[(usize, [f64; 2])],
    exemplars: &[usize],
    radius: f64,
    mut taken: Vec<Rect>,
) {
    let (names, selected) = (short_names(&canvas.report.names), canvas.look.selected);
    let mut offers = points.to_vec();
    offers.arrange_by_key(|(document, _)| {
        (selected != Some(*document), !exemplars.contains(document))
    });
    let names_all = canvas.wants_names(false);
    let most =
        if points.len() <= MOST_NAMED { points.len() } else { usize::from(selected.is_some()) };
    for (document, [x, y]) in offers.into_iter().take(if names_all { usize::MAX } else { most }) {
        let is_marked = selected == Some(document);
        let name = shorten(names[document], 150.0);
        let (length, gap) = (width(&name), radius + if is_marked { 7.0 } else { 3.0 });
        let (level, centred) = (y - LINE / 2.0, x - length / 2.0);
        let places = [
            [x + gap, level],
            [x - gap - length, level],
            [centred, y - gap - LINE],
            [centred, y + gap],
        ]
        .map(|[x, y]| Rect::new(x, y, length, LINE));
        let is_free = |place: &&Rect| {
            (plot.x..plot.right() - length).contains(&place.x)
                && (plot.y..plot.bottom() - LINE).contains(&place.y)
                && !taken.iter().any(|other| other.meets(**place))
        };
        let is_clear =
            |place: &&Rect| !points.iter().any(|point| around(point.1, radius).meets(**place));
        let clear = places.iter().filter(is_free).find(is_clear);
        let free = clear.or_else(|| places.iter().filter(|_| is_marked || names_all).find(is_free));
        let inside =
            || places.iter().find(|place| plot.meets(**place) && place.right() < plot.right());
        let Some(&place) = free.or_else(|| inside().filter(|_| is_marked || names_all)) else {
            continue;
        };
        if clear.is_none() && is_marked {
            canvas.rect(place, canvas.theme.paper());
        }
        let (x, anchor) = match place.x {
            start if start > x => (start, ""),
            _ if place.right() < x => (place.right(), crate::canvas::END),
            _ => (x, MIDDLE),
        };
        canvas.name(x, place.y + LINE / 2.0, document, &name, anchor);
        taken.push(place);
    }
}
