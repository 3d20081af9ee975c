//! The yardstick: lzma-rust2 at preset 6, each input from scratch.

use std::io::{self, Write};

use lzma_rust2::{DICT_SIZE_MIN, LzmaOptions, LzmaWriter};

use crate::{About, Measure, Text, Tile};

#[derive(Default)]
pub struct Reference;

impl Measure for Reference {
    fn about() -> About {
        About {
            id: "reference",
            title: "reference (slow)",
            in_methods: "LZMA (lzma-rust2, preset 6)",
            work: |x_bytes, y_bytes, y_count| 40 * (x_bytes * (y_count + 1) + y_bytes),
        }
    }

    fn tile(&mut self, xs: &[Text<'_>], ys: &[Text<'_>]) -> Tile {
        Tile {
            singles: xs.iter().map(|x| size(x.bytes, &[])).collect(),
            pairs: xs.iter().flat_map(|x| ys.iter().map(|y| size(x.bytes, y.bytes))).collect(),
        }
    }
}

/// The size in bits of the raw stream of x‖y, end marker included.
fn size(x: &[u8], y: &[u8]) -> u32 {
    let stream = compress(x, y).expect("the options are valid and writing to memory cannot fail");
    stream.len() as u32 * 8
}

fn compress(x: &[u8], y: &[u8]) -> io::Result<Vec<u8>> {
    let mut options = LzmaOptions::with_preset(6);
    options.dict_size = ((x.len() + y.len()) as u32).next_power_of_two().max(DICT_SIZE_MIN);
    let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, true)?;
    writer.write_all(x)?;
    writer.write_all(y)?;
    writer.finish()
}
