//! The distances that users can choose, and the signal that each is made from.

use serde::{Deserialize, Serialize};
use textkin_signals::{Compression, Delta, Material, Signal, Source, Tfidf, Triangle};

/// How the distance between two texts is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Distance {
    /// The normalised compression distance: 0 for one text, and about 1 for unrelated ones.
    Ncd,
    /// A distance that follows the texts' lengths less. It depends on the whole collection.
    Corrected,
    /// textkin's best method, which later releases may improve.
    #[default]
    Auto,
    /// Cosine Delta on the commonest words, the usual measure of stylometry.
    Delta,
    /// The cosine distance between TF-IDF vectors, the usual measure of topic.
    Tfidf,
}

impl Distance {
    /// Every distance.
    pub const ALL: &[Self] = &[Self::Ncd, Self::Corrected, Self::Auto, Self::Delta, Self::Tfidf];

    /// Its id, the fewest different texts that it can be used on, and what it is made from.
    fn about(self) -> (&'static str, usize, Source) {
        match self {
            Self::Ncd => ("ncd", 0, Compression::SOURCE),
            Self::Corrected => ("corrected", 3, Compression::SOURCE),
            // With three, each text's own remoteness explains every distance.
            Self::Auto => ("auto", 4, Compression::SOURCE),
            Self::Delta => ("delta", 3, Delta::SOURCE),
            Self::Tfidf => ("tfidf", 3, Tfidf::SOURCE),
        }
    }

    /// The name in files and on the command line.
    pub fn id(self) -> &'static str {
        self.about().0
    }

    #[doc(hidden)]
    pub fn source(self) -> Source {
        self.about().2
    }

    /// NCD stands in where there are too few different texts.
    pub(crate) fn usable_on(self, different: usize) -> Self {
        if different >= self.about().1 { self } else { Self::Ncd }
    }

    #[doc(hidden)]
    pub fn measure(self, material: Material<'_>, delta_words: usize) -> Triangle {
        match self {
            Self::Ncd | Self::Corrected | Self::Auto => Compression.distances(material),
            Self::Delta => Delta(delta_words).distances(material),
            Self::Tfidf => Tfidf.distances(material),
        }
    }
}
