//! The distance matrix: a canvas of cells in an SVG frame, with a cursor and a read-out.

use std::sync::Arc;

use gloo::utils::window;
use textkin_charts::{Heatmap, Rect, Viewport};
use textkin_telling::words::measurement;
use yew::prelude::*;

use super::chart::{ChartProps, Raster, save_menu, svg, use_drawing, use_placed};
use super::marks::{follow_click, use_located};
use super::zoom::{arrow, moved, use_zoom};
use super::{Shared, use_surroundings};
use crate::state::{Dialog, Message};

/// At the closest zoom, this many documents fill the plot.
const FEWEST_VISIBLE: f64 = 10.0;
/// A search comes so close that every name can be read.
const VISIBLE_AROUND: f64 = 30.0;
/// More pixels than this a side would slow dragging and show nothing more.
const MOST_PIXELS: f64 = 900.0;

/// Column and row, counted along the heatmap's order.
type Cell = [usize; 2];

fn cell_at(place: [f64; 2], viewport: Viewport, count: usize) -> Cell {
    let index = |start: f64, share: f64| {
        (((start + share / viewport.zoom) * count as f64) as usize).min(count - 1)
    };
    [index(viewport.x, place[0]), index(viewport.y, place[1])]
}

/// The cell's corner in shares of the plot area.
fn place_of(cell: Cell, viewport: Viewport, count: usize) -> [f64; 2] {
    let share = |start: f64, index: usize| (index as f64 / count as f64 - start) * viewport.zoom;
    [share(viewport.x, cell[0]), share(viewport.y, cell[1])]
}

/// The least move that brings the whole cell into view.
fn showing(cell: Cell, viewport: Viewport, count: usize) -> Viewport {
    let start = |start: f64, index: usize| {
        start
            .min(index as f64 / count as f64)
            .max((index + 1) as f64 / count as f64 - 1.0 / viewport.zoom)
    };
    moved(viewport, start(viewport.x, cell[0]), start(viewport.y, cell[1]))
}

#[component]
pub fn HeatmapChart(chart @ ChartProps { report, figure }: &ChartProps) -> Html {
    let heatmap =
        use_memo(chart.clone(), |_| Heatmap::new(report, *figure).map(|it| Shared(Arc::new(it))));
    html! { if let Some(heatmap) = (*heatmap).clone() { <Cells chart={chart.clone()} {heatmap} /> } }
}

#[derive(PartialEq, Properties)]
struct CellsProps {
    chart: ChartProps,
    heatmap: Shared<Heatmap>,
}

