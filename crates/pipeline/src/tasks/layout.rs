//! The documents laid out on a map and on a tree.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{Tree, mds, neighbour_joining, neighbour_map, share_of_neighbours_kept};

use super::{Scope, Work, Worker};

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
    /// The share whose nearest neighbour is among their five nearest there.
    pub neighbours_kept: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DrawMap(pub Scope);

impl Work for DrawMap {
    type Output = Map;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> Map {
        let whole = worker.space().whole(self.0.distance);
        let scaled = mds(&whole.matrix, 2);
        let positions: Vec<[f64; 2]> =
            scaled.coordinates.rows().map(|row| [row[0], row[1]]).collect();
        let neighbourly = (worker.space().is_compressed()
            && positions.len() >= FEWEST_FOR_NEIGHBOURS)
            .then(|| neighbour_map(&whole.matrix, self.0.seed));
        Map {
            neighbours_kept: share_of_neighbours_kept(
                &whole.matrix,
                neighbourly.as_ref().unwrap_or(&positions),
            ),
            neighbourly: neighbourly.map(|places| whole.per_member(&places)),
            positions: whole.per_member(&positions),
            variance_shares: [0, 1].map(|axis| scaled.variance_shares[axis]),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JoinNeighbours(pub Scope);

impl Work for JoinNeighbours {
    type Output = Result<Arc<Tree>, String>;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let tree = neighbour_joining(&worker.space().whole(self.0.distance).matrix_of_members());
        tree.map(Arc::new).map_err(|error| error.to_string())
    }
}
