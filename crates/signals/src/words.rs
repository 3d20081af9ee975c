//! The signals that count words.

use crate::{Material, Signal, Source, Triangle};

/// Cosine Delta (Smith and Aldridge 2011), on so many of the commonest words.
pub struct Delta(pub usize);

/// The cosine distance between TF-IDF vectors (Salton and Buckley 1988).
pub struct Tfidf;

impl Signal for Delta {
    const SOURCE: Source = Source::Texts;

    fn distances(&self, material: Material<'_>) -> Triangle {
        Triangle(textkin_corpus::cosine_delta(material.texts, self.0))
    }
}

impl Signal for Tfidf {
    const SOURCE: Source = Source::Texts;

    fn distances(&self, material: Material<'_>) -> Triangle {
        Triangle(textkin_corpus::tfidf_distances(material.texts))
    }
}
