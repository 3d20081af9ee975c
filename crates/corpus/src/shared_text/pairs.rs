//! What texts share with each other. The index rates every pair, and the leading pairs are then
//! matched passage by passage, so that their figures are those of what is marked.

use std::cmp::Reverse;

use super::chance::{excess, in_words, stands_out, usual};
use super::index::{Coverage, Index, Mark};
use super::matching::Matching;
use super::reworded::keep_two_best;
use super::{Kind, Pair, SharedText};

/// Pairs matched for each one listed, since the index's order is not quite the final one.
const MATCHED_PER_LISTED: usize = 2;

/// The pairs that lead by one measure.
#[derive(Default)]
struct Leaders(Vec<(f64, [usize; 2])>);

impl Leaders {
    fn keep(&mut self, room: usize) {
        if self.0.len() > room {
            self.0.select_nth_unstable_by(room, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            self.0.truncate(room);
        }
    }
}

/// Fills in the lists of pairs, with up to `most` in each, and the usual excess.
pub(super) fn search(index: &Index, most: usize, found: &mut SharedText) {
    let room = most.saturating_mul(MATCHED_PER_LISTED);
    let is_within = |[a, b]: [usize; 2]| index.texts[a].has_owner_of(&index.texts[b]);
    // The first two are each between owners and within them.
    let [mut verbatim, mut reworded] = <[[Leaders; 2]; 2]>::default();
    let (mut cited, mut second_best) = (Leaders::default(), Vec::new());
    let mut coverage = Coverage::new(index.texts.len());
    let mut last_seen_in = vec![None; index.runs.len()];
    for a in index.answers() {
        let (text, entry) = (&index.texts[a], &index.entries[a]);
        for (tokens, run) in entry.shared_runs() {
            let is_own = entry.marks[tokens.clone()].iter().all(|&mark| mark == Mark::Own);
            // A refrain counts once, however often the text repeats it.
            if is_own && !index.runs[run].is_common && last_seen_in[run].replace(a) != Some(a) {
                let others = index.answers_with(run).iter().map(|&b| b as usize);
                for b in others.filter(|&b| text.pairs_with(&index.texts[b])) {
                    coverage.add(b, tokens.clone());
                }
            }
        }
        let mut best = [0.0; 2];
        coverage.drain(entry, |b, passages, in_citations| {
            let (excess, pair) = (excess(passages), [a.min(b), a.max(b)]);
            if !is_within(pair) {
                keep_two_best(&mut best, excess);
            }
            if a < b && !passages.is_empty() {
                verbatim[usize::from(is_within(pair))].0.push((excess, pair));
            }
            // Such a pair may yet stand out, if only one of the two marks the passage.
            if in_citations > 0 && !is_within(pair) {
                cited.0.push((in_words(in_citations), pair));
            }
        });
        second_best.extend((!text.is_archived).then_some(best[1]));
        verbatim.iter_mut().chain([&mut cited]).for_each(|leaders| leaders.keep(room));
    }
    found.usual_excess = usual(second_best);
    for (&pair, leads) in &index.rewordings.leads {
        if pair.iter().all(|&text| !index.texts[text].is_source) {
            reworded[usize::from(is_within(pair))].0.push((leads[0].evidence.into(), pair));
        }
    }
    reworded.iter_mut().for_each(|leaders| leaders.keep(room));

    let leaders = verbatim.into_iter().chain(reworded).chain([cited]);
    let mut pairs = Vec::from_iter(leaders.flat_map(|leaders| leaders.0).map(|rated| rated.1));
    pairs.sort_unstable();
    pairs.dedup();
    let mut pairs =
        Vec::from_iter(pairs.into_iter().map(|texts| measure(index, texts, found.usual_excess)));
    // Half of a reworded passage is the writer's own.
    let strength = |pair: &Pair| pair.excess + pair.reworded as f64 / 2.0;
    pairs.sort_by(|a, b| strength(b).total_cmp(&strength(a)).then(b.words.cmp(&a.words)));
    let listed = |within: bool| {
        let sharing = pairs.iter().filter(|pair| pair.words + pair.reworded > 0);
        sharing.filter(|pair| is_within(pair.texts) == within).take(most).cloned().collect()
    };
    (found.pairs, found.within_owners) = (listed(false), listed(true));
    pairs.retain(|pair| pair.quoted + pair.references > 0 && !is_within(pair.texts));
    pairs.sort_by_key(|pair| Reverse(pair.quoted + pair.references));
    pairs.truncate(most);
    found.citing_alike = pairs;
}

fn measure(index: &Index, texts: [usize; 2], usual: f64) -> Pair {
    let matching = Matching::new(index, texts);
    let passages = matching.weights(Kind::Verbatim);
    let (weight, excess) = (passages.iter().sum(), excess(&passages));
    let shorter = index.entries[texts[0]].whole().min(index.entries[texts[1]].whole());
    let words = |weight: u64| in_words(weight).round() as usize;
    let reworded = words(matching.reworded(0).min(matching.reworded(1)));
    Pair {
        texts,
        shares: texts.map(|text| index.entries[text].share_of(weight)),
        words: words(weight),
        longest: words(passages.iter().copied().max().unwrap_or(0)),
        reworded,
        quoted: words(matching.weights(Kind::Quotation).iter().sum()),
        references: words(matching.weights(Kind::Reference).iter().sum()),
        excess,
        stands_out: matching.is_reworded() || stands_out(excess, in_words(shorter), usual),
    }
}
