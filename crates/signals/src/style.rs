//! The signals of how a text is written.

use textkin_corpus::style::{Facet, style_distances};

use crate::{Material, Signal, Source, Triangle};

/// Cosine Delta on one facet of style.
pub struct Style(pub Facet);

impl Signal for Style {
    const SOURCE: Source = Source::Texts;

    fn distances(&self, material: Material<'_>) -> Triangle {
        Triangle(style_distances(material.texts, self.0))
    }
}
