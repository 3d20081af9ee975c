//! Likenesses without clusters, made from real ones and put through the same steps.

use super::likeness::Likeness;
use crate::random::Random;

/// The same likenesses dealt to the pairs at random: no pattern at all.
pub(super) fn shuffled(likeness: &Likeness, random: &mut Random) -> Likeness {
    let mut pairs = likeness.pairs.clone();
    random.shuffle(&mut pairs.values);
    pairs.update(|_, _, value| value * likeness.spread);
    Likeness::of_pairs(pairs, likeness.log_sizes.clone())
}
