//! The inverted index: which texts hold each run of five words.

use std::ops::Range;

use super::chains::Chain;
use super::chance::{LEAST_EVIDENCE, least_lead, usual};
use super::citing::Citing;
use super::common::{self, CommonPassage};
use super::disguise::{self, Disguise};
use super::grouping::for_each_group;
use super::reworded::Rewordings;
use super::wording::{LEAST_WEIGHT, Wording, hash, weight_of};
use super::{Kind, Text};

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
#[derive(Default)]
pub struct Index<'a> {
    pub(super) texts: Vec<Text<'a>>,
    pub(super) entries: Vec<Entry>,
    /// The runs that several texts hold.
    pub(super) runs: Vec<Run>,
    holders: Vec<u32>,
    sources: Vec<usize>,
    pub(super) common: Vec<CommonPassage>,
    pub(super) disguises: Vec<Disguise>,
    pub(super) rewordings: Rewordings,
    usual_lead: f64,
}

pub(super) struct Run {
    /// Its place in the list of holders: the sources, then the other texts.
    holders: Range<u32>,
    sources: u32,
    /// How many have it, apart from the sources.
    pub writers: usize,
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
    pub citing: Citing,
    /// The first token and the number of each run that another text holds, in the text's order.
    runs: Vec<(u32, u32)>,
}

