//! The engine against outside implementations: lzma-rs decodes it, lzma-rust2 sizes it.

use lzma_rs::decompress::raw::{LzmaDecoder, LzmaParams, LzmaProperties};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use textkin_ncd::{Compressor, Engine, MAX_TEXT_BYTES, Text, Tile, encode};

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn noise(rng: &mut ChaCha8Rng, length: usize, alphabet: u32) -> Vec<u8> {
    let bytes = (0..length).map(|_| rng.random_range(0..alphabet) as u8);
    bytes.collect()
}

/// Words of one made-up language, a few common and many rare.
fn prose(language: u64, random: &mut ChaCha8Rng, length: usize) -> Vec<u8> {
    let mut text = Vec::new();
    while text.len() < length {
        let rarity = random.random_range(1..14);
        let mut word = rng(language << 32 | random.random_range(0..1u64 << rarity));
        for _ in 0..word.random_range(2..9u32) {
            let letters = word.random_range(1..=26);
            text.push(b'a' + word.random_range(0..letters));
        }
        text.push(b' ');
    }
    text.truncate(length);
    text
}

fn in_cyrillic(text: &[u8]) -> Vec<u8> {
    let letter = |&byte: &u8| match byte {
        b'a'..=b'z' => char::from_u32(u32::from('а') + u32::from(byte - b'a')).unwrap(),
        other => other.into(),
    };
    text.iter().map(letter).collect::<String>().into_bytes()
}

/// Pieces of `source` and of itself, of every length, with stray bytes between them.
fn patchwork(rng: &mut ChaCha8Rng, source: &[u8], length: usize) -> Vec<u8> {
    let mut text = source.to_vec();
    while text.len() < source.len() + length {
        text.push(rng.random());
        let from = rng.random_range(0..text.len() as u32) as usize;
        let longest = 1u32 << rng.random_range(0..11);
        for offset in 0..rng.random_range(0..longest) as usize {
            text.push(text[from + offset]);
        }
    }
    text[source.len()..][..length].to_vec()
}

fn any_text(rng: &mut ChaCha8Rng, related: &[u8]) -> Vec<u8> {
    let longest = 1u32 << rng.random_range(0..17);
    let length = rng.random_range(0..longest) as usize;
    match rng.random_range(0..7) {
        0 => noise(rng, length, 256),
        1 => noise(rng, length, 2),
        2 => prose(0, rng, length),
        3 => {
            let period = rng.random_range(1..40u32) as usize;
            let unit = noise(rng, period, 3);
            unit.into_iter().cycle().take(length).collect()
        }
        4 => in_cyrillic(&prose(0, rng, length / 2)),
        _ => patchwork(rng, related, length),
    }
}

fn with_ids(texts: &[impl AsRef<[u8]>]) -> Vec<Text<'_>> {
    let bytes = texts.iter().map(AsRef::as_ref);
    (0..).zip(bytes).map(|(id, bytes)| Text { id, bytes }).collect()
}

fn measure(compressor: Compressor, x: &[u8], y: &[u8]) -> Tile {
    let pair = [x, y];
    let texts = with_ids(&pair);
    Engine::new(compressor).tile(&texts[..1], &texts[1..])
}

/// Checks that the stream decodes and is as long as counted. Returns the counted sizes.
fn check_stream(x: &[u8], y: &[u8]) -> Tile {
    let case = format!("{} and {} bytes", x.len(), y.len());
    let stream = encode(x, y);
    let (lc, lp, pb) = (3, 0, 0);
    let dictionary = (x.len() + y.len()).max(4096) as u32;
    let params = LzmaParams::new(LzmaProperties { lc, lp, pb }, dictionary, None);
    let (mut unread, mut decoded) = (&stream[..], Vec::new());
    LzmaDecoder::new(params, None)
        .and_then(|mut decoder| decoder.decompress(&mut unread, &mut decoded))
        .unwrap_or_else(|error| panic!("{case}: {error}"));
    assert!(unread.is_empty() && decoded == [x, y].concat(), "{case}");

    let tile = measure(Compressor::Fast, x, y);
    let (counted, written) = (tile.pairs[0], stream.len() as u32 * 8);
    assert!(
        counted.abs_diff(written) <= (written / 1000).max(8),
        "{case}: counted {counted} bits, wrote {written}"
    );
    tile
}

#[test]
fn empty_and_tiny_texts_decode() {
    let texts: [&[u8]; 7] = [b"", b"\0", b"a", b"aa", b"\0\0\0\0\0", b"abcabcabc", &[255; 17]];
    for x in texts {
        for y in texts {
            check_stream(x, y);
        }
    }
}

#[test]
fn generated_texts_decode() {
    for seed in 0..300 {
        let rng = &mut rng(seed);
        let x = any_text(rng, &[]);
        check_stream(&x, &any_text(rng, &x));
    }
}

