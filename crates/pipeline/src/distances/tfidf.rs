//! The cosine distance between TF-IDF vectors (Salton and Buckley 1988).

use serde::{Deserialize, Serialize};

use super::corrected::Corrected;
use super::{About, Basis, Measure};
use crate::Report;
use crate::space::Space;
use crate::voice::{Paragraph, references};

/// Texts outside a sample are placed by compression.
#[derive(Debug, Serialize, Deserialize)]
pub struct Tfidf(Corrected);

impl Measure for Tfidf {
    const ABOUT: About = About {
        id: "tfidf",
        title: "TF-IDF",
        in_sentence: "TF-IDF",
        offer: "Use TF-IDF",
        explanation: "TF-IDF compares the words that the texts use, the rare ones counting most. It is 0 for the same words, and 1 for none in common.",
        fewest_texts: 3,
        basis: Basis::Words,
    };

    fn measure_words(texts: &[&str], _: usize) -> Vec<f32> {
        textkin_corpus::tfidf_distances(texts)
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

    fn describe(_: &Report, paragraph: &mut Paragraph) -> String {
        format!(
            "the cosine distance between sublinear TF-IDF vectors ({}) of the words that two or more texts use",
            paragraph.cite(references::TFIDF)
        )
    }
}
