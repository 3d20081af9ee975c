//! Finds where any two texts of a collection may reword each other. Two uncommon words near each
//! other are a seed, and only seeds that few texts have are followed, which keeps the work linear.

use std::collections::BTreeMap;

use super::Text;
use super::chains::{Anchor, Chain, Costs, chains};
use super::chance::for_tries;
use super::grouping::{Share, for_each_group};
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
    token: u32,
    stem: u32,
    surprise: f32,
}

/// Two of a text's uncommon words, by their positions among those.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Seed {
    text: u32,
    words: [u32; 2],
}

/// What the search found.
#[derive(Default)]
pub(super) struct Rewordings {
    /// For pairs of texts, the earlier first, the chains of uncommon words, the strongest first.
    pub leads: BTreeMap<[usize; 2], Vec<Chain>>,
    /// For each text, the evidence with its best and second-best partner among other writers.
    pub best: Vec<[f64; 2]>,
}

impl Rewordings {
    /// Searches the tokens that `counts(text, token)` accepts.
    pub fn search(texts: &[Text], counts: impl Fn(usize, usize) -> bool) -> Self {
        let words_of = |(number, text): (usize, &Text)| {
            let mut words = uncommon_words(text.text);
            words.retain(|word| counts(number, word.token as usize));
            words.shrink_to_fit();
            words
        };
        let words = Vec::from_iter(texts.iter().enumerate().map(words_of));
        let seeds = shared_seeds(&words);
        let text_of = |seed: usize| seeds[seed].1.text as usize;
        let word_of =
            |seed: usize, word: usize| words[text_of(seed)][seeds[seed].1.words[word] as usize];
        let mut by_text = vec![Vec::new(); texts.len()];
        (0..seeds.len()).for_each(|seed| by_text[text_of(seed)].push(seed as u32));

        let mut found = Self { best: vec![[0.0; 2]; texts.len()], ..Self::default() };
        let (costs, least) = (Costs::sparse(), LEAST_LEAD + for_tries(texts.len()));
        let (mut met, mut anchors) = (Vec::new(), Vec::new());
        for (a, own) in by_text.into_iter().enumerate() {
            met.clear();
            for seed in own.into_iter().map(|seed| seed as usize) {
                let later = (seed + 1..seeds.len()).take_while(|&it| seeds[it].0 == seeds[seed].0);
                met.extend(later.map(|other| [text_of(other), seed, other].map(|it| it as u32)));
            }
            met.sort_unstable_by_key(|meeting| meeting[0]);
            for meetings in met.chunk_by(|x, y| x[0] == y[0]) {
                // Most pairs have one seed in common, and looking up its words would take most of the time.
                let (b, most) =
                    (meetings[0][0] as usize, 2.0 * meetings.len() as f32 * MOST_SURPRISE);
                if most < LEAST_LEAD || !texts[a].pairs_with(&texts[b]) {
                    continue;
                }
                anchors.clear();
                for &[_, seed, other] in meetings {
                    anchors.extend((0..2).map(|word| {
                        let (x, y) = (word_of(seed as usize, word), word_of(other as usize, word));
                        Anchor { tokens: [x.token, y.token], surprise: x.surprise.min(y.surprise) }
                    }));
                }
                anchors.sort_unstable_by_key(|anchor| anchor.tokens);
                anchors.dedup();
                found.add(texts, [a, b], chains(&anchors, &costs, least));
            }
        }
        found
    }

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

fn uncommon_words(text: &str) -> Vec<Word> {
    let wording = Wording::new(text);
    let (most_uses, mut words) = (FEW.max(wording.stems.len() / RARITY), Vec::new());
    for (token, (uses, surprise)) in wording.rarities().into_iter().enumerate() {
        if uses <= most_uses && !is_ordinal(&text[wording.spans[token].clone()]) {
            words.push(Word { token: token as u32, stem: wording.stems[token] as u32, surprise });
        }
    }
    if words.len() < FEWEST_WORDS { Vec::new() } else { words }
}

/// The numbers of lists and the years of tables run in step in unrelated texts.
fn is_ordinal(word: &str) -> bool {
    word.parse().is_ok_and(|number: u16| number < 100 || (1500..2100).contains(&number))
}

pub(super) fn keep_two_best(best: &mut [f64; 2], value: f64) {
    *best = [best[0].max(value), best[1].max(best[0].min(value))];
}

/// The seeds that several texts have, each with its hash, in order of hash and text.
fn shared_seeds(words: &[Vec<Word>]) -> Vec<(u32, Seed)> {
    let count: usize = words.iter().map(Vec::len).sum();
    let reach = (MOST_SEEDS / count.max(1)).clamp(1, REACH);
    let list = |share: Share, seeds: &mut Vec<(u64, Seed)>| {
        for (text, words) in (0..).zip(words) {
            for (at, word) in words.iter().enumerate() {
                for (next, other) in (at + 1..).zip(&words[at + 1..]).take(reach) {
                    // Rewording often turns two words round.
                    let stems = [word.stem, other.stem];
                    let key =
                        hash(&[stems[0].min(stems[1]), stems[0].max(stems[1])].map(u64::from))
                            << 32;
                    if share.has(key) && stems[0] != stems[1] {
                        let pair = if stems[0] < stems[1] { [at, next] } else { [next, at] };
                        seeds.push((key, Seed { text, words: pair.map(|it| it as u32) }));
                    }
                }
            }
        }
    };
    let mut shared = Vec::new();
    for_each_group(reach * count, list, |places| {
        // What one text says again and again is its habit.
        let by_text = places.chunk_by(|a, b| a.1.text == b.1.text).filter(|it| it.len() <= FEW);
        if (2..=MOST_PLACES).contains(&places.len()) && by_text.clone().count() > 1 {
            shared.extend(by_text.flatten().map(|&(key, seed)| ((key >> 32) as u32, seed)));
        }
    });
    shared
}
