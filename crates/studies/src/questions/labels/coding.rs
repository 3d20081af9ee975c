//! Codes new texts as others were coded, by attribution.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::attribution::{Candidates, Verdict};
use textkin_jobs::{Fingerprint, Needs, Shared, Work, Worker};

use super::attribution::{Attribute, batches};
use crate::Halt;
use crate::plan::Plan;

/// Where coding is the whole job, it is worth a longer wait than a study is.
const MOST_EXAMPLES: usize = 2_000;

/// A text whose class is known. The parts of one document have the same origin.
pub struct Example<'a> {
    pub text: &'a str,
    pub class: usize,
    pub origin: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coded {
    /// The likeliest.
    pub class: Option<usize>,
    /// `None` if the examples are too few to tell.
    pub confidence: Option<f64>,
    fits: bool,
}

impl Coded {
    /// Whether it fits its class. To be like those that were set aside as `other` is to fit none.
    pub fn fits_besides(&self, other: Option<usize>) -> bool {
        self.fits && self.class != other
    }
}

impl From<Verdict> for Coded {
    fn from(verdict: Verdict) -> Self {
        let best = verdict.candidates.first();
        Self {
            class: best.map(|best| best.class),
            confidence: best.and_then(|best| best.probability),
            fits: best.is_some() && !verdict.fits_none(),
        }
    }
}

/// One for each of the `new` texts, in their order.
pub fn code_like(examples: &[Example], new: &[&str], seed: u64) -> Vec<Coded> {
    let texts = Vec::from_iter(examples.iter().map(|it| it.text).chain(new.iter().copied()));
    let classes = Vec::from_iter((0..texts.len()).map(|at| Some(examples.get(at)?.class)));
    let free = examples.iter().map(|it| it.origin + 1).max().unwrap_or(0);
    let origins = Vec::from_iter(examples.iter().map(|it| it.origin).chain(free..free + new.len()));
    let judge = |places: Vec<usize>| {
        let own = Vec::from_iter(places.iter().map(|&at| texts[at]));
        // A new text may well repeat an example, and is then to be coded by it.
        let id = |&at: &usize| Fingerprint::of(&(texts[at], classes[at].is_some()));
        let work = Attribute {
            classes: places.iter().map(|&at| classes[at]).collect(),
            origins: places.iter().map(|&at| origins[at]).collect(),
            texts: places.iter().map(id).collect(),
            places,
            spaces: None,
            delta_words: None,
            candidates: Candidates::SameSource,
        };
        work.judge(&own, None).found.items
    };
    let batches = batches(&classes, &origins, MOST_EXAMPLES, seed);
    batches.into_iter().flat_map(judge).map(Coded::from).collect()
}

/// The lists follow the roster, but for `new`, which holds places.
#[derive(Serialize, Deserialize)]
pub(super) struct CodeLike {
    texts: Shared<Vec<Fingerprint>>,
    classes: Vec<Option<usize>>,
    origins: Vec<usize>,
    new: Vec<usize>,
    seed: u64,
}

impl Work for CodeLike {
    type Output = Vec<Coded>;

    fn needs(&self) -> Needs {
        Needs::listed_texts(&self.texts)
    }

    fn run(&self, worker: &mut Worker) -> Vec<Coded> {
        let texts = worker.listed_texts(&self.texts);
        let example = |at: usize| {
            Some(Example { text: texts[at], class: self.classes[at]?, origin: self.origins[at] })
        };
        let new = Vec::from_iter(self.new.iter().map(|&at| texts[at]));
        code_like(&Vec::from_iter((0..texts.len()).filter_map(example)), &new, self.seed)
    }
}

impl Plan<'_> {
    pub(crate) fn code_like(
        &mut self,
        texts: Shared<Vec<Fingerprint>>,
        classes: Vec<Option<usize>>,
        new: &[usize],
    ) -> Result<Arc<Vec<Coded>>, Halt> {
        let (origins, seed) = (self.roster.origins.clone(), self.seed());
        self.ask(CodeLike { texts, classes, origins, new: new.to_vec(), seed })
    }
}
