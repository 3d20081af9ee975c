//! Compressed sizes: those that are known, and the tiles that will supply the rest.

mod matrix;
mod store;
mod tiles;

pub use matrix::Matrix;
pub use store::{Columns, SizeStore, Stores};
pub use tiles::{Shard, Tile, missing_tiles, tiles_between};
