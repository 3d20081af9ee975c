//! Whether one text is a version of another.

/// Unrelated texts in one language have few runs of this many letters in common.
const RUN: usize = 14;
const PROBES: usize = 200;

fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether half of the shorter is found in the longer, whatever the case, spacing and punctuation.
pub(super) fn resemble(a: &str, b: &str) -> bool {
    if a == b {
        return true;
    }
    let (a, b) = (letters(a), letters(b));
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let run = (long.chars().count() / 5).clamp(3, RUN);
    let short: Vec<char> = short.chars().collect();
    let probes = short.windows(run).step_by(short.len().div_ceil(PROBES).max(1));
    let count = probes.len();
    count > 0 && 2 * probes.filter(|run| long.contains(&String::from_iter(*run))).count() >= count
}

/// Whether it only stood in for the text that has now come, as "n/a" or "to do" does.
pub(super) fn was_placeholder(old: &str, new: &str) -> bool {
    old.chars().nth(RUN).is_none() && new.chars().nth(4 * RUN).is_some()
}
