//! Cosine Delta (Smith and Aldridge 2011), the variant of Burrows's Delta that stylometry mostly uses.

use serde::{Deserialize, Serialize};

use super::corrected::Corrected;
use super::{About, Basis, Measure};
use crate::Report;
use crate::space::Space;
use crate::voice::{Paragraph, references};

/// Texts outside a sample are placed by compression.
#[derive(Debug, Serialize, Deserialize)]
pub struct Delta(Corrected);

impl Measure for Delta {
    const ABOUT: About = About {
        id: "delta",
        title: "Cosine Delta",
        in_sentence: "Cosine Delta",
        offer: "Use Cosine Delta",
        explanation: "Cosine Delta compares how much each text over- and underuses the commonest words. It is 0 for the same habits, and about 1 for unrelated ones.",
        fewest_texts: 3,
        basis: Basis::Words,
    };

    fn measure_words(texts: &[&str], most_words: usize) -> Vec<f32> {
        textkin_corpus::cosine_delta(texts, most_words)
    }

    fn fit(space: &Space, different: &[usize]) -> Self {
        Self(Corrected::fit(space, different))
    }

    fn between(&self, space: &Space, a: usize, b: usize) -> f64 {
        space.word_distance(a, b)
    }

    fn to_outsider(&self, member: usize, sizes: (u32, u32, u32)) -> f64 {
        self.0.to_outsider(member, sizes)
    }

    fn describe(report: &Report, paragraph: &mut Paragraph) -> String {
        format!(
            "Cosine Delta ({}) on the {} commonest words",
            paragraph.cite(references::DELTA),
            crate::words::number(report.settings.words_for_delta())
        )
    }
}
