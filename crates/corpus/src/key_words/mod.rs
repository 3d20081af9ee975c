//! The words and phrases that mark some texts against the others.

mod function_words;
mod naming;
mod terms;

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};

use function_words::{FunctionWords, languages_in};
pub use terms::{Cutter, cut_by_dictionary, needs_dictionary};
use terms::{LONGEST_PHRASE, Terms};

use crate::tokens::folded;

/// So many words of a collection count as its commonest.
pub const COMMONEST_WORDS: usize = 100;
/// The 0.1% point of χ² with one degree of freedom.
const LEAST_KEYNESS: f64 = 10.83;
/// In words.
const SHORT_TEXT: usize = 50;
const WORDS_LISTED: usize = 25;
const PHRASES_LISTED: usize = 15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeyWord {
    /// In lower case.
    pub term: String,
    pub is_phrase: bool,
    /// Whether it has only words that are among the commonest.
    pub is_common: bool,
    /// Whether it is a function word, or starts or ends with one.
    pub is_function: bool,
    pub count: usize,
    /// How many of the class's texts have it.
    pub texts: usize,
    pub elsewhere: usize,
    /// The log-likelihood G² (Rayson and Garside 2000).
    pub keyness: f64,
    /// The binary logarithm of how much more often it is used. A count of 0 is taken as ½.
    pub log_ratio: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KeyWords {
    /// In the class's texts.
    pub length: usize,
    /// The keyest first: enough for a list of words and one of phrases, of each [`WordList`].
    pub terms: Vec<KeyWord>,
    /// Empty if no word stands out.
    pub name: String,
    /// Whether a list of function words fits the texts.
    has_known_language: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordList {
    WithoutFunctionWords,
    All,
    WithoutCommonest,
}

/// `counts` of a term in two sets of texts that have `lengths` words.
pub(crate) fn log_likelihood(counts: [f64; 2], lengths: [f64; 2]) -> f64 {
    let rate = (counts[0] + counts[1]) / (lengths[0] + lengths[1]);
    let part = |side: usize| {
        if counts[side] > 0.0 {
            counts[side] * libm::log(counts[side] / (rate * lengths[side]))
        } else {
            0.0
        }
    };
    2.0 * (part(0) + part(1))
}

/// For each class from 0 to the highest. Texts without a class play no part. No term has one of
/// the `ignored` words, which with a final `*` stand for all that start so.
pub fn key_words(
    texts: &[&str],
    classes: &[Option<usize>],
    ignored: &[String],
    cutter: Option<Cutter>,
) -> Vec<KeyWords> {
    let (texts, classes): (Vec<&str>, Vec<usize>) =
        texts.iter().zip(classes).filter_map(|(text, class)| Some((*text, (*class)?))).unzip();
    let terms = Terms::new(&texts, cutter);
    let mut members = vec![Vec::new(); classes.iter().max().map_or(0, |highest| highest + 1)];
    classes.iter().enumerate().for_each(|(text, &class)| members[class].push(text));
    let length_of =
        |members: &Vec<usize>| members.iter().map(|&text| terms.length(text)).sum::<usize>();
    let all: usize = members.iter().map(length_of).sum();
    // Rarer terms would never be listed, and phrases of them are very many.
    let least = (all / members.len().max(1) / 20_000).max(3);
    let runs = |text| {
        (1..=LONGEST_PHRASE).flat_map({
            let terms = &terms;
            move |length| terms.runs(text, length, least)
        })
    };
    let mut totals: HashMap<&[u32], usize> = HashMap::new();
    for length in 1..=LONGEST_PHRASE {
        for run in (0..texts.len()).flat_map(|text| terms.runs(text, length, least)) {
            // A phrase is no commoner than its parts. Counting the rest would take most of the memory.
            if length < 3 || run.windows(length - 1).all(|part| totals.contains_key(part)) {
                *totals.entry(run).or_default() += 1;
            }
        }
        totals.retain(|_, count| *count >= least);
    }
    let mut by_count = terms.counts.clone();
    by_count.sort_unstable_by(|a, b| b.cmp(a));
    let common_from = by_count.get(COMMONEST_WORDS).map_or(0, |count| count + 1);
    let ignored = Vec::from_iter(ignored.iter().map(|word| String::from_iter(folded(word))));
    let is_ignored = |word: &str| {
        ignored.iter().any(|it| it.strip_suffix('*').map_or(word == it, |it| word.starts_with(it)))
    };
    let lists = FunctionWords::new();
    let listed_in = Vec::from_iter(terms.words.iter().map(|word| lists.languages_of(&word.0)));
    let everywhere =
        languages_in(listed_in.iter().copied().zip(terms.counts.iter().copied()).collect(), all);

    let of_class = |members: &Vec<usize>| {
        let length = length_of(members);
        let lengths = [length as f64, (all - length) as f64];
        // For each term, its count, the texts that have it and the last of those.
        let mut found: HashMap<&[u32], (usize, usize, usize)> = HashMap::new();
        for &text in members {
            for run in runs(text).filter(|run| totals.contains_key(run)) {
                let (count, texts, last) = found.entry(run).or_insert((0, 0, usize::MAX));
                (*count, *texts, *last) = (*count + 1, *texts + usize::from(*last != text), text);
            }
        }
        let words = found.iter().filter(|(term, _)| term.len() == 1);
        let words = words.map(|(term, found)| (listed_in[term[0] as usize], found.0));
        let languages = everywhere | languages_in(words.collect(), length);
        let is_function = |word: u32| listed_in[word as usize] & languages != 0;
        // A few texts must not speak for many. A short one has room for few of its class's words.
        let one_in = if length > SHORT_TEXT * members.len() { 10 } else { 40 };
        let least_texts = (members.len() / one_in).max(2).min(members.len());
        let judge = |(term, (count, texts, _)): (&[u32], (usize, usize, usize))| {
            let elsewhere = totals[term] - count;
            let counts = [count as f64, elsewhere as f64];
            let (keyness, log_ratio) = (
                log_likelihood(counts, lengths),
                libm::log2(counts[0] / lengths[0] / (counts[1].max(0.5) / lengths[1])),
            );
            let is_key = texts >= least_texts
                && counts[0] * lengths[1] > counts[1] * lengths[0]
                && keyness >= LEAST_KEYNESS
                && !term.iter().any(|&word| is_ignored(&terms.words[word as usize].0));
            is_key.then(|| {
                let is_common = term.iter().all(|&word| terms.counts[word as usize] >= common_from);
                KeyWord {
                    term: terms.spell(term),
                    is_phrase: term.len() > 1,
                    is_common,
                    is_function: is_function(term[0]) || is_function(term[term.len() - 1]),
                    count,
                    texts,
                    elsewhere,
                    keyness,
                    log_ratio,
                }
            })
        };
        let mut terms: Vec<KeyWord> = found.into_iter().filter_map(judge).collect();
        terms.sort_by(|a, b| b.keyness.total_cmp(&a.keyness).then_with(|| a.term.cmp(&b.term)));
        let mut listed = [[[0; 2]; 2]; 2];
        terms.retain(|term| {
            let [a, b, c] = [term.is_phrase, term.is_common, term.is_function].map(usize::from);
            let count = &mut listed[a][b][c];
            *count += 1;
            *count <= KeyWords::room(term.is_phrase)
        });
        let words =
            KeyWords { length, terms, name: String::new(), has_known_language: languages != 0 };
        KeyWords { name: words.suggest_name(), ..words }
    };
    members.iter().map(of_class).collect()
}

impl KeyWords {
    fn room(is_phrase: bool) -> usize {
        if is_phrase { PHRASES_LISTED } else { WORDS_LISTED }
    }

    pub fn list(&self, of_phrases: bool, among: WordList) -> impl Iterator<Item = &KeyWord> {
        let fits = move |term: &&KeyWord| match among {
            _ if term.is_phrase != of_phrases => false,
            WordList::WithoutFunctionWords => !term.is_function,
            WordList::All => true,
            WordList::WithoutCommonest => !term.is_common,
        };
        self.terms.iter().filter(fits).take(Self::room(of_phrases))
    }
}

/// A word or a phrase that two texts have, and few others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bond {
    pub term: String,
    pub counts: [usize; 2],
    /// How many of the other texts have it.
    pub others: usize,
}

/// What draws two of the texts together more than it does the rest, the strongest first.
pub fn bonds(texts: &[&str], pair: [usize; 2], cutter: Option<Cutter>) -> Vec<Bond> {
    const LISTED: usize = 20;
    let terms = Terms::new(texts, cutter);
    let runs = |text| {
        (1..=LONGEST_PHRASE).flat_map({
            let terms = &terms;
            move |length| terms.runs(text, length, 2)
        })
    };
    // For each term, its counts in the two, the others that have it and the last of those.
    let mut shared: HashMap<&[u32], ([usize; 2], usize, usize)> = HashMap::new();
    for (side, text) in pair.into_iter().enumerate() {
        runs(text)
            .for_each(|run| shared.entry(run).or_insert(([0; 2], 0, usize::MAX)).0[side] += 1);
    }
    shared.retain(|_, found| found.0.iter().all(|&count| count > 0));
    for text in (0..texts.len()).filter(|text| !pair.contains(text)) {
        for run in runs(text) {
            if let Some((_, others, last)) = shared.get_mut(run) {
                (*others, *last) = (*others + usize::from(*last != text), text);
            }
        }
    }
    let rest = texts.len().saturating_sub(2);
    let weigh = |(term, (counts, others, _)): (&[u32], ([usize; 2], usize, usize))| {
        let rarity = libm::log((rest + 2) as f64 / (others + 1) as f64);
        // Any two long texts share some chance phrases once. A rare word, or a habit, says more.
        let often =
            libm::log(1.0 + counts[0].min(counts[1]) as f64) / libm::sqrt(term.len() as f64);
        (others * 4 <= rest)
            .then(|| (often * rarity, Bond { term: terms.spell(term), counts, others }))
    };
    let mut weighed: Vec<_> = shared.into_iter().filter_map(weigh).collect();
    weighed.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.term.cmp(&b.1.term)));
    let mut listed: Vec<Bond> = Vec::new();
    for (_, bond) in weighed {
        let repeats = |other: &Bond| {
            other.counts == bond.counts
                && (other.term.contains(&bond.term) || bond.term.contains(&other.term))
        };
        match listed.iter().position(repeats) {
            // A word that the two use only within a phrase is given with it.
            Some(place)
                if bond.term.len() > listed[place].term.len()
                    && bond.others == listed[place].others =>
            {
                listed[place] = bond
            }
            None if listed.len() < LISTED => listed.push(bond),
            _ => {}
        }
    }
    listed
}
