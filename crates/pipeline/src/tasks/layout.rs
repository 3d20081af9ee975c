//! The documents laid out on a map and on a tree.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{Tree, mds, neighbour_joining};

use super::{Scope, Work, Worker};

/// Classical multidimensional scaling in two dimensions.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub positions: Vec<[f64; 2]>,
    /// Each axis's share of the variance.
    pub variance_shares: [f64; 2],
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
        Map {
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
