//! A criterion's value for each number of clusters.

use textkin_cluster::{Criterion, CurvePoint};

use crate::Rect;
use crate::axis::{extent, value_axis_width};
use crate::canvas::{BOLD, Canvas, MIDDLE, polyline};
use crate::text::width;

pub fn excess(canvas: &mut Canvas) -> Option<()> {
    let excess = canvas.report.choice.excess.as_ref()?;
    draw(canvas, "Excess silhouette", &excess.curve, excess.recommended, Some(0.0))?;
    canvas.caption("The mean silhouette, less that of distances without clusters. Bars show the latter’s standard deviation.");
    Some(())
}

pub fn levels(canvas: &mut Canvas) -> Option<()> {
    let levels = canvas.report.choice.themes.as_ref()?;
    draw(canvas, "Support", &levels.curve, levels.recommended, None)?;
    canvas.caption("How well the clusters keep their links, and how far apart they lie.");
    Some(())
}

pub fn criterion(canvas: &mut Canvas, criterion: Criterion) -> Option<()> {
    let curve = canvas.report.choice.curves.iter().find(|curve| curve.criterion == criterion)?;
    draw(canvas, criterion.measure(), &curve.points, curve.choice, None)?;
    canvas.caption(criterion.question());
    Some(())
}

fn draw(
    canvas: &mut Canvas,
    measure: &str,
    points: &[CurvePoint],
    choice: Option<usize>,
    baseline: Option<f64>,
) -> Option<()> {
    let (theme, first, last) = (canvas.theme, points.first()?.k, points.last()?.k);
    let current = canvas.report.solution.ready().map(|solution| solution.k);
    let ends = |point: &CurvePoint| {
        [-1.0, 1.0].map(|sign| point.value + sign * point.error.unwrap_or(0.0))
    };
    let values = extent(points.iter().flat_map(ends).chain(baseline));
    let left = value_axis_width(values).max(32.0);
    let height = (canvas.width * 0.42).clamp(140.0, 280.0).round();
    let area = Rect::new(left, canvas.y + 34.0, canvas.width - left - 2.0, height);
    let step = area.width / (last - first + 1) as f64;
    let column =
        |k: usize| Rect::new(left + (k - first) as f64 * step, area.y, step, height + 20.0);
    let middle = |k: usize| column(k).x + step / 2.0;

    canvas.text(0.0, canvas.y + 7.0, measure, theme.muted(), "");
    let current = current.filter(|k| (first..=last).contains(k));
    current.into_iter().for_each(|k| canvas.rect(column(k), theme.wash()));
    let scale = canvas.value_axis(area, values);
    if let Some(y) = baseline.map(|value| scale.at(value).round() + 0.5) {
        canvas.line([left, y], [area.right(), y], theme.muted(), "");
    }
    let centres: Vec<_> =
        points.iter().map(|point| [middle(point.k), scale.at(point.value)]).collect();
    canvas.stroke(
        &polyline(&centres),
        theme.accent(),
        r#" stroke-width="1.5" stroke-linejoin="round""#,
    );
    for (point, &[x, y]) in points.iter().zip(&centres) {
        if point.error.is_some() {
            let [low, high] = ends(point).map(|end| scale.at(end));
            canvas.line([x, low], [x, high], theme.muted(), "");
            [low, high]
                .into_iter()
                .for_each(|y| canvas.line([x - 3.0, y], [x + 3.0, y], theme.muted(), ""));
        }
        canvas.circle([x, y], 2.6, &format!(r#"fill="{}""#, theme.accent()));
        if choice == Some(point.k) {
            canvas.ring([x, y], 6.5, theme.ink());
        }
        let k = point.k.to_string();
        if current == Some(point.k) {
            canvas.text(x, area.bottom() + 10.0, &k, theme.ink(), &format!("{MIDDLE}{BOLD}"));
        } else if point.k.abs_diff(current.unwrap_or(0)) % (17.0 / step).ceil() as usize == 0 {
            canvas.text(x, area.bottom() + 10.0, &k, theme.muted(), MIDDLE);
        }
    }
    if let Some(k) = choice {
        let text =
            if k == 1 { "chooses 1: no clusters".to_owned() } else { format!("chooses {k}") };
        let half = width(&text) / 2.0;
        let x = middle(k.clamp(first, last)).min(canvas.width - half).max(left + half);
        canvas.text(x, area.y - 9.0, &text, theme.ink(), MIDDLE);
    }
    let title = if current.is_some() {
        "Number of clusters, k (shaded: in use)"
    } else {
        "Number of clusters, k"
    };
    canvas.text(left + area.width / 2.0, area.bottom() + 30.0, title, theme.muted(), MIDDLE);
    canvas.y = area.bottom() + 36.0;
    for point in points.iter().filter(|_| theme != crate::Theme::Print) {
        canvas.push(&format!(
            r#"<g data-k="{0}"><title>k = {0}: {1:.3}</title>"#,
            point.k, point.value
        ));
        canvas.target(column(point.k));
        canvas.push("</g>");
    }
    Some(())
}
