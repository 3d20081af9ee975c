//! The table behind each of Cohen's kappas.

use textkin_cluster::{cluster_count, matched_clusters};

use super::Solution;

/// Two methods' clusters against each other, matched as their own kappa matches them.
pub struct CrossTable {
    /// Their places among the methods.
    pub methods: [usize; 2],
    /// For each side, its clusters in the numbering of the consensus. The matched ones come first,
    /// and pair off in order.
    pub clusters: [Vec<usize>; 2],
    pub matched: usize,
    /// The documents' places, by row and column.
    pub cells: Vec<Vec<Vec<usize>>>,
}

impl Solution {
    pub fn pairs_of_methods(&self) -> impl Iterator<Item = [usize; 2]> {
        let count = self.clusterings.len();
        (0..count).flat_map(move |a| (a + 1..count).map(move |b| [a, b]))
    }

    pub fn cross_table(&self, methods: [usize; 2]) -> CrossTable {
        let [first, second] = methods.map(|at| &self.agreement.matched[at]);
        let mut pairs = matched_clusters(first, second);
        pairs.retain(|pair| first.contains(&pair.0) && second.contains(&pair.1));
        let side = |labels: &Vec<usize>, mut clusters: Vec<usize>| {
            let spare: Vec<usize> = (0..cluster_count(labels))
                .filter(|it| !clusters.contains(it) && labels.contains(it))
                .collect();
            clusters.extend(spare);
            clusters
        };
        let (rows, columns) = pairs.iter().copied().unzip();
        let clusters = [side(first, rows), side(second, columns)];
        let mut cells = vec![vec![Vec::new(); clusters[1].len()]; clusters[0].len()];
        for (document, labels) in first.iter().zip(second).enumerate() {
            let place = |side: usize, label| {
                clusters[side].iter().position(|other| other == label).unwrap_or(0)
            };
            cells[place(0, labels.0)][place(1, labels.1)].push(document);
        }
        CrossTable { methods, clusters, matched: pairs.len(), cells }
    }
}
