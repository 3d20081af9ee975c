//! The map, on which a region can be picked.

use textkin_charts::{Drawing, Rect, Viewport};
use textkin_collection::DocId;
use textkin_telling::Report;
use web_sys::Element;
use yew::prelude::*;

use super::chart::{ChartProps, save_menu, svg, use_drawing, use_placed};
use super::marks::{KEYS, follow_click, follow_key, use_located};
use super::use_surroundings;
use super::zoom::{SLACK, arrow, moved, use_zoom};
use crate::state::{Action, Message};

/// How near to a point a click must be, in pixels.
const REACH: f64 = 5.0;
const MOST_ZOOM: f64 = 64.0;
/// A search comes so close that about this many points stay in view.
const POINTS_AROUND: f64 = 40.0;

/// In pixels from the surface's corner.
fn place_on(surface: &NodeRef, [x, y]: [f64; 2]) -> [f64; 2] {
    surface
        .cast::<Element>()
        .map(|it| it.get_bounding_client_rect())
        .map_or([x, y], |it| [x - it.left(), y - it.top()])
}

fn pointer(surface: &NodeRef, event: &MouseEvent) -> [f64; 2] {
    place_on(surface, [event.client_x().into(), event.client_y().into()])
}

fn between([from, to]: [[f64; 2]; 2]) -> Option<Rect> {
    let (width, height) = ((to[0] - from[0]).abs(), (to[1] - from[1]).abs());
    (width.max(height) > f64::from(SLACK)).then(|| Rect {
        x: from[0].min(to[0]),
        y: from[1].min(to[1]),
        width,
        height,
    })
}

fn points_of(drawing: &Option<Drawing>) -> impl Iterator<Item = &(usize, [f64; 2])> {
    drawing.iter().flat_map(|drawing| &drawing.points)
}

fn points_within(drawing: &Option<Drawing>, report: &Report, area: Rect) -> Vec<DocId> {
    let is_within = |[x, y]: [f64; 2]| {
        (0.0..=area.width).contains(&(x - area.x)) && (0.0..=area.height).contains(&(y - area.y))
    };
    points_of(drawing).filter(|point| is_within(point.1)).map(|point| report.ids[point.0]).collect()
}

/// The place of the document that is drawn there, if one is.
fn point_at(drawing: &Option<Drawing>, [x, y]: [f64; 2]) -> Option<usize> {
    let off = |&(place, point): &(usize, [f64; 2])| {
        ((point[0] - x).abs().max((point[1] - y).abs()), place)
    };
    let nearest = points_of(drawing).map(off).min_by(|a, b| a.0.total_cmp(&b.0))?;
    (nearest.0 <= REACH).then_some(nearest.1)
}

#[component]
pub fn MapChart(props: &ChartProps) -> Html {
    let (around, frame, viewport) =
        (use_surroundings(), use_node_ref(), use_state_eq(Viewport::default));
    let drawing = use_drawing(props, *viewport, &frame);
    let zoom = use_zoom(viewport, (*drawing).as_ref().and_then(|drawing| drawing.plot), MOST_ZOOM);
    let (focus, least_zoom) = (
        (*drawing).as_ref().and_then(|it| it.focus),
        (props.report.len() as f64 / POINTS_AROUND).sqrt(),
    );
    let located = zoom.clone();
    use_located(focus.is_some(), move |_| located.close_in(focus.unwrap_or_default(), least_zoom));

    let corners = use_state_eq(|| None::<[[f64; 2]; 2]>);
    let region = corners.and_then(between);
    let outline = use_placed(region);
    let onpointerdown = {
        let (zoom, corners) = (zoom.clone(), corners.setter());
        move |event: PointerEvent| {
            let picks =
                event.pointer_type() != "touch" && (event.shift_key() || zoom.viewport.zoom <= 1.0);
            corners.set(picks.then(|| [pointer(&zoom.surface, &event); 2]));
            zoom.on_pointer_down().emit(event);
        }
    };
    let onpointermove = {
        let (zoom, corners) = (zoom.clone(), corners.clone());
        move |event: PointerEvent| match *corners {
            Some([from, _]) => {
                let next = (event.buttons() == 1).then(|| [from, pointer(&zoom.surface, &event)]);
                // The button may be let go outside the map.
                if let Some(surface) =
                    zoom.surface.cast::<Element>().filter(|_| next.and_then(between).is_some())
                {
                    surface.set_pointer_capture(event.pointer_id()).ok();
                }
                corners.set(next);
            }
            None => zoom.follow_pointer(&event),
        }
    };
    let onclick = {
        let (zoom, around, report) = (zoom.clone(), around.clone(), props.report.clone());
        let drawing = drawing.clone();
        move |event| {
            corners.set(None);
            match region {
                Some(region) => around.send(Action::Pick(points_within(&drawing, &report, region))),
                None if zoom.was_dragged() => {}
                None => match point_at(&drawing, pointer(&zoom.surface, &event)) {
                    Some(place) => around.send(Message::Select(Some(report.ids[place]))),
                    None => follow_click(&around, &report, &event),
                },
            }
        }
    };
    let onkeydown = {
        let (zoom, around, report) = (zoom.clone(), around.clone(), props.report.clone());
        move |event: KeyboardEvent| {
            zoom.follow_key(&event, [0.5; 2]);
            let Some([right, down]) = arrow(&event.key()).filter(|_| event.shift_key()) else {
                return follow_key(&around, &report, &zoom.surface, &event);
            };
            event.prevent_default();
            let (from, step) = (*zoom.viewport, 0.2 / zoom.viewport.zoom);
            zoom.viewport.set(moved(
                from,
                from.x + right as f64 * step,
                from.y + down as f64 * step,
            ));
        }
    };
    let (drawn, plot, report) = (drawing.clone(), zoom.plot, props.report.clone());
    html! {
        <figure ref={frame} class="figure">
            <div class="row tools">
                { save_menu(props) }{ zoom.buttons() }
                if zoom.viewport.zoom > 1.0 { { around.button("link", "Select all in view", move || Action::Pick(points_within(&drawn, &report, plot))) } }
            </div>
            <div ref={zoom.surface.clone()} class={zoom.class()} role="application" tabindex="0"
                aria-label={format!("Map. {KEYS} Plus and minus zoom, and Shift with an arrow moves.")}
                {onpointerdown} {onpointermove} {onclick} {onkeydown}>
                <div>{ svg(&drawing) }</div>
                if region.is_some() { <div ref={outline} class="cursor" /> }
            </div>
        </figure>
    }
}
