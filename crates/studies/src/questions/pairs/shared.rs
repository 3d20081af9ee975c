//! Searches all pairs for shared passages, apart from what the sources have.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_collection::{Arrange, Labels, Roster};
use textkin_corpus::shared_text::{Index, SharedText, Text};
use textkin_corpus::{SharedPassages, count_words};
use textkin_jobs::{Fingerprint, Needs, Shared, Work, Worker};

use crate::obstacle::find_label;
use crate::plan::Plan;
use crate::{Halt, Need, Obstacle, Settings};

const PAIRS_LISTED: usize = 100;
const PAIRS_PRINTED: usize = 20;
const PASSAGES_SHOWN: usize = 300;
/// A longer stretch between two passages is printed with its middle left out.
const LONGEST_UNMARKED: usize = 1_200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Copies {
    pub found: Arc<SharedText>,
    /// The pairs that stand out, and then the texts that stand out against a source. None
    /// without the texts.
    pub excerpts: Arc<Vec<Excerpt>>,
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
    texts: Shared<Vec<Fingerprint>>,
    roles: Roles,
}

/// For each text: its document, whose it is, and whether it is a source.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Roles(Vec<(usize, Option<usize>, bool)>);

/// The texts of the document that `name` means: exactly, or else without its folder, its extension
/// or its letter case.
fn texts_named(roster: &Roster, name: &str) -> Result<Vec<usize>, Obstacle> {
    let wanted = name.replace('\\', "/").to_lowercase();
    let is_exact = |document: &str| document == name;
    let is_near = |document: &str| {
        let document = document.to_lowercase();
        let stem = document.rsplit_once('.').map_or(&*document, |(stem, _)| stem);
        let ends_with = |path: &str, end: &str| path == end || path.ends_with(&format!("/{end}"));
        ends_with(&document, &wanted) || ends_with(stem, &wanted) || ends_with(&wanted, &document)
    };
    let texts = roster.texts();
    for fits in [&is_exact as &dyn Fn(&str) -> bool, &is_near] {
        let found: Vec<usize> = (0..texts.len()).filter(|&at| fits(&texts[at].document)).collect();
        let mut documents: Vec<&str> =
            found.iter().map(|&at| texts[at].document.as_str()).collect();
        documents.dedup();
        match documents.len() {
            0 => {}
            1 => return Ok(found),
            _ => {
                let fitting = documents.into_iter().map(str::to_owned).collect();
                return Err(Obstacle::AmbiguousSource { name: name.to_owned(), fitting });
            }
        }
    }
    Err(Obstacle::NoSuchSource(name.to_owned()))
}

impl Roles {
    pub fn new(roster: &Roster, settings: &Settings) -> Result<Self, Obstacle> {
        if !roster.is_of_texts() {
            return Err(Obstacle::NeedsTexts(Need::Passages));
        }
        let mut roles = Vec::from_iter(roster.origins.iter().map(|&origin| (origin, None, false)));
        for name in &settings.sources {
            texts_named(roster, name)?.into_iter().for_each(|text| roles[text].2 = true);
        }
        if let Some(name) = &settings.owner {
            let column = &roster.labels.columns[find_label(roster, name)?];
            let owners = Labels::classes(column, &settings.unknown).1;
            roles.iter_mut().zip(owners).for_each(|(role, owner)| role.1 = owner);
        }
        Ok(Self(roles))
    }
}

impl FindSharedText {
    fn texts_in<'a>(&self, worker: &'a mut Worker) -> Vec<Text<'a>> {
        let text =
            |(text, &(document, owner, is_source))| Text { text, document, owner, is_source };
        worker.listed_texts(&self.texts).into_iter().zip(&self.roles.0).map(text).collect()
    }
}

pub(super) fn plan(plan: &mut Plan, roles: Roles) -> Result<Copies, Halt> {
    let mut excerpts = Arc::default();
    let found = plan.remembered("shared_text", &roles.clone(), |plan| {
        let texts = plan.texts(Need::Passages)?;
        let copies = plan.ask(FindSharedText { texts, roles })?;
        excerpts = copies.excerpts.clone();
        Ok(copies.found.clone())
    })?;
    Ok(Copies { found, excerpts })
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
    type Output = Copies;

    fn needs(&self) -> Needs {
        Needs::listed_texts(&self.texts)
    }

    fn run(&self, worker: &mut Worker) -> Copies {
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
        Copies { found: Arc::new(found), excerpts: Arc::new(excerpts) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindPassages {
    among: FindSharedText,
    pair: [usize; 2],
}

/// The passages of any one pair, as the search counts them.
pub(crate) fn passages(plan: &mut Plan, pair: [usize; 2]) -> Result<Arc<SharedPassages>, Halt> {
    let among = FindSharedText {
        texts: plan.texts(Need::Passages)?,
        roles: Roles::new(plan.roster, plan.settings)?,
    };
    plan.ask(FindPassages { among, pair })
}

impl Work for FindPassages {
    type Output = SharedPassages;

    fn needs(&self) -> Needs {
        self.among.needs()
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
