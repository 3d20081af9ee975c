//! The questions that are asked of a collection, and their typed answers. This crate holds no prose.
//!
//! [`study`] plans them all and gives the [`Results`] that are in so far. `clusters` says what
//! belongs together, and each module in `questions` answers one further question.

mod clusters;
mod first_look;
mod inspection;
mod layout;
mod obstacle;
mod overview;
mod part;
mod plan;
pub mod questions;
mod results;
mod settings;
mod support;

pub use clusters::*;
pub use first_look::{FirstLook, first_look};
pub use inspection::Inspection;
pub use layout::Map;
pub use obstacle::{Need, Obstacle, find_label};
pub use overview::Neighbour;
pub use part::{Halt, Part, Stage};
pub use plan::{Requests, study};
pub use results::Results;
pub use settings::{SeriesOrder, Settings};
pub use support::{MAX_SUPPORTED_LEAVES, Support};

pub fn runners() -> Vec<textkin_jobs::Runner> {
    let own = textkin_jobs::runners![
        first_look::TakeFirstLook,
        inspection::FindBonds<false>,
        inspection::FindContexts,
        layout::DrawMap,
        layout::JoinNeighbours,
        overview::TakeOverview,
        support::MeasureSupport,
    ];
    [own, clusters::runners(), questions::runners()].concat()
}

/// Those that cut scripts without spaces into words.
pub fn rare_runners() -> Vec<textkin_jobs::Runner> {
    textkin_jobs::runners![inspection::FindBonds<true>, questions::words::FindKeyWords<true>]
}
