//! How well solutions agree with each other, and with labels known beforehand.

mod consensus;
mod kappa;
mod table;

use serde::{Deserialize, Serialize};

pub use kappa::{Kappa, fleiss_kappa, landis_koch};
pub(crate) use table::Table;
pub use table::{
    adjusted_rand, cohen_kappa, matched_clusters, matched_cohen_kappa,
    normalised_mutual_information,
};

use crate::labels::{appearance_order, cluster_count, renumbered};
use crate::random::Random;
use consensus::{align, matched_to, revote, votes_for};
use kappa::shuffle_count;

/// Several solutions side by side. Matrices and lists follow the order in which they were given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    pub fleiss: Kappa,
    pub cohen: Vec<Vec<Kappa>>,
    pub adjusted_rand: Vec<Vec<f64>>,
    pub nmi: Vec<Vec<f64>>,
    /// Each solution in the consensus's numbering. Clusters that the consensus lacks come after its own.
    pub matched: Vec<Vec<usize>>,
    /// The majority vote, numbered by first appearance. It can have fewer clusters than the solutions.
    pub consensus: Vec<usize>,
    /// For each item, the share of the solutions that put it where the consensus does.
    pub vote_share: Vec<f64>,
}

impl Agreement {
    /// The same in the numbering of some other clusters, which then also win the vote's ties.
    /// An item's share is of the solutions that put it where those clusters do.
    pub fn numbered_as(self, clusters: &[usize]) -> Self {
        let matched =
            Vec::from_iter(self.matched.iter().map(|own| matched_to(clusters, &renumbered(own))));
        let mut consensus = clusters.to_vec();
        revote(&matched, &mut consensus);
        let share = |(item, &label)| votes_for(&matched, item, label) as f64 / matched.len() as f64;
        let vote_share = clusters.iter().enumerate().map(share).collect();
        Self { matched, consensus, vote_share, ..self }
    }
}

/// Compares solutions for the same items. Neither their order nor their numbering matters.
pub fn agreement<S: AsRef<[usize]>>(solutions: &[S], seed: u64) -> Agreement {
    let given: Vec<Vec<usize>> =
        solutions.iter().map(|labels| renumbered(labels.as_ref())).collect();
    // Working in sorted order settles every tie the same way, whatever order was given.
    let mut sorted = given.clone();
    sorted.sort();
    let place: Vec<usize> =
        given.iter().map(|labels| sorted.partition_point(|other| other < labels)).collect();
    let found = align(&sorted);

    let (count, n) = (sorted.len(), found.vote.len());
    let k = sorted.iter().map(|labels| cluster_count(labels)).max().unwrap_or(0);
    let mut random = Random::new(seed, "agreement");
    let mut shuffled = sorted.clone();
    let chance: Vec<_> = (0..shuffle_count(count * (count + 8) / 2, n, k, k))
        .map(|_| {
            shuffled.iter_mut().for_each(|labels| random.shuffle(labels));
            kappas(&shuffled)
        })
        .collect();
    let cohen = |i: usize, j: usize| {
        let (a, b) = (place[i], place[j]);
        // Equal solutions share a place, but their chance level needs two separate shuffles.
        let b = if a == b && i != j { b + 1 } else { b };
        let shuffles = chance.iter().filter(|_| i != j).map(|shuffle| shuffle.1[a][b]);
        Kappa::new(found.cohen[a][b], shuffles)
    };

    let seen = [found.vote.as_slice(), &found.matched.concat()].concat();
    let numbers = appearance_order(&seen, cluster_count(&seen));
    let renumber = |labels: &[usize]| labels.iter().map(|&label| numbers[label]).collect();
    let share = |(item, &label)| votes_for(&found.matched, item, label) as f64 / count as f64;
    let measure = |index: fn(&[usize], &[usize]) -> f64| {
        square_table(count, |i, j| {
            index(&sorted[place[i].min(place[j])], &sorted[place[i].max(place[j])])
        })
    };
    Agreement {
        fleiss: Kappa::new(fleiss_kappa(&found.matched), chance.iter().map(|shuffle| shuffle.0)),
        cohen: square_table(count, cohen),
        adjusted_rand: measure(adjusted_rand),
        nmi: measure(normalised_mutual_information),
        matched: place.iter().map(|&at| renumber(&found.matched[at])).collect(),
        consensus: renumber(&found.vote),
        vote_share: found.vote.iter().enumerate().map(share).collect(),
    }
}

/// Fleiss' kappa and each pair's Cohen's kappa, after matching.
pub(crate) fn kappas(solutions: &[Vec<usize>]) -> (Option<f64>, Vec<Vec<Option<f64>>>) {
    let aligned = align(solutions);
    (fleiss_kappa(&aligned.matched), aligned.cohen)
}

fn square_table<T>(size: usize, cell: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    (0..size).map(|i| (0..size).map(|j| cell(i, j)).collect()).collect()
}

/// A solution held against known labels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub kappa: Kappa,
    pub adjusted_rand: f64,
    pub nmi: f64,
    /// `[known label][cluster]`: how many items have both.
    pub confusion: Vec<Vec<usize>>,
    /// For each cluster, the known label matched to it, if one was left.
    pub matching: Vec<Option<usize>>,
}

/// Compares a solution with known labels, keeping the numbering of both.
pub fn compare(truth: &[usize], solution: &[usize], seed: u64) -> Comparison {
    let table = Table::new(truth, solution);
    let (labels, clusters) = (table.rows.len(), table.columns.len());
    let pairs = table.matching();
    let mut matching = vec![None; clusters];
    pairs.iter().for_each(|&(label, cluster)| matching[cluster] = Some(label));
    let mut random = Random::new(seed, "comparison");
    let mut shuffled = solution.to_vec();
    let chance = (0..shuffle_count(4, truth.len(), labels, clusters)).map(|_| {
        random.shuffle(&mut shuffled);
        matched_cohen_kappa(truth, &shuffled)
    });
    Comparison {
        kappa: Kappa::new(table.kappa(&pairs), chance),
        adjusted_rand: adjusted_rand(truth, solution),
        nmi: normalised_mutual_information(truth, solution),
        confusion: (0..labels)
            .map(|i| (0..clusters).map(|j| table.count(i, j)).collect())
            .collect(),
        matching,
    }
}
