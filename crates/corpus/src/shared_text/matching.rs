//! All that one pair shares, passage by passage.

use std::ops::Range;

use super::chains::{Anchor, Chain, Costs, LONGEST_GAP, chains};
use super::chance::{LEAST_EVIDENCE, for_tries, in_words};
use super::index::{Index, Mark};
use super::tiling::{Tile, tiles};
use super::wording::{LEAST_WEIGHT, Wording, weight_of};
use super::{Kind, Passage, SideBySide};

/// A verbatim passage is judged by its own rule, so towards a rewording it counts as at most this
/// many words. One sentence that two writers both quote then makes none.
const WORDS_PER_VERBATIM: f32 = 8.0;
/// Two writers who quote one passage seldom cut and spell it alike. Each one's marks leave this much.
const SHARE_OF_QUOTED: f32 = 0.75;
/// A rewording is followed for this many tokens beyond its uncommon words.
const MARGIN: usize = 60;
/// A word that makes up over an eighth of a text matches anywhere.
const LEAST_SURPRISE: f32 = 2.0;

/// The passages of two texts, the earlier first.
pub(super) struct Matching {
    texts: [Wording; 2],
    tiles: Vec<(Tile, Kind)>,
    /// The strongest first.
    chains: Vec<Chain>,
}

impl Matching {
    /// If either text is a source, nothing is left out.
    pub fn new(index: &Index, pair: [usize; 2]) -> Self {
        let (entries, are_sources) =
            (pair.map(|text| &index.entries[text]), pair.map(|text| index.texts[text].is_source));
        let has_source = are_sources.contains(&true);
        let texts = pair.map(|text| Wording::new(index.texts[text].text));
        let taken = entries
            .map(|it| Vec::from_iter(it.marks.iter().map(|&it| !has_source && it != Mark::Own)));
        let mut found = Self { tiles: Vec::new(), chains: Vec::new(), texts };
        for whole in tiles(found.texts.each_ref(), taken.clone()) {
            for piece in entries[0].citing.pieces(whole.tokens(0)) {
                let starts = whole.starts.map(|start| start + piece.start - whole.starts[0]);
                let tile = Tile { starts, len: piece.len() };
                let kinds = [0, 1].map(|side| entries[side].citing.kind_of(&tile.tokens(side)));
                // Words in the middle of two different speeches are not what either text quotes.
                let is_delimited = has_source
                    || (0..2).any(|side| entries[side].citing.reaches_marks(&tile.tokens(side)));
                let kind = if kinds.contains(&Kind::Reference) {
                    Kind::Reference
                } else if is_delimited
                    && (0..2).all(|side| are_sources[side] || kinds[side] == Kind::Quotation)
                {
                    Kind::Quotation
                } else {
                    Kind::Verbatim
                };
                if entries[0].weight(piece) >= LEAST_WEIGHT {
                    found.tiles.push((tile, kind));
                }
            }
        }

        if !index.leads(pair).is_empty() {
            let worth = [0, 1].map(|side| found.worth(index, pair, side, &taken[side]));
            let anchors = found.anchors_along(index.leads(pair), &worth);
            let least = LEAST_EVIDENCE + for_tries(index.texts.len());
            found.chains = chains(&anchors, &Costs::dense(), least).1;
        }
        found
    }

    /// For each token of one text, its surprise and the share of that which counts.
    fn worth(&self, index: &Index, pair: [usize; 2], side: usize, taken: &[bool]) -> Vec<[f32; 2]> {
        let (text, citing) = (pair[side], &index.entries[pair[side]].citing);
        let worth = |(token, (_, surprise)): (usize, (usize, f32))| {
            let is_quoted = citing.is_quoted(token) && !index.texts[text].is_source;
            let share = if is_quoted { SHARE_OF_QUOTED } else { 1.0 };
            [surprise, if taken[token] || citing.is_reference(token) { 0.0 } else { share }]
        };
        let mut worth =
            Vec::from_iter(self.texts[side].rarities().into_iter().enumerate().map(worth));
        let mut scale =
            |tokens: Range<usize>, by: f32| worth[tokens].iter_mut().for_each(|it| it[1] *= by);
        if pair.iter().all(|&text| !index.texts[text].is_source) {
            index.reworded_from_sources(text).into_iter().for_each(|tokens| scale(tokens, 0.0));
        }
        for (tile, kind) in self.tiles.iter().filter(|_| side == 0) {
            let words = in_words(weight_of(&self.texts[0].weights[tile.tokens(0)])) as f32;
            scale(
                tile.tokens(0),
                if kind.is_cited() { 0.0 } else { (WORDS_PER_VERBATIM / words).min(1.0) },
            );
        }
        worth
    }

