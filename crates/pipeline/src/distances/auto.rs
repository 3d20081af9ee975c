//! textkin's best method. Its likeness is the length-corrected distance less what goes with each
//! text's remoteness and with length; the methods then cluster the neighbourhoods that this gives.

use serde::{Deserialize, Serialize};
use textkin_cluster::{DistanceMatrix, Likeness};

use super::corrected::Corrected;
use super::{About, Basis, Measure};
use crate::space::{Space, Triangle};
use crate::tasks::log_sizes;
use crate::voice::{Findings, Paragraph, references};
use crate::words::percent;
use crate::{Remedy, Report};

/// If length went with this much of the variation, taking it out may have taken groups with it.
const MUCH_LENGTH: f64 = 0.5;

#[derive(Debug, Serialize, Deserialize)]
pub struct Auto {
    corrected: Corrected,
    /// For each slot of the space that is part of the collection, its row.
    rows: Vec<usize>,
    /// How much less alike each pair is than the likest.
    unlikeness: Triangle,
    length_share: f64,
    /// Only workers need it.
    #[serde(skip)]
    likeness: Option<Likeness>,
}

impl Measure for Auto {
    const ABOUT: About = About {
        id: "auto",
        title: "Auto distance",
        in_sentence: "the auto distance",
        offer: "Use the auto distance",
        explanation: "The auto distance says how much less a pair shares than the likest pair does, allowing for each \
                      text’s length and for how much it shares with all. Clusters are texts that keep the same company.",
        // With three, each text's own remoteness explains every distance.
        fewest_texts: 4,
        basis: Basis::Neighbourhoods,
    };

    fn fit(space: &Space, different: &[usize]) -> Self {
        let (corrected, count) = (Corrected::fit(space, different), different.len());
        let distances = DistanceMatrix::from_fn(count, |a, b| {
            corrected.between(space, different[a], different[b])
        });
        let sizes = log_sizes(space)
            .map(|sizes| Vec::from_iter(different.iter().map(|&document| sizes[document])));
        let likeness =
            Likeness::new(&distances.expect("a space's distances are finite"), sizes.as_deref());
        let pairs = || {
            (0..count).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| likeness.get(a, b))
        };
        let greatest = pairs().fold(f64::MIN, f64::max);
        let unlikeness = Triangle(pairs().map(|alike| (greatest - alike) as f32).collect());
        let mut rows = vec![0; space.different()];
        for (row, &document) in different.iter().enumerate() {
            rows[space.slot(document)] = row;
        }
        Self {
            corrected,
            rows,
            unlikeness,
            length_share: likeness.length_share(),
            likeness: Some(likeness),
        }
    }

    fn between(&self, space: &Space, a: usize, b: usize) -> f64 {
        self.unlikeness.get(self.rows[space.slot(a)], self.rows[space.slot(b)])
    }

    fn to_outsider(&self, member: usize, sizes: (u32, u32, u32)) -> f64 {
        self.corrected.to_outsider(member, sizes)
    }

    fn likeness(&self) -> Option<&Likeness> {
        self.likeness.as_ref()
    }

    fn warn(&self, findings: &mut Findings) {
        if self.length_share >= MUCH_LENGTH {
            let text = format!(
                "Length went with {} of the variation in likeness, and was taken out. Groups that differ in length may be harder to see.",
                percent(self.length_share)
            );
            findings.caution(text).remedies.push(Remedy::EqualSamples);
        }
    }

    fn describe(_: &Report, paragraph: &mut Paragraph) -> String {
        format!(
            "textkin’s neighbourhood distance, an alternative to the normalised compression distance ({}). A pair’s \
             likeness is the logarithm of the bytes saved by compressing it together, less the two texts’ own means \
             and the effect of length; trees and maps use that likeness. For clustering, pairs were linked by their \
             mutual ranks, and the distance was the cosine distance on that graph’s leading eigenvectors",
            paragraph.cite(references::NCD)
        )
    }
}
