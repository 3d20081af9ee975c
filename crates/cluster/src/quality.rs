//! How distinct and how stable given clusters are, and what they go with.

use crate::DistanceMatrix;
use crate::agreement::Table;
use crate::labels::{cluster_count, members, renumbered, sizes};
use crate::methods::median_k_means::k_medoids;
use crate::numeric::{add_scaled, affordable, dot, greatest, mean, square};
use crate::random::Random;

/// Each item's silhouette (Rousseeuw 1987), from −1 to 1: how much nearer it is to its own cluster
/// than to the next. It is 0 for an item alone in its cluster, and where there is one cluster.
pub fn silhouettes(distances: &DistanceMatrix, labels: &[usize]) -> Vec<f64> {
    let n = distances.len();
    assert_eq!(labels.len(), n, "there must be one label for each item");
    let groups = members(labels, cluster_count(labels));
    let (mut own, mut next) = (vec![0.0; n], vec![f64::INFINITY; n]);
    for (cluster, group) in groups.iter().enumerate().filter(|(_, group)| !group.is_empty()) {
        let mut sums = vec![0.0; n];
        group.iter().for_each(|&member| add_scaled(&mut sums, 1.0, distances.row(member)));
        for (item, sum) in sums.into_iter().enumerate() {
            if labels[item] == cluster {
                own[item] = sum / (group.len().max(2) - 1) as f64;
            } else {
                next[item] = next[item].min(sum / group.len() as f64);
            }
        }
    }
    let silhouette = |item: usize| {
        let wider = own[item].max(next[item]);
        let defined = groups[labels[item]].len() > 1 && wider.is_finite() && wider > 0.0;
        if defined { (next[item] - own[item]) / wider } else { 0.0 }
    };
    (0..n).map(silhouette).collect()
}

/// Each cluster's mean Jaccard overlap with its best match when a resample is clustered afresh by
/// median k-means (Hennig 2007). `None` for a cluster of one, and where there is one cluster.
///
/// `distances` gives those among some items, in which to find so many clusters.
pub fn stability(
    distances: impl Fn(&[usize], usize) -> DistanceMatrix,
    labels: &[usize],
    seed: u64,
) -> Vec<Option<f64>> {
    let (n, k) = (labels.len(), cluster_count(labels));
    let mut random = Random::new(seed, "stability");
    let mut overlaps = vec![Vec::new(); k];
    for _ in 0..affordable(2e7, &[n, n + 50 * k], 20, 100) {
        // A bootstrap sample without its repeats, which would form tight clusters of their own.
        let mut sample: Vec<usize> = (0..n).map(|_| random.below(n)).collect();
        sample.sort_unstable();
        sample.dedup();
        let known: Vec<usize> = sample.iter().map(|&item| labels[item]).collect();
        let present = cluster_count(&renumbered(&known));
        if present < 2 || present == sample.len() {
            continue;
        }
        // Shuffled, so that ties are not settled in favour of the given order.
        let order = random.permutation(sample.len());
        let (sample, known): (Vec<usize>, Vec<usize>) =
            order.iter().map(|&i| (sample[i], known[i])).unzip();
        let found = k_medoids(&distances(&sample, present), present, 3, &mut random);
        let table = Table::new(&known, &found.labels);
        for (cluster, &size) in table.rows.iter().enumerate().filter(|&(_, &size)| size > 1) {
            let jaccard = |(other, &other_size): (usize, &usize)| {
                let shared = table.count(cluster, other);
                shared as f64 / (size + other_size - shared) as f64
            };
            overlaps[cluster].push(greatest(table.columns.iter().enumerate().map(jaccard)).1);
        }
    }
    overlaps.iter().map(|values| (!values.is_empty()).then(|| mean(values))).collect()
}

/// The share of the values' variance that the clusters explain, less the (k − 1)/(n − 1) that k
/// clusters explain by chance. It can be a little below 0. `None` if the values do not vary.
pub fn explained_variance(values: &[f64], labels: &[usize]) -> Option<f64> {
    assert_eq!(labels.len(), values.len(), "there must be one label for each value");
    let labels = renumbered(labels);
    let k = cluster_count(&labels);
    let offsets = centred(values)?;
    let mut sums = vec![0.0; k];
    labels.iter().zip(&offsets).for_each(|(&label, offset)| sums[label] += offset);
    let between: f64 =
        sums.iter().zip(sizes(&labels, k)).map(|(&sum, size)| square(sum) / size as f64).sum();
    let share = between / dot(&offsets, &offsets) - (k - 1) as f64 / (values.len() - 1) as f64;
    share.is_finite().then_some(share)
}

/// Spearman's rank correlation, ties sharing their mean rank. `None` if either list does not vary.
pub fn spearman(a: &[f64], b: &[f64]) -> Option<f64> {
    assert_eq!(a.len(), b.len(), "the lists must be of one length");
    let (a, b) = (centred(&ranks(a))?, centred(&ranks(b))?);
    Some((dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()).clamp(-1.0, 1.0))
}

fn centred(values: &[f64]) -> Option<Vec<f64>> {
    let centre = mean(values);
    let varies = values.iter().any(|&value| value != values[0]);
    varies.then(|| values.iter().map(|value| value - centre).collect())
}

fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    let mut ranks = vec![0.0; values.len()];
    let mut before = 0;
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        tied.iter().for_each(|&item| ranks[item] = before as f64 + (tied.len() + 1) as f64 / 2.0);
        before += tied.len();
    }
    ranks
}
