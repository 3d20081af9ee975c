//! Tells texts with time stamps from texts that mention a time.

use crate::transcript::timestamps::{count_in_line, starts_at_time_of_day, strip};

const SEVERAL: usize = 3;
/// From this share of a text's bytes on, its stamps go whatever the other texts are like.
const TELLING_SHARE: f64 = 0.01;
/// If one text in this many has stamps, they are a habit of the collection, and go however sparse.
const HABIT: usize = 10;

/// The places of the stamped texts, each with its text stripped.
pub(super) fn without_stamps(texts: &[&str]) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    for (at, text) in texts.iter().enumerate().filter(|(_, text)| text.contains(':')) {
        let counts = || text.lines().map(count_in_line);
        let has_several = counts().sum::<usize>() >= SEVERAL;
        // A short text has room for only one, at its head.
        if has_several || counts().next() > Some(0) {
            let stripped = strip(text);
            let is_dense = stripped.len() as f64 <= (1.0 - TELLING_SHARE) * text.len() as f64;
            found.push((at, stripped, has_several && is_dense && !starts_at_time_of_day(text)));
        }
    }
    let is_habit = found.len() >= SEVERAL && found.len() * HABIT >= texts.len();
    let stamped = found.into_iter().filter(|&(_, _, is_telling)| is_telling || is_habit);
    stamped.map(|(at, stripped, _)| (at, stripped)).collect()
}
