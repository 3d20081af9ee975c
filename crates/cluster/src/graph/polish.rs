//! Moves texts to the clusters whose words suit them.
//!
//! Each text in turn joins the cluster whose pooled words lose least information by it: the
//! sequential information bottleneck (Slonim, Friedman and Tishby 2002). Words are weighted by how
//! unevenly they spread over the clusters, which does a stop list's work in any language.

use wide::f32x4;

use super::Vectors;
use super::links::{Links, Tally};
use super::mixing::mixing;
use crate::labels::{cluster_count, sizes};

/// The words are weighed this many times, and the texts move up to twice after each.
const WEIGHINGS: usize = 4;
const PASSES: usize = 2;
/// Each word is imagined in this many more texts, spread as all words are.
const IMAGINED_TEXTS: f32 = 5.0;
/// What the whole vote of a text's links is worth, in nats for each word.
const LINKS_WORTH: f32 = 0.5;
/// Only this many clusters, those that its links favour, are tried for a text.
const MOST_TRIED: usize = 12;
/// Bounds the table of words by clusters. The rarest words are left out.
const MOST_CELLS: usize = 16_000_000;

/// No cluster is left empty.
pub(super) fn polish(labels: &mut [usize], links: &Links, words: &Vectors) {
    let k = cluster_count(labels);
    let terms = words.terms.min(MOST_CELLS / k.max(1));
    let rows = Vec::from_iter(
        words
            .rows
            .iter()
            .map(|row| &row[..row.partition_point(|entry| (entry.0 as usize) < terms)]),
    );
    let mut pools = Pools { k, cells: vec![0.0; terms * k], totals: vec![0.0; k] };
    let (mut tally, mut sizes) = (Tally::new(k), sizes(labels, k));
    let (mut shares, mut tried) = (Vec::new(), Vec::new());
    for _ in 0..WEIGHINGS {
        pools.fill(labels, |item| rows[item].iter().map(|entry| (entry.0, 1.0)));
        let weights = pools.unevenness();
        let shares_of = |item: usize| {
            let weighted =
                rows[item].iter().map(|&(term, own)| (term, own * weights[term as usize]));
            let total: f32 = weighted.clone().map(|entry| entry.1).sum();
            weighted.map(move |(term, weight)| (term, weight / total))
        };
        pools.fill(labels, shares_of);
        let mut moves = 0;
        for _ in 0..PASSES {
            for item in 0..labels.len() {
                let own = labels[item];
                let votes = links.rows[item].iter().map(|link| (labels[link.0 as usize], link.1));
                tally.shares(votes).clone_into(&mut tried);
                tried.sort_by(|a, b| b.1.total_cmp(&a.1));
                tried.truncate(MOST_TRIED);
                if sizes[own] == 1
                    || rows[item].is_empty()
                    || tried.iter().all(|vote| vote.0 == own)
                {
                    continue;
                }
                shares.clear();
                shares.extend(shares_of(item));
                pools.add(own, &shares, -1.0);
                let best = pools.best(&shares, &mut tried);
                pools.add(best, &shares, 1.0);
                labels[item] = best;
                sizes[own] -= 1;
                sizes[best] += 1;
                moves += usize::from(best != own);
            }
            if moves == 0 {
                return;
            }
        }
    }
}

/// How much of each word each cluster has.
struct Pools {
    k: usize,
    /// A row for each word.
    cells: Vec<f32>,
    totals: Vec<f64>,
}

impl Pools {
    fn fill<I: Iterator<Item = (u32, f32)>>(
        &mut self,
        labels: &[usize],
        words_of: impl Fn(usize) -> I,
    ) {
        self.cells.fill(0.0);
        self.totals.fill(0.0);
        for (item, &label) in labels.iter().enumerate() {
            for (term, amount) in words_of(item) {
                self.cells[term as usize * self.k + label] += amount;
                self.totals[label] += f64::from(amount);
            }
        }
    }

    fn add(&mut self, label: usize, shares: &[(u32, f32)], sign: f32) {
        for &(term, share) in shares {
            self.cells[term as usize * self.k + label] += sign * share;
        }
        self.totals[label] += f64::from(sign);
    }

    /// For each word, the divergence of its spread over the clusters from that of all words.
    fn unevenness(&self) -> Vec<f32> {
        let all: f64 = self.totals.iter().sum();
        let usual = Vec::from_iter(self.totals.iter().map(|total| (total / all.max(1.0)) as f32));
        let divergence = |users: &[f32]| {
            let total = users.iter().sum::<f32>() + IMAGINED_TEXTS;
            let log_where_absent = libm::logf(IMAGINED_TEXTS / total);
            let term = |(&users, &usual): (&f32, &f32)| {
                let share = (users + IMAGINED_TEXTS * usual) / total;
                share * if users > 0.0 { libm::logf(share / usual) } else { log_where_absent }
            };
            users.iter().zip(&usual).map(term).sum::<f32>().max(1e-6)
        };
        self.cells.chunks_exact(self.k).map(divergence).collect()
    }

    /// Of the clusters tried, each with its share of the links, the one that a text suits best.
    fn best(&self, shares: &[(u32, f32)], tried: &mut [(usize, f32)]) -> usize {
        for four in tried.chunks_mut(4) {
            let padded = [0, 1, 2, 3].map(|at| four[at.min(four.len() - 1)]);
            let totals = f32x4::from_array(padded.map(|(label, _)| self.totals[label] as f32));
            let by_links = f32x4::from_array(padded.map(|(_, share)| LINKS_WORTH * share));
            let mut scores = by_links - mixing(totals, 1.0);
            for &(term, share) in shares {
                let pooled = |at: usize| self.cells[term as usize * self.k + padded[at].0];
                scores +=
                    mixing(f32x4::from_array([pooled(0), pooled(1), pooled(2), pooled(3)]), share);
            }
            four.iter_mut().zip(scores.to_array()).for_each(|(one, score)| one.1 = score);
        }
        tried.iter().fold(tried[0], |best, &next| if next.1 > best.1 { next } else { best }).0
    }
}
