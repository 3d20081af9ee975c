//! How a tree's leaves are set out, so that in print it fits a page.

use crate::text::LINE;

const ROW: f64 = LINE + 2.0;
/// Rows close up to this before the type gets smaller.
const TIGHT_ROW: f64 = LINE - 1.0;
/// Six-point type, the least that journals take.
const LEAST_SCALE: f64 = 2.0 / 3.0;
/// What the axis takes above the leaves.
pub const HEAD: f64 = 42.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    pub columns: usize,
    /// Of type, marks and lines alike.
    pub scale: f64,
    /// The height of a leaf, before scaling.
    pub row: f64,
    /// One leaf in so many is named.
    pub every: usize,
}

impl Setting {
    /// One column at full size, with as many names as the height has room for.
    pub fn within(leaves: usize, height: f64) -> Self {
        let every = leaves.div_ceil(((height - HEAD) / ROW) as usize);
        Self { columns: 1, scale: 1.0, row: ROW / every as f64, every }
    }

    /// Every leaf named, in as few columns as will do. `None` if the page is too small for that.
    pub fn in_columns(leaves: usize, [width, height]: [f64; 2], least_column: f64) -> Option<Self> {
        let columns = leaves.div_ceil(((height / LEAST_SCALE - HEAD) / TIGHT_ROW) as usize);
        let rows = leaves.div_ceil(columns) as f64;
        let by_width = if columns > 1 { width / (columns as f64 * least_column) } else { 1.0 };
        let scale = (height / (HEAD + rows * TIGHT_ROW)).min(by_width).min(1.0);
        let row = ((height / scale - HEAD) / rows).min(ROW);
        (by_width >= LEAST_SCALE).then_some(Self { columns, scale, row, every: 1 })
    }
}
