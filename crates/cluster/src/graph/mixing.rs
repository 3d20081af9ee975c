//! The information lost by pooling two amounts, four at a time. Most of the polish is this.

use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

/// (a + b) ln(a + b) − a ln a − b ln b, for b above 0.
#[inline(always)]
pub(super) fn mixing(a: f32x4, b: f32) -> f32x4 {
    let (one, all) = (f32x4::ONE, f32x4::splat);
    // Taking a text out of its cluster leaves some rounding behind.
    let is_empty = a.simd_lt(all(1e-4 * b));
    let (a, b) = (is_empty.select(one, a), all(b));
    let ratio = b / a;
    let by_series = one - ratio * (all(0.5) - ratio / all(3.0));
    let near_one = ratio.simd_lt(all(0.03)).select(by_series, ln(one + ratio) / ratio);
    is_empty.select(f32x4::ZERO, b * (near_one + ln(one + a / b)))
}

/// For finite numbers from 1 up, with the bits of `libm::logf`. Those of `f32x4::ln` differ
/// between targets.
#[inline(always)]
fn ln(x: f32x4) -> f32x4 {
    const ROOT_OF_HALF: i32 = 0x3f35_04f3;
    const LN_2_IN_TWO_PARTS: [f32; 2] = [0.693_138_1, 9.058_001e-6];
    const SERIES: [f32; 4] = [0.666_666_6, 0.400_009_72, 0.284_987_87, 0.242_790_79];
    // x is 2 to the `power`, times a number between √½ and √2.
    let bits: i32x4 = cast(x);
    let power = (bits - i32x4::splat(ROOT_OF_HALF)) >> 23_u32;
    let excess = cast::<_, f32x4>(bits - (power << 23_u32)) - f32x4::ONE;
    // ln(1 + excess) = 2 artanh(argument)
    let argument = excess / (f32x4::splat(2.0) + excess);
    let (square, term) = (argument * argument, |at: usize| f32x4::splat(SERIES[at]));
    let fourth = square * square;
    let tail = square * (term(0) + fourth * term(2)) + fourth * (term(1) + fourth * term(3));
    let half_square = f32x4::splat(0.5) * excess * excess;
    let doublings = |part: usize| f32x4::from_i32x4(power) * f32x4::splat(LN_2_IN_TWO_PARTS[part]);
    argument * (half_square + tail) + doublings(1) - half_square + excess + doublings(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_has_the_bits_of_libms() {
        for x in (1_f32.to_bits()..f32::MAX.to_bits()).step_by(9_973).map(f32::from_bits) {
            assert_eq!(ln(f32x4::splat(x)).to_array(), [libm::logf(x); 4], "{x}");
        }
    }

    #[test]
    fn mixing_follows_its_formula_and_is_0_for_an_empty_pool() {
        let (pools, x_ln_x) = ([-1e-9, 0.01, 0.5, 40.0], |x: f64| x * libm::log(x));
        let found = mixing(f32x4::from_array(pools), 0.25).to_array();
        assert_eq!(found[0], 0.0);
        for (a, found) in pools.map(f64::from).into_iter().zip(found).skip(1) {
            let expected = x_ln_x(a + 0.25) - x_ln_x(a) - x_ln_x(0.25);
            assert!((f64::from(found) - expected).abs() < 1e-5, "{a}");
        }
    }
}
