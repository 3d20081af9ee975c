//! How well the graph supports each number of clusters, and the rule that chooses one.

use super::axes::{Axes, MOST_AXES, SPARE_AXES};
use super::eights::Eights;
use super::links::Links;
use super::partition::{partition, partition_by_extremes, sums};
use crate::labels::sizes;
use crate::numeric::{dot, greatest, mean, square};
use crate::random::Random;

const FIRST_LIMIT: usize = 46;
/// The limit does not rise to clusters of fewer texts than this unless they lie apart: any few
/// one-line texts have a word in common.
const FEWEST_IN_A_THEME: usize = 10;
/// The silhouette of clusters that lie apart.
pub(super) const APART: f64 = 0.5;
/// Keeps a perfect silhouette, or an eigenvalue of 1, from deciding alone.
const NEARLY_ONE: f64 = 1.02;
/// A peak with this silhouette is taken as it is.
const SHARP: f64 = 0.65;
/// Otherwise each k is believed in proportion to this power of its support, times the square of
/// its silhouette.
const BELIEF: f64 = 8.0;
/// Clusters are sealed if each keeps this share of its links' weight.
const SEALED: f64 = 0.9;

/// The clusters for one k, before any polish.
pub(super) struct Candidate {
    pub k: usize,
    pub labels: Vec<usize>,
    pub silhouette: f64,
    pub support: f64,
    pub is_sealed: bool,
}

/// From 2 up to 46 or half of the texts, and on to 160 while the support holds up. The axes are
/// enough for all of them.
pub(super) fn candidates(links: &Links, seed: u64) -> (Vec<Candidate>, Axes) {
    let most = (links.len() / 2).clamp(2, MOST_AXES);
    let next = |&k: &usize| (k < most).then(|| most.min(k + (k / 8).max(1)));
    let mut ks = std::iter::successors(Some(2), next).peekable();
    let (mut found, mut limit) = (Vec::new(), FIRST_LIMIT.min(most));
    loop {
        let axes = Axes::new(links, limit);
        while let Some(k) = ks.next_if(|&k| k <= limit) {
            found.push(Candidate::new(links, &axes, k, seed));
        }
        let (peak, best) = greatest(found.iter().map(|candidate| candidate.support));
        let last = &found[found.len() - 1];
        let is_too_fine = links.len() < FEWEST_IN_A_THEME * 2 * limit && last.silhouette < APART;
        if limit == most || is_too_fine || last.support < 0.85 * best {
            // A sharp peak is worth finding exactly.
            let [below, above] =
                [peak.saturating_sub(1), (peak + 1).min(found.len() - 1)].map(|at| found[at].k);
            let (tried, is_sharp) = (found[peak].k, found[peak].silhouette >= SHARP);
            let between = (below + 1..above).filter(|&k| is_sharp && k != tried);
            found.extend(between.map(|k| Candidate::new(links, &axes, k, seed)));
            found.sort_by_key(|candidate| candidate.k);
            return (found, axes);
        }
        limit = most.min(2 * limit);
    }
}

/// The position of the k to recommend.
///
/// Where themes overlap the curve is flat, and its peak is an accident. The choice is then the k
/// that can expect to be least wrong: one that is half or twice the true k gets half of the credit.
pub(super) fn choose(candidates: &[Candidate]) -> usize {
    let peak = greatest(candidates.iter().map(|candidate| candidate.support)).0;
    let credit = |chosen: &Candidate| {
        let if_true = |other: &Candidate| {
            let nearness = chosen.k.min(other.k) as f64 / chosen.k.max(other.k) as f64;
            nearness * libm::pow(other.support, BELIEF) * square(other.silhouette.max(0.0))
        };
        candidates.iter().map(if_true).sum::<f64>()
    };
    let is_sharp = candidates[peak].silhouette >= SHARP;
    let chosen = if is_sharp { peak } else { greatest(candidates.iter().map(credit)).0 };
    // The support hardly notices a small group, however far it lies from all others.
    let finest = candidates.iter().rposition(|candidate| candidate.is_sealed);
    finest.filter(|_| candidates[chosen].is_sealed).unwrap_or(chosen)
}

