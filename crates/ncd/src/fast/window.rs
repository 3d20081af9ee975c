//! The bytes of x‖y, and how two places in them are compared.

use wide::u8x16;

/// How many bytes are compared at once. A match this long is called long.
pub const GLANCE: usize = 16;

pub type Glance = [u8; GLANCE];

/// Text followed by zeros, so that a glance at any position up to its end is in bounds.
#[derive(Default)]
pub struct Window(Vec<u8>);

impl Window {
    /// Keeps the first `kept` bytes, and puts `text` after them.
    pub fn replace_from(&mut self, kept: usize, text: &[u8]) {
        self.0.truncate(kept);
        self.0.reserve_exact(text.len() + GLANCE);
        self.0.extend_from_slice(text);
        self.0.extend_from_slice(&[0; GLANCE]);
    }

    pub fn padded(&self) -> &[u8] {
        &self.0
    }

    pub fn text_len(&self) -> usize {
        self.0.len() - GLANCE
    }
}

#[inline(always)]
pub fn glance(window: &[u8], at: usize) -> &Glance {
    // One comparison, against a bound that is the same for every glance.
    assert!(window.len() >= GLANCE && at <= window.len() - GLANCE);
    window[at..].first_chunk().expect("it was just checked")
}

/// How many leading bytes agree.
#[inline(always)]
pub fn shared(a: &Glance, b: &Glance) -> usize {
    let equal = u8x16::from_array(*a).simd_eq(u8x16::from_array(*b)).to_bitmask();
    equal.trailing_ones() as usize
}

/// The length of the match from `source` at `at`, where it must stop at `limit`.
pub fn match_length(window: &[u8], source: usize, at: usize, limit: usize) -> usize {
    let mut length = 0;
    while at + length < limit {
        let more = shared(glance(window, source + length), glance(window, at + length));
        length += more;
        if more < GLANCE {
            break;
        }
    }
    length.min(limit - at)
}
