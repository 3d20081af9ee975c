//! The documents as things with distances between them.
//!
//! Identical texts share one *slot*, so that they count once and always land in one cluster.

mod raw_bytes;
mod selection;

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use textkin_cluster::Points;

pub use selection::Selection;

use crate::sizes::{Columns, SizeStore};
use crate::{Distance, Fingerprint};

/// Where the pair of two different slots lies in a lower triangle.
pub(crate) fn in_triangle(a: usize, b: usize) -> usize {
    let (row, column) = (a.max(b), a.min(b));
    row * (row - 1) / 2 + column
}

/// The normalised compression distance from Z(x), Z(y) and Z(xy) + Z(yx).
pub fn ncd(x: u32, y: u32, both_orders: u32) -> f64 {
    ((f64::from(both_orders) / 2.0 - f64::from(x.min(y))) / f64::from(x.max(y))).max(0.0)
}

/// The bytes saved by compressing two texts together, from the same sizes in bits.
pub fn shared_bytes(x: u32, y: u32, both_orders: u32) -> f64 {
    (f64::from(x) + f64::from(y) - f64::from(both_orders) / 2.0) / 8.0
}

/// The distances below a matrix's diagonal, row by row.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Triangle(#[serde(with = "raw_bytes")] pub Vec<f32>);

impl Triangle {
    /// For two different rows.
    pub fn get(&self, a: usize, b: usize) -> f64 {
        self.0[in_triangle(a, b)].into()
    }
}

