//! The documents laid out on a map, on a tree, and along a series.

use serde::{Deserialize, Serialize};
use textkin_cluster::{Error, Phases, Tree, mds, neighbour_joining, phases};

use super::{Scope, Work, Workbench};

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

    fn run(&self, bench: &mut Workbench) -> Map {
        let whole = bench.space().whole(self.0.distance);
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
    type Output = Result<Tree, Error>;
    const NEEDS_SPACE: bool = true;

    fn run(&self, bench: &mut Workbench) -> Self::Output {
        neighbour_joining(&bench.space().whole(self.0.distance).matrix_of_members())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindPhases {
    pub scope: Scope,
    pub order: Vec<usize>,
}

impl Work for FindPhases {
    type Output = Option<Phases>;
    const NEEDS_SPACE: bool = true;

    fn run(&self, bench: &mut Workbench) -> Self::Output {
        phases(
            &bench.space().whole(self.scope.distance).matrix_of_members(),
            &self.order,
            self.scope.seed,
        )
    }
}
