//! Searches all pairs for shared passages, apart from what the sources have.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_corpus::shared_text::{Index, SharedText, Text};
use textkin_corpus::{SharedPassages, count_words};

use crate::report::Items;
use crate::session::Plan;
use crate::tasks::{Labels, Work, Worker, wholes};
use crate::words::some_of;
use crate::{Arrange, Fingerprint, Part, Settings, roster};

const PAIRS_LISTED: usize = 100;
const PAIRS_PRINTED: usize = 20;
const PASSAGES_SHOWN: usize = 300;
/// A longer stretch between two passages is printed with its middle left out.
const LONGEST_UNMARKED: usize = 1_200;

#[derive(Debug, Serialize, Deserialize)]
pub struct Shared {
    pub found: SharedText,
    /// The pairs that stand out, and then the texts that stand out against a source.
    pub excerpts: Vec<Excerpt>,
}

/// Two texts to print side by side.
#[derive(Debug, Serialize, Deserialize)]
pub struct Excerpt {
    pub documents: [usize; 2],
    /// Each text in pieces. A shared passage has its number, which is the same on both sides.
    pub pieces: [Vec<(String, Option<usize>)>; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindSharedText {
    texts: Vec<Fingerprint>,
    origins: Vec<usize>,
    owners: Vec<Option<usize>>,
    are_sources: Vec<bool>,
}

pub fn is_asked(settings: &Settings) -> bool {
    !settings.sources.is_empty() || settings.owner.is_some()
}

/// The texts of the document that `name` means: exactly, or else without its folder, its extension
/// or its letter case.
fn texts_named(items: &Items, name: &str) -> Result<Vec<usize>, String> {
    let wanted = name.replace('\\', "/").to_lowercase();
    let is_exact = |document: &str| document == name;
    let is_near = |document: &str| {
        let document = document.to_lowercase();
        let stem = document.rsplit_once('.').map_or(&*document, |(stem, _)| stem);
        let ends_with = |path: &str, end: &str| path == end || path.ends_with(&format!("/{end}"));
        ends_with(&document, &wanted) || ends_with(stem, &wanted) || ends_with(&wanted, &document)
    };
    let texts: Vec<_> = roster::texts(items).collect();
    for fits in [&is_exact as &dyn Fn(&str) -> bool, &is_near] {
        let found: Vec<usize> = (0..texts.len()).filter(|&at| fits(&texts[at].document)).collect();
        let mut documents: Vec<&str> =
            found.iter().map(|&at| texts[at].document.as_str()).collect();
        documents.dedup();
        match documents.len() {
            0 => {}
            1 => return Ok(found),
            _ => {
                return Err(format!(
                    "The source “{name}” could be {}. Give its whole name.",
                    some_of(documents)
                ));
            }
        }
    }
    Err(format!(
        "There is no document “{name}” to be a source. Add that file, or correct the name."
    ))
}

impl FindSharedText {
    pub fn new(items: &Items, settings: &Settings) -> Result<Self, String> {
        let count = roster::names(items).count();
        let mut are_sources = vec![false; count];
        for name in &settings.sources {
            texts_named(items, name)?.into_iter().for_each(|text| are_sources[text] = true);
        }
        let owners = match &settings.owner {
            Some(name) => {
                let place = items.labels.find(name)?;
                let mut column = items.labels.columns[place].clone();
                column.values.extend_from_slice(&items.labels.outside[place].values);
                Labels::classes(&column, settings).1
            }
            None => vec![None; count],
        };
        items
            .text_ids()
            .ok_or("Shared passages can be sought only in the texts. Add the original files.")?;
        let texts = roster::texts(items).map(|text| text.id).collect();
        Ok(Self { texts, origins: wholes(roster::texts(items)), owners, are_sources })
    }

    fn texts_in<'a>(&self, worker: &'a Worker) -> Vec<Text<'a>> {
        let text = |(at, text)| Text {
            text,
            document: self.origins[at],
            owner: self.owners[at],
            is_source: self.are_sources[at],
        };
        worker.texts(&self.texts).into_iter().enumerate().map(text).collect()
    }
}

