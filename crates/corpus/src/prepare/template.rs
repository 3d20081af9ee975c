//! A template that most texts were written into: its lines, and its wording within lines.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::boilerplate::{SHORTEST_LINE, SharedLines, longest, majority};
use crate::tokens::{Unit, folded, is_word_char, tokens};

/// Fewer texts than this may have copied from one another.
const LEAST_TEXTS: usize = 5;
/// The share of the average text from which a template is removed.
const TELLING_SHARE: f64 = 0.02;
/// Most texts do not share this many words on end by chance.
const RUN: usize = 8;
/// Runs are sifted through samples first. One that most texts have is in fewer than so many texts
/// of so many about once in 100,000 times.
const SIEVES: [(usize, usize); 2] = [(5, 32), (94, 256)];

/// The same on every target, so that the sample is too.
fn hash(units: impl Iterator<Item = u64>) -> u64 {
    units.fold(0, |hash: u64, unit| {
        (hash.rotate_left(23) ^ unit).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

/// Each run of words, whatever its letter case, punctuation, line breaks and numbers.
fn runs(text: &str) -> Vec<(u64, Range<usize>)> {
    let mut words: Vec<(u64, Range<usize>)> = Vec::new();
    let mut lengths = Vec::new();
    for (span, unit) in tokens(text) {
        let word = &text[span.clone()];
        let is_number = word.chars().all(char::is_numeric);
        // A row of numbers is one blank that was filled in.
        match words.last_mut() {
            Some((0, blank)) if is_number => blank.end = span.end,
            _ => {
                words.push((if is_number { 0 } else { hash(folded(word).map(u64::from)) }, span));
                lengths.push(if unit == Unit::Letter { 3 * RUN } else { RUN });
            }
        }
    }
    let run_from = |(start, length): (usize, usize)| {
        let run = words.get(start..start + length)?;
        Some((hash(run.iter().map(|word| word.0)), run[0].1.start..run[length - 1].1.end))
    };
    lengths.into_iter().enumerate().filter_map(run_from).collect()
}

/// The runs that at least `least` of the texts have.
fn common_runs(texts: &[&str], least: usize) -> HashSet<u64> {
    let sieves = SIEVES.into_iter().filter(|&(_, size)| size < texts.len());
    let mut likely: Option<HashSet<u64>> = None;
    for (least, size) in sieves.chain([(least, texts.len())]) {
        let is_likely = |run: &u64| likely.as_ref().is_none_or(|likely| likely.contains(run));
        let mut counts: HashMap<u64, usize> = HashMap::default();
        for text in &texts[..size] {
            let own: HashSet<u64> =
                runs(text).into_iter().map(|run| run.0).filter(is_likely).collect();
            own.into_iter().for_each(|run| *counts.entry(run).or_default() += 1);
        }
        counts.retain(|_, count| *count >= least);
        if likely.insert(counts.into_keys().collect()).is_empty() {
            break;
        }
    }
    likely.unwrap_or_default()
}

pub(super) struct Template<'a> {
    lines: SharedLines<'a>,
    runs: HashSet<u64>,
    /// The text that has most of it.
    example: &'a str,
}

impl<'a> Template<'a> {
    pub fn find(texts: &[&'a str]) -> Option<Self> {
        // Copies of one text count once, and no order of the files changes the sample.
        let mut texts = texts.to_vec();
        texts.sort_by_cached_key(|&text| (hash(text.bytes().map(u64::from)), text));
        texts.dedup();
        let least = majority(texts.len()).max(LEAST_TEXTS);
        if texts.len() < least {
            return None;
        }
        let runs = common_runs(&texts, least);
        let lines = SharedLines::among(&texts, least).without_stock_replies();
        if runs.is_empty() && lines.is_empty() {
            return None;
        }
        let mut template = Self { lines, runs, example: "" };
        let removed: Vec<usize> = texts
            .iter()
            .map(|text| text.len().saturating_sub(template.remove_from(text).len()))
            .collect();
        template.example = texts.iter().zip(&removed).max_by_key(|(_, bytes)| **bytes)?.0;
        let shares =
            texts.iter().zip(&removed).map(|(text, &bytes)| bytes as f64 / text.len() as f64);
        let shares: Vec<f64> = shares.collect();
        let is_telling = shares.iter().sum::<f64>() >= TELLING_SHARE * texts.len() as f64;
        (is_telling && !template.is_a_work_in_versions(&texts, &shares)).then_some(template)
    }

    /// Drafts and witnesses of one work are mostly shared wording too. But they alter it, each in
    /// its own places, where those who fill in a template only add to it.
    fn is_a_work_in_versions(&self, texts: &[&str], shares: &[f64]) -> bool {
        let alters = |text: &str| {
            let held: HashSet<u64> = self.runs_of(text).map(|run| run.0).collect();
            self.runs.len() - held.len() >= RUN
        };
        let made_of_it = texts.iter().zip(shares).filter(|(_, share)| **share > 0.5);
        let altering = made_of_it.filter(|(text, _)| alters(text)).count();
        altering * 2 > shares.iter().filter(|&&share| share > 0.0).count()
    }

    fn runs_of(&self, text: &str) -> impl Iterator<Item = (u64, Range<usize>)> {
        let runs = if self.runs.is_empty() { Vec::new() } else { runs(text) };
        runs.into_iter().filter(|run| self.runs.contains(&run.0))
    }

    /// Where its runs stand in the text, joined where only punctuation is between them.
    fn stretches(&self, text: &str) -> Vec<Range<usize>> {
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for (_, run) in self.runs_of(text) {
            match stretches.last_mut() {
                Some(last) if !text[last.end..run.start.max(last.end)].contains(is_word_char) => {
                    last.end = last.end.max(run.end)
                }
                _ => stretches.push(run),
            }
        }
        stretches
    }

    pub fn remove_from(&self, text: &str) -> String {
        let (mut kept, mut end) = (String::with_capacity(text.len()), 0);
        for stretch in self.stretches(text) {
            let Range { start, end: next } = with_its_punctuation(text, stretch);
            if start < next {
                kept.push_str(&text[end..start.max(end)]);
                if text[..next].ends_with('\n') && !kept.is_empty() && !kept.ends_with('\n') {
                    kept.truncate(kept.trim_end().len());
                    kept.push('\n');
                }
                end = next;
            }
        }
        self.lines.remove_from(&(kept + &text[end..]))
    }

    /// To show what was removed.
    pub fn passages(&self) -> Vec<String> {
        let stretches = self.stretches(self.example).into_iter();
        let lines = stretches.flat_map(|stretch| self.example[stretch].lines().map(str::trim));
        let is_new = |line: &&str| !self.lines.iter().any(|whole| whole.contains(line));
        longest(lines.filter(|line| !line.is_empty()).filter(is_new).chain(self.lines.iter()))
    }
}

/// Takes in the marks and rules round a stretch. A word or two of a line that it runs into, such as
/// the next speaker's name, stay with that line.
fn with_its_punctuation(text: &str, Range { mut start, mut end }: Range<usize>) -> Range<usize> {
    let gap_before = |at: usize| &text[text[..at].trim_end_matches(|c| !is_word_char(c)).len()..at];
    let gap_after = |at: usize| text[at..].split(is_word_char).next().unwrap_or_default();
    let opens_line = |at: usize| gap_before(at).len() == at || gap_before(at).contains('\n');
    let ends_line = |at: usize| gap_after(at).contains('\n');
    if let Some(length @ ..SHORTEST_LINE) =
        text[start..end].find('\n').filter(|_| !opens_line(start))
    {
        start += length + 1;
    }
    if let Some(last) = text[start..end].rfind('\n').filter(|_| !ends_line(end))
        && end - (start + last) <= SHORTEST_LINE
    {
        end = start + last;
    }
    let (before, after) = (gap_before(start), gap_after(end));
    let own_before = match before.find('\n') {
        _ if before.len() == start => 0,
        Some(line_end) => line_end + 1,
        None => before.rfind(' ').map_or(before.len(), |space| space + 1),
    };
    let through = after.rfind('\n').or_else(|| after.rfind(' ')).map_or(after.len(), |at| at + 1);
    start - before.len() + own_before..end + through
}
