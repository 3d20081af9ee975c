//! The inverted index: which texts hold each run of five words.

use std::ops::Range;

use super::Text;
use crate::passages::{LEAST_WEIGHT, MULTIPLIER, Side};

/// A run that more writers use is common. The bound keeps the search linear in the texts' length.
pub const MOST_HOLDERS: usize = 50;
/// The same bound on texts, where few writers have many each.
const MOST_TEXTS: usize = 10 * MOST_HOLDERS;
/// A run is also common if over half of the writers use it, and at least this many.
const FEWEST_FOR_MAJORITY: usize = 10;
/// Common runs are boilerplate where they cover ten words on end. Shorter ones are stock phrases,
/// and leaving those out would cut copied passages to pieces.
const LEAST_BOILERPLATE: u64 = 2 * LEAST_WEIGHT;

/// A collection, ready to be searched.
pub struct Index<'a> {
    pub(super) texts: Vec<Text<'a>>,
    pub(super) entries: Vec<Entry>,
    /// The runs that several texts hold.
    pub(super) runs: Vec<Run>,
    holders: Vec<u32>,
}

pub(super) struct Run {
    /// Its place in the list of holders: the sources, then the other texts.
    holders: Range<u32>,
    sources: u32,
    pub is_common: bool,
}

/// Why a token takes no part in pairs, if it does not.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Own,
    FromSource,
    Boilerplate,
}

/// One text, token by token.
pub(super) struct Entry {
    weights: Vec<u8>,
    pub marks: Vec<Mark>,
    /// The first token and the number of each run that another text holds, in the text's order.
    runs: Vec<(u32, u32)>,
}

impl Entry {
    pub fn weight(&self, tokens: Range<usize>) -> u64 {
        self.weights[tokens].iter().map(|&weight| u64::from(weight)).sum()
    }

    pub fn whole(&self) -> u64 {
        self.weight(0..self.weights.len())
    }

    pub fn share_of(&self, weight: u64) -> f64 {
        weight as f64 / self.whole().max(1) as f64
    }

    pub fn boilerplate_share(&self) -> f64 {
        self.share_of(self.marked(Mark::Boilerplate).map(|tokens| self.weight(tokens)).sum())
    }

    /// The tokens and the number of each run that another text holds.
    pub fn shared_runs(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.runs
            .iter()
            .filter_map(|&(start, run)| Some((self.run_at(start as usize)?, run as usize)))
    }

    /// The stretches of tokens with one mark.
    pub fn marked(&self, mark: Mark) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        self.marks.chunk_by(|a, b| a == b).filter_map(move |stretch| {
            end += stretch.len();
            (stretch[0] == mark).then_some(end - stretch.len()..end)
        })
    }

    /// The fewest tokens from `start` that weigh as much as five words.
    fn run_at(&self, start: usize) -> Option<Range<usize>> {
        let mut weight = 0;
        let last = self.weights[start..].iter().position(|&more| {
            weight += u64::from(more);
            weight >= LEAST_WEIGHT
        })?;
        Some(start..start + last + 1)
    }
}

