//! The neighbourhood distance: two items are near if they keep the same company.
//!
//! It makes clusters out of anything, so its rule for k and its chance levels put data without
//! clusters through the very same steps.

mod chance;
mod distance;
pub(crate) mod graph;
mod lanczos;
pub(crate) mod length;
mod levels;
mod likeness;
pub(crate) mod null;
pub(crate) mod pairs;
mod support;

pub use chance::{ChanceLevels, chance_levels};
pub use distance::neighbourhood_distances;
pub use levels::{Level, Levels, Structure, StructureTest, find_levels};
pub use likeness::Likeness;