#[test]
fn matches_that_end_near_the_longest_match_or_a_section_decode() {
    let text = noise(&mut rng(1), 17_000, 256);
    for length in (270..280).chain(544..550).chain(16_380..16_404) {
        check_stream(&text, &text[..length]);
        check_stream(&vec![0; length], &vec![0; length]);
    }
}

#[test]
fn megabytes_of_repetition_decode_and_shrink() {
    // A Fibonacci word is full of long matches whose distances keep changing.
    let (mut shorter, mut fibonacci) = (b"a".to_vec(), b"ab".to_vec());
    while fibonacci.len() < 2_000_000 {
        (fibonacci, shorter) = ([&fibonacci[..], &shorter].concat(), fibonacci);
    }
    assert!(check_stream(&fibonacci, &shorter).pairs[0] < 8 * 200_000);
    assert!(check_stream(&vec![b'a'; 2 << 20], &b"ab".repeat(1 << 20)).pairs[0] < 8 * 2_000);
}

#[test]
fn a_copy_of_five_megabytes_costs_almost_nothing() {
    let rng = &mut rng(2);
    let sample = prose(0, rng, 200_000);
    let words: Vec<&[u8]> = sample.split_inclusive(|&byte| byte == b' ').collect();
    let mut text = Vec::new();
    while text.len() < 5_000_000 {
        text.extend(words[rng.random_range(0..words.len() as u32) as usize]);
    }
    // Without its first bytes, so that the copy has to be found.
    let Tile { singles, pairs } = check_stream(&text, &text[1001..]);
    assert!(pairs[0] - singles[0] < singles[0] / 500, "{singles:?} {pairs:?}");
}

#[test]
fn a_long_copy_is_found_where_every_short_run_recurs() {
    let rng = &mut rng(7);
    let words: Vec<Vec<u8>> = (0..40).map(|_| noise(rng, 8, 26)).collect();
    let draw = |_| &words[rng.random_range(0..40u32) as usize];
    let text: Vec<u8> = (0..125_000).flat_map(draw).copied().collect();
    let Tile { singles, pairs } = check_stream(&text, &text[1001..]);
    // A section or two of the 61 may pass before a landmark is met.
    assert!(pairs[0] - singles[0] < singles[0] / 20, "{singles:?} {pairs:?}");
}

#[test]
fn a_single_is_a_pair_with_nothing() {
    let text = prose(0, &mut rng(3), 20_000);
    for compressor in [Compressor::Fast, Compressor::Reference] {
        let Tile { singles, pairs } = measure(compressor, &text, &[]);
        assert_eq!(singles, pairs);
        let after_nothing = measure(compressor, &[], &text);
        assert_eq!(singles, after_nothing.pairs);
        assert!(after_nothing.singles[0] > 0);
    }
}

#[test]
fn sizes_stay_close_to_lzma_rust2() {
    let rng = &mut rng(4);
    for length in [100, 2_000, 20_000, 100_000] {
        let x = prose(0, rng, length);
        let mut edited = x.clone();
        edited.iter_mut().step_by(150).for_each(|byte| *byte = b'#');
        // The reference steps over an edit with a repeat distance; we look the place up again.
        for (y, percent) in [
            (prose(0, rng, length), 8),
            (prose(1, rng, length), 8),
            (noise(rng, length, 256), 8),
            (edited, 12),
        ] {
            let fast = measure(Compressor::Fast, &x, &y);
            let reference = measure(Compressor::Reference, &x, &y);
            for (ours, theirs) in
                [(fast.singles[0], reference.singles[0]), (fast.pairs[0], reference.pairs[0])]
            {
                let allowed = theirs * percent / 100 + 64;
                assert!(ours.abs_diff(theirs) <= allowed, "{ours} against {theirs} bits");
            }
        }
    }
}

#[test]
fn sizes_do_not_depend_on_the_tile_or_on_earlier_tiles() {
    let rng = &mut rng(5);
    let common = prose(0, rng, 5_000);
    let mut texts: Vec<_> = (0..12).map(|_| any_text(rng, &common)).collect();
    // Long enough to split the ys into blocks.
    texts.insert(5, common.repeat(450));
    let texts = with_ids(&texts);
    let mut engine = Engine::new(Compressor::Fast);
    let whole = engine.tile(&texts, &texts);
    for (row, x) in texts.iter().enumerate().rev() {
        let expected = &whole.pairs[row * texts.len()..][..texts.len()];
        assert_eq!(engine.tile(&[*x], &[]).singles, [whole.singles[row]]);
        for (y, &size) in texts.iter().zip(expected).rev() {
            assert_eq!(engine.tile(&[*x], &[*y]).pairs, [size]);
            assert_eq!(measure(Compressor::Fast, x.bytes, y.bytes).pairs, [size]);
        }
    }
    assert!(engine.tile(&[], &texts).pairs.is_empty());
}

#[test]
#[should_panic = "over the limit"]
fn a_text_over_the_limit_is_refused() {
    measure(Compressor::Fast, b"x", &vec![0; MAX_TEXT_BYTES + 1]);
}