#[derive(Debug, Serialize, Deserialize)]
enum Geometry {
    Compressed {
        alone: Vec<u32>,
        #[serde(with = "raw_bytes")]
        both_orders: Vec<u32>,
    },
    Ready {
        triangle: Triangle,
    },
    Table {
        points: Points,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Space {
    id: Fingerprint,
    slots: Vec<usize>,
    geometry: Arc<Geometry>,
    /// Between the slots, by the distance in use if that counts words.
    words: Option<Arc<Triangle>>,
    /// The matrices of all documents by the last distances used, built where they are first needed.
    #[serde(skip)]
    whole: Mutex<Vec<(Distance, Arc<Selection>)>>,
}

impl Space {
    fn new(id: Fingerprint, slots: Vec<usize>, geometry: Geometry) -> Self {
        Self { id, slots, geometry: Arc::new(geometry), words: None, whole: Default::default() }
    }

    /// `store` must know every pair of `columns`, which has one column for each slot.
    pub fn of_sizes(
        id: Fingerprint,
        slots: Vec<usize>,
        store: &SizeStore,
        columns: &Columns,
    ) -> Self {
        let count = columns.len();
        let alone = (0..count).map(|x| store.alone(columns, x)).collect();
        let both_orders = store.both_orders(columns);
        Self::new(id, slots, Geometry::Compressed { alone, both_orders })
    }

    pub fn of_matrix(count: usize, triangle: Vec<f32>) -> Self {
        Self::new(
            Fingerprint::of(&triangle),
            (0..count).collect(),
            Geometry::Ready { triangle: Triangle(triangle) },
        )
    }

    pub fn of_table(points: Points) -> Self {
        Self::new(Fingerprint::of(&points), (0..points.len()).collect(), Geometry::Table { points })
    }

    /// `id` stands for both this space and those distances.
    pub(crate) fn with_words(&self, id: Fingerprint, words: Arc<Triangle>) -> Self {
        Self {
            id,
            slots: self.slots.clone(),
            geometry: self.geometry.clone(),
            words: Some(words),
            whole: Default::default(),
        }
    }

    pub(crate) fn without_pairs(&self) -> Self {
        let geometry = match &*self.geometry {
            Geometry::Compressed { alone, .. } => {
                Arc::new(Geometry::Compressed { alone: alone.clone(), both_orders: Vec::new() })
            }
            Geometry::Ready { .. } => Arc::new(Geometry::Ready { triangle: Triangle(Vec::new()) }),
            Geometry::Table { .. } => self.geometry.clone(),
        };
        Self {
            id: self.id,
            slots: self.slots.clone(),
            geometry,
            words: None,
            whole: Default::default(),
        }
    }

    pub(crate) fn words(&self) -> Option<&Triangle> {
        self.words.as_deref()
    }

    /// For two different texts, in a space that has such distances.
    pub(crate) fn word_distance(&self, a: usize, b: usize) -> f64 {
        self.words().map_or(0.0, |words| words.get(self.slots[a], self.slots[b]))
    }

    pub fn id(&self) -> Fingerprint {
        self.id
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Equal for identical texts.
    pub(crate) fn slot(&self, document: usize) -> usize {
        self.slots[document]
    }

    pub fn are_identical(&self, a: usize, b: usize) -> bool {
        self.slots[a] == self.slots[b]
    }

    /// How many different things there are.
    pub(crate) fn different(&self) -> usize {
        match &*self.geometry {
            Geometry::Compressed { alone, .. } => alone.len(),
            _ => self.len(),
        }
    }

    pub fn is_compressed(&self) -> bool {
        matches!(*self.geometry, Geometry::Compressed { .. })
    }

    pub fn points(&self) -> Option<&Points> {
        match &*self.geometry {
            Geometry::Table { points } => Some(points),
            _ => None,
        }
    }

    /// Z(x) in bits.
    pub fn size(&self, document: usize) -> Option<u32> {
        match &*self.geometry {
            Geometry::Compressed { alone, .. } => Some(alone[self.slots[document]]),
            _ => None,
        }
    }

    /// Z(x), Z(y) and Z(xy) + Z(yx) of two different texts.
    pub fn sizes(&self, a: usize, b: usize) -> Option<(u32, u32, u32)> {
        let (a, b) = (self.slots[a], self.slots[b]);
        match &*self.geometry {
            Geometry::Compressed { alone, both_orders } if a != b => {
                Some((alone[a], alone[b], both_orders[in_triangle(a, b)]))
            }
            _ => None,
        }
    }

    /// NCD for texts, the given distance for a matrix, and the Euclidean one for a table.
    pub fn plain_distance(&self, a: usize, b: usize) -> f64 {
        match &*self.geometry {
            _ if self.are_identical(a, b) => 0.0,
            Geometry::Compressed { .. } => {
                self.sizes(a, b).map_or(0.0, |(x, y, both)| ncd(x, y, both))
            }
            Geometry::Ready { triangle } => triangle.get(a, b),
            Geometry::Table { points } => {
                let squares =
                    points.row(a).iter().zip(points.row(b)).map(|(a, b)| (a - b) * (a - b));
                squares.sum::<f64>().sqrt()
            }
        }
    }

    /// All documents.
    pub fn whole(&self, distance: Distance) -> Arc<Selection> {
        /// The distance shown, the one on which k and series are judged, and that of attribution.
        const KEPT: usize = 3;
        let distance = distance.usable_on(self, self.different());
        let mut kept = self.whole.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, selection)) = kept.iter().find(|(other, _)| *other == distance) {
            return selection.clone();
        }
        let selection = Arc::new(Selection::new(self, &Vec::from_iter(0..self.len()), distance));
        kept.insert(0, (distance, selection.clone()));
        kept.truncate(KEPT);
        selection
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// A space whose texts have these sizes in bytes, alone and followed by each other.
    pub fn space_of(alone: &[u32], followed_by: &[&[u32]]) -> Space {
        let texts: Vec<_> = (0..alone.len() as u128).map(Fingerprint).collect();
        let mut store = SizeStore::default();
        let columns = store.columns(&texts);
        for (x, row) in followed_by.iter().enumerate() {
            store.record(
                texts[x],
                8 * alone[x],
                &columns,
                &row.iter().map(|size| 8 * size).collect::<Vec<_>>(),
            );
        }
        Space::of_sizes(Fingerprint(0), (0..alone.len()).collect(), &store, &columns)
    }

    #[test]
    fn ncd_averages_both_orders_and_may_exceed_one() {
        let space = space_of(&[100, 200, 50], &[&[0, 250, 152], &[270, 0, 240], &[150, 240, 0]]);
        // (260 − 100) / 200 and (151 − 50) / 100
        assert_eq!(space.plain_distance(0, 1), 0.8);
        assert_eq!(space.plain_distance(2, 0), 1.01);
        assert_eq!(space.plain_distance(1, 1), 0.0);
    }
}
