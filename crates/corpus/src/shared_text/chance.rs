//! How much shared text is more than chance.

use super::wording::{LEAST_WEIGHT, WORD_WEIGHT};

/// What stands out at the least: more than a long sentence, which two writers may well both quote.
pub const LEAST_EXCESS: f64 = 40.0;
/// Of a short text this share is enough, down to half of the least excess: a restated question.
const SHARE_OF_SHORT: f64 = 0.25;
/// An excess of this share of a text stands out however much the other texts share.
const SHARE_BEYOND_USUAL: f64 = 0.5;
/// Each further word makes a chance passage at least this many times rarer.
const RARER_PER_WORD: f64 = 3.0;
/// How many times the collection's usual excess a pair must have, on top of the least.
const TIMES_USUAL: f64 = 3.0;
/// Among fewer texts, three that share something would set what is usual.
const FEWEST_FOR_USUAL: usize = 8;
/// The evidence that a reworded passage needs: about eight uncommon words in step.
pub(super) const LEAST_EVIDENCE: f32 = 38.0;
/// Where texts are on one subject, its uncommon words alone need this many times the usual evidence.
const TIMES_USUAL_LEAD: f64 = 2.5;
/// But this is enough, whatever the others share.
const AMPLE_LEAD: f64 = 80.0;

pub(super) fn in_words(weight: u64) -> f64 {
    weight as f64 / WORD_WEIGHT as f64
}

/// The words by which passages of these weights outrun chance.
///
/// Long texts share many stock phrases, but the longest of them grows only as the logarithm of
/// their number (Erdős and Rényi 1970). So each passage counts for what it has beyond that.
pub(super) fn excess(passages: &[u64]) -> f64 {
    let count = passages.len().max(1) as f64;
    let by_chance = in_words(LEAST_WEIGHT) + libm::log(count) / libm::log(RARER_PER_WORD);
    passages.iter().fold(0.0, |sum, &weight| sum + (in_words(weight) - by_chance).max(0.0))
}

/// Whether an excess is worth naming, given the length of the shorter text and the `usual` excess.
pub(super) fn stands_out(excess: f64, words: f64, usual: f64) -> bool {
    let least = (SHARE_OF_SHORT * words).clamp(LEAST_EXCESS / 2.0, LEAST_EXCESS);
    excess >= (least + TIMES_USUAL * usual).min(least.max(SHARE_BEYOND_USUAL * words))
}

/// How much more evidence chance finds among so many texts than in two: it has a try at each pair.
pub(super) fn for_tries(texts: usize) -> f32 {
    libm::logf((texts as f32 * (texts as f32 - 1.0) / 2.0).max(1.0))
}

pub(super) fn least_lead(usual: f64) -> f32 {
    (TIMES_USUAL_LEAD * usual).min(AMPLE_LEAD) as f32
}

/// The median of what each text shares with its second-best partner. The best partner would not do,
/// since in some classes most texts have one that they copied.
pub(super) fn usual(mut second_best: Vec<f64>) -> f64 {
    if second_best.len() < FEWEST_FOR_USUAL {
        return 0.0;
    }
    second_best.sort_by(f64::total_cmp);
    second_best[(second_best.len() - 1) / 2]
}
