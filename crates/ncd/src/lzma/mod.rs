//! The LZMA format (lc = 3, lp = 0, pb = 0): one model, and two sinks for its decisions.

mod counter;
mod model;
mod octal;
mod range_coder;

pub use counter::Counter;
pub use model::{Model, Step};
use octal::Octal;
pub use range_coder::RangeCoder;

/// Probabilities are fractions of this.
const CERTAIN: u16 = 1 << 11;

/// One adaptive binary decision.
///
/// With p the probability of a 0, half b holds 2p + b. Loading the half for the bit to be
/// coded gives an index into the table of prices with no arithmetic.
pub type Node = [u16; 2];

/// A node whose decision is free and writes nothing, and which stays as it is.
const UNASKED: Node = [0; 2];

const fn node(probability: u16) -> Node {
    [2 * probability, 2 * probability + 1]
}

/// What a node becomes once the given half of it has been coded.
const fn adapted(half: u16) -> Node {
    let probability = half / 2;
    node(match half % 2 {
        0 => probability + ((CERTAIN - probability) >> 5),
        _ => probability - (probability >> 5),
    })
}

/// Takes the model's decisions.
pub trait Sink: Default {
    /// Codes the bit that this half of a node stands for, and returns the adapted node.
    fn decide(&mut self, half: u16) -> Node;

    /// Codes a digit from 0 to 7, and adapts the tree.
    fn octal(&mut self, tree: &mut Octal, digit: usize) {
        tree.code_bit_by_bit(self, digit);
    }

    /// Codes the low `count` bits of `value` at even odds, highest first.
    fn raw_bits(&mut self, value: u32, count: u32);

    /// Follows every literal and match.
    fn end_symbol(&mut self) {}
}
