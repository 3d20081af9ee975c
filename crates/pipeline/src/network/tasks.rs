//! The workers' share in finding and using a network.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::SparseGraph;
use textkin_corpus::likely_neighbours;
use textkin_ncd::{Compressor, Text, Tile};

use super::{Network, REFERENCES};
use crate::distances::log_shared;
use crate::tasks::{Work, Worker};
use crate::{Fingerprint, NETWORK_SAMPLE};

const FROM_SKETCHES: usize = 16;
const FROM_NEIGHBOURS: usize = 12;
const NEIGHBOURS: usize = 8;
/// A group that a random sample would hold this many of needs no help.
const WELL_SAMPLED: usize = 10;

/// A text, and those that are to be compressed after it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub x: u32,
    pub ys: Vec<u32>,
}

/// Sizes in bits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Measured {
    pub alone: u32,
    pub followed_by: Vec<(u32, u32)>,
}

/// Rows whose texts are neighbours come together, so that an engine can reuse its work on them.
fn in_walking_order(graph: &[Vec<u32>], mut ys: impl FnMut(usize) -> Vec<u32>) -> Vec<Row> {
    SparseGraph::new(graph).walk().into_iter().map(|x| Row { x: x as u32, ys: ys(x) }).collect()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindCandidates(pub Vec<Fingerprint>);

impl Work for FindCandidates {
    type Output = Vec<Row>;

    fn texts(&self) -> Vec<Fingerprint> {
        self.0.clone()
    }

    fn run(&self, worker: &mut Worker) -> Vec<Row> {
        let likely = likely_neighbours(&worker.texts(&self.0), FROM_SKETCHES);
        let references = 0..REFERENCES.min(likely.len()) as u32;
        in_walking_order(&likely, |x| {
            let others = likely[x].iter().copied().filter(|y| !references.contains(y));
            references.clone().filter(|&y| y as usize != x).chain(others).collect()
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CompressRows {
    pub compressor: Compressor,
    pub rows: Vec<(Fingerprint, Vec<Fingerprint>)>,
}

impl Work for CompressRows {
    type Output = Vec<Tile>;

    fn texts(&self) -> Vec<Fingerprint> {
        self.rows.iter().flat_map(|(x, ys)| ys.iter().chain([x])).copied().collect()
    }

    fn run(&self, worker: &mut Worker) -> Vec<Tile> {
        let (engine, texts) = worker.engine_and_texts(self.compressor);
        let text = |id: &Fingerprint| Text { id: id.0, bytes: texts[id].as_bytes() };
        self.rows
            .iter()
            .map(|(x, ys)| engine.tile(&[text(x)], &Vec::from_iter(ys.iter().map(text))))
            .collect()
    }
}

/// Ranks the pairs that have been compressed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub measured: Vec<Measured>,
    pub is_last: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Linked {
    /// The pairs worth compressing next, unless this was the last round.
    pub further: Vec<Row>,
    pub neighbours: Vec<Vec<u32>>,
    pub islands: Vec<Vec<u32>>,
    pub references: Vec<u32>,
}

impl Link {
    /// For each text, every other that it was compressed with in either order, the likest first.
    fn ranked(&self) -> Vec<Vec<u32>> {
        let all = &self.measured;
        let shared = |x: &Measured, (y, size): (u32, u32)| {
            log_shared(x.alone, all[y as usize].alone, size.saturating_mul(2))
        };
        let usual = |x: &Measured| {
            let with_references =
                x.followed_by.iter().filter(|pair| (pair.0 as usize) < REFERENCES);
            with_references.clone().map(|&pair| shared(x, pair)).sum::<f64>()
                / with_references.count().max(1) as f64
        };
        let usual: Vec<f64> = all.iter().map(usual).collect();
        let mut partners = vec![Vec::new(); all.len()];
        for (x, row) in all.iter().enumerate() {
            for &pair in &row.followed_by {
                let (y, shared) = (pair.0 as usize, shared(row, pair));
                partners[x].push((y as u32, (shared - usual[y]) as f32));
                partners[y].push((x as u32, (shared - usual[x]) as f32));
            }
        }
        let rank = |mut partners: Vec<(u32, f32)>| {
            partners.sort_by_key(|partner| partner.0);
            let mean =
                |both: &[(u32, f32)]| (both[0].0, both[0].1.midpoint(both[both.len() - 1].1));
            let mut partners: Vec<_> = partners.chunk_by(|a, b| a.0 == b.0).map(mean).collect();
            partners.sort_by(|a, b| b.1.total_cmp(&a.1));
            partners.into_iter().map(|partner| partner.0).collect()
        };
        partners.into_iter().map(rank).collect()
    }
}

impl Work for Link {
    type Output = Linked;

    fn run(&self, _: &mut Worker) -> Linked {
        let ranked = self.ranked();
        let neighbours: Vec<Vec<u32>> =
            ranked.iter().map(|all| all.iter().copied().take(NEIGHBOURS).collect()).collect();
        if self.is_last {
            let graph = SparseGraph::new(&neighbours);
            let islands = graph.islands(WELL_SAMPLED * ranked.len() / NETWORK_SAMPLE);
            let likest = |all: &Vec<u32>| {
                all.iter().copied().find(|&other| (other as usize) < REFERENCES).unwrap_or(0)
            };
            let references = ranked.iter().map(likest).collect();
            let islands = islands
                .into_iter()
                .map(|members| members.into_iter().map(|at| at as u32).collect())
                .collect();
            return Linked { neighbours, islands, references, further: Vec::new() };
        }
        let untried = |x: usize| {
            // Those that several neighbours name come first, and then those of the nearest.
            let named = neighbours[x].iter().flat_map(|&near| &neighbours[near as usize]);
            let mut named: Vec<(u32, usize)> = named
                .copied()
                .zip(0..)
                .filter(|(y, _)| *y as usize != x && !ranked[x].contains(y))
                .collect();
            named.sort_unstable();
            let mut votes: Vec<_> = named.chunk_by(|a, b| a.0 == b.0).collect();
            votes.sort_by_key(|same| (std::cmp::Reverse(same.len()), same[0].1));
            votes.iter().take(FROM_NEIGHBOURS).map(|same| same[0].0).collect()
        };
        let mut further = in_walking_order(&neighbours, untried);
        further.retain(|row| !row.ys.is_empty());
        Linked { further, ..Linked::default() }
    }
}

/// Carries solutions from the sample to the texts outside it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spread {
    pub network: Arc<Network>,
    /// The places in the network of the sample's documents, and of the others.
    pub inside: Vec<usize>,
    pub outside: Vec<usize>,
    pub solutions: Vec<Vec<usize>>,
}

impl Work for Spread {
    type Output = Vec<Vec<usize>>;

    fn run(&self, _: &mut Worker) -> Self::Output {
        let graph = SparseGraph::new(&self.network.neighbours);
        let nearest = graph.nearest_seeds(&self.inside);
        // A closed group for which the sample had no room goes with its likest reference.
        let seed_of =
            |at: usize| nearest[at].or(nearest[self.network.references[at] as usize]).unwrap_or(0);
        let spread = |solution: &Vec<usize>| {
            let start = (0..nearest.len()).map(|at| solution[seed_of(at)]).collect();
            let labels = graph.spread(start, &self.inside);
            self.outside.iter().map(|&at| labels[at]).collect()
        };
        self.solutions.iter().map(spread).collect()
    }
}
