//! The evidence on where an unlabelled document belongs.

use textkin_cluster::attribution::Verdict;
use textkin_telling::words::score;

use crate::Rect;
use crate::axis::{Scale, extent, ticks};
use crate::canvas::{Canvas, END, MIDDLE, polyline};
use crate::legend::Partition;
use crate::strip::Track;
use crate::text::{shorten, widest};

const CANDIDATES_DRAWN: usize = 6;
const LINES_DRAWN: usize = 3;
const ROW: f64 = 28.0;

/// A row for each of the likeliest candidates, with the scores of its own texts and of this one.
pub fn evidence(canvas: &mut Canvas, place: usize) -> Option<()> {
    let (study, theme) = (canvas.report.answers.labels.ready()?, canvas.theme);
    let ((attribution, answers), classes) = (study.answers()?, &study.labels[0].classes);
    let verdict = answers.get(place)?;
    let candidates = &verdict.candidates[..verdict.candidates.len().min(CANDIDATES_DRAWN)];
    let own_scores = |class: usize| {
        attribution
            .record_of(verdict)
            .texts
            .iter()
            .filter(move |text| text.class == class)
            .map(|text| text.own_score)
    };
    let values = extent(candidates.iter().flat_map(|it| own_scores(it.class).chain([it.score])));
    let room = widest(candidates.iter().map(|it| &classes[it.class])).min(canvas.width * 0.3);
    let right = canvas.width.min(760.0);
    let scale = Scale { values, pixels: [room + 24.0, right - 56.0] };
    if verdict.none_of_these.is_some() {
        canvas.text(right, canvas.y + 7.0, "Probability", theme.muted(), END);
        canvas.y += 14.0;
    }
    for candidate in candidates {
        let y = canvas.y + ROW / 2.0;
        canvas.text(room, y, &shorten(&classes[candidate.class], room), theme.ink(), END);
        canvas.line([room + 12.0, y], [right - 44.0, y], theme.rule(), "");
        for own in own_scores(candidate.class) {
            canvas.ring([scale.at(own), y], 3.5, theme.muted());
        }
        let x = scale.at(candidate.score);
        let diamond = polyline(&[[x - 7.0, y], [x, y - 7.0], [x + 7.0, y], [x, y + 7.0]]);
        canvas.push(&format!(r#"<path d="{diamond}z" fill="{}"/>"#, theme.accent()));
        canvas.text(
            right,
            y,
            &candidate.probability.map(score).unwrap_or_default(),
            theme.ink(),
            END,
        );
        canvas.y += ROW;
    }
    for (value, text) in ticks(values, (right - room) / 80.0) {
        canvas.text(scale.at(value), canvas.y + 6.0, &text, theme.muted(), MIDDLE);
    }
    canvas.y += 14.0;
    canvas.note("Further right is more like the candidate. Diamonds: this text. Rings: the candidate’s own texts, each tried as if unknown.");
    Some(())
}

/// The nearest candidate for each part, above the scores of the likeliest few.
pub fn rolling(canvas: &mut Canvas, place: usize) -> Option<()> {
    let (report, theme) = (canvas.report, canvas.theme);
    let study = report.answers.labels.ready()?;
    let (attribution, answers) = study.answers()?;
    let whole = answers.get(place)?;
    let parts: Vec<&Verdict> = attribution
        .found
        .items
        .iter()
        .filter(|part| whole.items.contains(&part.items[0]))
        .collect();
    let mut nearest = Partition {
        parts: vec![None; report.names.len()],
        ..Partition::of_label(&study.labels[0])
    };
    for part in &parts {
        nearest.parts[part.items[0]] =
            part.candidates.first().filter(|_| !part.fits_none()).map(|best| best.class);
    }
    let track = Track::new(&whole.items, 40.0, canvas.width - 41.0);
    canvas.text(
        40.0,
        canvas.y + 7.0,
        "Likeliest answer, its probability, and the leading scores",
        theme.muted(),
        "",
    );
    canvas.strip(track, &nearest, [canvas.y + 18.0, 20.0], false);

    if parts.iter().any(|part| part.none_of_these.is_some()) {
        let area = Rect::new(40.0, canvas.y + 48.0, canvas.width - 41.0, 50.0);
        let scale = Scale { values: [0.0, 1.0], pixels: [area.bottom(), area.y] };
        for (value, text) in [(0.0, "0"), (0.5, "0.5"), (1.0, "1")] {
            let y = scale.at(value);
            canvas.line([area.x, y], [area.x + area.width, y], theme.rule(), "");
            canvas.text(area.x - 6.0, y, text, theme.muted(), END);
        }
        for (place, part) in parts.iter().enumerate() {
            let best = part.candidates.first().and_then(|best| best.probability).unwrap_or(0.0);
            let (from, top) =
                (track.edge(place), scale.at(best.max(part.none_of_these.unwrap_or(0.0))));
            let bar = Rect::new(from, top, (track.cell - 1.0).max(0.5), area.bottom() - top);
            canvas.patch(&nearest, nearest.parts[part.items[0]], bar);
        }
        canvas.y += 66.0;
    }

    let area = Rect::new(40.0, canvas.y + 46.0, canvas.width - 41.0, 150.0);
    let scores = |class: usize| {
        parts.iter().map(move |part| {
            part.candidates.iter().find(|it| it.class == class).map_or(0.0, |it| it.score)
        })
    };
    let drawn = || whole.candidates.iter().take(LINES_DRAWN).map(|candidate| candidate.class);
    let scale = canvas.value_axis(area, extent(drawn().flat_map(scores)));
    for class in drawn() {
        let points: Vec<[f64; 2]> = track
            .middles()
            .zip(scores(class))
            .map(|((_, x), score)| [x, scale.at(score)])
            .collect();
        canvas.stroke(
            &polyline(&points),
            canvas.colour_of(&nearest, Some(class)),
            r#" stroke-width="1.5""#,
        );
        for &point in points.iter().step_by(points.len().div_ceil(40)) {
            canvas.markers(&nearest, Some(class), &[point], 3.5);
        }
    }
    canvas.y = area.bottom() + 10.0;
    canvas.text(
        area.x + area.width / 2.0,
        canvas.y,
        &format!("Parts 1 to {}", parts.len()),
        theme.muted(),
        MIDDLE,
    );
    canvas.y += 6.0;
    let shown = whole.items.iter().map(|&part| nearest.parts[part]).chain(drawn().map(Some));
    canvas.legend(&Partition { parts: shown.collect(), ..nearest.clone() }, true);
    canvas.note(if parts.iter().any(|part| part.none_of_these.is_some()) {
        "A short bar is a doubtful answer. “Not known”: the likeliest answer is “none of these”."
    } else {
        "The known texts are too few for probabilities, so any of these answers may be chance."
    });
    Some(())
}
