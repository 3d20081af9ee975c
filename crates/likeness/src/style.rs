//! How alike texts are in style. Each question weighs the facets in its own way.

use textkin_cluster::Likeness;
use textkin_corpus::style::Facet;
use textkin_signals::{Material, Signal, Style};

/// Every facet alike, where what tells authors apart is learnt afterwards.
pub const TO_ATTRIBUTE: &[(Facet, f64)] =
    &[(Facet::Characters, 1.0), (Facet::Shapes, 1.0), (Facet::Wording, 1.0)];
/// Runs of characters follow the subject most, and a text in question often has a new one.
pub const TO_VERIFY: &[(Facet, f64)] = &[(Facet::Shapes, 1.0), (Facet::Wording, 1.0)];

/// In a paragraph only runs of characters are many enough to tell much, so there they count double.
pub(crate) fn to_group(texts: &[&str]) -> [(Facet, f64); 3] {
    const ENOUGH_CHARACTERS: f64 = 1_000.0;
    let characters: usize = texts.iter().map(|text| text.chars().count()).sum();
    let shortness = ENOUGH_CHARACTERS * texts.len() as f64 / characters.max(1) as f64;
    [(Facet::Characters, shortness.clamp(1.0, 2.0)), (Facet::Shapes, 1.0), (Facet::Wording, 1.0)]
}

/// The weighted sum of the facets' likenesses, each of which has a standard deviation of 1.
pub fn likeness_in_style(
    texts: &[&str],
    weights: &[(Facet, f64)],
) -> impl Fn(usize, usize) -> f64 + use<> {
    let weighed = |&(facet, weight): &(Facet, f64)| {
        let apart = Style(facet).distances(Material { texts, sizes: None });
        (Likeness::of(texts.len(), |a, b| -apart.get(a, b)), weight)
    };
    let facets = Vec::from_iter(weights.iter().map(weighed));
    move |a, b| facets.iter().map(|(likeness, weight)| weight * likeness.get(a, b)).sum()
}
