//! Compressed sizes: those that are known, and the tiles that will supply the rest.

mod store;
mod tiles;

pub use store::{Columns, SizeStore};
pub use tiles::{Shard, Tile, missing_tiles, tiles_between};
