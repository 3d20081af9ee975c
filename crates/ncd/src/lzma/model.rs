//! LZMA's adaptive model: turns literals and matches into binary decisions.
//!
//! Of the format's four repeat distances only the latest is used, and never for a single byte.

use super::{CERTAIN, Node, Octal, Sink, UNASKED, node};

const MIN_MATCH: usize = 2;
const MAX_MATCH: usize = 273;
const EVEN: Node = node(CERTAIN / 2);

/// LZMA's state remembers the last few kinds of symbol. From here up, the last was a match.
const AFTER_MATCH: usize = 7;
const STATE_AFTER_LITERAL: [u8; 16] = [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5, 0, 0, 0, 0];

/// Distances from here up end in raw bits and four modelled ones.
const FAR: u32 = 128;
const REVERSED_DIGIT: [u8; 8] = [0, 4, 2, 6, 1, 5, 3, 7];

/// One step of a parse: a literal if it advances one byte, otherwise a match of any length.
#[derive(Clone, Copy, Default)]
pub struct Step {
    /// The position in the window after the step.
    pub end: u32,
    pub distance: u32,
}

/// Everything that a decoder would know at some point of the stream, besides the text.
#[derive(Clone, Copy)]
pub struct Model {
    history: History,
    is_match: [Node; 16],
    is_repeat: [Node; 16],
    is_older_repeat: [Node; 16],
    is_long_repeat: [Node; 16],
    match_length: Lengths,
    repeat_length: Lengths,
    /// By the match's length: a slot's first octal digit, and by that its second.
    slots: [(Octal, [Octal; 8]); 4],
    /// By slot.
    near_bits: [[Node; 32]; 14],
    /// The lowest bit, and by that the next three.
    far_bits: (Node, [Octal; 2]),
    /// By the top three bits of the byte before.
    literals: [Literals; 8],
}

#[derive(Clone, Copy)]
struct History {
    position: usize,
    state: usize,
    distance: u32,
}

#[derive(Clone, Copy)]
struct Lengths {
    /// Whether the length is past each of the short ranges, and a stand-in for the second question
    /// where it is not asked.
    is_longer: [Node; 3],
    short: [Octal; 2],
    long: [Node; 256],
}

/// Trees of 256 nodes. Tree 0 is plain. Trees 1 and 2 serve while the literal agrees with the
/// byte that would have continued the last match, where that expects a 0 or a 1. The fourth
/// is padding, which saves bounds checks.
#[derive(Clone, Copy)]
struct Literals([Node; 1024]);

impl Model {
    pub const START: Self = Self {
        history: History { position: 0, state: 0, distance: 1 },
        is_match: [EVEN; 16],
        is_repeat: [EVEN; 16],
        is_older_repeat: [EVEN; 16],
        is_long_repeat: [EVEN; 16],
        match_length: Lengths::START,
        repeat_length: Lengths::START,
        slots: [(Octal::EVEN, [Octal::EVEN; 8]); 4],
        near_bits: [[EVEN; 32]; 14],
        far_bits: (EVEN, [Octal::EVEN; 2]),
        literals: [Literals([EVEN; 1024]); 8],
    };

    /// How much of the window has been coded.
    pub fn position(&self) -> usize {
        self.history.position
    }

    /// The distance of the latest match.
    pub fn distance(&self) -> u32 {
        self.history.distance
    }

    /// Codes steps that continue from [`Self::position`].
    #[inline(never)]
    pub fn code(&mut self, outer_sink: &mut impl Sink, window: &[u8], steps: &[Step]) {
        // Local copies stay in registers.
        let mut history = self.history;
        let mut own_sink = std::mem::take(outer_sink);
        let sink = &mut own_sink;
        for step in steps {
            let mut length = step.end as usize - history.position;
            if length == 1 {
                self.literal(sink, &mut history, window);
            } else {
                while length > MAX_MATCH {
                    let piece = MAX_MATCH.min(length - MIN_MATCH);
                    self.copy(sink, &mut history, piece, step.distance);
                    length -= piece;
                }
                self.copy(sink, &mut history, length, step.distance);
            }
            history.position = step.end as usize;
        }
        self.history = history;
        // Not `swap`, which on wasm32 moves 32 bits at a time and so splits every sum in two.
        *outer_sink = own_sink;
    }

    /// Codes the end marker, a match at the one distance that no window has.
    pub fn end(&mut self, sink: &mut impl Sink) {
        let state = self.history.state;
        bit(sink, &mut self.is_match[state], 1);
        bit(sink, &mut self.is_repeat[state], 0);
        self.match_length.code(sink, MIN_MATCH);
        self.offset(sink, MIN_MATCH, u32::MAX);
        sink.end_symbol();
    }

