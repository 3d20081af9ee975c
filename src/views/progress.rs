//! The stage, the progress, the time left and Cancel.

use std::sync::Arc;

use textkin_charts::filling_bitmap;
use textkin_likeness::USUAL_SAMPLE;
use textkin_telling::title_of_stage;
use textkin_telling::words::{bytes, counted, duration, number, percent};
use yew::prelude::*;

use super::{Screen, setter};
use crate::state::Message;
use crate::widgets::{Fold, Raster, Shared, notice, prose};

/// From here on, the user is told what a run will take and how to shorten it.
const LONG_SECONDS: f64 = 60.0;

/// The stage's title, the share that is done if that is known, and a line of figures.
fn standing(Screen { state, seconds_left, .. }: &Screen) -> (&'static str, Option<f64>, String) {
    if let Some(reading) = state.reading {
        let share = (reading.total > 0).then(|| reading.done as f64 / reading.total as f64);
        let count = share
            .map(|_| format!("{} of {}", number(reading.done), counted(reading.total, "file")));
        return ("Reading the files", share, count.unwrap_or_default());
    }
    let share = state.session.share_done();
    let figures = match (share, seconds_left) {
        (Some(share), Some(seconds)) => {
            format!("{} done, about {} left", percent(share), duration(*seconds))
        }
        (Some(share), None) => format!("{} done", percent(share)),
        _ => String::new(),
    };
    (state.stage().map_or("Cancelled", title_of_stage), share, figures)
}

/// Stands in for the result while there is none.
pub fn in_full(screen: &Screen) -> Html {
    let Screen { state, around, .. } = *screen;
    let (title, share, figures) = standing(screen);
    let (inputs, is_cancelled) =
        (state.session.inputs(), state.is_cancelled() && state.reading.is_none());
    let early = state.session.early_distances().filter(|_| !is_cancelled);
    let bitmap = early
        .map(|(count, distance)| Shared(Arc::new(filling_bitmap(count, distance, around.theme))));
    let first_look = state.session.first_look();
    html! {
        <div class="stack working">
            <div class="stack finding">
                <h1 aria-live="polite">{ first_look.map_or(title, |look| &look.headline) }</h1>
                if let Some(look) = first_look { <p>{ &look.basis }</p> }
            </div>
            <p class="muted">
                if is_cancelled {
                    { "Your documents and the finished rows are kept." }
                } else if !inputs.documents.is_empty() {
                    { format!("{}, {} of text", counted(inputs.documents.len(), "document"), bytes(inputs.text_bytes())) }
                }
            </p>
            if share.is_some() || !is_cancelled {
                <progress aria-label={title} value={share.map(|share| share.to_string())} />
            }
            <div class="row">
                <span>if first_look.is_some() { { title }{ ": " } }{ figures }</span>
                { if is_cancelled { around.button("primary", "Resume", || Message::Resume) } else { around.button("", "Cancel", || Message::Cancel) } }
            </div>
            { long_run(screen) }
            if let Some(look) = first_look.filter(|look| !look.clusters.is_empty()) {
                <Fold summary="The provisional clusters">
                    <ul class="stack">{ for look.clusters.iter().map(|names| html! { <li>{ prose(&names.join(", ")) }</li> }) }</ul>
                </Fold>
            }
            if let Some(bitmap) = bitmap { <Raster {bitmap} class="filling" /> }
        </div>
    }
}

fn long_run(Screen { state, around, seconds_left, .. }: &Screen) -> Html {
    let Some(seconds) = seconds_left.filter(|&seconds| seconds > LONG_SECONDS) else {
        return Html::default();
    };
    let count = state.session.early_distances().map_or(0, |(count, _)| count);
    let sample = USUAL_SAMPLE.min(count / 3 / 100 * 100);
    let onclick =
        setter(around, state.session.settings(), move |settings, _| settings.sample = Some(sample));
    let shortcut = html! { if sample > 0 { <button type="button" {onclick}>{ format!("Approximate from a sample of {}", number(sample)) }</button> } };
    let resumes = if state.remembers {
        " If you close the page, it carries on when you open this analysis again."
    } else {
        ""
    };
    notice(false, &format!("This will take about {}.{resumes}", duration(seconds)), shortcut)
}

/// Stands beside a result that is being changed or checked.
pub fn in_brief(screen: &Screen) -> Html {
    let Screen { state, around, .. } = *screen;
    let (title, _, figures) = standing(screen);
    html! {
        <span class="row muted brief">
            if state.reading.is_some() || state.stage().is_some() {
                { format!("{title}… {figures}") }{ around.button("link", "Cancel", || Message::Cancel) }
            } else if state.has_cancelled_checks() {
                { "The remaining checks are cancelled." }{ around.button("link", "Resume", || Message::Resume) }
            }
        </span>
    }
}
