//! What a reader leaves out of a file's text on purpose, and how much.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::count_words;
use crate::prose::{counted, listed};

/// Saved analyses hold these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Omitted {
    Footnotes,
    Hidden,
    Deleted,
    Comments,
    Margins,
    FrontAndBack,
    Navigation,
    Variants,
    Annotations,
    Outputs,
    Quoted,
    Repeats,
    OtherFields,
    Formulas,
    Citations,
    Attachments,
    Notices,
    Memos,
    PagesWithoutText,
    UnknownEntities,
}

impl Omitted {
    /// What is counted, and what follows that.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::Footnotes => ("word", " of footnotes"),
            Self::Hidden => ("word", " of hidden text"),
            Self::Deleted => ("word", " of deleted text"),
            Self::Comments => ("word", " of comments"),
            Self::Margins => ("word", " of page headers or footers"),
            Self::FrontAndBack => ("word", " of front or back matter"),
            Self::Navigation => ("word", " of menus"),
            Self::Variants => ("word", " of variant readings"),
            Self::Annotations => ("word", " of annotation"),
            Self::Outputs => ("word", " of program output"),
            Self::Quoted => ("word", " of quoted or forwarded messages"),
            Self::Repeats => ("word", " that rolling captions repeat"),
            Self::OtherFields => ("word", " in other fields"),
            Self::Formulas => ("formula", ""),
            Self::Citations => ("citation", ""),
            Self::Attachments => ("attachment", ""),
            Self::Notices => ("notice", " of calls, media or the like"),
            Self::Memos => ("memo", ""),
            Self::PagesWithoutText => ("page", " without text"),
            Self::UnknownEntities => ("reference", " to text that is defined outside the file"),
        }
    }
}

/// Shown as a phrase, such as "120 words of footnotes and 2 attachments". It quotes no text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Omissions(Vec<(Omitted, usize)>);

impl Omissions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds those of another file.
    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|&(kind, amount)| self.add(kind, amount));
    }

    pub fn sentence(&self) -> Option<String> {
        (!self.is_empty()).then(|| format!("Left out: {self}."))
    }

    pub(crate) fn add(&mut self, kind: Omitted, amount: usize) {
        match self.0.binary_search_by_key(&kind, |entry| entry.0) {
            Ok(at) => self.0[at].1 = self.0[at].1.saturating_add(amount),
            Err(at) if amount > 0 => self.0.insert(at, (kind, amount)),
            Err(_) => {}
        }
    }

    /// A number alone, such as a page's, counts as a word.
    pub(crate) fn add_words(&mut self, kind: Omitted, text: &str) {
        self.add(kind, count_words(text).max(text.contains(char::is_numeric).into()));
    }
}

impl fmt::Display for Omissions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrase = |&(kind, amount): &(Omitted, usize)| {
            let (unit, after) = kind.wording();
            counted(amount, unit) + after
        };
        f.write_str(&listed(self.0.iter().map(phrase), "and"))
    }
}
