//! The distances among some documents, to show and to write out.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_collection::{Arrange, DocId};

use crate::{Distinct, Fitted, Member, Pairs, Space};

/// The colour range is taken from the pairs among about this many.
const SURVEYED: usize = 250;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Matrix {
    /// In the order of the roster.
    pub documents: Vec<DocId>,
    members: HashMap<DocId, Member>,
    rows: Distinct,
    pairs: Pairs,
    pub fitted: Arc<Fitted>,
    /// The 1st and the 99th percentile of the distances off the diagonal, for a colour scale.
    pub range: [f64; 2],
}

impl Matrix {
    pub fn new(documents: Vec<DocId>, space: &Space, fitted: Arc<Fitted>) -> Self {
        let count = space.members.different();
        let rows = Vec::from_iter((0..count).step_by(count.div_ceil(SURVEYED).max(1)));
        let pairs = (0..rows.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let mut distances =
            Vec::from_iter(pairs.map(|(a, b)| fitted.between(&space.pairs, rows[a], rows[b])));
        distances.arrange_by(f64::total_cmp);
        let inner = &distances[distances.len() / 100..distances.len() - distances.len() / 100];
        Self {
            members: documents.iter().copied().zip((0..).map(Member)).collect(),
            documents,
            rows: space.members.clone(),
            pairs: space.pairs.clone(),
            fitted,
            range: [inner.first(), inner.last()].map(|distance| distance.copied().unwrap_or(0.0)),
        }
    }

    /// `None` if it has no row here.
    pub fn member(&self, document: DocId) -> Option<Member> {
        self.members.get(&document).copied()
    }

    pub fn members(&self) -> impl Iterator<Item = Member> + Clone + use<> {
        (0..self.documents.len()).map(Member)
    }

    pub fn get(&self, a: Member, b: Member) -> f64 {
        self.fitted.between(&self.pairs, self.rows.slot(a.0), self.rows.slot(b.0))
    }

    pub fn between(&self, a: DocId, b: DocId) -> Option<f64> {
        Some(self.get(self.member(a)?, self.member(b)?))
    }
}
