//! An LZMA encoder shaped for all-pairs compression.

mod reference;

use serde::{Deserialize, Serialize};

/// The longest text that the engine takes. Callers refuse more.
pub const MAX_TEXT_BYTES: usize = 32 << 20;

/// Which LZMA encoder measures the texts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compressor {
    /// This crate's encoder, which resumes from x's state for each y.
    #[default]
    Fast,
    /// lzma-rust2 at preset 6, each pair from scratch.
    Reference,
}

/// A text of at most [`MAX_TEXT_BYTES`].
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    /// A hash of the bytes: the key of the engine's caches.
    pub id: u128,
    pub bytes: &'a [u8],
}

/// Compressed sizes in bits, never 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// Z(x) for each x.
    pub singles: Vec<u32>,
    /// Z(x‖y), a row of ys for each x.
    pub pairs: Vec<u32>,
}

/// Measures compressed sizes. Keep one per thread or web worker.
pub struct Engine;

impl Engine {
    pub fn new(_compressor: Compressor) -> Self {
        Self
    }

    /// Z(x) for each x, and Z(x‖y) for each x and y.
    pub fn tile(&mut self, xs: &[Text<'_>], ys: &[Text<'_>]) -> Tile {
        Tile {
            singles: xs.iter().map(|x| reference::size(x.bytes, &[])).collect(),
            pairs: xs
                .iter()
                .flat_map(|x| ys.iter().map(|y| reference::size(x.bytes, y.bytes)))
                .collect(),
        }
    }
}
