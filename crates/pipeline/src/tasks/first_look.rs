//! A provisional finding from a sample, or from excerpts, while a long run goes on.
//!
//! It is no [`Report`](crate::Report), so that nothing can export or save it.

use serde::{Deserialize, Serialize};
use textkin_cluster::{cluster_count, find_levels, sample_indices, ward};
use textkin_ncd::{Compressor, Text};

use super::{Compared, Work, Worker};
use crate::sizes::SizeStore;
use crate::space::Space;
use crate::words::{bytes, counted, number};
use crate::{Distance, Fingerprint, Settings};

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
    pub headline: String,
    pub basis: String,
    /// The names in each cluster.
    pub clusters: Vec<Vec<String>>,
}

impl TakeFirstLook {
    /// `None` where the whole run is short.
    pub fn new(texts: &[Compared], settings: &Settings) -> Option<Self> {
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
        let mut drawn: Vec<&Compared> = sample_indices(texts.len(), size as usize, seed)
            .into_iter()
            .map(|at| &texts[at])
            .collect();
        let mut seen = std::collections::HashSet::new();
        drawn.retain(|text| seen.insert(text.id));
        let named = drawn.iter().map(|text| (text.name.clone(), text.id)).collect();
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
fn excerpt(text: &str, bytes: usize) -> &[u8] {
    let start = text.len().saturating_sub(bytes) / 2;
    &text.as_bytes()[start..text.len().min(start + bytes)]
}

impl Work for TakeFirstLook {
    type Output = FirstLook;

    fn texts(&self) -> Vec<Fingerprint> {
        self.texts.iter().map(|text| text.1).collect()
    }

    fn run(&self, worker: &mut Worker) -> FirstLook {
        let (ids, count) = (self.texts(), self.texts.len());
        let wholes = worker.texts(&ids);
        let excerpts: Vec<Text> = ids
            .iter()
            .zip(&wholes)
            .map(|(id, whole)| Text { id: id.0, bytes: excerpt(whole, self.bytes) })
            .collect();
        // An engine of its own, since these are not the texts that the ids stand for.
        let sizes = textkin_ncd::Engine::new(Compressor::Fast).tile(&excerpts, &excerpts);
        let mut store = SizeStore::default();
        let columns = store.columns(&ids);
        for (x, row) in sizes.pairs.chunks(count).enumerate() {
            store.record(ids[x], sizes.singles[x], &columns, row);
        }
        let whole = Space::of_sizes(Fingerprint(0), (0..count).collect(), &store, &columns)
            .whole(Distance::Auto);
        let recommended = || {
            let levels = find_levels(whole.fitted.likeness()?, self.seed);
            levels.recommended.or(levels.levels.first().map(|level| level.k))
        };
        let k = self.k.or_else(recommended).unwrap_or(1).clamp(1, count);
        let labels = ward(&whole.to_cluster(k), k);
        let mut clusters = vec![Vec::new(); cluster_count(&labels)];
        labels
            .iter()
            .zip(&self.texts)
            .for_each(|(&label, text)| clusters[label].push(text.0.clone()));

        let headline = match (k, self.k) {
            (1, _) => "Provisional: no clusters stand out yet.".to_owned(),
            (_, None) => format!("Provisional: about {} so far.", counted(k, "cluster")),
            (_, Some(_)) => format!("Provisional: a first split into {}.", counted(k, "cluster")),
        };
        let which = if count < self.of {
            format!("{} of the {}", number(count), number(self.of))
        } else {
            format!("all {}", number(count))
        };
        let is_cut = wholes.iter().any(|whole| whole.len() > self.bytes);
        let how_much =
            if is_cut { format!(", at most {} of each", bytes(self.bytes)) } else { String::new() };
        let basis = format!(
            "This first look is at {which} texts{how_much}. The result may differ, so do not report it."
        );
        clusters.retain(|_| k > 1);
        FirstLook { headline, basis, clusters }
    }
}
