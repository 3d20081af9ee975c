//! A few of a class's own words, as a name for it.

use super::{KeyWord, KeyWords};

const TERMS_IN_A_NAME: usize = 3;
/// A term that is so much less key than the first would only blur the name.
const WEAKEST: f64 = 0.1;
/// Words that start with so many of the same letters are taken for forms of one.
const STEM: usize = 5;

fn are_akin(a: &str, b: &str) -> bool {
    let shorter = a.chars().count().min(b.chars().count());
    a == b || (shorter > 2 && a.chars().zip(b.chars()).take(STEM).all(|(a, b)| a == b))
}

impl KeyWords {
    /// The words on its subject, the keyest first. Where no list of function words fits the
    /// texts, the commonest words come last.
    pub fn telling(&self) -> Vec<&KeyWord> {
        let is_telling = |it: &&KeyWord| !it.is_phrase && !it.is_function;
        let mut words = Vec::from_iter(self.terms.iter().filter(is_telling));
        words.sort_by_key(|word| word.is_common && !self.has_known_language);
        words
    }

    /// Whether a phrase is a usual use of the word. It may end in a function word only if that
    /// is often used there, as "up" may be in "top up".
    fn is_usual_for(&self, phrase: &KeyWord, word: &KeyWord) -> bool {
        let parts = Vec::from_iter(phrase.term.split(' '));
        let is_bound = |last: &str| {
            let last = self.terms.iter().find(|it| it.term == last);
            last.is_some_and(|it| 4 * (phrase.count + phrase.elsewhere) >= it.count + it.elsewhere)
        };
        let reads_well = match parts[..] {
            [_] => false,
            [first, last] if phrase.is_function => first == word.term && is_bound(last),
            _ => !phrase.is_function,
        };
        reads_well && parts.contains(&&*word.term) && parts.len() * phrase.count >= word.count
    }

    pub(super) fn suggest_name(&self) -> String {
        let words = self.telling();
        let least = words.first().map_or(0.0, |first| WEAKEST * first.keyness);
        let mut chosen: Vec<&str> = Vec::new();
        for word in words.into_iter().filter(|word| word.keyness >= least) {
            let is_new = |term: &KeyWord| {
                let mut taken = chosen.iter().flat_map(|it| it.split(' '));
                !taken.any(|taken| term.term.split(' ').any(|it| are_akin(it, taken)))
            };
            if chosen.len() < TERMS_IN_A_NAME && is_new(word) {
                let usual =
                    self.terms.iter().filter(|it| self.is_usual_for(it, word) && is_new(it));
                let phrase = usual.min_by_key(|it| it.is_function);
                chosen.push(&phrase.unwrap_or(word).term);
            }
        }
        chosen.join(", ")
    }
}