impl Entry {
    pub fn weight(&self, tokens: Range<usize>) -> u64 {
        weight_of(&self.weights[tokens])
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

    /// The numbers of those that lie within some tokens.
    pub fn runs_within(&self, tokens: &Range<usize>) -> impl Iterator<Item = usize> {
        let first_from = |token: usize| self.runs.partition_point(|run| (run.0 as usize) < token);
        let (starting, end) =
            (&self.runs[first_from(tokens.start)..first_from(tokens.end)], tokens.end);
        let is_within =
            move |run: &&(u32, u32)| self.run_at(run.0 as usize).is_some_and(|it| it.end <= end);
        starting.iter().take_while(is_within).map(|run| run.1 as usize)
    }

    /// The stretches of tokens with one mark.
    fn marked(&self, mark: Mark) -> impl Iterator<Item = Range<usize>> {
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
    /// `templates` are the keys of common passages that are to count for no pair.
    pub fn new(texts: &[Text<'a>], templates: &[u32]) -> Self {
        let sources = (0..texts.len()).filter(|&text| texts[text].is_source).collect();
        let mut index = Self { texts: texts.to_vec(), sources, ..Self::default() };
        // One list for all texts, so that its room is of use again afterwards.
        let (mut hashes, mut bounds) = (Vec::new(), vec![0]);
        for (number, text) in texts.iter().enumerate() {
            let wording = Wording::new(text.text);
            index.disguises.extend(disguise::find(number, text.text, &wording));
            let (citing, count) = (Citing::new(text.text, &wording), wording.keys.len());
            let marks = vec![Mark::Own; count];
            let entry = Entry { weights: wording.weights, marks, citing, runs: Vec::new() };
            let runs = (0..count).map_while(|start| entry.run_at(start));
            hashes.extend(runs.map(|run| hash(&wording.keys[run])));
            bounds.push(hashes.len());
            index.entries.push(entry);
        }
        index.add_shared_runs(hashes, &bounds);
        for text in index.answers().collect::<Vec<_>>() {
            index.mark(text);
        }
        index.common = common::find(&mut index, templates);
        index.rewordings = Rewordings::search(texts, |text, token| {
            let entry = &index.entries[text];
            entry.marks[token] != Mark::Boilerplate && !entry.citing.is_reference(token)
        });
        let current = index.answers().filter(|&text| !texts[text].is_archived);
        index.usual_lead = usual(current.map(|text| index.rewordings.best[text][1]).collect());
        index
    }

    /// Where a pair may reword each other; nowhere if others do as much.
    pub(super) fn leads(&self, pair: [usize; 2]) -> &[Chain] {
        let has_source = pair.iter().any(|&text| self.texts[text].is_source);
        let least = least_lead(if has_source { 0.0 } else { self.usual_lead });
        self.rewordings.leads.get(&pair).filter(|it| it[0].evidence >= least).map_or(&[], |it| it)
    }

    /// Each source that a text may reword, with the two as a pair and the text's side in it.
    pub(super) fn sources_near(
        &self,
        text: usize,
    ) -> impl Iterator<Item = (usize, [usize; 2], usize)> {
        let paired = move |&it: &usize| (it, [it.min(text), it.max(text)], usize::from(it < text));
        self.sources.iter().map(paired).filter(|it| !self.leads(it.1).is_empty())
    }

    /// The tokens of a text that follow a source closely.
    pub(super) fn reworded_from_sources(&self, text: usize) -> Vec<Range<usize>> {
        let near = self.sources_near(text).flat_map(|(_, pair, side)| {
            let strong = self.leads(pair).iter().filter(|it| it.evidence >= LEAST_EVIDENCE / 2.0);
            strong.map(move |chain| chain.tokens(side))
        });
        near.collect()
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
    pub(super) fn writers_among(&self, texts: impl Iterator<Item = usize>) -> usize {
        let writer = |text: usize| self.texts[text].owner.ok_or(self.texts[text].document);
        let mut writers: Vec<_> = texts.map(writer).collect();
        writers.sort_unstable();
        writers.dedup();
        writers.len()
    }

    /// Takes the hash of the run from each token, with each text's between two `bounds`.
    fn add_shared_runs(&mut self, hashes: Vec<u64>, bounds: &[usize]) {
        let writers = self.writers_among(self.answers());
        for_each_group(
            hashes.len(),
            |share, places| {
                for (text, ends) in (0..).zip(bounds.windows(2)) {
                    let runs = (0..).zip(&hashes[ends[0]..ends[1]]).filter(|run| share.has(*run.1));
                    places.extend(runs.map(|(start, &hash)| (hash, (text, start))));
                }
            },
            |places: &[(u64, (u32, u32))]| {
                if places[0].1.0 != places[places.len() - 1].1.0 {
                    self.add_run(places, writers);
                }
            },
        );
    }

    /// Each place has the run's hash, its text and its first token.
    fn add_run(&mut self, places: &[(u64, (u32, u32))], all_writers: usize) {
        for &(_, (text, start)) in places {
            self.entries[text as usize].runs.push((start, self.runs.len() as u32));
        }
        let holders = places.chunk_by(|a, b| a.1.0 == b.1.0).map(|places| places[0].1.0);
        let (sources, answers): (Vec<u32>, Vec<u32>) =
            holders.partition(|&text| self.texts[text as usize].is_source);
        let writers = self.writers_among(answers.iter().map(|&text| text as usize));
        let is_majority = writers >= FEWEST_FOR_MAJORITY && 2 * writers > all_writers;
        let start = self.holders.len() as u32;
        self.holders.extend(sources.iter().chain(&answers));
        self.runs.push(Run {
            holders: start..self.holders.len() as u32,
            sources: sources.len() as u32,
            writers,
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

    /// Hands over each other text with the weights of its stretches, and the summed weight of those
    /// that are quotations or references instead. Then it starts afresh.
    pub fn drain(&mut self, entry: &Entry, mut visit: impl FnMut(usize, &[u64], u64)) {
        self.met.sort_unstable();
        let mut weights = Vec::new();
        for other in self.met.drain(..) {
            weights.clear();
            let mut in_citations = 0;
            for tokens in self.stretches[other].drain(..).flat_map(|it| entry.citing.pieces(it)) {
                match entry.citing.kind_of(&tokens) {
                    Kind::Verbatim => weights.push(entry.weight(tokens)),
                    _ => in_citations += entry.weight(tokens),
                }
            }
            visit(other, &weights, in_citations);
        }
    }
}
