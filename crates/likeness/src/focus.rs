//! What texts are grouped by.

use serde::{Deserialize, Serialize};

/// Which signals the auto distance attends to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Focus {
    /// Style and subject, each as far as the texts show it.
    #[default]
    Both,
    /// Who wrote them: function words, punctuation and the shapes of words.
    Style,
    /// What they are about.
    Subject,
}

impl Focus {
    /// Each with its name in files and on the command line.
    pub const NAMED: [(&str, Self); 3] =
        [("both", Self::Both), ("style", Self::Style), ("subject", Self::Subject)];
}
