//! The neighbourhood distance: two items are near if they keep the same company.
//!
//! It makes clusters out of anything, so its chance levels put data without clusters through the
//! very same steps.

mod chance;
mod distance;
pub(crate) mod graph;
mod lanczos;
pub(crate) mod length;
mod likeness;
pub(crate) mod pairs;

pub use chance::{ChanceLevels, chance_levels};
pub use distance::neighbourhood_distances;
pub use likeness::Likeness;
