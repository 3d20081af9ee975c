//! Several people's series, one under another and on one scale.

use textkin_studies::questions::Series;
use textkin_telling::words::{number, p_value};

use crate::Rect;
use crate::canvas::{Canvas, END};
use crate::legend::Partition;
use crate::strip::Track;
use crate::text::{shorten, widest};

const HEIGHT: f64 = 20.0;
const ROOM_FOR_P: f64 = 76.0;

pub fn draw(canvas: &mut Canvas, series: &Series) {
    let theme = canvas.theme;
    let people = || series.timelines.iter().filter_map(|timeline| timeline.person.as_ref());
    let room = widest(people()).min(canvas.width * 0.25);
    let longest = series.timelines.iter().map(|timeline| timeline.order.len()).max().unwrap_or(1);
    let (left, cell) = (room + 10.0, (canvas.width - room - 10.0 - ROOM_FOR_P) / longest as f64);
    let phases = Partition::of_phases(canvas.report, series);
    for (timeline, person) in series.timelines.iter().zip(people()) {
        let track = Track::new(&timeline.order, left, cell * timeline.order.len() as f64);
        let (top, middle) = (canvas.y + 3.0, canvas.y + 3.0 + HEIGHT / 2.0);
        canvas.text(room, middle, &shorten(person, room), theme.ink(), END);
        canvas.strip(track, &phases, [top, HEIGHT], false);
        for step in &timeline.found.steps {
            let [from, at, to] = [step.from, step.boundary, step.to].map(|place| track.edge(place));
            canvas.rect(Rect::new(from, top + HEIGHT + 2.0, to - from, 2.0), theme.ink());
            canvas.line(
                [at, top - 2.0],
                [at, top + HEIGHT + 4.0],
                theme.ink(),
                r#" stroke-width="2""#,
            );
        }
        canvas.columns(track, top - 1.0, HEIGHT + 2.0, &|document| document);
        canvas.text(canvas.width, middle, &p_value(timeline.found.p_value), theme.muted(), END);
        canvas.y += HEIGHT + 10.0;
    }
    canvas.text(left, canvas.y + 8.0, "1", theme.muted(), "");
    canvas.text(canvas.width - ROOM_FOR_P, canvas.y + 8.0, &number(longest), theme.muted(), END);
    canvas.y += 16.0;
    canvas.note("Each person’s texts in order, by phase. Upright lines: steps, with their 95% intervals beneath.");
}
