//! Zooming and panning by button, wheel, drag and keyboard.

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use textkin_charts::{Rect, Viewport};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

const STEP: f64 = 1.6;
/// A pointer that moves less than this many pixels has clicked, not dragged.
pub const SLACK: i32 = 4;

/// Keeps the viewport within the unit square.
pub fn moved(viewport: Viewport, x: f64, y: f64) -> Viewport {
    let last = 1.0 - 1.0 / viewport.zoom;
    Viewport { x: x.clamp(0.0, last), y: y.clamp(0.0, last), ..viewport }
}

/// Zooms so that the point at `fixed`, in shares of the visible square, stays where it is.
fn zoomed(from: Viewport, factor: f64, most: f64, fixed: [f64; 2]) -> Viewport {
    let zoom = (from.zoom * factor).clamp(1.0, most.max(1.0));
    let shift = 1.0 / from.zoom - 1.0 / zoom;
    moved(Viewport { zoom, ..from }, from.x + fixed[0] * shift, from.y + fixed[1] * shift)
}

/// Columns and rows to move by.
pub fn arrow(key: &str) -> Option<[isize; 2]> {
    [("ArrowLeft", [-1, 0]), ("ArrowRight", [1, 0]), ("ArrowUp", [0, -1]), ("ArrowDown", [0, 1])]
        .into_iter()
        .find_map(|(name, step)| (name == key).then_some(step))
}

#[derive(Clone, Copy)]
struct Drag {
    pointer: [i32; 2],
    from: Viewport,
    has_moved: bool,
}

/// The zoom of one chart's plot area.
#[derive(Clone)]
pub struct Zoom {
    pub viewport: UseStateHandle<Viewport>,
    pub surface: NodeRef,
    pub plot: Rect,
    most: f64,
    drag: Rc<Cell<Option<Drag>>>,
}

#[hook]
pub fn use_zoom(viewport: UseStateHandle<Viewport>, plot: Option<Rect>, most: f64) -> Zoom {
    let plot = plot.unwrap_or(Rect { x: 0.0, y: 0.0, width: 1.0, height: 1.0 });
    let zoom = Zoom {
        viewport,
        surface: use_node_ref(),
        plot,
        most,
        drag: use_memo((), |()| Cell::new(None)),
    };
    let wheeled = zoom.clone();
    // Yew's own wheel listeners are passive, and could not stop the browser from zooming the page.
    use_effect(move || {
        let listener = wheeled.surface.get().map(|surface| {
            EventListener::new_with_options(
                &surface,
                "wheel",
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    let event: &WheelEvent = event.unchecked_ref();
                    if let Some(place) =
                        wheeled.place_of(event).filter(|_| event.ctrl_key() || event.meta_key())
                    {
                        event.prevent_default();
                        wheeled.zoom_by((-event.delta_y().clamp(-40.0, 40.0) / 100.0).exp(), place);
                    }
                },
            )
        });
        move || drop(listener)
    });
    zoom
}

impl Zoom {
    /// Where the pointer is, in shares of the plot area, if it is inside.
    pub fn place_of(&self, event: &MouseEvent) -> Option<[f64; 2]> {
        let bounds = self.surface.cast::<Element>()?.get_bounding_client_rect();
        let x = (f64::from(event.client_x()) - bounds.left() - self.plot.x) / self.plot.width;
        let y = (f64::from(event.client_y()) - bounds.top() - self.plot.y) / self.plot.height;
        Some([x, y]).filter(|place| place.iter().all(|share| (0.0..1.0).contains(share)))
    }

    fn zoom_by(&self, factor: f64, fixed: [f64; 2]) {
        self.viewport.set(zoomed(*self.viewport, factor, self.most, fixed));
    }

    /// Brings a point, in shares of the whole, to the middle, and comes close enough to tell it from others.
    pub fn close_in(&self, [x, y]: [f64; 2], least_zoom: f64) {
        let zoom = self.viewport.zoom.max(least_zoom).min(self.most.max(1.0));
        self.viewport.set(moved(
            Viewport { zoom, ..*self.viewport },
            x - 0.5 / zoom,
            y - 0.5 / zoom,
        ));
        self.surface.cast::<Element>().iter().for_each(super::bring_into_sight);
    }

    pub fn class(&self) -> Classes {
        classes!("zoomable", (self.viewport.zoom > 1.0).then_some("zoomed"))
    }

    pub fn on_pointer_down(&self) -> Callback<PointerEvent> {
        let (drag, from) = (self.drag.clone(), *self.viewport);
        Callback::from(move |event: PointerEvent| {
            drag.set(Some(Drag {
                pointer: [event.client_x(), event.client_y()],
                from,
                has_moved: false,
            }))
        })
    }

    pub fn follow_pointer(&self, event: &PointerEvent) {
        let Some(drag) =
            self.drag.get().filter(|drag| event.buttons() == 1 && drag.from.zoom > 1.0)
        else {
            return;
        };
        let (right, down) =
            (event.client_x() - drag.pointer[0], event.client_y() - drag.pointer[1]);
        if drag.has_moved || right.abs().max(down.abs()) > SLACK {
            self.drag.set(Some(Drag { has_moved: true, ..drag }));
            let Viewport { x, y, zoom } = drag.from;
            self.viewport.set(moved(
                drag.from,
                x - f64::from(right) / self.plot.width / zoom,
                y - f64::from(down) / self.plot.height / zoom,
            ));
        }
    }

    /// Whether the click that has just come was the end of a drag.
    pub fn was_dragged(&self) -> bool {
        self.drag.take().is_some_and(|drag| drag.has_moved)
    }

    pub fn follow_key(&self, event: &KeyboardEvent, fixed: [f64; 2]) {
        match &*event.key() {
            _ if event.ctrl_key() || event.meta_key() => {}
            "+" | "=" => self.zoom_by(STEP, fixed),
            "-" => self.zoom_by(1.0 / STEP, fixed),
            _ => {}
        }
    }

    pub fn buttons(&self) -> Html {
        let button = |title: &str, factor: f64| {
            let zoom = self.clone();
            html! { <button type="button" class="link" onclick={move |_| zoom.zoom_by(factor, [0.5; 2])}>{ title }</button> }
        };
        html! {
            if self.most > 1.0 {
                { button("Zoom in", STEP) }
                if self.viewport.zoom > 1.0 { { button("Zoom out", 1.0 / STEP) }{ button("Show all", 0.0) } }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_point_under_the_pointer_and_stays_inside() {
        let closer = zoomed(Viewport::default(), 4.0, 10.0, [0.5, 1.0]);
        assert_eq!(closer, Viewport { x: 0.375, y: 0.75, zoom: 4.0 });
        assert_eq!(zoomed(closer, 0.0, 10.0, [0.0, 0.0]), Viewport::default());
        assert_eq!(zoomed(closer, 100.0, 10.0, [0.0, 0.0]).zoom, 10.0);
    }
}