#[component]
fn Cells(CellsProps { chart: props, heatmap }: &CellsProps) -> Html {
    let (around, frame, viewport) =
        (use_surroundings(), use_node_ref(), use_state_eq(Viewport::default));
    let (report, count, view) = (&props.report, heatmap.documents().len(), *viewport);
    let drawing = use_drawing(props, view, &frame);
    let plot = (*drawing).as_ref().and_then(|drawing| drawing.plot);
    let zoom = use_zoom(viewport, plot, count as f64 / FEWEST_VISIBLE);

    let side = plot
        .map_or(1.0, |plot| (plot.width * window().device_pixel_ratio()).min(MOST_PIXELS))
        as u32;
    // Most new reports only bring a later result, and leave the cells as they are.
    let cells = (
        Shared(report.overview.clone()),
        props.figure,
        heatmap.documents().to_vec(),
        around.theme,
        view,
        side,
    );
    let bitmap =
        use_memo(cells, |_| Shared(Arc::new(heatmap.bitmap(report, around.theme, view, side))));

    let cursor = use_state_eq(|| None::<Cell>);
    let (located, order, to, shown) =
        (zoom.clone(), heatmap.clone(), cursor.setter(), report.clone());
    use_located(plot.is_some(), move |document| {
        if let Some(place) =
            order.documents().iter().position(|&other| shown.ids[other] == document)
        {
            to.set(Some([place; 2]));
            located
                .close_in([(place as f64 + 0.5) / count as f64; 2], count as f64 / VISIBLE_AROUND);
        }
    });
    let cell = cursor.filter(|cell| cell.iter().all(|&index| index < count));
    let corner = cell
        .map(|cell| place_of(cell, view, count))
        .filter(|corner| corner.iter().all(|share| (-1e-9..1.0).contains(share)));
    let outline = plot.zip(corner).map(|(plot, [x, y])| {
        let size = plot.width * view.zoom / count as f64;
        Rect {
            x: plot.x + x * plot.width,
            y: plot.y + y * plot.height,
            width: size.min((1.0 - x) * plot.width),
            height: size.min((1.0 - y) * plot.height),
        }
    });
    let (canvas, outline_node) = (use_placed(plot), use_placed(outline));

    let open = {
        let (around, heatmap, report) = (around.clone(), heatmap.clone(), report.clone());
        move |[column, row]: Cell| {
            let [a, b] = [row, column].map(|at| report.ids[heatmap.documents()[at]]);
            around.send(Message::Open(Some(if a == b {
                Dialog::Document(a)
            } else {
                Dialog::Pair([a, b])
            })));
        }
    };
    let onpointermove = {
        let (zoom, cursor) = (zoom.clone(), cursor.setter());
        move |event: PointerEvent| {
            zoom.follow_pointer(&event);
            cursor.set(zoom.place_of(&event).map(|place| cell_at(place, view, count)));
        }
    };
    let onclick = {
        let (zoom, open, report) = (zoom.clone(), open.clone(), report.clone());
        move |event: MouseEvent| match zoom.place_of(&event) {
            _ if zoom.was_dragged() => {}
            Some(place) => open(cell_at(place, view, count)),
            None => follow_click(&around, &report, &event),
        }
    };
    let onkeydown = {
        let (zoom, cursor) = (zoom.clone(), cursor.setter());
        move |event: KeyboardEvent| {
            zoom.follow_key(&event, corner.unwrap_or([0.5; 2]));
            if let Some(step) = arrow(&event.key()) {
                event.prevent_default();
                let stride = if event.shift_key() { 10 } else { 1 };
                let from = cell.unwrap_or(cell_at([0.0; 2], view, count));
                let next = [0, 1].map(|axis| {
                    from[axis].saturating_add_signed(step[axis] * stride).min(count - 1)
                });
                cursor.set(Some(next));
                zoom.viewport.set(showing(next, view, count));
            } else if let Some(cell) = cell.filter(|_| event.key() == "Enter") {
                event.prevent_default();
                open(cell);
            }
        }
    };
    let read_out = cell.map(|[column, row]| {
        let (a, b) = (heatmap.documents()[row], heatmap.documents()[column]);
        html! { <><strong>{ measurement(heatmap.cell(report, a, b)) }</strong>{ " between " }<bdi>{ &report.names[a] }</bdi>{ " and " }<bdi>{ &report.names[b] }</bdi></> }
    });
    html! {
        <figure ref={frame} class="figure">
            <div class="row tools">{ save_menu(props) }{ zoom.buttons() }</div>
            <p class="read-out" aria-live="polite">
                { read_out.unwrap_or_else(|| html! { <span class="muted">{ "Choose a cell to compare its pair." }</span> }) }
            </p>
            <div ref={zoom.surface.clone()} class={zoom.class()} role="application" tabindex="0"
                aria-label="Distance matrix. The arrow keys move, Enter opens a pair, and plus and minus zoom."
                onpointerdown={zoom.on_pointer_down()} {onpointermove} {onclick} {onkeydown}>
                <div>{ svg(&drawing) }</div>
                if plot.is_some() { <Raster bitmap={(*bitmap).clone()} {canvas} /> }
                if outline.is_some() { <div ref={outline_node} class="cursor" /> }
            </div>
        </figure>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pointer_finds_its_cell_and_the_cursor_is_kept_in_view() {
        let viewport = Viewport { x: 0.5, y: 0.0, zoom: 4.0 };
        assert_eq!(cell_at([0.5, 0.99], viewport, 16), [10, 3]);
        assert_eq!(place_of([10, 3], viewport, 16), [0.5, 0.75]);
        assert_eq!(showing([7, 4], viewport, 16), Viewport { x: 0.4375, y: 0.0625, zoom: 4.0 });
    }
}
