//! Counts of the terms that texts share, in any language and with no list of stop words.

mod halves;
mod kinds;

use std::cmp::Reverse;

use foldhash::{HashMap, HashMapExt};

pub use halves::halves;
pub use kinds::Terms;

/// Bounds the memory, at 8 bytes each. Beyond it only the terms with the lowest hashes are counted,
/// and they are the same ones in every text.
const MOST_COUNTS: usize = 10_000_000;

/// For each text, its terms and how often it uses each, by ascending term. Only terms that two or
/// more texts use are kept. They are numbered from 0, and those that most texts use come first.
pub fn count_terms(texts: &[&str], kind: Terms) -> Vec<Vec<(u32, u32)>> {
    numbered(count_hashes(texts, kind, MOST_COUNTS))
}

fn count_hashes(texts: &[&str], kind: Terms, most: usize) -> Vec<Vec<(u32, u32)>> {
    let mut rows: Vec<Vec<(u32, u32)>> = Vec::with_capacity(texts.len());
    let (mut highest, mut total, mut used) = (u32::MAX, 0, Vec::new());
    for text in texts {
        used.clear();
        kind.for_each(text, |hash| used.extend((hash <= highest).then_some(hash)));
        used.sort_unstable();
        let mut row =
            Vec::from_iter(used.chunk_by(u32::eq).map(|same| (same[0], same.len() as u32)));
        row.shrink_to_fit();
        total += row.len();
        rows.push(row);
        while total > most && highest > 0 {
            highest -= highest.div_ceil(4);
            for row in &mut rows {
                row.truncate(row.partition_point(|count| count.0 <= highest));
                row.shrink_to_fit();
            }
            total = rows.iter().map(Vec::len).sum();
        }
    }
    rows
}

fn numbered(mut rows: Vec<Vec<(u32, u32)>>) -> Vec<Vec<(u32, u32)>> {
    let mut hashes = Vec::from_iter(rows.iter().flatten().map(|count| count.0));
    hashes.sort_unstable();
    let shared = hashes.chunk_by(u32::eq).filter(|users| users.len() > 1);
    let mut shared = Vec::from_iter(shared.map(|users| (Reverse(users.len()), users[0])));
    shared.sort_unstable();
    let mut numbers = HashMap::with_capacity(shared.len());
    numbers.extend(shared.iter().map(|term| term.1).zip(0_u32..));
    for row in &mut rows {
        row.retain_mut(|count| numbers.get(&count.0).map(|&number| count.0 = number).is_some());
        row.sort_unstable();
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_the_bound_every_text_keeps_the_same_share_of_the_terms_in_any_order() {
        let words =
            |from: u32| Vec::from_iter((from..from + 400).map(|at| format!("w{at}"))).join(" ");
        let (first, second) = (words(0), words(200));
        let whole = count_hashes(&[&first, &second], Terms::Words, 800);
        let bounded = count_hashes(&[&first, &second], Terms::Words, 300);
        assert_eq!((whole[0].len(), whole[1].len()), (400, 400));
        assert!((200..=300).contains(&(bounded[0].len() + bounded[1].len())));
        let highest = bounded.iter().flatten().map(|count| count.0).max().unwrap();
        for (whole, bounded) in whole.iter().zip(&bounded) {
            assert!(whole.iter().filter(|count| count.0 <= highest).eq(bounded));
        }
        assert_eq!(count_hashes(&[&second, &first], Terms::Words, 300)[0], bounded[1]);
    }
}
