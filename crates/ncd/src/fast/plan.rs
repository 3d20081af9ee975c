//! What can be decided about a text on its own, once for all the pairs that it is in.
//!
//! A backward pass finds the cheapest way from every position to the end of its section,
//! using the text's own matches at fixed prices. That gives each position a best step, and
//! the length from which a match in another text would be better.

use std::hint::select_unpredictable;

use super::SECTION;
use super::index::{OwnCandidates, OwnIndex};
use super::window::{GLANCE, glance, match_length, shared};

/// Typical prices in half bits. A match also pays for each binary digit of its distance.
const LITERAL_PRICE: u32 = 15;
const MATCH_PRICE: u32 = 12;

const MIN_OWN_MATCH: usize = 3;
const MIN_CROSS_MATCH: usize = 4;
const MAX_OWN_DISTANCE: usize = (1 << 24) - 1;

/// Bounds the work at one position. The parser follows a long match to its real end.
const MAX_MEASURED: usize = 256;

/// The best step from one position, packed as distance (24 bits), `to_beat` (4), length (4).
#[derive(Clone, Copy, Default)]
pub struct Advice(u32);

impl Advice {
    fn new(length: usize, distance: usize, to_beat: usize) -> Self {
        let length = length.min(GLANCE) - 1;
        Self((distance << 8 | to_beat << 4 | length) as u32)
    }

    /// 1 for a literal, and [`GLANCE`] for any long match.
    #[inline(always)]
    pub fn length(self) -> usize {
        (self.0 & 15) as usize + 1
    }

    /// A match in another text is the better step if it is longer than this.
    #[inline(always)]
    pub fn to_beat(self) -> usize {
        (self.0 >> 4 & 15) as usize
    }

    #[inline(always)]
    pub fn distance(self) -> u32 {
        self.0 >> 8
    }
}

/// Advice for each position of the padded text.
pub fn plan(window: &[u8], index: &mut OwnIndex) -> Vec<Advice> {
    let text_len = window.len() - GLANCE;
    let mut advice = vec![Advice::default(); text_len];
    let mut candidates = Vec::new();
    index.reset(text_len);
    for start in (0..text_len).step_by(SECTION) {
        let section = start..text_len.min(start + SECTION);
        candidates.clear();
        candidates.extend(section.clone().map(|at| index.visit(glance(window, at), at)));
        plan_section(window, start, &candidates, &mut advice[section]);
    }
    advice
}

fn plan_section(window: &[u8], start: usize, candidates: &[OwnCandidates], advice: &mut [Advice]) {
    let end = start + advice.len();
    // The price of the rest of the section, from each position in it.
    let mut rest = vec![0; advice.len() + GLANCE];
    let (mut length, mut distance) = (0, 0);
    for at in (start..end).rev() {
        let ahead = &mut rest[at - start..];
        if length >= GLANCE && distance <= at && window[at] == window[at - distance] {
            // Growing a long match backwards keeps repetitive text linear.
            length += 1;
            ahead[0] = ahead[1];
        } else {
            (ahead[0], length, distance) =
                best_step(window, at, end, &candidates[at - start], ahead);
        }
        // The other text is unknown: take it to be as long as this one.
        let cross_price = match_price(at + window.len() / 2);
        let too_short = ahead[MIN_CROSS_MATCH..GLANCE]
            .iter()
            .filter(|&&rest| cross_price + rest >= ahead[0])
            .count();
        advice[at - start] = Advice::new(length, distance, MIN_CROSS_MATCH - 1 + too_short);
    }
}

/// The price to the section's end, the length and the distance of the best step from `at`.
#[inline(always)]
fn best_step(
    window: &[u8],
    at: usize,
    end: usize,
    candidates: &OwnCandidates,
    ahead: &[u32],
) -> (u32, usize, usize) {
    // Packed so that the least number is the cheapest step, and among equals the nearest.
    let pack = |price: u32, length: usize, distance: usize| {
        u64::from(price) << 40 | (distance as u64) << 16 | length as u64
    };
    let here = glance(window, at);
    let mut best = u64::MAX;
    for &source in candidates {
        let source = source as usize;
        let distance = at - source;
        if distance == 0 || distance > MAX_OWN_DISTANCE {
            continue;
        }
        let mut length = shared(glance(window, source), here).min(end - at);
        if length == GLANCE {
            length = match_length(window, source, at, end.min(at + MAX_MEASURED));
        }
        let step = pack(match_price(distance) + ahead[length], length, distance);
        best = best.min(select_unpredictable(length >= MIN_OWN_MATCH, step, u64::MAX));
    }
    best = best.min(pack(LITERAL_PRICE + ahead[1], 1, 0));
    let distance = (best >> 16) as usize & MAX_OWN_DISTANCE;
    ((best >> 40) as u32, usize::from(best as u16), distance)
}

#[inline(always)]
fn match_price(distance: usize) -> u32 {
    MATCH_PRICE + 2 * (distance as u32 | 1).ilog2()
}