pub fn plan(plan: &mut Plan) -> Part<Arc<Shared>> {
    Part::attempting(
        FindSharedText::new(&plan.report, &plan.report.settings)
            .map(|task| plan.scheduler.ask(task)),
    )
}

fn pieces(
    text: &str,
    passages: impl Iterator<Item = Range<usize>>,
) -> Vec<(String, Option<usize>)> {
    let mut passages: Vec<(Range<usize>, usize)> = passages.zip(1..).collect();
    passages.arrange_by_key(|(range, _)| range.start);
    let unmarked = |part: &str| {
        if part.len() <= LONGEST_UNMARKED {
            return (part.to_owned(), None);
        }
        let (head, tail) = (
            part.floor_char_boundary(LONGEST_UNMARKED / 2),
            part.ceil_char_boundary(part.len() - LONGEST_UNMARKED / 2),
        );
        (format!("{} […] {}", &part[..head], &part[tail..]), None)
    };
    let (mut pieces, mut end) = (Vec::new(), 0);
    for (range, number) in passages {
        pieces.extend([
            unmarked(&text[end..range.start]),
            (text[range.clone()].to_owned(), Some(number)),
        ]);
        end = range.end;
    }
    pieces.push(unmarked(&text[end..]));
    pieces
}

impl Work for FindSharedText {
    type Output = Shared;

    fn texts(&self) -> Vec<Fingerprint> {
        self.texts.clone()
    }

    fn run(&self, worker: &mut Worker) -> Shared {
        let texts = self.texts_in(worker);
        let index = Index::new(&texts);
        let found = index.search(PAIRS_LISTED);
        let pairs = found.pairs.iter().filter(|pair| pair.stands_out).map(|pair| pair.texts);
        let quoting =
            found.from_sources.iter().filter(|it| it.stands_out).map(|it| [it.text, it.source]);
        let excerpt = |documents @ [a, b]: [usize; 2]| {
            let mut passages = index.side_by_side(a, b).passages;
            passages.truncate(PASSAGES_SHOWN);
            let first = pieces(texts[a].text, passages.iter().map(|passage| passage.a.clone()));
            Excerpt {
                documents,
                pieces: [
                    first,
                    pieces(texts[b].text, passages.iter().map(|passage| passage.b.clone())),
                ],
            }
        };
        let excerpts = pairs.chain(quoting).take(PAIRS_PRINTED).map(excerpt).collect();
        Shared { found, excerpts }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindPassages {
    among: FindSharedText,
    pair: [usize; 2],
}

/// The passages of any one pair, as the search counts them.
pub fn passages(plan: &mut Plan, pair: [usize; 2]) -> Part<([usize; 2], Arc<SharedPassages>)> {
    if pair.iter().any(|&document| document >= roster::names(&plan.report).count()) {
        return Part::NotAsked;
    }
    let among = FindSharedText::new(&plan.report, &plan.report.settings);
    Part::attempting(
        among.map(|among| Some((pair, plan.scheduler.ask(FindPassages { among, pair })?))),
    )
}

impl Work for FindPassages {
    type Output = SharedPassages;

    fn texts(&self) -> Vec<Fingerprint> {
        self.among.texts.clone()
    }

    fn run(&self, worker: &mut Worker) -> SharedPassages {
        let (texts, [a, b]) = (self.among.texts_in(worker), self.pair);
        let mut passages = Index::new(&texts).side_by_side(a, b).passages;
        let shared: usize =
            passages.iter().map(|passage| count_words(&texts[a].text[passage.a.clone()])).sum();
        let [share_a, share_b] =
            [a, b].map(|at| (shared as f64 / count_words(texts[at].text).max(1) as f64).min(1.0));
        passages.truncate(PASSAGES_SHOWN);
        SharedPassages { passages, share_a, share_b }
    }
}