    #[inline(always)]
    fn literal(&mut self, sink: &mut impl Sink, history: &mut History, window: &[u8]) {
        let (position, state) = (history.position, history.state % 16);
        bit(sink, &mut self.is_match[state], 0);
        let before = window.get(position.wrapping_sub(1)).map_or(0, |&byte| byte);
        let literals = &mut self.literals[usize::from(before >> 5)];
        if state < AFTER_MATCH {
            byte_tree(sink, &mut literals.0, window[position]);
        } else {
            let expected = window[position - history.distance as usize];
            literals.code_against(sink, window[position], expected);
        }
        history.state = STATE_AFTER_LITERAL[state].into();
        sink.end_symbol();
    }

    #[inline(always)]
    fn copy(&mut self, sink: &mut impl Sink, history: &mut History, length: usize, distance: u32) {
        let state = history.state % 16;
        bit(sink, &mut self.is_match[state], 1);
        if distance == history.distance {
            bit(sink, &mut self.is_repeat[state], 1);
            bit(sink, &mut self.is_older_repeat[state], 0);
            bit(sink, &mut self.is_long_repeat[state], 1);
            self.repeat_length.code(sink, length);
            history.state = if state < AFTER_MATCH { 8 } else { 11 };
        } else {
            bit(sink, &mut self.is_repeat[state], 0);
            self.match_length.code(sink, length);
            self.offset(sink, length, distance - 1);
            history.state = if state < AFTER_MATCH { 7 } else { 10 };
            history.distance = distance;
        }
        sink.end_symbol();
    }

    /// Codes a distance less one: a slot for its size and top two bits, then the other bits.
    #[inline(always)]
    fn offset(&mut self, sink: &mut impl Sink, length: usize, offset: u32) {
        let (first_digit, second_digit) = &mut self.slots[(length - MIN_MATCH).min(3)];
        let other_bits = (offset | 2).ilog2() - 1;
        let slot = (2 * other_bits + (offset >> other_bits)) as usize;
        sink.octal(first_digit, slot / 8);
        sink.octal(&mut second_digit[slot / 8 % 8], slot % 8);
        if offset >= FAR {
            sink.raw_bits(offset >> 4, other_bits - 4);
            let (lowest, rest) = (offset as usize % 2, offset as usize / 2 % 8);
            bit(sink, &mut self.far_bits.0, lowest);
            sink.octal(&mut self.far_bits.1[lowest], REVERSED_DIGIT[rest].into());
        } else {
            let mut index = 1;
            for shift in 0..other_bits {
                let value = (offset >> shift & 1) as usize;
                bit(sink, &mut self.near_bits[slot][index], value);
                index = 2 * index + value;
            }
        }
    }
}

impl Lengths {
    const START: Self =
        Self { is_longer: [EVEN, EVEN, UNASKED], short: [Octal::EVEN; 2], long: [EVEN; 256] };

    #[inline(always)]
    fn code(&mut self, sink: &mut impl Sink, length: usize) {
        let value = length - MIN_MATCH;
        if value < 16 {
            // The processor could not predict a branch between the two ranges.
            let range = value / 8;
            bit(sink, &mut self.is_longer[0], range);
            bit(sink, &mut self.is_longer[2 - range], 0);
            sink.octal(&mut self.short[range], value % 8);
        } else {
            bit(sink, &mut self.is_longer[0], 1);
            bit(sink, &mut self.is_longer[1], 1);
            byte_tree(sink, &mut self.long, (value - 16) as u8);
        }
    }
}

impl Literals {
    #[inline(always)]
    fn code_against(&mut self, sink: &mut impl Sink, byte: u8, expected: u8) {
        let path = usize::from(byte) | 256;
        let first_difference = ((byte ^ expected) | 1).ilog2();
        let trees = TREES_BY_BIT[usize::from(expected)] & (u64::MAX << (8 * first_difference));
        for (shift, tree) in trees.to_le_bytes().into_iter().enumerate().rev() {
            let child = usize::from(tree % 4) * 512 + (path >> shift);
            self.0[child / 2] = sink.decide(self.0.as_flattened()[child]);
        }
    }
}

/// For each expected byte, the tree of [`Literals`] for each of its bits, one to a byte.
static TREES_BY_BIT: [u64; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (expected, shift) = (index / 8, index % 8);
        table[expected] |= (1 + (expected as u64 >> shift & 1)) << (8 * shift);
        index += 1;
    }
    table
};

#[inline(always)]
fn bit(sink: &mut impl Sink, node: &mut Node, value: usize) {
    *node = sink.decide(node[value]);
}

/// Codes a byte, highest bit first, down a tree whose root is node 1.
#[inline(always)]
fn byte_tree(sink: &mut impl Sink, nodes: &mut [Node], byte: u8) {
    for shift in (0..8).rev() {
        let child = (256 + usize::from(byte)) >> shift;
        nodes[child / 2] = sink.decide(nodes.as_flattened()[child]);
    }
}
