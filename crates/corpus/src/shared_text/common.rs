//! Passages that many writers have. Each is one finding, and not one for each pair.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Kind;
use super::chance::{LEAST_EXCESS, in_words};
use super::index::{Index, Mark, cover};
use super::wording::{Wording, hash};

pub const FEWEST_FOR_COMMON: usize = 4;
/// With so many texts a passage counts for no pair, or its pairs would crowd out all others.
const FEWEST_FOR_BOILERPLATE: usize = 10;
const MOST_LISTED: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommonPassage {
    /// Names it as a template. It holds none of its words.
    pub key: u32,
    /// The texts that have at least half of it, in order.
    pub texts: Vec<usize>,
    pub words: usize,
    /// One of those texts, and the passage's bytes in it.
    pub example: (usize, Range<usize>),
    /// Whether it was named as a template, and so counts for no pair.
    pub is_template: bool,
}

impl CommonPassage {
    pub fn counts_for_pairs(&self) -> bool {
        !self.is_template && self.texts.len() < FEWEST_FOR_BOILERPLATE
    }
}

/// Lists the longest, and marks as boilerplate the widespread and those named as `templates`.
pub(super) fn find(index: &mut Index, templates: &[u32]) -> Vec<CommonPassage> {
    let mut stretches = Vec::new();
    for text in index.answers() {
        let (entry, mut covered) = (&index.entries[text], Vec::new());
        for (tokens, run) in entry.shared_runs() {
            if index.runs[run].writers >= FEWEST_FOR_COMMON && index.sources_with(run).is_empty() {
                cover(&mut covered, tokens);
            }
        }
        let pieces = covered.into_iter().flat_map(|tokens| entry.citing.pieces(tokens));
        let uncited = pieces.filter(|tokens| entry.citing.kind_of(tokens) == Kind::Verbatim);
        let weighed = uncited.map(|tokens| (entry.weight(tokens.clone()), text, tokens));
        stretches.extend(weighed.filter(|it| in_words(it.0) >= LEAST_EXCESS));
    }
    stretches.sort_by_key(|(weight, ..)| Reverse(*weight));

    let (mut found, mut is_listed) = (Vec::new(), vec![false; index.runs.len()]);
    for (weight, text, tokens) in stretches {
        let mut runs = Vec::from_iter(index.entries[text].runs_within(&tokens));
        runs.sort_unstable();
        runs.dedup();
        if 2 * runs.iter().filter(|&&run| is_listed[run]).count() >= runs.len() {
            continue;
        }
        let mut held: BTreeMap<usize, usize> = BTreeMap::new();
        for &run in &runs {
            if !std::mem::replace(&mut is_listed[run], true) {
                let holders = index.answers_with(run).iter();
                holders.for_each(|&holder| *held.entry(holder as usize).or_default() += 1);
            }
        }
        held.retain(|_, count| 2 * *count >= runs.len());
        let texts = Vec::from_iter(held.into_keys());
        if index.writers_among(texts.iter().copied()) < FEWEST_FOR_COMMON
            || texts.iter().all(|&text| index.texts[text].is_archived)
        {
            continue;
        }
        let wording = Wording::new(index.texts[text].text);
        // Any of its runs names it, so the name outlasts a change in which copy is the longest.
        let keys = wording.keys[tokens.clone()].windows(5).map(|run| hash(run) as u32);
        let named = keys.clone().find(|key| templates.contains(key));
        let passage = found.push_mut(CommonPassage {
            key: named.or(keys.clone().nth(tokens.len() / 2)).unwrap_or(0),
            texts,
            words: in_words(weight).round() as usize,
            example: (text, wording.bytes(tokens)),
            is_template: named.is_some(),
        });
        if !passage.counts_for_pairs() {
            passage.texts.iter().for_each(|&text| mark_runs(index, text, &runs));
        }
        if found.len() == MOST_LISTED + templates.len() {
            break;
        }
    }
    found.sort_by_key(|it| (it.is_template, Reverse(it.texts.len() as u64 * it.words as u64)));
    found
}

fn mark_runs(index: &mut Index, text: usize, runs: &[usize]) {
    let entry = &mut index.entries[text];
    let held = entry.shared_runs().filter(|(_, run)| runs.binary_search(run).is_ok());
    for (tokens, _) in Vec::from_iter(held) {
        entry.marks[tokens].fill(Mark::Boilerplate);
    }
}
