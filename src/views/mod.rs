//! The page, drawn from the state.

mod agreement;
mod attribution;
mod clusters;
mod distances;
mod document;
mod documents;
mod export;
mod frame;
mod groups;
mod how_many;
mod labels;
mod map;
mod pair;
mod pairs;
mod progress;
mod result;
mod settings;
mod timeline;
mod tree;
mod welcome;

use textkin_charts::Figure;
use textkin_cluster::Kappa;
use textkin_pipeline::words::{score, score_or_undefined};
use textkin_pipeline::{Report, Settings};
use yew::prelude::*;

pub use frame::page;

use crate::state::{Message, State};
use crate::widgets::{Chart, Name, Shared, Surroundings, Swatch};

/// Everything that the page as a whole is drawn from.
pub struct Screen<'a> {
    pub state: &'a State,
    pub around: &'a Surroundings,
    pub seconds_left: Option<f64>,
    /// The work of an earlier visit may still be on its way.
    pub is_starting: bool,
    pub is_dragged_over: bool,
}

/// What the view of a result is drawn from. It is drawn again only when this changes.
#[derive(Clone, PartialEq, Properties)]
pub struct ViewProps {
    report: Shared<Report>,
    selected: Option<usize>,
    /// The session's, which run ahead of the report's while a change is worked out.
    settings: Settings,
}

impl ViewProps {
    fn name(&self, document: usize) -> Html {
        html! { <Name {document} name={self.report.names[document].clone()} is_selected={self.selected == Some(document)} /> }
    }

    fn chart(&self, figure: Figure) -> Html {
        html! { <Chart report={self.report.clone()} {figure} selected={self.selected} /> }
    }

    /// Builds a table's rows when they are needed.
    fn rows(
        &self,
        row: impl Fn(&Self, usize) -> Vec<Html> + 'static,
    ) -> Callback<usize, Vec<Html>> {
        let props = self.clone();
        Callback::from(move |index| row(&props, index))
    }

    /// "Document", "Row" and so on, to head a column.
    fn heading(&self) -> String {
        let noun = self.report.noun();
        noun[..1].to_uppercase() + &noun[1..]
    }
}

/// A callback that changes one setting.
fn setter<T>(
    around: &Surroundings,
    settings: &Settings,
    change: impl Fn(&mut Settings, T) + 'static,
) -> Callback<T> {
    let settings = settings.clone();
    around.on(move |value| {
        let mut settings = settings.clone();
        change(&mut settings, value);
        Message::Change(Box::new(settings))
    })
}

fn section(title: &str, explanation: &str, body: Html) -> Html {
    html! {
        <section class="stack">
            <h2>{ title }</h2>
            if !explanation.is_empty() { <p class="muted">{ explanation }</p> }
            { body }
        </section>
    }
}

fn text(text: impl ToString) -> Html {
    text.to_string().into()
}

fn headings(first: impl ToString, others: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    std::iter::once(first.to_string())
        .chain(others.into_iter().map(|heading| heading.to_string()))
        .collect()
}

/// A row of a table: its heading and its other cells.
fn cells(first: Html, others: impl IntoIterator<Item = Html>) -> Vec<Html> {
    std::iter::once(first).chain(others).collect()
}

/// People count clusters from 1.
fn cluster_number(cluster: usize) -> Html {
    html! { <span class="unbroken"><Swatch {cluster} />{ cluster + 1 }</span> }
}

const KAPPA_HEADINGS: [&str; 3] = ["κ", "In words", "By chance (95th percentile)"];

fn kappa_cells(kappa: &Kappa) -> [Html; 3] {
    let by_chance = kappa
        .chance_mean
        .zip(kappa.chance_95)
        .map(|(mean, high)| format!("{} ({})", score(mean), score(high)));
    let words = match kappa.value {
        Some(_) if !kappa.beats_chance() => "within chance",
        Some(1.0) => "perfect",
        _ => kappa.words(),
    };
    [text(score_or_undefined(kappa.value)), text(words), text(by_chance.unwrap_or_default())]
}

fn not_yet() -> Html {
    html! { <p class="muted">{ "This is still being worked out." }</p> }
}
