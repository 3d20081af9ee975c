//! The evidence that two texts are alike. This crate knows no cluster.
//!
//! A new signal is a file here that implements [`Signal`]. ARCHITECTURE.md says where it is then listed.

mod compression;
mod raw_bytes;
mod style;
mod triangle;
mod words;

pub use compression::{
    Compress, Compressing, Compression, Filling, Lacking, Shard, Sizes, ncd, shared_bytes,
};
pub use style::Style;
pub use triangle::{Triangle, in_triangle};
pub use words::{Delta, Tfidf};

/// What a signal is made from. Nothing else is worked out for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The compressed sizes of pairs, which are slow to get, and are saved.
    Sizes,
    Texts,
}

/// Different texts, as far as a signal's [`Source`] calls for them.
#[derive(Clone, Copy, Default)]
pub struct Material<'a> {
    pub texts: &'a [&'a str],
    pub sizes: Option<&'a Sizes>,
}

pub trait Signal {
    const SOURCE: Source;

    /// How far apart each two texts are.
    fn distances(&self, material: Material<'_>) -> Triangle;
}

pub fn runners() -> Vec<textkin_jobs::Runner> {
    textkin_jobs::runners![Compress]
}
