//! An LZMA encoder shaped for all-pairs compression.

mod fast;
mod lzma;
mod reference;

use serde::{Deserialize, Serialize};

/// The longest text that the engine takes. Callers refuse more.
pub const MAX_TEXT_BYTES: usize = 32 << 20;

/// What each compressor's file provides.
trait Measure {
    fn about() -> About
    where
        Self: Sized;

    fn tile(&mut self, xs: &[Text<'_>], ys: &[Text<'_>]) -> Tile;
}

struct About {
    id: &'static str,
    title: &'static str,
    in_methods: &'static str,
    /// See [`Compressor::work`].
    work: fn(x_bytes: u64, y_bytes: u64, y_count: u64) -> u64,
}

macro_rules! compressors {
    ($($(#[$attribute:meta])* $variant:ident => $module:ident,)*) => {
        /// Which encoder measures the texts.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Compressor { $($(#[$attribute])* $variant,)* }

        impl Compressor {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            fn about(self) -> About {
                match self { $(Self::$variant => $module::$variant::about(),)* }
            }

            fn start(self) -> Box<dyn Measure + Send> {
                match self { $(Self::$variant => Box::<$module::$variant>::default(),)* }
            }
        }
    };
}

compressors! {
    /// textkin's own LZMA encoder, which resumes from x's state for each y.
    #[default]
    Fast => fast,
    /// lzma-rust2 at preset 6, each pair from scratch.
    Reference => reference,
}

impl Compressor {
    /// The name in files and on the command line.
    pub fn id(self) -> &'static str {
        self.about().id
    }

    pub fn title(self) -> &'static str {
        self.about().title
    }

    /// As a methods paragraph names it.
    pub fn in_methods(self) -> &'static str {
        self.about().in_methods
    }

    /// The time for one x followed by each of some ys, in bytes that the fast engine encodes.
    pub fn work(self, x_bytes: u64, y_bytes: u64, y_count: u64) -> u64 {
        (self.about().work)(x_bytes, y_bytes, y_count)
    }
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
pub struct Engine(Box<dyn Measure + Send>);

impl Engine {
    pub fn new(compressor: Compressor) -> Self {
        Self(compressor.start())
    }

    /// Z(x) for each x, and Z(x‖y) for each x and y. A size depends on the bytes alone.
    ///
    /// # Panics
    ///
    /// If a text is longer than [`MAX_TEXT_BYTES`].
    pub fn tile(&mut self, xs: &[Text<'_>], ys: &[Text<'_>]) -> Tile {
        xs.iter().chain(ys).for_each(|text| check_length(text.bytes));
        self.0.tile(xs, ys)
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
