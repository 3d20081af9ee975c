//! A figure, drawn to the width that it is given.

use std::rc::Rc;

use textkin_charts::{Bitmap, Drawing, Look, Viewport, draw_on_screen};
use textkin_pipeline::Report;
use textkin_pipeline::voice::Figure;
use wasm_bindgen::Clamped;
use web_sys::{Element, HtmlCanvasElement, ImageData};
use yew::prelude::*;

use super::{Shared, Surroundings, use_surroundings};
use crate::browser::output::context_of;
use crate::requests::{Output, Request};
use crate::state::Message;

#[derive(Clone, PartialEq, Properties)]
pub struct ChartProps {
    pub report: Shared<Report>,
    pub figure: Figure,
    #[prop_or_default]
    pub selected: Option<usize>,
}

/// Draws the figure as wide as `frame`, once that has been measured.
#[hook]
pub(super) fn use_drawing(
    props: &ChartProps,
    viewport: Viewport,
    frame: &NodeRef,
) -> Rc<Option<Drawing>> {
    let around = use_surroundings();
    let width = use_state_eq(|| 0);
    use_effect_with((frame.clone(), around.window_width), {
        let width = width.setter();
        move |(frame, _)| width.set(frame.cast::<Element>().map_or(0, |frame| frame.client_width()))
    });
    use_memo(
        (props.clone(), *width, around.theme, viewport),
        |&(ref props, width, theme, viewport)| {
            let look = Look { width: width.into(), theme, selected: props.selected, viewport };
            (width > 0).then(|| draw_on_screen(props.figure, &props.report, &look))?
        },
    )
}

/// The charts crate escapes every name that it writes.
pub(super) fn svg(drawing: &Option<Drawing>) -> Html {
    drawing
        .as_ref()
        .map(|drawing| Html::from_html_unchecked(drawing.svg.clone().into()))
        .unwrap_or_default()
}

/// Selects the document or applies the k that was clicked, if any.
pub(super) fn follow_click(around: &Surroundings, event: &MouseEvent) {
    let marked = |name: &str| {
        event.target_dyn_into::<Element>()?.closest(&format!("[{name}]")).ok()??.get_attribute(name)
    };
    if let Some(k) = marked("data-k") {
        around.send(Message::TypeK(k));
    } else if let Some(document) = marked("data-document") {
        around.send(Message::Select(document.parse().ok()));
    }
}

#[component]
pub fn Chart(props: &ChartProps) -> Html {
    let (around, frame) = (use_surroundings(), use_node_ref());
    let drawing = use_drawing(props, Viewport::default(), &frame);
    html! {
        <figure ref={frame} class="figure">
            <div onclick={move |event| follow_click(&around, &event)}>{ svg(&drawing) }</div>
            if drawing.is_some() {
                <div class="row tools"><FigureButtons ..props.clone() /></div>
            }
        </figure>
    }
}

#[component]
pub fn FigureButtons(props: &ChartProps) -> Html {
    let (around, title) = (use_surroundings(), props.figure.title(&props.report));
    let button = |format: &str, output: Output| {
        let onclick = around.on(move |_| Request::Output(output.clone()));
        html! { <button type="button" class="link" aria-label={format!("Save {format}: {title}")} {onclick}>{ format!("Save {format}") }</button> }
    };
    html! { <>{ button("SVG", Output::Svg(props.figure)) }{ button("PNG", Output::Png(props.figure)) }</> }
}

#[derive(PartialEq, Properties)]
pub struct RasterProps {
    pub bitmap: Shared<Bitmap>,
    #[prop_or_default]
    pub class: &'static str,
    #[prop_or_default]
    pub canvas: NodeRef,
}

/// Pixels on a canvas. What they show is told in words elsewhere.
#[component]
pub fn Raster(props: &RasterProps) -> Html {
    use_effect_with((props.canvas.clone(), props.bitmap.clone()), |(canvas, bitmap)| {
        let Some(canvas) = canvas.cast::<HtmlCanvasElement>() else { return };
        canvas.set_width(bitmap.width);
        canvas.set_height(bitmap.height);
        let image = ImageData::new_with_u8_clamped_array(Clamped(&bitmap.rgba), bitmap.width);
        image.and_then(|image| context_of(&canvas)?.put_image_data(&image, 0.0, 0.0)).ok();
    });
    html! { <canvas ref={props.canvas.clone()} class={props.class} aria-hidden="true" /> }
}