impl<'a> Index<'a> {
    pub fn new(texts: &[Text<'a>]) -> Self {
        let mut index = Self {
            texts: texts.to_vec(),
            entries: Vec::new(),
            runs: Vec::new(),
            holders: Vec::new(),
        };
        // Every run's hash, text and first token.
        let mut places: Vec<(u64, u32, u32)> = Vec::new();
        for (number, text) in texts.iter().enumerate() {
            let side = Side::new(text.text);
            let tokens = 0..side.keys.len();
            let weights = tokens.clone().map(|token| side.weight(token, 1) as u8).collect();
            let entry = Entry { weights, marks: vec![Mark::Own; tokens.len()], runs: Vec::new() };
            let mix = |hash: u64, key: &u64| (hash ^ key).wrapping_mul(MULTIPLIER).rotate_left(29);
            places.extend(tokens.map_while(|start| entry.run_at(start)).map(|run| {
                let start = run.start as u32;
                (side.keys[run].iter().fold(1, mix), number as u32, start)
            }));
            index.entries.push(entry);
        }
        places.sort_unstable();
        let writers = index.writers_among(index.answers());
        for places in places.chunk_by(|a, b| a.0 == b.0) {
            if places[0].1 != places[places.len() - 1].1 {
                index.add_run(places, writers);
            }
        }
        for text in index.answers().collect::<Vec<_>>() {
            index.mark(text);
        }
        index
    }

    /// The texts that are not sources.
    pub(super) fn answers(&self) -> impl Iterator<Item = usize> {
        (0..self.texts.len()).filter(|&text| !self.texts[text].is_source)
    }

    pub(super) fn sources_with(&self, run: usize) -> &[u32] {
        let Run { holders, sources, .. } = &self.runs[run];
        &self.holders[holders.start as usize..][..*sources as usize]
    }

    pub(super) fn answers_with(&self, run: usize) -> &[u32] {
        let Run { holders, sources, .. } = &self.runs[run];
        &self.holders[(holders.start + sources) as usize..holders.end as usize]
    }

    /// One person's drafts count once, as do one document's parts.
    fn writers_among(&self, texts: impl Iterator<Item = usize>) -> usize {
        let writer = |text: usize| self.texts[text].owner.ok_or(self.texts[text].document);
        let mut writers: Vec<_> = texts.map(writer).collect();
        writers.sort_unstable();
        writers.dedup();
        writers.len()
    }

    fn add_run(&mut self, places: &[(u64, u32, u32)], all_writers: usize) {
        for &(_, text, start) in places {
            self.entries[text as usize].runs.push((start, self.runs.len() as u32));
        }
        let holders = places.chunk_by(|a, b| a.1 == b.1).map(|places| places[0].1);
        let (sources, answers): (Vec<u32>, Vec<u32>) =
            holders.partition(|&text| self.texts[text as usize].is_source);
        let writers = self.writers_among(answers.iter().map(|&text| text as usize));
        let is_majority = writers >= FEWEST_FOR_MAJORITY && 2 * writers > all_writers;
        let start = self.holders.len() as u32;
        self.holders.extend(sources.iter().chain(&answers));
        self.runs.push(Run {
            holders: start..self.holders.len() as u32,
            sources: sources.len() as u32,
            is_common: writers > MOST_HOLDERS || answers.len() > MOST_TEXTS || is_majority,
        });
    }

    fn mark(&mut self, text: usize) {
        let entry = &mut self.entries[text];
        entry.runs.sort_unstable();
        let (mut common, mut quoted) = (Vec::new(), Vec::new());
        for (tokens, run) in entry.shared_runs() {
            if self.runs[run].sources > 0 {
                cover(&mut quoted, tokens);
            } else if self.runs[run].is_common {
                cover(&mut common, tokens);
            }
        }
        common.retain(|tokens| entry.weight(tokens.clone()) >= LEAST_BOILERPLATE);
        common.into_iter().for_each(|tokens| entry.marks[tokens].fill(Mark::Boilerplate));
        quoted.into_iter().for_each(|tokens| entry.marks[tokens].fill(Mark::FromSource));
    }
}

/// Adds a run to the stretches that earlier runs of the same text cover.
pub(super) fn cover(stretches: &mut Vec<Range<usize>>, run: Range<usize>) {
    match stretches.last_mut() {
        Some(last) if run.start < last.end => last.end = run.end,
        _ => stretches.push(run),
    }
}

/// One text's stretches that are covered by each other text, for only those that cover any.
pub(super) struct Coverage {
    stretches: Vec<Vec<Range<usize>>>,
    met: Vec<usize>,
}

impl Coverage {
    pub fn new(texts: usize) -> Self {
        Self { stretches: vec![Vec::new(); texts], met: Vec::new() }
    }

    pub fn add(&mut self, other: usize, run: Range<usize>) {
        if self.stretches[other].is_empty() {
            self.met.push(other);
        }
        cover(&mut self.stretches[other], run);
    }

    /// Hands over each other text with the weights of its stretches, and starts afresh.
    pub fn drain(&mut self, entry: &Entry, mut visit: impl FnMut(usize, &[u64])) {
        self.met.sort_unstable();
        let mut weights = Vec::new();
        for other in self.met.drain(..) {
            weights.clear();
            weights.extend(self.stretches[other].drain(..).map(|tokens| entry.weight(tokens)));
            visit(other, &weights);
        }
    }
}
