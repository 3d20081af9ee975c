//! Gives each document outside the sample a cluster: its neighbours' if there is a network, and
//! otherwise its nearest exemplar's.

use std::collections::HashMap;
use std::sync::Arc;

use super::Solution;
use crate::network::{Spread, texts_of};
use crate::session::Plan;
use crate::sizes::{Tile, tiles_between};
use crate::tasks::{Compared, CompressOutsiders};
use crate::{Arrange, Fingerprint, Part, roster};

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
    pub fn place_outsiders(&mut self, solution: &Solution) -> Part<Vec<Vec<usize>>> {
        if self.report.outsiders.is_empty() {
            Part::NotAsked
        } else if self.network.is_some() {
            let solutions = solution.clusterings.iter().map(|one| one.labels.clone());
            let spread = self.spread(solutions.chain([solution.consensus().to_vec()]).collect());
            Part::awaiting(spread.map(|labels| Vec::clone(&labels)))
        } else if self.report.text_ids().is_none() {
            Part::Impossible("need the original files to be placed".to_owned())
        } else {
            Part::awaiting(self.clusters_of_outsiders(solution))
        }
    }

    pub fn place_outsiders_by_level(&mut self) -> Part<Arc<Vec<Vec<usize>>>> {
        let levels = &self.report.choice.levels;
        if self.network.is_none()
            || levels.is_empty()
            || levels.iter().any(|level| level.1.obstacle().is_some())
        {
            return Part::NotAsked;
        }
        let votes: Option<_> =
            levels.iter().map(|level| Some(level.1.ready()?.consensus.clone())).collect();
        Part::awaiting(votes.and_then(|votes| self.spread(votes)))
    }

    fn spread(&mut self, solutions: Vec<Vec<usize>>) -> Option<Arc<Vec<Vec<usize>>>> {
        let in_network = texts_of(roster::texts(&self.report));
        let places = |texts: &[Compared]| {
            texts.iter().map(|text| in_network.partition_point(|other| other.0 < text.id)).collect()
        };
        let (inside, outside) = (places(self.report.texts()), places(&self.report.outsiders));
        self.scheduler.ask(Spread { network: self.network.clone()?, inside, outside, solutions })
    }

    fn clusters_of_outsiders(&mut self, solution: &Solution) -> Option<Vec<Vec<usize>>> {
        let (sample, outsiders) = (self.report.texts(), &self.report.outsiders);
        let in_sample: HashMap<Fingerprint, usize> =
            sample.iter().map(|text| text.id).zip(0..).collect();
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
        let outside: Vec<_> = (outsiders.iter())
            .filter(|text| !in_sample.contains_key(&text.id))
            .map(|text| (text.id, text.bytes))
            .collect();
        let compressor = self.report.settings.compressor;
        let tiles = [
            tiles_between(&inside, &outside, compressor),
            tiles_between(&outside, &inside, compressor),
        ]
        .concat();
        let outputs = self.scheduler.ask_all(tiles.iter().cloned().map(CompressOutsiders))?;
        let mut sizes = Sizes::default();
        tiles.iter().zip(outputs).for_each(|(tile, output)| sizes.record(tile, &output));

        let fitted = &self.report.overview.fitted;
        let place = |text: &Compared, exemplars: &[usize], labels: &[usize]| {
            if let Some(&twin) = in_sample.get(&text.id) {
                return labels[twin];
            }
            let distance = |&exemplar: &usize| {
                fitted.to_outsider(exemplar, sizes.of_pair(text.id, sample[exemplar].id))
            };
            let distances = exemplars.iter().map(distance).enumerate();
            distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(cluster, _)| cluster)
        };
        let labels =
            solution.clusterings.iter().map(|one| &one.labels[..]).chain([solution.consensus()]);
        let by_one = |(exemplars, labels)| {
            outsiders.iter().map(|text| place(text, exemplars, labels)).collect()
        };
        Some(exemplar_lists.into_iter().zip(labels).map(by_one).collect())
    }
}
