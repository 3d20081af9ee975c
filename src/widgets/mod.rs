//! The parts that views are made of.

mod chart;
mod controls;
mod dialog;
mod heatmap;
mod map;
mod marks;
mod table;
mod zoom;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use textkin_charts::Theme;
use yew::prelude::*;

pub use chart::{AwaitingNcd, Chart, FigureButtons, Raster, use_ncd};
pub use controls::{
    Entry, Fold, Name, Swatch, choice, file_picker, menu, notice, number_field, prose, refusal,
    tick,
};
pub use dialog::Modal;
pub use heatmap::HeatmapChart;
pub use map::MapChart;
pub use marks::{bring_into_sight, find, leaves_under};
pub use table::{Sorting, Table, small_table};

use crate::requests::Request;
use crate::state::Selection;

/// What every part of the page may need.
#[derive(Clone, PartialEq)]
pub struct Surroundings {
    pub theme: Theme,
    /// Charts measure themselves again when it changes.
    pub window_width: i32,
    pub window_height: i32,
    pub selection: Selection,
    pub requests: Callback<Request>,
    /// Why the last thing that the user did was not carried out.
    pub refusal: Option<String>,
    /// The options within views, by their titles.
    pub choices: Rc<BTreeMap<String, String>>,
}

impl Surroundings {
    pub fn send(&self, request: impl Into<Request>) {
        self.requests.emit(request.into());
    }

    /// A callback that sends what `make` makes of its input.
    pub fn on<In, Out: Into<Request>>(&self, make: impl Fn(In) -> Out + 'static) -> Callback<In> {
        self.requests.reform(move |input| make(input).into())
    }

    pub fn button<Out: Into<Request>>(
        &self,
        class: &'static str,
        title: &str,
        make: impl Fn() -> Out + 'static,
    ) -> Html {
        html! { <button type="button" {class} onclick={self.on(move |_| make())}>{ title }</button> }
    }
}

#[hook]
pub fn use_surroundings() -> Surroundings {
    use_context().expect("the app provides the surroundings")
}

/// A large value as a property: it counts as changed only when it is another one.
#[derive(Debug)]
pub struct Shared<T>(pub Arc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
