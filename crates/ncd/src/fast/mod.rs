//! The fast compressor. x is coded once; each y is planned once, then parsed against x and
//! counted from a copy of x's model.

mod encoder;
mod index;
mod lanes;
mod parse;
mod plan;
mod plans;
mod window;

use crate::lzma::{Counter, RangeCoder};
use crate::{About, Measure, Text, Tile};
use encoder::{Encoder, Planned};
use plans::Plans;

/// Texts are planned, parsed and coded this many bytes at a time, which keeps the buffers
/// small and in cache. No step crosses from one section to the next.
const SECTION: usize = 1 << 14;

/// Every x meets about this much of the ys before any x meets more, so that their plans stay
/// in the processor's last cache. The price is coding each x once per block, so a block of long
/// texts grows until that is shared among many, as far as the memory for plans allows.
const BLOCK_BYTES: usize = 2 << 20;
const FEWEST_IN_BLOCK: usize = 80;
const MOST_BLOCK_BYTES: usize = 40 << 20;

#[derive(Default)]
pub struct Fast {
    encoder: Encoder,
    plans: Plans,
}

impl Measure for Fast {
    fn about() -> About {
        About {
            id: "fast",
            title: "fast",
            in_methods: "textkin’s own LZMA encoder",
            // Indexing a leading text costs several times as much as encoding it.
            work: |x_bytes, y_bytes, y_count| 8 * x_bytes + y_bytes + 100 * y_count,
        }
    }

    fn tile(&mut self, xs: &[Text<'_>], ys: &[Text<'_>]) -> Tile {
        let Self { encoder, plans } = self;
        let mut singles = vec![0; xs.len()];
        let mut pairs = vec![0; xs.len() * ys.len()];
        let mut first = 0;
        loop {
            let block = first_block(&ys[first..]);
            for &y in block {
                plans.ensure(y, block, encoder);
            }
            for (row, &x) in xs.iter().enumerate() {
                plans.ensure(x, block, encoder);
                let mut x_counter = Counter::default();
                let x_model = encoder.begin(plans.get(x), &mut x_counter);
                let mut size_with = |y: Option<Planned<'_>>| {
                    let (mut model, mut counter) = (x_model, x_counter);
                    if let Some(y) = y {
                        encoder.append(y, &mut model, &mut counter);
                    }
                    model.end(&mut counter);
                    counter.bits()
                };
                singles[row] = size_with(None);
                for (size, &y) in pairs[row * ys.len() + first..].iter_mut().zip(block) {
                    *size = size_with(Some(plans.get(y)));
                }
            }
            first += block.len();
            if first == ys.len() {
                return Tile { singles, pairs };
            }
        }
    }
}

fn first_block<'a>(ys: &'a [Text<'a>]) -> &'a [Text<'a>] {
    let mut bytes = 0;
    let last = ys.iter().zip(1..).position(|(y, count)| {
        bytes += y.bytes.len();
        bytes >= if count < FEWEST_IN_BLOCK { MOST_BLOCK_BYTES } else { BLOCK_BYTES }
    });
    last.map_or(ys, |last| &ys[..=last])
}

pub fn encode(x: &[u8], y: &[u8]) -> Vec<u8> {
    let mut encoder = Encoder::default();
    let mut coder = RangeCoder::default();
    let advice = &encoder.plan(x);
    let mut model = encoder.begin(Planned { bytes: x, advice }, &mut coder);
    let advice = &encoder.plan(y);
    encoder.append(Planned { bytes: y, advice }, &mut model, &mut coder);
    model.end(&mut coder);
    coder.finish()
}
