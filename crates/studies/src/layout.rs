//! The documents laid out on a map and on a tree.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::graph::carry_places;
use textkin_cluster::{
    Error, Tree, mds, neighbour_joining, neighbour_map, share_of_neighbours_kept,
};
use textkin_jobs::{Needs, Shared, Work, Worker};
use textkin_likeness::Measurements;

use crate::plan::{Plan, SeededSpace};
use crate::{Halt, Obstacle};

/// Scaling shows fewer texts well enough, and truthfully.
const FEWEST_FOR_NEIGHBOURS: usize = 10;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// By classical multidimensional scaling.
    pub positions: Vec<[f64; 2]>,
    /// Each axis's share of the variance.
    pub variance_shares: [f64; 2],
    /// For texts, whose distances have too many dimensions for scaling: the places that keep neighbours.
    pub neighbourly: Option<Vec<[f64; 2]>>,
    /// The share of the sample whose nearest neighbour is among their five nearest there.
    pub neighbours_kept: f64,
}

impl Plan<'_> {
    pub(crate) fn map(&mut self) -> Result<Arc<Map>, Halt> {
        let map = self.ask(DrawMap(self.seeded(), self.measured.measurements.clone()))?;
        let distinct = &self.measured.distinct;
        let neighbourly = map.neighbourly.as_ref().map(|places| distinct.repeated(places));
        Ok(Arc::new(Map { positions: distinct.repeated(&map.positions), neighbourly, ..*map }))
    }

    pub(crate) fn joined_tree(&mut self) -> Result<Arc<Tree>, Halt> {
        Ok(Result::clone(&*self.ask(JoinNeighbours(self.seeded()))?).map_err(Obstacle::Method)?)
    }
}

/// Places the different documents. Texts outside the sample go beside their neighbours.
#[derive(Serialize, Deserialize)]
pub(crate) struct DrawMap(SeededSpace, Option<Shared<Measurements>>);

impl Work for DrawMap {
    type Output = Map;

    fn needs(&self) -> Needs {
        self.1.iter().fold(self.0.needs(), Needs::and)
    }

    fn run(&self, worker: &mut Worker) -> Map {
        let found = self.1.as_ref().map(|found| worker.shared(found));
        let graph = found.as_ref().and_then(|it| Some((it.neighbours.as_ref()?, &it.sample)));
        let for_all = |places: Vec<[f64; 2]>| match graph {
            Some((neighbours, sample)) => carry_places(neighbours, sample, &places),
            None => places,
        };
        let space = self.0.open(worker);
        let matrix = &space.fit().matrix;
        let scaled = mds(matrix, 2);
        let positions: Vec<[f64; 2]> =
            scaled.coordinates.rows().map(|row| [row[0], row[1]]).collect();
        let neighbourly = (found.is_some() && positions.len() >= FEWEST_FOR_NEIGHBOURS)
            .then(|| neighbour_map(matrix, self.0.seed));
        Map {
            neighbours_kept: share_of_neighbours_kept(
                matrix,
                neighbourly.as_ref().unwrap_or(&positions),
            ),
            neighbourly: neighbourly.map(for_all),
            positions: for_all(positions),
            variance_shares: [0, 1].map(|axis| scaled.variance_shares[axis]),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct JoinNeighbours(SeededSpace);

impl Work for JoinNeighbours {
    type Output = Result<Arc<Tree>, Error>;

    fn needs(&self) -> Needs {
        self.0.needs()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        neighbour_joining(&self.0.open(worker).fit().matrix_of_members()).map(Arc::new)
    }
}
