//! Compression as a signal where there are too many pairs to compress them all. It reorders each
//! text's nearest neighbours, whose links weigh most.

use super::Neighbours;
use crate::numeric::{mean, square};
use crate::sample_indices;

const NEAREST: usize = 16;
/// Each text is also compressed with the same few others, which show how much it saves with any.
const REFERENCES: usize = 8;

impl Neighbours {
    /// For each text x, the ys of the pairs xy that matter. A pair is listed once, in one order.
    /// Rows of neighbours come together, so that an engine can reuse its work on them.
    pub fn pairs_to_compress(&self) -> Vec<(u32, Vec<u32>)> {
        let references = self.references();
        let nearest =
            |item: u32| self.lists[item as usize].iter().take(NEAREST).map(|entry| entry.0);
        let wants = |x: u32| nearest(x).chain(references.iter().copied());
        let row = |x: u32| {
            let mut ys =
                Vec::from_iter(wants(x).filter(|&y| x < y || (y < x && wants(y).all(|z| z != x))));
            ys.sort_unstable();
            ys.dedup();
            (x, ys)
        };
        self.walk().into_iter().map(row).collect()
    }

    /// `saved_bits` has, for each x, each of those ys and the bits saved by compressing the two
    /// together. `share` is compression's part of the likeness, from 0 to 1.
    pub fn with_compression(&self, share: f64, saved_bits: &[Vec<(u32, u32)>]) -> Self {
        let in_order = |x: u32, y: u32| saved_bits[x as usize].iter().find(|pair| pair.0 == y);
        let saved = |x: u32, y: u32| {
            in_order(x, y).or_else(|| in_order(y, x)).map(|pair| libm::log(pair.1.max(8).into()))
        };
        let references = self.references();
        let usual = |x: u32| mean(&Vec::from_iter(references.iter().filter_map(|&y| saved(x, y))));
        let usual = Vec::from_iter((0..self.len() as u32).map(usual));
        let reorder = |(x, list): (u32, &Vec<(u32, f32)>)| {
            let mut list = list.clone();
            let beyond_usual =
                |entry: &(u32, f32)| Some(saved(x, entry.0)? - usual[entry.0 as usize]);
            let by_compression = Vec::from_iter(list.iter().take(NEAREST).map_while(beyond_usual));
            blend(&mut list[..by_compression.len()], &by_compression, share);
            list
        };
        Self { lists: (0..).zip(&self.lists).map(reorder).collect() }
    }

    /// Every text, breadth first along the nearest neighbours.
    fn walk(&self) -> Vec<u32> {
        let (mut order, mut is_met, mut done) = (Vec::new(), vec![false; self.len()], 0);
        for start in 0..self.len() as u32 {
            let mut meets = |item: &u32| !std::mem::replace(&mut is_met[*item as usize], true);
            order.extend(Some(start).filter(&mut meets));
            while let Some(&item) = order.get(done) {
                let nearest = self.lists[item as usize].iter().take(NEAREST);
                order.extend(nearest.map(|entry| entry.0).filter(&mut meets));
                done += 1;
            }
        }
        order
    }

    fn references(&self) -> Vec<u32> {
        sample_indices(self.len(), REFERENCES, 0).into_iter().map(|item| item as u32).collect()
    }
}

/// Puts the neighbours in the order of both signals together. The likenesses stay in their places,
/// so the rest of the list still follows.
fn blend(nearest: &mut [(u32, f32)], by_compression: &[f64], share: f64) {
    let by_terms = Vec::from_iter(nearest.iter().map(|entry| f64::from(entry.1)));
    let spread = |values: &[f64]| {
        let centre = mean(values);
        values.iter().map(|value| square(value - centre)).sum::<f64>().sqrt().max(1e-9)
    };
    let weights = [(1.0 - share) / spread(&by_terms), share / spread(by_compression)];
    let both = |at: usize| weights[0] * by_terms[at] + weights[1] * by_compression[at];
    let mut order = Vec::from_iter((0..nearest.len()).map(|at| (nearest[at].0, both(at) as f32)));
    order.sort_by(|a, b| b.1.total_cmp(&a.1));
    nearest.iter_mut().zip(order).for_each(|(entry, (other, _))| entry.0 = other);
}
