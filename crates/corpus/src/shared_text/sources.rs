//! What each text shares with each source.

use super::FromSource;
use super::chance::{excess, in_words, stands_out};
use super::index::{Coverage, Index};

pub(super) fn search(index: &Index) -> Vec<FromSource> {
    let mut coverage = Coverage::new(index.texts.len());
    let mut listed = Vec::new();
    for text in index.answers() {
        let entry = &index.entries[text];
        for (tokens, run) in entry.shared_runs() {
            for &source in index.sources_with(run) {
                coverage.add(source as usize, tokens.clone());
            }
        }
        let (mut found, whole) = (Vec::new(), entry.whole());
        coverage.drain(entry, |source, passages| {
            let weight = passages.iter().sum();
            found.push(FromSource {
                text,
                source,
                share: weight as f64 / whole as f64,
                words: in_words(weight).round() as usize,
                longest: in_words(passages.iter().copied().max().unwrap_or(0)).round() as usize,
                stands_out: stands_out(excess(passages), in_words(whole), 0.0),
            });
        });
        found.sort_by(|a, b| b.share.total_cmp(&a.share));
        let mut found = found.into_iter();
        listed.extend(found.next());
        listed.extend(found.filter(|source| source.stands_out));
    }
    listed.sort_by(|a, b| b.share.total_cmp(&a.share));
    listed
}
