//! The documents as points, with both axes on one scale.

use textkin_pipeline::words::percent;
use textkin_pipeline::{Arrange, Map};

use crate::axis::extent;
use crate::canvas::{Canvas, MIDDLE};
use crate::legend::Partition;
use crate::text::{LINE, short_names, shorten, width};
use crate::{Colouring, Rect, Viewport};

const LARGEST_SIDE: f64 = 720.0;
/// The share of the side that the points span.
const FILLED: f64 = 0.88;
/// How many points are offered a name, which bounds the search for free places.
const MOST_OFFERS: usize = 300;

/// Those within the plot, by document.
fn visible_points(map: &Map, plot: Rect, viewport: Viewport) -> Vec<(usize, [f64; 2])> {
    let [[left, right], [low, high]] =
        [0, 1].map(|axis| extent(map.positions.iter().map(|at| at[axis])));
    let span = (right - left).max(high - low).max(f64::MIN_POSITIVE) / FILLED;
    let pixel =
        |offset: f64, start: f64| (0.5 + offset / span - start) * viewport.zoom * plot.width;
    let points = map.positions.iter().map(|[x, y]| {
        [
            plot.x + pixel(x - left.midpoint(right), viewport.x),
            plot.y + pixel(low.midpoint(high) - y, viewport.y),
        ]
    });
    points.enumerate().filter(|&(_, point)| plot.meets(around(point, 0.0))).collect()
}

fn around([x, y]: [f64; 2], radius: f64) -> Rect {
    Rect::new(x - radius, y - radius, 2.0 * radius, 2.0 * radius)
}

pub fn draw(canvas: &mut Canvas, colouring: Colouring) -> Option<()> {
    let (report, theme) = (canvas.report, canvas.theme);
    let (map, solution) = (report.map.ready()?, report.solution.ready()?);
    let (partition, exemplars, memberships) = match colouring {
        Colouring::Consensus => (
            Partition::of_clusters("", solution.consensus()),
            &solution.description.exemplars[..],
            None,
        ),
        Colouring::Method(method) => {
            let place = solution.methods().position(|other| other == method)?;
            let (own, matched) = (&solution.clusterings[place], &solution.agreement.matched[place]);
            (Partition::of_clusters("", matched), &own.exemplars[..], own.memberships.as_ref())
        }
        Colouring::Label(label) => {
            (Partition::of_label(report.known_labels().get(label)?), &[][..], None)
        }
    };
    let side = (canvas.width - 22.0).min(LARGEST_SIDE);
    let plot = Rect::new(20.0, canvas.y, side, side);
    canvas.frame(plot, theme.rule(), 1.0);
    let title = |axis: usize| {
        format!("Axis {}: {} of the variance", axis + 1, percent(map.variance_shares[axis]))
    };
    canvas.text(plot.x + side / 2.0, plot.bottom() + 12.0, &title(0), theme.muted(), MIDDLE);
    canvas.upright_text(8.0, plot.y + side / 2.0, &title(1), MIDDLE);

    let points = visible_points(map, plot, canvas.look.viewport);
    let radius = (side / 6.0 / (points.len() as f64).sqrt()).clamp(2.2, 5.0);
    canvas.push(&format!(r#"<g stroke="{}" stroke-width="0.5">"#, theme.paper()));
    for &(document, point) in &points {
        // The area shows the greatest membership.
        let share =
            memberships.map_or(1.0, |rows| rows[document].iter().copied().fold(0.1, f64::max));
        let radius = if memberships.is_some() { radius * 1.3 * share.sqrt() } else { radius };
        canvas.of_document(document, |canvas| {
            canvas.marker(&partition, partition.parts[document], point, radius)
        });
    }
    canvas.push("</g>");
    for &(document, point) in &points {
        if exemplars.contains(&document) {
            canvas.ring(point, radius + 3.5, theme.ink());
        }
        if canvas.look.selected == Some(document) {
            canvas.frame(around(point, radius + 5.0), theme.accent(), 2.0);
        }
    }
    name_points(canvas, plot, &points, exemplars, radius);

    (canvas.y, canvas.plot) = (plot.bottom() + 22.0, Some(plot));
    canvas.legend(&partition, true);
    if !exemplars.is_empty() {
        let fuzzy = if memberships.is_some() {
            " Smaller marks belong less firmly to their cluster."
        } else {
            ""
        };
        canvas.note(&format!("Rings mark exemplars.{fuzzy}"));
    }
    canvas.caption("Classical multidimensional scaling, with both axes on the same scale.");
    Some(())
}

/// Puts names where they cover nothing. The selection and the exemplars may cover points.
fn name_points(
    canvas: &mut Canvas,
    plot: Rect,
    points: &[(usize, [f64; 2])],
    exemplars: &[usize],
    radius: f64,
) {
    let (names, selected) = (short_names(&canvas.report.names), canvas.look.selected);
    let mut offers = points.to_vec();
    offers.arrange_by_key(|(document, _)| {
        (selected != Some(*document), !exemplars.contains(document))
    });
    let mut taken: Vec<Rect> = Vec::new();
    for (document, [x, y]) in offers.into_iter().take(MOST_OFFERS) {
        let is_marked = selected == Some(document) || exemplars.contains(&document);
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
        let Some(&place) = clear.or_else(|| places.iter().filter(|_| is_marked).find(is_free))
        else {
            continue;
        };
        if clear.is_none() {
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
