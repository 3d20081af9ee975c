//! Three levels of a bit tree in one SIMD vector, which adapt and are priced together.

use wide::{i16x8, i32x4};

use super::{CERTAIN, Sink};

/// Codes a digit from 0 to 7. Lane 1 is the root, and lane n has children 2n and 2n + 1.
/// Each holds the probability of a 0.
#[derive(Clone, Copy)]
pub struct Octal(i16x8);

impl Octal {
    pub const EVEN: Self = Self(i16x8::from_array([CERTAIN as i16 / 2; 8]));

    /// Codes a digit as three ordinary decisions.
    pub fn code_bit_by_bit(&mut self, sink: &mut impl Sink, digit: usize) {
        let mut lanes = self.0.to_array();
        for child in [2, 1, 0].map(|shift| (8 + digit) >> shift) {
            let [adapted, _] = sink.decide(2 * lanes[child / 2] as u16 + child as u16 % 2);
            lanes[child / 2] = adapted as i16 / 2;
        }
        self.0 = i16x8::from_array(lanes);
    }

    /// Adapts to a digit. Returns the probabilities that its three bits had, and a 1.
    #[inline(always)]
    pub fn observe(&mut self, digit: usize) -> i32x4 {
        let (path, before) = (&PATHS[digit % 8], self.0);
        self.0 = before + (((path.target - before) >> 5_u32) & path.taken);
        before.dot(path.sign) + path.base
    }
}

/// The lanes that one digit passes through. It never takes both of two neighbours, so
/// adding neighbours, as `dot` does, keeps its probabilities apart.
struct Path {
    taken: i16x8,
    target: i16x8,
    /// A 1 bit has the probability `CERTAIN` − p.
    sign: i16x8,
    base: i32x4,
}

static PATHS: [Path; 8] = [path(0), path(1), path(2), path(3), path(4), path(5), path(6), path(7)];

const fn path(digit: usize) -> Path {
    let (mut taken, mut target, mut sign, mut base) = ([0; 8], [0; 8], [0; 8], [1; 4]);
    let mut child = 8 + digit;
    while child > 1 {
        let lane = child / 2;
        taken[lane] = -1;
        (target[lane], sign[lane], base[lane / 2]) = match child % 2 {
            0 => (CERTAIN as i16, 1, 0),
            // (31 − p) >> 5 equals −(p >> 5), as the format asks.
            _ => (31, -1, CERTAIN as i32),
        };
        child = lane;
    }
    Path {
        taken: i16x8::from_array(taken),
        target: i16x8::from_array(target),
        sign: i16x8::from_array(sign),
        base: i32x4::from_array(base),
    }
}
