//! A sink that writes the real stream.

use super::{CERTAIN, Node, Sink, UNASKED, adapted};

pub struct RangeCoder {
    stream: Vec<u8>,
    /// The 32 bits not yet written, and above them a carry.
    low: u64,
    range: u32,
}

impl Default for RangeCoder {
    fn default() -> Self {
        Self {
            // The format's leading zero byte, which no carry can reach.
            stream: vec![0],
            low: 0,
            range: u32::MAX,
        }
    }
}

impl RangeCoder {
    pub fn finish(mut self) -> Vec<u8> {
        for _ in 0..4 {
            self.write_byte();
        }
        self.stream
    }

    fn narrow(&mut self, skip: u32, range: u32) {
        self.low += u64::from(skip);
        self.range = range;
        if self.range < 1 << 24 {
            self.range <<= 8;
            self.write_byte();
        }
    }

    fn write_byte(&mut self) {
        let mut carry = self.low >> 32 != 0;
        let mut written = self.stream.iter_mut();
        while carry && let Some(byte) = written.next_back() {
            (*byte, carry) = byte.overflowing_add(1);
        }
        self.stream.push((self.low >> 24) as u8);
        self.low = (self.low & 0xFF_FFFF) << 8;
    }
}

impl Sink for RangeCoder {
    fn decide(&mut self, half: u16) -> Node {
        if half == UNASKED[0] {
            return UNASKED;
        }
        let bound = self.range / u32::from(CERTAIN) * u32::from(half / 2);
        match half % 2 {
            0 => self.narrow(0, bound),
            _ => self.narrow(bound, self.range - bound),
        }
        adapted(half)
    }

    fn raw_bits(&mut self, value: u32, count: u32) {
        for shift in (0..count).rev() {
            let half = self.range / 2;
            self.narrow(half * (value >> shift & 1), half);
        }
    }
}
