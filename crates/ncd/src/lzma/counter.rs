//! A sink that adds up −log₂ p and writes nothing.

use std::sync::LazyLock;

use wide::bytemuck::cast;
use wide::{f32x4, u32x4};

use super::{CERTAIN, Node, Octal, Sink, adapted};

/// Prices are in units of 2⁻¹⁶ bit.
const FRACTION_BITS: u32 = 16;

/// A range coder's stream is 32 to 40 bits longer than the information in it.
const FLUSH_BITS: u32 = 36;

/// For each half of a node: its price in the high 32 bits, the adapted node in the low 32.
///
/// Entry 0 is 0, for [`super::UNASKED`]. Only the first 4,096 entries are ever touched; the rest let
/// any `u16` index it unchecked.
struct Prices(Box<[u64; 1 << 16]>);

impl Prices {
    fn new() -> Self {
        let mut table = vec![0; 1 << 16];
        for half in 2..2 * CERTAIN {
            let of_zero = f64::from(half / 2) / f64::from(CERTAIN);
            let probability = [of_zero, 1.0 - of_zero][usize::from(half % 2)];
            let price = libm::round(-libm::log2(probability) * f64::from(1 << FRACTION_BITS));
            let [zero, one] = adapted(half).map(u64::from);
            table[usize::from(half)] = (price as u64) << 32 | one << 16 | zero;
        }
        Self(table.try_into().expect("the lengths are equal"))
    }
}

#[derive(Clone, Copy)]
pub struct Counter {
    prices: &'static [u64; 1 << 16],
    /// The sum of whole table entries for the current symbol. Their low halves spill at most
    /// two units into its price, which is cheaper than masking each one.
    symbol: u64,
    total: u64,
    /// Octal digits' probabilities are multiplied instead of looked up. Their product is
    /// `mantissas` × 2^`exponents`, which only IEEE multiplications touch.
    mantissas: f32x4,
    exponents: u32x4,
    /// The bits of 1.0, and of a float's sign and exponent. As constants, Chromium would build them
    /// again for each symbol.
    one: u32x4,
    exponent_bits: u32x4,
}

impl Default for Counter {
    fn default() -> Self {
        static PRICES: LazyLock<Prices> = LazyLock::new(Prices::new);
        Self {
            prices: &PRICES.0,
            symbol: 0,
            total: 0,
            mantissas: f32x4::ONE,
            exponents: u32x4::ZERO,
            one: cast(f32x4::ONE),
            exponent_bits: u32x4::splat(!0 << 23),
        }
    }
}

impl Counter {
    /// The size of the finished stream.
    pub fn bits(&self) -> u32 {
        let exponent: f64 = self.exponents.to_array().map(f64::from).iter().sum();
        let mantissa: f64 = self.mantissas.to_array().map(f64::from).iter().product();
        let total = self.total as f64 / f64::from(1 << FRACTION_BITS);
        (total - exponent - libm::log2(mantissa)) as u32 + FLUSH_BITS
    }
}

impl Sink for Counter {
    #[inline(always)]
    fn decide(&mut self, half: u16) -> Node {
        let entry = self.prices[usize::from(half)];
        self.symbol += entry;
        [entry as u16, (entry >> 16) as u16]
    }

    #[inline(always)]
    fn octal(&mut self, tree: &mut Octal, digit: usize) {
        self.mantissas *= f32x4::from_i32x4(tree.observe(digit));
        // The three probabilities' denominators.
        self.total += u64::from(3 * CERTAIN.ilog2()) << FRACTION_BITS;
    }

    #[inline(always)]
    fn raw_bits(&mut self, _value: u32, count: u32) {
        self.total += u64::from(count) << FRACTION_BITS;
    }

    #[inline(always)]
    fn end_symbol(&mut self) {
        self.total += std::mem::take(&mut self.symbol) >> 32;
        let excess = (cast::<_, u32x4>(self.mantissas) - self.one) & self.exponent_bits;
        self.exponents += excess >> 23_u32;
        self.mantissas = cast(cast::<_, u32x4>(self.mantissas) - excess);
    }
}
