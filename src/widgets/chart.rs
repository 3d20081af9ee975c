//! A figure, drawn to the width that it is given.

use std::rc::Rc;

use textkin_charts::{Bitmap, Drawing, Look, Rect, Style, Viewport, draw_on_screen};
use textkin_collection::Arrange;
use textkin_session::NcdWanted;
use textkin_studies::Part;
use textkin_telling::{Figure, Report};
use wasm_bindgen::Clamped;
use web_sys::{Element, HtmlCanvasElement, HtmlElement, ImageData};
use yew::prelude::*;

use super::marks::{KEYS, bring_into_sight, follow_click, follow_key, mark_of, use_located};
use super::{Shared, menu, use_surroundings};
use crate::browser::output::context_of;
use crate::requests::{Output, Request};
use crate::state::{Dialog, Message};

/// What stands above a view's first figure, in pixels. A map fills the rest of the window.
const ROOM_ABOVE: i32 = 270;
const LEAST_HEIGHT: f64 = 340.0;

#[derive(Clone, PartialEq, Properties)]
pub struct ChartProps {
    pub report: Shared<Report>,
    pub figure: Figure,
}

/// Asks for NCD, if the figure shows it and it has not been worked out.
#[hook]
pub fn use_ncd(report: &Shared<Report>, figure: Figure) {
    let around = use_surroundings();
    let is_lacking = figure.awaits_ncd(report) && matches!(report.other_ncd, Part::NotAsked);
    use_effect_with((report.clone(), is_lacking), move |&(_, is_lacking)| {
        if is_lacking {
            around.send(Message::WantNcd(NcdWanted::Yes));
        }
    });
}

#[component]
pub fn AwaitingNcd(ChartProps { report, figure }: &ChartProps) -> Html {
    use_ncd(report, *figure);
    html! { <p class="muted">{ "Each pair is being compressed for this matrix." }</p> }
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
    let most_height = f64::from(around.window_height - ROOM_ABOVE).max(LEAST_HEIGHT);
    let selected = around.selection.document.and_then(|document| props.report.find(document));
    let mut picked =
        Vec::from_iter(around.selection.picked.iter().filter_map(|&it| props.report.find(it)));
    picked.arrange();
    let look = Look {
        width: (*width).into(),
        most_height,
        theme: around.theme,
        selected,
        picked,
        viewport,
        ..Look::print()
    };
    use_memo((props.clone(), look), |(props, look)| {
        (look.width > 0.0).then(|| draw_on_screen(props.figure, &props.report, look))?
    })
}

/// The charts crate escapes every name that it writes.
pub(super) fn svg(drawing: &Option<Drawing>) -> Html {
    drawing
        .as_ref()
        .map(|drawing| Html::from_html_unchecked(drawing.svg.clone().into()))
        .unwrap_or_default()
}

#[component]
pub fn Chart(props: &ChartProps) -> Html {
    let (around, frame) = (use_surroundings(), use_node_ref());
    let drawing = use_drawing(props, Viewport::default(), &frame);
    let has_marks =
        (*drawing).as_ref().is_some_and(|drawing| drawing.svg.contains("data-document"));
    let (figure, report) = (frame.clone(), props.report.clone());
    use_located(has_marks, move |document| {
        mark_of(&figure, &report, document).iter().for_each(bring_into_sight)
    });
    let (keyed, figure) = (around.clone(), frame.clone());
    let (report, shown) = (props.report.clone(), props.report.clone());
    html! {
        <figure ref={frame} class="figure">
            <div class="row tools">if drawing.is_some() { { save_menu(props) } }</div>
            <div role={has_marks.then_some("application")} tabindex={has_marks.then_some("0")} aria-label={has_marks.then_some(KEYS)}
                onclick={move |event| follow_click(&around, &report, &event)} onkeydown={move |event| follow_key(&keyed, &shown, &figure, &event)}>
                { svg(&drawing) }
            </div>
        </figure>
    }
}

pub(super) fn save_menu(props: &ChartProps) -> Html {
    let label = format!("Save: {}", props.figure.title(&props.report));
    menu("Save", Some(label), html! { <FigureButtons ..props.clone() /> })
}

#[component]
pub fn FigureButtons(&ChartProps { ref report, figure }: &ChartProps) -> Html {
    let (around, title) = (use_surroundings(), figure.title(report));
    let button = |words: &str, onclick: Callback<MouseEvent>| {
        html! { <button type="button" class="link" aria-label={format!("{words}: {title}")} {onclick}>{ words }</button> }
    };
    html! {
        <>
            { button("Save SVG", around.on(move |_| Request::Output(Output::Svg(figure, Style::default())))) }
            { button("Save PNG", around.on(move |_| Request::Output(Output::Png(figure, Style::default())))) }
            { button("For print", around.on(move |_| Message::Open(Some(Dialog::Figure(figure))))) }
        </>
    }
}

/// The content security policy forbids `style` attributes, but not setting styles.
#[hook]
pub(super) fn use_placed(area: Option<Rect>) -> NodeRef {
    let node = use_node_ref();
    let placed = node.clone();
    use_effect(move || {
        let Some((element, area)) = placed.cast::<HtmlElement>().zip(area) else { return };
        for (property, pixels) in
            [("left", area.x), ("top", area.y), ("width", area.width), ("height", area.height)]
        {
            element.style().set_property(property, &format!("{pixels}px")).ok();
        }
    });
    node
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
