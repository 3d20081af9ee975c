//! The words that carry grammar and not a subject. They only tidy what is shown: no distance uses them.

use foldhash::{HashMap, HashMapExt};

use crate::tokens::is_unspaced;

/// A language is taken to be there if its function words make up this share of the words.
const LEAST_SHARE: f64 = 0.08;
/// One word counts for no more, or texts on dice would be German.
const MOST_FOR_ONE: f64 = 0.025;
/// The English list has no modal verbs, and no contractions as people type them.
const MORE_ENGLISH: &str = "also although another anyone anything cannot cant could didnt doesnt dont else \
    even ever every get gets getting got however im isnt ive let may might much must never one onto per please \
    rather really shall since someone something still though thus unless upon us via whether within without \
    wont would yet";

/// A bit for each language whose list has the word.
pub(super) type Languages = u128;

pub(super) struct FunctionWords(HashMap<&'static str, Languages>);

impl FunctionWords {
    pub fn new() -> Self {
        let mut lists = HashMap::new();
        // That list has all of English's too.
        let languages = stop_words::available_languages().iter().filter(|&&it| it != "hinglish");
        for (bit, &language) in languages.enumerate() {
            let more = if language == "en" { MORE_ENGLISH } else { "" };
            let words = stop_words::get(language).iter().copied().chain(more.split_whitespace());
            words.for_each(|word| *lists.entry(word).or_default() |= 1 << bit);
        }
        Self(lists)
    }

    /// Of a word in lower case. A lone letter is one in all.
    pub fn languages_of(&self, word: &str) -> Languages {
        let listed = |word| self.0.get(word).copied().unwrap_or(0);
        let is_kana = |it: char| ('\u{3041}'..='\u{309f}').contains(&it);
        let letters = word.chars().count();
        if letters == 1 && !word.contains(is_unspaced) {
            return Languages::MAX;
        } else if letters <= 3 && word.chars().all(is_kana) {
            // The endings that a dictionary cuts off go with Japanese's commonest particle.
            return listed("の");
        }
        // One may be made of several, such as "qu'il" or "是在".
        let parts = word.split_inclusive(|it| it == '\'' || (letters == 2 && is_unspaced(it)));
        listed(word) | parts.fold(Languages::MAX, |all, it| all & listed(it.trim_end_matches('\'')))
    }
}

/// Those of some texts of that many words, given each word's languages and count.
pub(super) fn languages_in(mut words: Vec<(Languages, usize)>, length: usize) -> Languages {
    let (most, mut found) = ((MOST_FOR_ONE * length as f64).ceil() as usize, 0);
    words.retain(|word| word.0 != Languages::MAX);
    loop {
        words.retain(|word| word.0 != 0 && word.0 & found == 0);
        let covered = |bit: u32| {
            words.iter().filter(|word| word.0 >> bit & 1 == 1).map(|word| word.1.min(most)).sum()
        };
        let best = (0..Languages::BITS).map(|bit| (covered(bit), bit)).max();
        match best.filter(|best: &(usize, u32)| best.0 as f64 > LEAST_SHARE * length as f64) {
            Some((_, bit)) => found |= 1 << bit,
            None => return found,
        }
    }
}
