//! Finds where any two texts of a collection may reword each other. Two uncommon words near each
//! other are a seed, and only seeds that few texts have are followed, which keeps the work linear.

use std::collections::BTreeMap;

use super::Text;
use super::chains::{Anchor, Chain, Costs, chains};
use super::chance::for_tries;
use super::wording::{MOST_SURPRISE, Wording, hash};

/// A word is uncommon in a text that uses it at most once in so many words, or at most `FEW` times.
const RARITY: usize = 150;
const FEW: usize = 3;
/// The evidence that makes a chain worth a closer look, in a collection of two.
const LEAST_LEAD: f32 = 11.0;
/// Each uncommon word makes a seed with this many after it, or fewer if memory would run out.
const REACH: usize = 3;
const MOST_SEEDS: usize = 10_000_000;
/// A seed with more places is a phrase of the subject.
const MOST_PLACES: usize = 32;
/// So few words cannot hold a reworded passage.
const FEWEST_WORDS: usize = 12;

#[derive(Clone, Copy)]
struct Word {
    text: u32,
    token: u32,
    stem: u32,
    surprise: f32,
}

/// The uncommon words of all texts, in order.
#[derive(Default)]
pub(super) struct UncommonWords(Vec<Word>);

/// What the search found.
#[derive(Default)]
pub(super) struct Rewordings {
    /// For pairs of texts, the earlier first, the chains of uncommon words, the strongest first.
    pub leads: BTreeMap<[usize; 2], Vec<Chain>>,
    /// For each text, the evidence with its best and second-best partner among other writers.
    pub best: Vec<[f64; 2]>,
}

impl UncommonWords {
    pub fn add(&mut self, number: usize, text: &str, wording: &Wording) {
        let (most_uses, before) = (FEW.max(wording.stems.len() / RARITY), self.0.len());
        for (token, (uses, surprise)) in wording.rarities().into_iter().enumerate() {
            if uses <= most_uses && !is_ordinal(&text[wording.spans[token].clone()]) {
                let stem = wording.stems[token] as u32;
                self.0.push(Word { text: number as u32, token: token as u32, stem, surprise });
            }
        }
        if self.0.len() - before < FEWEST_WORDS {
            self.0.truncate(before);
        }
    }

    /// Searches the tokens that `counts(text, token)` accepts.
    pub fn search(self, texts: &[Text], counts: impl Fn(usize, usize) -> bool) -> Rewordings {
        let mut words = self.0;
        words.retain(|word| counts(word.text as usize, word.token as usize));
        let seeds = shared_seeds(&words);
        let text_of = |seed: usize| words[seeds[seed].1[0] as usize].text as usize;
        let mut by_text = vec![Vec::new(); texts.len()];
        (0..seeds.len()).for_each(|seed| by_text[text_of(seed)].push(seed as u32));

        let mut found = Rewordings { best: vec![[0.0; 2]; texts.len()], ..Rewordings::default() };
        let (costs, least) = (Costs::sparse(), LEAST_LEAD + for_tries(texts.len()));
        let (mut anchors, mut met) = (vec![Vec::new(); texts.len()], Vec::new());
        for (a, own) in by_text.into_iter().enumerate() {
            for seed in own.into_iter().map(|seed| seed as usize) {
                let later = (seed + 1..seeds.len()).take_while(|&it| seeds[it].0 == seeds[seed].0);
                for other in later.filter(|&other| texts[a].pairs_with(&texts[text_of(other)])) {
                    let b = text_of(other);
                    met.extend(anchors[b].is_empty().then_some(b));
                    anchors[b].extend([0, 1].map(|word| {
                        let [x, y] = [seed, other].map(|it| words[seeds[it].1[word] as usize]);
                        Anchor { tokens: [x.token, y.token], surprise: x.surprise.min(y.surprise) }
                    }));
                }
            }
            for b in met.drain(..) {
                let anchors = &mut anchors[b];
                if anchors.len() as f32 * MOST_SURPRISE >= LEAST_LEAD {
                    anchors.sort_unstable_by_key(|anchor| anchor.tokens);
                    anchors.dedup();
                    found.add(texts, [a, b], chains(anchors, &costs, least));
                }
                anchors.clear();
            }
        }
        found
    }
}

impl Rewordings {
    fn add(
        &mut self,
        texts: &[Text],
        pair @ [a, b]: [usize; 2],
        (evidence, chains): (f32, Vec<Chain>),
    ) {
        if !texts[a].is_source && !texts[b].is_source && !texts[a].has_owner_of(&texts[b]) {
            pair.iter().for_each(|&text| keep_two_best(&mut self.best[text], evidence.into()));
        }
        self.leads.extend((!chains.is_empty()).then_some((pair, chains)));
    }
}

/// The numbers of lists and the years of tables run in step in unrelated texts.
fn is_ordinal(word: &str) -> bool {
    word.parse().is_ok_and(|number: u16| number < 100 || (1500..2100).contains(&number))
}

pub(super) fn keep_two_best(best: &mut [f64; 2], value: f64) {
    *best = [best[0].max(value), best[1].max(best[0].min(value))];
}

/// The seeds that several texts have: each one's hash and its two words, in order of hash and text.
fn shared_seeds(words: &[Word]) -> Vec<(u32, [u32; 2])> {
    let reach = (MOST_SEEDS / words.len().max(1)).clamp(1, REACH);
    let mut seeds = Vec::with_capacity(reach * words.len());
    for (at, word) in words.iter().enumerate() {
        for (next, other) in words.iter().enumerate().skip(at + 1).take(reach) {
            if other.text == word.text && other.stem != word.stem {
                // Rewording often turns two words round.
                let pair = if word.stem < other.stem { [at, next] } else { [next, at] };
                let key = hash(&pair.map(|it| words[it].stem.into()));
                seeds.push((key as u32, pair.map(|it| it as u32)));
            }
        }
    }
    seeds.sort_unstable();
    let mut shared = Vec::new();
    for places in
        seeds.chunk_by(|a, b| a.0 == b.0).filter(|it| (2..=MOST_PLACES).contains(&it.len()))
    {
        let text_of = |seed: &(u32, [u32; 2])| words[seed.1[0] as usize].text;
        let by_text = places.chunk_by(|a, b| text_of(a) == text_of(b));
        // What one text says again and again is its habit.
        let by_text = by_text.filter(|places| places.len() <= FEW);
        if by_text.clone().count() > 1 {
            shared.extend(by_text.flatten());
        }
    }
    shared
}
