//! A few words from each cluster's most typical texts.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_jobs::{Fingerprint, Needs, Work, Worker};

use super::Solution;
use crate::plan::Plan;
use crate::{Halt, Need, Part, Stage};

const QUOTED: usize = 3;
const MOST_LETTERS: usize = 200;
/// A long text is searched only so far.
const MOST_SENTENCES: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quotation {
    pub place: usize,
    pub words: String,
}

/// For each cluster, its distinctive words and the texts to quote, with their places.
#[derive(Serialize, Deserialize)]
pub(super) struct Quote(Vec<(Vec<String>, Vec<usize>, Vec<Fingerprint>)>);

impl Work for Quote {
    type Output = Vec<Vec<Quotation>>;

    fn needs(&self) -> Needs {
        Needs::texts(&Vec::from_iter(self.0.iter().flat_map(|cluster| &cluster.2).copied()))
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let mut all = Vec::new();
        for (words, places, texts) in &self.0 {
            let quote =
                |(&place, text): (&usize, &str)| Quotation { place, words: excerpt(text, words) };
            all.push(places.iter().zip(worker.texts(texts)).map(quote).collect());
        }
        all
    }
}

/// A short text whole, or else the first of its sentences with the most of `words`.
fn excerpt(text: &str, words: &[String]) -> String {
    let tidy = |part: &str| Vec::from_iter(part.split_whitespace().take(MOST_LETTERS)).join(" ");
    if text.chars().nth(MOST_LETTERS).is_none() {
        return tidy(text);
    }
    let sentences = text.split_inclusive(['.', '!', '?', '。', '！', '？', '؟', '।']);
    let mut best = (None, String::new());
    for sentence in sentences.take(MOST_SENTENCES).map(tidy).filter(|it| it.len() > 1) {
        let sentence = shortened(sentence);
        let folded = sentence.to_lowercase();
        let merit = Some(words.iter().filter(|word| folded.contains(*word)).count());
        if merit > best.0 {
            best = (merit, sentence);
        }
    }
    best.1
}

fn shortened(sentence: String) -> String {
    let Some((end, _)) = sentence.char_indices().nth(MOST_LETTERS) else { return sentence };
    let space = sentence[..end].rfind(' ').filter(|&space| 2 * space > end);
    format!("{}…", &sentence[..space.unwrap_or(end)])
}

impl Plan<'_> {
    pub(super) fn quotations(
        &mut self,
        solution: &Solution,
    ) -> Result<Arc<Vec<Vec<Quotation>>>, Halt> {
        if self.texts(Need::Words).is_err() {
            return Err(Halt::NotAsked);
        } else if solution.words == Part::Working {
            return Err(Stage::LookingCloser.into());
        }
        let (texts, distinct) = (self.roster.texts(), &self.measured.distinct);
        let to_quote = |(cluster, members): (usize, Vec<usize>)| {
            let mut places: Vec<usize> = Vec::new();
            for member in members {
                if places.iter().all(|&other| distinct.slot(other) != distinct.slot(member)) {
                    places.push(member);
                }
                if places.len() == QUOTED {
                    break;
                }
            }
            let ids = places.iter().map(|&place| texts[place].text_id).collect();
            (solution.words_of(cluster), places, ids)
        };
        let work = Quote(solution.members_by_fit().into_iter().enumerate().map(to_quote).collect());
        self.ask(work)
    }
}

#[test]
fn an_excerpt_is_a_short_text_or_the_most_telling_sentence() {
    let words = ["card".to_owned(), "lost".to_owned()];
    assert_eq!(excerpt("Hello.\n My  card!", &words), "Hello. My card!");
    let long = format!("{}A card came. I LOST my\ncard! Lost card.", "Nothing here. ".repeat(20));
    assert_eq!(excerpt(&long, &words), "I LOST my card!");
    assert_eq!(excerpt(&"山".repeat(300), &words), "山".repeat(200) + "…");
    assert_eq!(excerpt(&"abcdef ".repeat(100), &[]), "abcdef ".repeat(28).trim().to_owned() + "…");
}
