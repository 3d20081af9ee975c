//! Gives each document outside the sample to its nearest exemplar.

use std::collections::HashMap;

use super::plan::Plan;
use crate::Arrange;
use crate::Fingerprint;
use crate::report::Solution;
use crate::sizes::{Tile, tiles_between};
use crate::space::ncd;

#[derive(Default)]
struct Sizes {
    alone: HashMap<Fingerprint, u32>,
    followed_by: HashMap<(Fingerprint, Fingerprint), u32>,
}

impl Sizes {
    fn record(&mut self, tile: &Tile, sizes: &textkin_ncd::Tile) {
        for ((&x, &alone), row) in
            tile.xs.iter().zip(&sizes.singles).zip(sizes.pairs.chunks(tile.ys.len()))
        {
            self.alone.insert(x, alone);
            self.followed_by.extend(tile.ys.iter().zip(row).map(|(&y, &size)| ((x, y), size)));
        }
    }

    fn of_pair(&self, x: Fingerprint, y: Fingerprint) -> (u32, u32, u32) {
        (self.alone[&x], self.alone[&y], self.followed_by[&(x, y)] + self.followed_by[&(y, x)])
    }
}

impl Plan<'_> {
    pub fn assign_rest(&mut self, solution: &Solution) {
        let labels = self.text_ids().and_then(|_| self.labels_of_rest(solution));
        self.report.rest.iter_mut().for_each(|rest| rest.labels = labels.clone());
    }

    fn labels_of_rest(&mut self, solution: &Solution) -> Option<Vec<Vec<usize>>> {
        let (sample, rest) = (self.report.texts(), &self.report.rest.as_ref()?.texts);
        let mut exemplar_lists: Vec<&[usize]> =
            solution.clusterings.iter().map(|one| &one.exemplars[..]).collect();
        exemplar_lists.push(&solution.description.exemplars);
        let mut exemplars = exemplar_lists.concat();
        exemplars.arrange();
        exemplars.dedup();

        let inside: Vec<_> = exemplars
            .iter()
            .map(|&exemplar| (sample[exemplar].id, sample[exemplar].bytes))
            .collect();
        let outside: Vec<_> = rest.iter().map(|text| (text.id, text.bytes)).collect();
        let compressor = self.report.settings.compressor;
        let tiles = [
            tiles_between(&inside, &outside, compressor),
            tiles_between(&outside, &inside, compressor),
        ]
        .concat();
        let outputs = self.planner.ask_all(tiles.iter().cloned())?;
        let mut sizes = Sizes::default();
        tiles.iter().zip(outputs).for_each(|(tile, output)| sizes.record(tile, &output));

        let distance = |text: Fingerprint, exemplar: usize| {
            let pair = sizes.of_pair(text, sample[exemplar].id);
            match &self.report.overview.correction {
                Some(correction) => correction.to_outsider(exemplar, pair),
                None => ncd(pair.0, pair.1, pair.2),
            }
        };
        let nearest = |text: Fingerprint, exemplars: &[usize]| {
            let distances = exemplars.iter().map(|&exemplar| distance(text, exemplar)).enumerate();
            distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(cluster, _)| cluster)
        };
        Some(
            exemplar_lists
                .iter()
                .map(|exemplars| rest.iter().map(|text| nearest(text.id, exemplars)).collect())
                .collect(),
        )
    }
}
