//! A provisional finding from a sample, or from excerpts, while a long run goes on.
//!
//! It is no part of the [`Results`](crate::Results), so that nothing can export or save it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::graph::{cluster_into, find_themes};
use textkin_cluster::{cluster_count, sample_indices};
use textkin_collection::{Roster, Segment};
use textkin_jobs::{Fingerprint, Needs, Scheduler, Work, Worker};
use textkin_likeness::{Distance, Distinct, Focus, Pairs, Space, repetition_of};
use textkin_ncd::{Compressor, Text};
use textkin_signals::Sizes;

use crate::Settings;

/// Less work than this is over before anyone could read a first look.
const LEAST_WORK: u64 = 400 << 20;
const SHARE_OF_WORK: u64 = 100;
const MOST_WORK: u64 = 60 << 20;
/// Texts are left out before they are cut shorter than this.
const SHORTEST_EXCERPT: u64 = 3_000;
const FEWEST_TEXTS: u64 = 24;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TakeFirstLook {
    texts: Vec<(String, Fingerprint)>,
    /// The length of each excerpt.
    bytes: usize,
    /// How many texts there are in all.
    of: usize,
    k: Option<usize>,
    seed: u64,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstLook {
    pub is_k_given: bool,
    /// How many texts there are in all.
    pub of: usize,
    /// The length of each excerpt, if any text is longer.
    pub cut_to: Option<usize>,
    /// The names in each cluster.
    pub clusters: Vec<Vec<String>>,
}

/// It goes ahead of the work that is wanted already.
pub fn first_look(
    scheduler: &mut Scheduler,
    roster: &Roster,
    settings: &Settings,
) -> Option<Arc<FirstLook>> {
    let work = TakeFirstLook::new(roster.texts(), settings)?;
    let later = std::mem::take(&mut scheduler.wanted);
    let look = scheduler.ask(work);
    scheduler.wanted.extend(later);
    look
}

impl TakeFirstLook {
    /// `None` where the whole run is short.
    fn new(texts: &[Segment], settings: &Settings) -> Option<Self> {
        let (count, all_bytes) =
            (texts.len() as u64, texts.iter().map(|text| text.bytes as u64).sum::<u64>());
        let work = settings.compressor.work(0, count * all_bytes, 0);
        if work < LEAST_WORK || count < 4 {
            return None;
        }
        let budget = (work / SHARE_OF_WORK).min(MOST_WORK);
        let size = (budget / SHORTEST_EXCERPT.min(all_bytes / count + 100))
            .isqrt()
            .clamp(FEWEST_TEXTS, 300)
            .min(count);
        let seed = settings.seed.into();
        let mut drawn: Vec<&Segment> = sample_indices(texts.len(), size as usize, seed)
            .into_iter()
            .map(|at| &texts[at])
            .collect();
        let mut seen = std::collections::HashSet::new();
        drawn.retain(|text| seen.insert(text.text_id));
        let named = drawn.iter().map(|text| (text.name.clone(), text.text_id)).collect();
        // Planning and indexing a text cost as much as a few pairs.
        let bytes = (budget / (size * (size + 8))).max(SHORTEST_EXCERPT) as usize;
        (drawn.len() >= 4).then_some(Self {
            texts: named,
            bytes,
            of: texts.len(),
            k: settings.k,
            seed,
        })
    }
}

/// From the middle, since openings are often alike.
fn excerpt(text: &str, bytes: usize) -> &str {
    let start = text.len().saturating_sub(bytes) / 2;
    &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + bytes)]
}

impl Work for TakeFirstLook {
    type Output = FirstLook;

    fn needs(&self) -> Needs {
        Needs::texts(&Vec::from_iter(self.texts.iter().map(|text| text.1)))
    }

    fn run(&self, worker: &mut Worker) -> FirstLook {
        let (ids, count) = (Vec::from_iter(self.texts.iter().map(|text| text.1)), self.texts.len());
        let wholes = worker.texts(&ids);
        let excerpts = Vec::from_iter(wholes.iter().map(|whole| excerpt(whole, self.bytes)));
        let as_bytes =
            ids.iter().zip(&excerpts).map(|(id, it)| Text { id: id.0, bytes: it.as_bytes() });
        let as_bytes = Vec::from_iter(as_bytes);
        // An engine of its own, since these are not the texts that the ids stand for.
        let sizes = textkin_ncd::Engine::new(Compressor::Fast).tile(&as_bytes, &as_bytes);
        let sizes = Arc::new(Sizes::of_square(sizes));
        let neighbours = Space::new(
            Distance::Auto,
            Distinct::of(0..count),
            Pairs::Sizes(sizes.clone()),
            &sizes.alone,
        )
        .neighbours();
        let recommended = || {
            let repetition = repetition_of(&excerpts, Focus::Both, self.seed);
            let themes = find_themes(&neighbours, None, Some(&repetition), self.seed);
            themes.recommended.or(themes.levels.first().map(|level| level.k))
        };
        let k = self.k.or_else(recommended).unwrap_or(1).clamp(1, count);
        let labels = cluster_into(&neighbours, None, k, self.seed);
        let mut clusters = vec![Vec::new(); cluster_count(&labels)];
        labels
            .iter()
            .zip(&self.texts)
            .for_each(|(&label, text)| clusters[label].push(text.0.clone()));
        let cut_to = wholes.iter().any(|whole| whole.len() > self.bytes).then_some(self.bytes);
        FirstLook { is_k_given: self.k.is_some(), of: self.of, cut_to, clusters }
    }
}