    /// Every two tokens with one stem that lie near one of the `leads`, in ascending order.
    fn anchors_along(&self, leads: &[Chain], worth: &[Vec<[f32; 2]>; 2]) -> Vec<Anchor> {
        let ([a, b], kinds) = (self.texts.each_ref().map(|text| &text.stems), self.kinds(0));
        let mut anchors = Vec::new();
        for lead in leads {
            let Range { start, end } = lead.tokens(0);
            let tokens = start.saturating_sub(MARGIN)..a.len().min(end + MARGIN);
            if !kinds[tokens.clone()].contains(&None) {
                continue;
            }
            for i in tokens {
                let passed = lead.anchors.partition_point(|it| it.tokens[0] as usize <= i);
                let [from, to] =
                    lead.anchors[passed.saturating_sub(1)].tokens.map(|it| it as usize);
                let (expected, reach) = ((i + to).saturating_sub(from), LONGEST_GAP as usize);
                for j in (expected.saturating_sub(reach)..b.len().min(expected + reach))
                    .filter(|&j| a[i] == b[j])
                {
                    let ([own, own_share], [other, other_share]) = (worth[0][i], worth[1][j]);
                    let surprise = own.min(other) * own_share * other_share;
                    if own.min(other) >= LEAST_SURPRISE && surprise > 0.0 {
                        anchors.push(Anchor { tokens: [i as u32, j as u32], surprise });
                    }
                }
            }
        }
        anchors.sort_unstable_by_key(|anchor| anchor.tokens);
        anchors.dedup();
        anchors
    }

    /// For each token of one text, the kind of passage that it lies in.
    fn kinds(&self, side: usize) -> Vec<Option<Kind>> {
        let mut kinds = vec![None; self.texts[side].keys.len()];
        self.chains.iter().for_each(|it| kinds[it.tokens(side)].fill(Some(Kind::Reworded)));
        self.tiles.iter().for_each(|(tile, kind)| kinds[tile.tokens(side)].fill(Some(*kind)));
        kinds
    }

    pub fn is_reworded(&self) -> bool {
        !self.chains.is_empty()
    }

    /// The weight of each word-for-word passage of a kind.
    pub fn weights(&self, kind: Kind) -> Vec<u64> {
        let tiles = self.tiles.iter().filter(|tile| tile.1 == kind);
        tiles.map(|(tile, _)| weight_of(&self.texts[0].weights[tile.tokens(0)])).collect()
    }

    /// The weight of one text's reworded passages, less the verbatim ones within them.
    pub fn reworded(&self, side: usize) -> u64 {
        let tokens = self.kinds(side).into_iter().zip(&self.texts[side].weights);
        tokens.filter(|it| it.0 == Some(Kind::Reworded)).map(|it| u64::from(*it.1)).sum()
    }

    /// With the texts in the order of `sides`.
    pub fn side_by_side(&self, sides: [usize; 2]) -> SideBySide {
        let tiles = self.tiles.iter().map(|(it, kind)| (sides.map(|side| it.tokens(side)), *kind));
        let chains =
            self.chains.iter().map(|it| (sides.map(|side| it.tokens(side)), Kind::Reworded));
        let mut passages: Vec<([Range<usize>; 2], Kind)> = tiles.chain(chains).collect();
        passages
            .sort_by_key(|(tokens, kind)| (kind.is_cited(), std::cmp::Reverse(tokens[0].len())));
        let passage = |([a, b], kind): ([Range<usize>; 2], Kind)| Passage {
            a: self.texts[sides[0]].bytes(a),
            b: self.texts[sides[1]].bytes(b),
            kind,
        };
        let verbatim: u64 = self.weights(Kind::Verbatim).iter().sum();
        let share = |weight: u64, side: usize| {
            weight as f64 / weight_of(&self.texts[side].weights).max(1) as f64
        };
        SideBySide {
            passages: passages.into_iter().map(passage).collect(),
            verbatim: sides.map(|side| share(verbatim, side)),
            reworded: sides.map(|side| share(self.reworded(side), side)),
        }
    }
}
