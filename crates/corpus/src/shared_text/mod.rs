//! Which texts of a collection share passages, with each other or with the sources among them.
//!
//! `index` lists the texts that hold each run of five words, and `reworded` those with uncommon words
//! in step. `pairs`, `sources` and `common` search them, `matching` marks one pair, and `chance` says
//! how much of what two texts share is more than stock phrases.
//!
//! Lengths are in words. Where a script has no spaces, 1.5 Chinese characters or 3 Thai letters
//! count as one. Letter case, punctuation and line breaks are ignored.

mod chains;
mod chance;
mod citing;
mod common;
mod disguise;
mod grouping;
mod index;
mod matching;
mod pairs;
mod reworded;
mod sources;
mod tiling;
mod wording;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use chance::LEAST_EXCESS;
pub use common::{CommonPassage, FEWEST_FOR_COMMON};
pub use disguise::Disguise;
pub use index::{Index, MOST_HOLDERS};
use matching::Matching;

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
    /// An earlier text, which is held against the new ones and not against its like.
    pub is_archived: bool,
}

impl Text<'_> {
    fn pairs_with(&self, other: &Self) -> bool {
        self.document != other.document
            && [self, other].iter().any(|it| !it.is_source && !it.is_archived)
    }

    fn has_owner_of(&self, other: &Self) -> bool {
        self.owner.is_some() && self.owner == other.owner
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SharedText {
    /// Those that share most beyond chance come first.
    pub pairs: Vec<Pair>,
    /// The pairs within one owner, in the same order. They are not among `pairs`.
    pub within_owners: Vec<Pair>,
    /// The pairs with quotations or references in common, the most first.
    pub citing_alike: Vec<Pair>,
    /// The most widespread first, and the templates last.
    pub common: Vec<CommonPassage>,
    pub disguises: Vec<Disguise>,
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
    /// The share of each text's words that lie in a verbatim passage.
    pub shares: [f64; 2],
    /// The words in verbatim passages, counted in one of the texts.
    pub words: usize,
    pub longest: usize,
    /// The further words in reworded passages, in the text that has fewer.
    pub reworded: usize,
    /// The shared words that both texts mark as a quotation. They count for nothing above.
    pub quoted: usize,
    /// Nor do those in a list of references.
    pub references: usize,
    /// The words by which the verbatim passages are longer than chance makes them.
    pub excess: f64,
    /// Whether that is too much to put down to stock phrases or one quoted sentence.
    pub stands_out: bool,
}

/// What a text shares with a source. A passage counts as often as the text has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FromSource {
    pub text: usize,
    pub source: usize,
    /// The share of the text's words that lie in five-word runs of the source.
    pub share: f64,
    pub words: usize,
    /// The longest stretch of the text that such runs cover.
    pub longest: usize,
    /// The text's further words in passages that reword the source.
    pub reworded: usize,
    /// The shared words that the text marks as a quotation or lists as a reference. They count for
    /// nothing above.
    pub cited: usize,
    pub stands_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Verbatim,
    Reworded,
    Quotation,
    Reference,
}

impl Kind {
    /// Whether the writers say that it is not their own.
    pub fn is_cited(self) -> bool {
        matches!(self, Self::Quotation | Self::Reference)
    }
}

/// One passage, as byte ranges of the two texts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub a: Range<usize>,
    pub b: Range<usize>,
    pub kind: Kind,
}

/// What to mark in two texts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideBySide {
    /// Longest first, and the cited ones last. Only a reworded passage can overlap others.
    pub passages: Vec<Passage>,
    /// The share of each text's words that lie in verbatim passages.
    pub verbatim: [f64; 2],
    /// The further share in reworded ones.
    pub reworded: [f64; 2],
}

impl SideBySide {
    /// The bytes to mark in the first text or the second, in order and with the place of each one's
    /// passage. A reworded passage gives way to those within it.
    pub fn marks(&self, side: usize) -> Vec<(Range<usize>, usize)> {
        let bytes = |at: usize| [&self.passages[at].a, &self.passages[at].b][side].clone();
        let (reworded, exact): (Vec<usize>, Vec<usize>) =
            (0..self.passages.len()).partition(|&at| self.passages[at].kind == Kind::Reworded);
        let mut exact = Vec::from_iter(exact.into_iter().map(|at| (bytes(at), at)));
        exact.sort_by_key(|mark| mark.0.start);
        let mut marks = exact.clone();
        for at in reworded {
            let Range { mut start, end } = bytes(at);
            for (within, _) in exact.iter().filter(|it| it.0.start < end) {
                marks.extend((start < within.start).then_some((start..within.start, at)));
                start = start.max(within.end);
            }
            marks.extend((start < end).then_some((start..end, at)));
        }
        marks.sort_by_key(|mark| mark.0.start);
        marks
    }
}

impl SharedText {
    /// Whether a pair shares little but passages that are listed as common to many.
    pub fn is_only_common(&self, pair: &Pair) -> bool {
        let has_both = |it: &&CommonPassage| {
            it.counts_for_pairs()
                && pair.texts.iter().all(|text| it.texts.binary_search(text).is_ok())
        };
        let common: usize = self.common.iter().filter(has_both).map(|it| it.words).sum();
        common > 0 && pair.excess + (pair.reworded as f64) < common as f64 + LEAST_EXCESS
    }
}

impl Index<'_> {
    /// Searches all pairs, and keeps up to `most` in each list of them.
    pub fn search(&self, most: usize) -> SharedText {
        let share = |text: usize| (text, self.entries[text].boilerplate_share());
        let mut boilerplate: Vec<_> = self.answers().map(share).filter(|it| it.1 > 0.0).collect();
        boilerplate.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut found = SharedText {
            common: self.common.clone(),
            disguises: self.disguises.clone(),
            from_sources: sources::search(self),
            boilerplate,
            ..SharedText::default()
        };
        pairs::search(self, most, &mut found);
        found
    }

    /// The passages of one pair. If either text is a source, nothing is left out of them.
    pub fn side_by_side(&self, a: usize, b: usize) -> SideBySide {
        // Matching is greedy, so it starts from the earlier text whichever is asked for first.
        Matching::new(self, [a.min(b), a.max(b)]).side_by_side(if a <= b { [0, 1] } else { [1, 0] })
    }
}
