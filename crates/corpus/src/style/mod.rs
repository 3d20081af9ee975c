//! How a text is written, as opposed to what it is about.

mod habits;

use crate::terms::{Terms, count_terms};
use crate::word_distances::standardised_distances;
pub use habits::{Habit, Trait, habits};

/// So much of a text shows its style, and bounds the time.
const OPENING_BYTES: usize = 300_000;

/// A side of style. Each counts only the terms that most texts use, which leaves out the subject's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facet {
    /// Runs of one to four characters: endings, spellings and the spaces around marks.
    Characters,
    /// Runs of marks, with each word masked but for whether it has a capital.
    Shapes,
    /// Function words and marks, alone and in pairs.
    Wording,
}

/// Cosine Delta on the square roots of a facet's relative frequencies, as a lower triangle.
pub fn style_distances(texts: &[&str], facet: Facet) -> Vec<f32> {
    let (terms, most) = match facet {
        Facet::Characters => (Terms::Characters, 8_000),
        Facet::Shapes => (Terms::Shapes, 2_000),
        Facet::Wording => (Terms::Wording, 2_000),
    };
    let mut columns = vec![Vec::new(); most];
    for (text, counts) in count_terms(&openings(texts), terms).into_iter().enumerate() {
        let total: f64 = counts.iter().map(|count| f64::from(count.1)).sum();
        for (term, count) in counts.into_iter().take_while(|count| (count.0 as usize) < most) {
            columns[term as usize].push((text, (f64::from(count) / total).sqrt()));
        }
    }
    standardised_distances(texts.len(), columns)
}

fn openings<'a>(texts: &[&'a str]) -> Vec<&'a str> {
    texts.iter().map(|text| &text[..text.floor_char_boundary(OPENING_BYTES)]).collect()
}
