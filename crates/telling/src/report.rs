//! The results, and what they come to.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use textkin_studies::Results;

use crate::{Findings, Warning};

/// It is made once, and never changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    results: Results,
    pub findings: Findings,
}

impl Deref for Report {
    type Target = Results;

    fn deref(&self) -> &Results {
        &self.results
    }
}

impl Report {
    /// `remarks` are on how the files were read, and whose words are compared.
    pub fn new(results: Results, remarks: &[Warning]) -> Self {
        Self { findings: Findings::of(&results, remarks), results }
    }

    /// A copy that is cheap to send however large the collection. It serves for the methods paragraph.
    pub fn without_distances(&self) -> Self {
        Self { results: self.results.without_distances(), findings: self.findings.clone() }
    }
}
