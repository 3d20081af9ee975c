//! An LZMA encoder shaped for all-pairs compression.

mod fast;
mod lzma;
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

/// Measures compressed sizes. Keep one per thread or web worker: it remembers its work on
/// each text, in up to about 200 MB.
pub struct Engine(Backend);

enum Backend {
    Fast(Box<fast::Fast>),
    Reference,
}

impl Engine {
    pub fn new(compressor: Compressor) -> Self {
        Self(match compressor {
            Compressor::Fast => Backend::Fast(Box::default()),
            Compressor::Reference => Backend::Reference,
        })
    }

    /// Z(x) for each x, and Z(x‖y) for each x and y. A size depends on the bytes alone.
    ///
    /// # Panics
    ///
    /// If a text is longer than [`MAX_TEXT_BYTES`].
    pub fn tile(&mut self, xs: &[Text<'_>], ys: &[Text<'_>]) -> Tile {
        xs.iter().chain(ys).for_each(|text| check_length(text.bytes));
        match &mut self.0 {
            Backend::Fast(fast) => fast.tile(xs, ys),
            Backend::Reference => reference::tile(xs, ys),
        }
    }
}

/// The stream whose size [`Compressor::Fast`] counts for x‖y: raw LZMA with lc = 3, lp = 0,
/// pb = 0, an end marker, and a dictionary that spans both texts.
///
/// # Panics
///
/// If a text is longer than [`MAX_TEXT_BYTES`].
pub fn encode(x: &[u8], y: &[u8]) -> Vec<u8> {
    check_length(x);
    check_length(y);
    fast::encode(x, y)
}

fn check_length(text: &[u8]) {
    assert!(text.len() <= MAX_TEXT_BYTES, "a text is over the limit");
}
