//! Which texts of a collection share passages, with each other or with the sources among them.
//!
//! `index` lists the texts that hold each run of five words, `pairs` and `sources` search it, and
//! `chance` says how much of what two texts share is more than stock phrases.
//!
//! Lengths are in words. Where a script has no spaces, 1.5 Chinese characters or 3 Thai letters
//! count as one. Letter case, punctuation and line breaks are ignored.

mod chance;
mod index;
mod pairs;
mod sources;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Passage;
pub use chance::LEAST_EXCESS;
pub use index::{Index, MOST_HOLDERS};

/// One text of the collection. Results name it by its position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text<'a> {
    pub text: &'a str,
    /// Equal for the parts of one document, which are no pair. Copies are different documents.
    pub document: usize,
    /// Whose text it is, if that is known.
    pub owner: Option<usize>,
    /// Something that every writer was free to quote, such as the task sheet.
    pub is_source: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SharedText {
    /// The greatest excess first.
    pub pairs: Vec<Pair>,
    /// The pairs within one owner, in the same order. They are not among `pairs`.
    pub within_owners: Vec<Pair>,
    /// The greatest share first: each text's main source, and any other that stands out.
    pub from_sources: Vec<FromSource>,
    /// Texts with a share of boilerplate, the greatest first. No pair counts it, so a text that
    /// most of the collection copied shows only here.
    pub boilerplate: Vec<(usize, f64)>,
    /// What a typical text shares with its second-best partner. A pair must have several times
    /// this to stand out.
    pub usual_excess: f64,
}

/// What two texts share, apart from sources and boilerplate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// The earlier first.
    pub texts: [usize; 2],
    /// The share of each text's words that lie in a shared passage.
    pub shares: [f64; 2],
    /// The words in shared passages, counted in one of the texts.
    pub words: usize,
    pub longest: usize,
    /// The words by which the passages are longer than chance makes them.
    pub excess: f64,
    /// Whether that is too much to put down to stock phrases or one quoted sentence.
    pub stands_out: bool,
}

/// What a text shares with a source. A passage counts as often as the text has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FromSource {
    pub text: usize,
    pub source: usize,
    /// The share of the text's words that lie in five-word runs of the source.
    pub share: f64,
    pub words: usize,
    /// The longest stretch of the text that such runs cover.
    pub longest: usize,
    pub stands_out: bool,
}

/// What to mark in two texts, as byte ranges.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideBySide {
    /// Those that the [`Pair`] counts, longest first. No two overlap in either text.
    pub passages: Vec<Passage>,
    /// What each text shares with any source, in the order of the text.
    pub from_sources: [Vec<Range<usize>>; 2],
    /// Each text's other boilerplate.
    pub boilerplate: [Vec<Range<usize>>; 2],
}

impl Index<'_> {
    /// Searches all pairs, and lists up to `most` between owners and `most` within them.
    pub fn search(&self, most: usize) -> SharedText {
        let (pairs, within_owners, usual_excess) = pairs::search(self, most);
        let share = |text: usize| (text, self.entries[text].boilerplate_share());
        let mut boilerplate: Vec<_> = self.answers().map(share).filter(|it| it.1 > 0.0).collect();
        boilerplate.sort_by(|a, b| b.1.total_cmp(&a.1));
        let from_sources = sources::search(self);
        SharedText { pairs, within_owners, from_sources, boilerplate, usual_excess }
    }

    /// The passages of one pair. If either text is a source, nothing is left out of them.
    pub fn side_by_side(&self, a: usize, b: usize) -> SideBySide {
        pairs::side_by_side(self, [a, b])
    }
}
