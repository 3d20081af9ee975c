//! Facts about the documents that may call for a clean-up.

use serde::{Deserialize, Serialize};

use super::{Boilerplate, Speaker, boilerplate::SharedLines, speakers, timestamps};
use crate::Document;

/// What the documents are like before any clean-up, so the same under all settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// Most turns first. Empty unless the texts are transcripts.
    pub speakers: Vec<Speaker>,
    /// Whether a quarter or more of the documents have time stamps on several lines.
    pub has_timestamps: bool,
    /// The lines that most documents share, if they make up 5% or more of the average document.
    pub boilerplate: Option<Boilerplate>,
    /// The names of the documents that are mostly in capitals, if others are not.
    pub in_capitals: Vec<String>,
}

impl Survey {
    pub(super) fn new(documents: &[Document], shared_lines: &SharedLines) -> Self {
        let stamped =
            documents.iter().filter(|document| timestamps::count(&document.text) >= 3).count();
        Self {
            speakers: speakers::survey(documents),
            has_timestamps: stamped > 0 && stamped * 4 >= documents.len(),
            boilerplate: shared_lines.summary(documents),
            in_capitals: in_capitals(documents),
        }
    }
}

fn in_capitals(documents: &[Document]) -> Vec<String> {
    let verdicts: Vec<_> =
        documents.iter().map(|document| is_in_capitals(&document.text)).collect();
    if !verdicts.contains(&Some(false)) {
        return Vec::new();
    }
    let shouting = documents.iter().zip(verdicts).filter(|(_, verdict)| *verdict == Some(true));
    shouting.map(|(document, _)| document.name.clone()).collect()
}

/// `None` for a text that is mainly in a script without capitals.
fn is_in_capitals(text: &str) -> Option<bool> {
    let (mut upper, mut lower, mut all) = (0_u64, 0_u64, 0_u64);
    for c in text.chars() {
        upper += u64::from(c.is_uppercase());
        lower += u64::from(c.is_lowercase());
        all += 1;
    }
    ((upper + lower) * 3 > all).then_some(upper > lower)
}
