//! Tiles of compressed sizes.

use serde::{Deserialize, Serialize};
use textkin_ncd::Text;

use super::{Work, Worker};
use crate::Fingerprint;
use crate::sizes::Tile;

impl Work for Tile {
    type Output = textkin_ncd::Tile;

    fn texts(&self) -> Vec<Fingerprint> {
        self.xs.iter().chain(&*self.ys).copied().collect()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let (engine, texts) = worker.engine_and_texts(self.compressor);
        let look_up = |ids: &[Fingerprint]| -> Vec<Text<'_>> {
            ids.iter().map(|id| Text { id: id.0, bytes: texts[id].as_bytes() }).collect()
        };
        engine.tile(&look_up(&self.xs), &look_up(&self.ys))
    }
}

/// A tile for documents outside the sample. Its sizes are a result like any other, since the store
/// would need a whole row for each of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CompressOutsiders(pub Tile);

impl Work for CompressOutsiders {
    type Output = textkin_ncd::Tile;

    fn texts(&self) -> Vec<Fingerprint> {
        self.0.texts()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        self.0.run(worker)
    }
}
