//! The built command, end to end, on generated texts.

mod applying;
mod cleanups;
mod clustering;
#[path = "../common/mod.rs"]
mod common;
mod copying;
mod distances;
mod documents;
#[cfg(unix)]
mod file_system;
#[cfg(unix)]
mod keeping_files;
mod labels;
#[cfg(unix)]
mod long_runs;
mod pipes;
mod questions;
mod reading;
mod results;
mod vectors;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use common::Desk;

/// Words drawn from the vocabulary of one made-up language.
fn words(language: u64, number: u64, count: usize) -> String {
    let mut letters = ChaCha8Rng::seed_from_u64(language);
    let mut word = |_| (0..7).map(|_| letters.random_range('a'..='z')).collect::<String>();
    let vocabulary: Vec<String> = (0..60).map(&mut word).collect();
    let mut draws = ChaCha8Rng::seed_from_u64(100_000 * (language + 1) + number);
    (0..count)
        .map(|_| &*vocabulary[draws.random_range(0..60u32) as usize])
        .collect::<Vec<_>>()
        .join(" ")
}

fn text(language: u64, number: u64) -> String {
    words(language, number, 120)
}

/// The folder `t`, with `each` texts in each of `t/a`, `t/b` and `t/c`.
fn three_languages(each: u64) -> Desk {
    let desk = Desk::new();
    for (language, folder) in (0..).zip(["a", "b", "c"]) {
        for number in 0..each {
            desk.write(&format!("t/{folder}/{folder}{number}.txt"), text(language, number));
        }
    }
    desk
}

impl Desk {
    /// The command must exit with 2, print no result and say `phrase`.
    #[track_caller]
    fn refuses(&self, line: &str, phrase: &str) {
        let ran = self.run_with(line.split_whitespace());
        assert!(
            ran.status == Some(2) && ran.out.is_empty() && ran.err.contains(phrase),
            "{line}: {ran:?}"
        );
    }
}
