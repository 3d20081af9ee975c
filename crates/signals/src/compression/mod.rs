//! Compression as a signal: two texts are alike if they compress well together.

mod orders;
mod store;
mod tiles;

use serde::{Deserialize, Serialize};

pub use orders::{Compressing, Filling, Lacking};
pub use tiles::{Compress, Shard};

use crate::triangle::among;
use crate::{Material, Signal, Source, Triangle, in_triangle};

/// The normalised compression distance (Cilibrasi and Vitányi 2005).
pub struct Compression;

impl Signal for Compression {
    const SOURCE: Source = Source::Sizes;

    fn distances(&self, material: Material<'_>) -> Triangle {
        let of = |sizes: &Sizes| Triangle::from_fn(sizes.alone.len(), |a, b| ncd(sizes.of(a, b)));
        material.sizes.map(of).unwrap_or_default()
    }
}

/// The normalised compression distance from Z(x), Z(y) and Z(xy) + Z(yx).
pub fn ncd([x, y, both_orders]: [u32; 3]) -> f64 {
    ((f64::from(both_orders) / 2.0 - f64::from(x.min(y))) / f64::from(x.max(y))).max(0.0)
}

/// The bytes saved by compressing two texts together, from the same sizes in bits.
pub fn shared_bytes([x, y, both_orders]: [u32; 3]) -> f64 {
    (f64::from(x) + f64::from(y) - f64::from(both_orders) / 2.0) / 8.0
}

/// The sizes in bits of some different texts and of all their pairs, as a worker gets them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sizes {
    pub alone: Vec<u32>,
    /// Z(xy) + Z(yx), as a lower triangle.
    #[serde(with = "crate::raw_bytes")]
    pub both_orders: Vec<u32>,
}

impl Sizes {
    /// From a tile of some texts against themselves.
    pub fn of_square(tile: textkin_ncd::Tile) -> Self {
        let (count, pairs) = (tile.singles.len(), &tile.pairs);
        let row = |x: usize| (0..x).map(move |y| pairs[x * count + y] + pairs[y * count + x]);
        Self { both_orders: (0..count).flat_map(row).collect(), alone: tile.singles }
    }

    /// Z(x), Z(y) and Z(xy) + Z(yx) of two different rows.
    pub fn of(&self, a: usize, b: usize) -> [u32; 3] {
        [self.alone[a], self.alone[b], self.both_orders[in_triangle(a, b)]]
    }

    pub fn among(&self, rows: &[usize]) -> Self {
        let alone = rows.iter().map(|&row| self.alone[row]).collect();
        Self { alone, both_orders: among(&self.both_orders, rows) }
    }
}

#[test]
fn ncd_averages_both_orders_and_may_exceed_one() {
    let pairs = vec![0, 250, 152, 270, 0, 240, 150, 240, 0];
    let sizes = Sizes::of_square(textkin_ncd::Tile { singles: vec![100, 200, 50], pairs });
    // (260 − 100) / 200 and (151 − 50) / 100
    assert_eq!([ncd(sizes.of(0, 1)), ncd(sizes.of(2, 0))], [0.8, 1.01]);
}
