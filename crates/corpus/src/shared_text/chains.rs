//! Reworded passages of two texts: chains of the same words, in the same order and about
//! as far apart. This is local alignment (Smith and Waterman 1981) over only the words that match.

use std::ops::Range;

/// The most tokens from one word of a chain to the next.
pub(super) const LONGEST_GAP: u32 = 40;

/// What a chain gains and loses.
pub(super) struct Costs {
    /// For each token that both texts pass over.
    gap: f32,
    /// By how many more tokens one text passes over than the other.
    skews: [f32; LONGEST_GAP as usize],
    /// A word straight after the last in both texts is likely part of a set phrase, and counts this much.
    within_phrase: f32,
}

impl Costs {
    /// Where only uncommon words are anchors, so that gaps are long.
    pub fn sparse() -> Self {
        Self::new(0.2, 1.0, 0.25)
    }

    /// Where every word is, so that some always match by chance.
    pub fn dense() -> Self {
        Self::new(0.5, 2.0, 0.5)
    }

    fn new(gap: f32, skew: f32, within_phrase: f32) -> Self {
        Self { gap, skews: std::array::from_fn(|by| skew * libm::log1pf(by as f32)), within_phrase }
    }
}

/// One word in both texts.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Anchor {
    pub tokens: [u32; 2],
    /// How unlikely the word is at any one place, as a natural logarithm.
    pub surprise: f32,
}

pub(super) struct Chain {
    pub anchors: Vec<Anchor>,
    /// The anchors' surprise, less the cost of the gaps.
    pub evidence: f32,
}

impl Chain {
    pub fn tokens(&self, side: usize) -> Range<usize> {
        let token = |at: usize| self.anchors[at].tokens[side] as usize;
        token(0)..token(self.anchors.len() - 1) + 1
    }
}

/// The best evidence of any chain, and those that reach the `least`, the strongest first and
/// none overlapping another. `anchors` are in ascending order.
pub(super) fn chains(anchors: &[Anchor], costs: &Costs, least: f32) -> (f32, Vec<Chain>) {
    // For each anchor, the best chain that ends in it: its evidence and the anchor before.
    let mut best: Vec<(f32, Option<usize>)> = Vec::with_capacity(anchors.len());
    for (at, anchor) in anchors.iter().enumerate() {
        let mut ending = (anchor.surprise, None);
        for (before, earlier) in anchors[..at].iter().enumerate().rev() {
            let [a, b] =
                [0, 1].map(|side| anchor.tokens[side].saturating_sub(earlier.tokens[side]));
            if a > LONGEST_GAP {
                break;
            }
            if a == 0 || b == 0 || b > LONGEST_GAP {
                continue;
            }
            let gain = anchor.surprise * if a.max(b) == 1 { costs.within_phrase } else { 1.0 };
            let cost = costs.gap * (a.min(b) - 1) as f32 + costs.skews[a.abs_diff(b) as usize];
            if best[before].0 + gain - cost > ending.0 {
                ending = (best[before].0 + gain - cost, Some(before));
            }
        }
        best.push(ending);
    }

    let mut ends = Vec::from_iter((0..best.len()).filter(|&end| best[end].0 >= least));
    ends.sort_by(|&a, &b| best[b].0.total_cmp(&best[a].0));
    let mut is_used = vec![false; if ends.is_empty() { 0 } else { anchors.len() }];
    let mut found: Vec<Chain> = Vec::new();
    for end in ends {
        let (mut chain, mut link) = (Vec::new(), Some(end));
        while let Some(at) = link.filter(|&at| !std::mem::replace(&mut is_used[at], true)) {
            chain.push(anchors[at]);
            link = best[at].1;
        }
        chain.reverse();
        let evidence = best[end].0 - link.map_or(0.0, |used| best[used].0);
        let chain = Chain { anchors: chain, evidence };
        let overlaps = |other: &Chain| {
            let spans = [0, 1].map(|side| (chain.tokens(side), other.tokens(side)));
            spans.iter().any(|(own, other)| own.start < other.end && other.start < own.end)
        };
        if evidence >= least && !found.iter().any(overlaps) {
            found.push(chain);
        }
    }
    found.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
    (best.iter().fold(0.0, |most, ending| ending.0.max(most)), found)
}
