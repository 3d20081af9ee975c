//! LZMA's adaptive model: turns literals and matches into binary decisions.
//!
//! Of the format's four repeat distances only the latest is used, and never for a single byte.

use super::{CERTAIN, Node, Sink, node};

const MIN_MATCH: usize = 2;
const MAX_MATCH: usize = 273;
const EVEN: Node = node(CERTAIN / 2);

/// LZMA's state remembers the last few kinds of symbol. From here up, the last was a match.
const AFTER_MATCH: usize = 7;
const STATE_AFTER_LITERAL: [u8; 16] = [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5, 0, 0, 0, 0];

/// Distances from here up end in raw bits and four modelled ones.
const FAR: u32 = 128;
const REVERSED_NIBBLE: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];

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
    /// By the match's length.
    slots: [[Node; 64]; 4],
    /// By slot.
    near_bits: [[Node; 32]; 14],
    far_bits: [Node; 16],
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
    /// Node 0 of each tree chooses between that tree and those after it.
    short: [[Node; 8]; 2],
    long: [Node; 256],
}

/// A plain tree in the first 256 nodes. The other 512 serve while the literal agrees with
/// the byte that would have continued the last match.
#[derive(Clone, Copy)]
struct Literals([Node; 768]);

impl Model {
    pub const START: Self = Self {
        history: History { position: 0, state: 0, distance: 1 },
        is_match: [EVEN; 16],
        is_repeat: [EVEN; 16],
        is_older_repeat: [EVEN; 16],
        is_long_repeat: [EVEN; 16],
        match_length: Lengths::START,
        repeat_length: Lengths::START,
        slots: [[EVEN; 64]; 4],
        near_bits: [[EVEN; 32]; 14],
        far_bits: [EVEN; 16],
        literals: [Literals([EVEN; 768]); 8],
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
    pub fn code(&mut self, sink: &mut impl Sink, window: &[u8], steps: &[Step]) {
        // A local copy stays in registers.
        let mut history = self.history;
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
            tree(sink, &mut literals.0, 8, window[position].into());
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
        let slots = &mut self.slots[(length - MIN_MATCH).min(3)];
        let other_bits = (offset | 2).ilog2() - 1;
        let slot = (2 * other_bits + (offset >> other_bits)) as usize;
        tree(sink, slots, 6, slot);
        if offset >= FAR {
            sink.raw_bits(offset >> 4, other_bits - 4);
            let reversed = REVERSED_NIBBLE[offset as usize % 16];
            tree(sink, &mut self.far_bits, 4, reversed.into());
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
    const START: Self = Self { short: [[EVEN; 8]; 2], long: [EVEN; 256] };

    #[inline(always)]
    fn code(&mut self, sink: &mut impl Sink, length: usize) {
        let value = length - MIN_MATCH;
        let [low, middle] = &mut self.short;
        if value < 8 {
            bit(sink, &mut low[0], 0);
            tree(sink, low, 3, value);
        } else if value < 16 {
            bit(sink, &mut low[0], 1);
            bit(sink, &mut middle[0], 0);
            tree(sink, middle, 3, value - 8);
        } else {
            bit(sink, &mut low[0], 1);
            bit(sink, &mut middle[0], 1);
            tree(sink, &mut self.long, 8, value - 16);
        }
    }
}

impl Literals {
    #[inline(always)]
    fn code_against(&mut self, sink: &mut impl Sink, byte: u8, expected: u8) {
        let (path, expected) = (usize::from(byte) | 256, usize::from(expected) | 256);
        for shift in (0..8).rev() {
            let agrees = (path ^ expected) < 2 << shift;
            let index = std::hint::select_unpredictable(
                agrees,
                256 + (expected >> shift),
                path >> (shift + 1),
            );
            bit(sink, &mut self.0[index], path >> shift & 1);
        }
    }
}

#[inline(always)]
fn bit(sink: &mut impl Sink, node: &mut Node, value: usize) {
    *node = sink.decide(node[value]);
}

/// Codes `bits` bits of `value`, highest first, down a tree whose root is node 1.
#[inline(always)]
fn tree(sink: &mut impl Sink, nodes: &mut [Node], bits: u32, value: usize) {
    let path = value % (1 << bits) + (1 << bits);
    for shift in (0..bits).rev() {
        let child = path >> shift;
        nodes[child / 2] = sink.decide(nodes.as_flattened()[child]);
    }
}
