//! What texts share with each other. The index rates every pair, and the leading pairs are then
//! matched passage by passage, so that their figures are those of what is marked.

use std::cmp::Reverse;

use super::chance::{excess, in_words, stands_out, usual_excess};
use super::index::{Coverage, Index, Mark};
use super::{Pair, SideBySide};
use crate::Passage;
use crate::passages::{Side, Tile, tiles};

/// Pairs matched for each one listed, since the index's order is not quite the final one.
const MATCHED_PER_LISTED: usize = 2;

/// The pairs between owners, those within owners, and the collection's usual excess.
pub(super) fn search(index: &Index, most: usize) -> (Vec<Pair>, Vec<Pair>, f64) {
    let room = most.saturating_mul(MATCHED_PER_LISTED);
    let (mut between, mut within) = (Vec::new(), Vec::new());
    let mut second_best = Vec::new();
    let mut coverage = Coverage::new(index.texts.len());
    let mut last_seen_in = vec![None; index.runs.len()];
    for a in index.answers() {
        let (text, entry) = (&index.texts[a], &index.entries[a]);
        for (tokens, run) in entry.shared_runs() {
            let is_own = entry.marks[tokens.clone()].iter().all(|&mark| mark == Mark::Own);
            // A refrain counts once, however often the text repeats it.
            if is_own && !index.runs[run].is_common && last_seen_in[run].replace(a) != Some(a) {
                let others = index.answers_with(run).iter().map(|&b| b as usize);
                for b in others.filter(|&b| index.texts[b].document != text.document) {
                    coverage.add(b, tokens.clone());
                }
            }
        }
        let mut best = [0.0_f64; 2];
        coverage.drain(entry, |b, passages| {
            let excess = excess(passages);
            let is_within = text.owner.is_some() && text.owner == index.texts[b].owner;
            if !is_within {
                best = [best[0].max(excess), best[1].max(best[0].min(excess))];
            }
            if a < b {
                if is_within { &mut within } else { &mut between }.push((excess, [a, b]));
            }
        });
        second_best.push(best[1]);
        keep_best(&mut between, room);
        keep_best(&mut within, room);
    }
    let usual = usual_excess(second_best);
    let list = |rated: Vec<(f64, [usize; 2])>| {
        let mut pairs: Vec<Pair> =
            rated.into_iter().filter_map(|(_, texts)| measure(index, texts, usual)).collect();
        pairs.sort_by(|a, b| {
            b.excess.total_cmp(&a.excess).then(b.words.cmp(&a.words)).then(a.texts.cmp(&b.texts))
        });
        pairs.truncate(most);
        pairs
    };
    (list(between), list(within), usual)
}

fn keep_best(rated: &mut Vec<(f64, [usize; 2])>, room: usize) {
    if rated.len() > room {
        rated.select_nth_unstable_by(room, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        rated.truncate(room);
    }
}

/// `None` if no passage is left.
fn measure(index: &Index, texts: [usize; 2], usual: f64) -> Option<Pair> {
    let ([first, _], tiles) = matched(index, texts);
    let passages: Vec<u64> = tiles.iter().map(|tile| first.weight(tile.a, tile.len)).collect();
    let (weight, excess) = (passages.iter().sum(), excess(&passages));
    let shorter = index.entries[texts[0]].whole().min(index.entries[texts[1]].whole());
    Some(Pair {
        texts,
        shares: texts.map(|text| index.entries[text].share_of(weight)),
        words: in_words(weight).round() as usize,
        longest: in_words(*passages.iter().max()?).round() as usize,
        excess,
        stands_out: stands_out(excess, in_words(shorter), usual),
    })
}

pub(super) fn side_by_side(index: &Index, texts: [usize; 2]) -> SideBySide {
    let (sides, mut tiles) = matched(index, texts);
    tiles.sort_by_key(|tile| (Reverse(sides[0].weight(tile.a, tile.len)), tile.a));
    let passage = |tile: &Tile| Passage {
        a: sides[0].bytes(tile.a, tile.len),
        b: sides[1].bytes(tile.b, tile.len),
    };
    let marked = |mark: Mark| {
        [0, 1].map(|side| {
            let stretches = index.entries[texts[side]].marked(mark);
            stretches.map(|tokens| sides[side].bytes(tokens.start, tokens.len())).collect()
        })
    };
    SideBySide {
        passages: tiles.iter().map(passage).collect(),
        from_sources: marked(Mark::FromSource),
        boilerplate: marked(Mark::Boilerplate),
    }
}

fn matched(index: &Index, texts: [usize; 2]) -> ([Side; 2], Vec<Tile>) {
    let has_source = texts.iter().any(|&text| index.texts[text].is_source);
    let [mut a, mut b] = texts.map(|text| {
        let mut side = Side::new(index.texts[text].text);
        if !has_source {
            side.taken = index.entries[text].marks.iter().map(|&mark| mark != Mark::Own).collect();
        }
        side
    });
    // Matching is greedy, so it starts from the earlier text whichever is asked for first.
    let tiles = if texts[0] <= texts[1] {
        tiles(&mut a, &mut b)
    } else {
        tiles(&mut b, &mut a)
            .into_iter()
            .map(|tile| Tile { a: tile.b, b: tile.a, ..tile })
            .collect()
    };
    ([a, b], tiles)
}
