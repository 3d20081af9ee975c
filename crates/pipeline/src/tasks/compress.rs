//! One tile of compressed sizes.

use textkin_ncd::Text;

use super::{Work, Workbench};
use crate::Fingerprint;
use crate::sizes::Tile;

impl Work for Tile {
    type Output = textkin_ncd::Tile;

    fn texts(&self) -> Vec<Fingerprint> {
        self.xs.iter().chain(&*self.ys).copied().collect()
    }

    fn run(&self, bench: &mut Workbench) -> Self::Output {
        let (engine, texts) = bench.engine_and_texts(self.compressor);
        let look_up = |ids: &[Fingerprint]| -> Vec<Text<'_>> {
            ids.iter().map(|id| Text { id: id.0, bytes: texts[id].as_bytes() }).collect()
        };
        engine.tile(&look_up(&self.xs), &look_up(&self.ys))
    }
}
