//! Searches all pairs for shared passages, apart from what the sources have. It reads each text
//! whole and as it was written, whatever is cut or cleaned for the distances.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_corpus::shared_text::{Index, Kind, SharedText, SideBySide, Text};
use textkin_jobs::{Fingerprint, Needs, Shared, Work, Worker};

use super::roles::Role;
use crate::plan::Plan;
use crate::{Halt, Need, Obstacle};

const PAIRS_LISTED: usize = 100;
const PAIRS_PRINTED: usize = 20;
const PASSAGES_SHOWN: usize = 300;
/// A longer stretch between two passages is printed with its middle left out.
const LONGEST_UNMARKED: usize = 1_200;
const LONGEST_OPENING: usize = 240;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Copies {
    pub found: Arc<SharedText>,
    pub quotes: Arc<Quotes>,
}

/// What only the texts can give, and is never saved.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Quotes {
    /// The pairs that stand out, and then the texts that stand out against a source.
    pub excerpts: Vec<Excerpt>,
    /// How each of the common passages starts.
    pub openings: Vec<String>,
}

/// A passage's number, which is the same on both sides, and its kind.
pub type Marking = (usize, Kind);

/// Two texts to print side by side.
#[derive(Debug, Serialize, Deserialize)]
pub struct Excerpt {
    pub documents: [usize; 2],
    pub pieces: [Vec<(String, Option<Marking>)>; 2],
}

/// One pair that the user looks into.
#[derive(Debug, Serialize, Deserialize)]
pub struct MarkedPair {
    pub marked: SideBySide,
    pub excerpt: Excerpt,
}

impl MarkedPair {
    fn new(index: &Index, texts: &[Text], documents @ [a, b]: [usize; 2]) -> Self {
        let mut marked = index.side_by_side(a, b);
        marked.passages.truncate(PASSAGES_SHOWN);
        let pieces = [0, 1].map(|side| pieces(texts[documents[side]].text, &marked, side));
        Self { marked, excerpt: Excerpt { documents, pieces } }
    }
}

fn pieces(text: &str, marked: &SideBySide, side: usize) -> Vec<(String, Option<Marking>)> {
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
    for (range, passage) in marked.marks(side) {
        let marking = (passage + 1, marked.passages[passage].kind);
        pieces.extend([
            unmarked(&text[end..range.start]),
            (text[range.clone()].to_owned(), Some(marking)),
        ]);
        end = range.end;
    }
    pieces.push(unmarked(&text[end..]));
    pieces
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindSharedText {
    texts: Shared<Vec<Fingerprint>>,
    roles: Vec<Role>,
    templates: Vec<u32>,
}

impl FindSharedText {
    fn new(plan: &mut Plan, roles: Vec<Role>) -> Result<Self, Obstacle> {
        plan.texts(Need::Passages)?;
        let wholes = Vec::from_iter(plan.roster.texts().iter().map(|text| text.whole_id));
        let texts = Shared::new(Fingerprint::of(&wholes), Arc::new(wholes));
        Ok(Self { texts, roles, templates: plan.settings.templates.clone() })
    }

    fn texts_in<'a>(&self, worker: &'a mut Worker) -> Vec<Text<'a>> {
        let texts = worker.listed_texts(&self.texts).into_iter();
        self.roles.iter().zip(texts).map(|(role, text)| role.with(text)).collect()
    }
}

pub(super) fn plan(plan: &mut Plan, roles: Vec<Role>) -> Result<Copies, Halt> {
    let (mut quotes, templates) = (Arc::default(), &plan.settings.templates);
    let found = plan.remembered("shared_text", &(roles.clone(), templates), |plan| {
        let work = FindSharedText::new(plan, roles)?;
        let copies = plan.ask(work)?;
        quotes = copies.quotes.clone();
        Ok(copies.found.clone())
    })?;
    Ok(Copies { found, quotes })
}

impl Work for FindSharedText {
    type Output = Copies;

    fn needs(&self) -> Needs {
        Needs::listed_texts(&self.texts)
    }

    fn run(&self, worker: &mut Worker) -> Copies {
        let texts = self.texts_in(worker);
        let index = Index::new(&texts, &self.templates);
        let found = index.search(PAIRS_LISTED);
        let pairs = found.pairs.iter().filter(|pair| pair.stands_out).map(|pair| pair.texts);
        let quoting =
            found.from_sources.iter().filter(|it| it.stands_out).map(|it| [it.text, it.source]);
        let printed = pairs.chain(quoting).take(PAIRS_PRINTED);
        let excerpts = printed.map(|pair| MarkedPair::new(&index, &texts, pair).excerpt).collect();
        let openings = found.common.iter().map(|common| {
            let passage = &texts[common.example.0].text[common.example.1.clone()];
            passage[..passage.floor_char_boundary(LONGEST_OPENING)].replace('\n', " ")
        });
        let quotes = Arc::new(Quotes { excerpts, openings: openings.collect() });
        Copies { found: Arc::new(found), quotes }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindPassages {
    among: FindSharedText,
    pair: [usize; 2],
}

/// The passages of any one pair, as the search counts them.
pub(crate) fn passages(plan: &mut Plan, pair: [usize; 2]) -> Result<Arc<MarkedPair>, Halt> {
    let among = FindSharedText::new(plan, Role::of_each(plan.roster, plan.settings)?)?;
    plan.ask(FindPassages { among, pair })
}

impl Work for FindPassages {
    type Output = MarkedPair;

    fn needs(&self) -> Needs {
        self.among.needs()
    }

    fn run(&self, worker: &mut Worker) -> MarkedPair {
        let texts = self.among.texts_in(worker);
        MarkedPair::new(&Index::new(&texts, &self.among.templates), &texts, self.pair)
    }
}
