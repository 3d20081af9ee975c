//! What each text shares with each source.

use super::FromSource;
use super::chance::{excess, in_words, stands_out};
use super::index::{Coverage, Index};
use super::matching::Matching;

pub(super) fn search(index: &Index) -> Vec<FromSource> {
    let mut coverage = Coverage::new(index.texts.len());
    let words = |weight: u64| in_words(weight).round() as usize;
    let mut listed = Vec::new();
    for text in index.answers().filter(|&text| !index.texts[text].is_archived) {
        let entry = &index.entries[text];
        for (tokens, run) in entry.shared_runs() {
            for &source in index.sources_with(run) {
                coverage.add(source as usize, tokens.clone());
            }
        }
        let (mut found, whole) = (Vec::new(), entry.whole());
        coverage.drain(entry, |source, passages, in_citations| {
            let weight = passages.iter().sum();
            found.push(FromSource {
                text,
                source,
                share: weight as f64 / whole as f64,
                words: words(weight),
                longest: words(passages.iter().copied().max().unwrap_or(0)),
                reworded: 0,
                cited: words(in_citations),
                stands_out: stands_out(excess(passages), in_words(whole), 0.0),
            });
        });
        for (source, pair, side) in index.sources_near(text) {
            let matching = Matching::new(index, pair);
            if matching.is_reworded() {
                let reworded = words(matching.reworded(side));
                let known = found.iter().position(|it| it.source == source);
                let it = known.map(|at| found.remove(at)).unwrap_or_default();
                found.push(FromSource { text, source, reworded, stands_out: true, ..it });
            }
        }
        found.sort_by(|a, b| b.share.total_cmp(&a.share));
        let mut found = found.into_iter();
        listed.extend(found.next());
        listed.extend(found.filter(|source| source.stands_out));
    }
    listed.sort_by(|a, b| b.share.total_cmp(&a.share));
    listed
}
