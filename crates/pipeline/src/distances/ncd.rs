//! The normalised compression distance (Cilibrasi and Vitányi 2005). A table or a matrix has one
//! distance only, which also goes by this name.

use serde::{Deserialize, Serialize};

use super::{About, Basis, Measure};
use crate::Report;
use crate::space::Space;
use crate::voice::{Paragraph, references};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Ncd;

impl Measure for Ncd {
    const ABOUT: About = About {
        id: "ncd",
        title: "NCD",
        in_sentence: "NCD",
        offer: "Use NCD",
        explanation: "The normalised compression distance (NCD) is 0 if one text tells a compressor \
                      everything about the other, and about 1 if it tells nothing.",
        fewest_texts: 0,
        basis: Basis::Sizes,
    };

    fn fit(_: &Space, _: &[usize]) -> Self {
        Self
    }

    fn between(&self, space: &Space, a: usize, b: usize) -> f64 {
        space.plain_distance(a, b)
    }

    fn describe(_: &Report, paragraph: &mut Paragraph) -> String {
        format!("the normalised compression distance (NCD; {})", paragraph.cite(references::NCD))
    }
}