/// Sealed clusters, if the graph has k that do about as well as `labels`; and otherwise `labels`.
/// k-means would rather split a large group than spend a cluster on a few texts.
pub(super) fn sealed_if_possible(
    links: &Links,
    axes: &Axes,
    labels: Vec<usize>,
    k: usize,
) -> Vec<usize> {
    // With k sealed clusters the k-th eigenvalue could be no lower.
    if k > MOST_AXES || axes.values[k - 1] < 2.0 * SEALED - 1.0 {
        return labels;
    }
    let other = partition_by_extremes(&axes.places(k, 0), k);
    let [own, others] = [&labels, &other].map(|labels| Weights::new(links, labels, k));
    let is_better =
        !own.is_sealed() && others.is_sealed() && others.modularity() >= SEALED * own.modularity();
    if is_better { other } else { labels }
}

impl Candidate {
    /// Modularity favours clusters that keep their links, and the silhouette those with gaps between
    /// them. Any smooth pattern halves well, so the silhouette counts for less where the k-th axis
    /// is one that a walk keeps long. Splinters are held against a k.
    fn new(links: &Links, axes: &Axes, k: usize, seed: u64) -> Self {
        let labels = partition(&axes.places(k, SPARE_AXES), k, &mut Random::new(seed, "themes"));
        let labels = sealed_if_possible(links, axes, labels, k);
        let (silhouette, weights) =
            (mean(&silhouettes(axes, &labels, k)), Weights::new(links, &labels, k));
        let support = weights.modularity().max(0.0)
            * evenness(&labels, k)
            * libm::pow(NEARLY_ONE - axes.values[k - 1].min(1.0), 0.2)
            / libm::pow(NEARLY_ONE - silhouette, 0.6);
        Self { k, labels, silhouette, support, is_sealed: weights.is_sealed() }
    }
}

/// The number of equal clusters that would have the same entropy, as a share of k.
fn evenness(labels: &[usize], k: usize) -> f64 {
    let shares = sizes(labels, k).into_iter().map(|size| size as f64 / labels.len() as f64);
    libm::exp(-shares.map(|share| share * libm::log(share)).sum::<f64>()) / k as f64
}

/// The weight of each cluster's links.
pub(super) struct Weights {
    all: Vec<f64>,
    within: Vec<f64>,
    /// The sum of the squares of the texts' own totals.
    squares: f64,
}

impl Weights {
    pub fn new(links: &Links, labels: &[usize], k: usize) -> Self {
        let mut weights = Self { all: vec![0.0; k], within: vec![0.0; k], squares: 0.0 };
        for (row, &label) in links.rows.iter().zip(labels) {
            let inside = row.iter().filter(|link| labels[link.0 as usize] == label);
            weights.within[label] += f64::from(inside.map(|link| link.1).sum::<f32>());
            let all = f64::from(row.iter().map(|link| link.1).sum::<f32>());
            weights.all[label] += all;
            weights.squares += square(all);
        }
        weights
    }

    /// For each cluster, the share that stays within it.
    pub fn shares_kept(&self) -> impl Iterator<Item = f64> {
        self.within.iter().zip(&self.all).map(|(within, all)| within / all.max(1e-9))
    }

    fn is_sealed(&self) -> bool {
        self.shares_kept().all(|share| share >= SEALED)
    }

    /// The share of all that lies within clusters, less that of links drawn at random.
    fn modularity(&self) -> f64 {
        let total = self.all.iter().sum::<f64>().max(1e-9);
        let by_chance = (dot(&self.all, &self.all) - self.squares) / square(total);
        self.within.iter().sum::<f64>() / total - by_chance
    }
}

/// On the first k axes, with the root mean square distance to each cluster, which takes no pairs.
pub(super) fn silhouettes(axes: &Axes, labels: &[usize], k: usize) -> Vec<f64> {
    let (places, sizes) = (axes.places(k, 0), sizes(labels, k));
    let mut silhouettes = vec![0.0; labels.len()];
    Eights::new(&places).for_each_row(&sums(&places, labels, k), |item, products| {
        let own = labels[item];
        if sizes[own] > 1 {
            let others = (0..k).filter(|&label| label != own);
            let likest =
                others.map(|label| products[label] / sizes[label] as f32).fold(-1.0, f32::max);
            let [inside, outside] = [(products[own] - 1.0) / (sizes[own] - 1) as f32, likest]
                .map(|cosine| (1.0 - cosine).max(1e-9).sqrt());
            silhouettes[item] = f64::from((outside - inside) / outside.max(inside));
        }
    });
    silhouettes
}
