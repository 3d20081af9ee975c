//! Two labellings of the same items, counted against each other.

use crate::assignment::cheapest_assignment;
use crate::labels::{cluster_count, sizes};
use crate::numeric::pairs;

/// A contingency table: the first labelling gives the rows, and the second the columns.
pub(crate) struct Table {
    n: usize,
    counts: Vec<usize>,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

impl Table {
    pub fn new(a: &[usize], b: &[usize]) -> Self {
        assert_eq!(a.len(), b.len(), "both labellings must cover the same items");
        let (rows, columns) = (sizes(a, cluster_count(a)), sizes(b, cluster_count(b)));
        let mut counts = vec![0; rows.len() * columns.len()];
        for (&row, &column) in a.iter().zip(b) {
            counts[row * columns.len() + column] += 1;
        }
        Self { n: a.len(), counts, rows, columns }
    }

    pub fn count(&self, row: usize, column: usize) -> usize {
        self.counts[row * self.columns.len() + column]
    }

    /// The (row, column) pairs that share the most items, one for each cluster of the side with fewer.
    pub fn matching(&self) -> Vec<(usize, usize)> {
        // Among equal matchings, the one with least chance agreement makes kappa independent of the
        // numbering. These costs are whole numbers, exact in an f64 up to 200,000 items.
        let weight = self.n as f64 * self.n as f64 + 1.0;
        let cost = |row: usize, column: usize| {
            self.rows[row] as f64 * self.columns[column] as f64
                - weight * self.count(row, column) as f64
        };
        let (rows, columns) = (self.rows.len(), self.columns.len());
        if rows <= columns {
            cheapest_assignment(rows, columns, cost).into_iter().enumerate().collect()
        } else {
            let chosen = cheapest_assignment(columns, rows, |column, row| cost(row, column));
            chosen.into_iter().zip(0..).collect()
        }
    }

    /// Cohen's kappa when the given rows and columns count as the same category.
    pub fn kappa(&self, matching: &[(usize, usize)]) -> Option<f64> {
        let n = self.n as f64;
        let agreed: f64 = matching.iter().map(|&(i, j)| self.count(i, j) as f64).sum();
        let expected: f64 =
            matching.iter().map(|&(i, j)| self.rows[i] as f64 * self.columns[j] as f64).sum();
        (expected < n * n).then(|| (agreed * n - expected) / (n * n - expected))
    }

    /// The pairs of items that are together in the first labelling, in the second, and in both.
    pub fn joined_pairs(&self) -> [f64; 3] {
        [&self.rows, &self.columns, &self.counts]
            .map(|sizes| sizes.iter().map(|&size| pairs(size)).sum())
    }
}

/// Cohen's kappa with the labels taken as given; `None` if both use one and the same label only.
pub fn cohen_kappa(a: &[usize], b: &[usize]) -> Option<f64> {
    let table = Table::new(a, b);
    let shared = table.rows.len().min(table.columns.len());
    table.kappa(&(0..shared).zip(0..).collect::<Vec<_>>())
}

/// The clusters of `a` and of `b` that count as the same, in the order of the former.
pub fn matched_clusters(a: &[usize], b: &[usize]) -> Vec<(usize, usize)> {
    let mut pairs = Table::new(a, b).matching();
    pairs.sort_unstable();
    pairs
}

/// Cohen's kappa after matching the cluster numbers; `None` if both have one cluster.
pub fn matched_cohen_kappa(a: &[usize], b: &[usize]) -> Option<f64> {
    let table = Table::new(a, b);
    table.kappa(&table.matching())
}

/// The adjusted Rand index (Hubert and Arabie 1985): 1 for the same partition, about 0 by chance.
pub fn adjusted_rand(a: &[usize], b: &[usize]) -> f64 {
    let [first, second, both] = Table::new(a, b).joined_pairs();
    if first == both && second == both {
        return 1.0;
    }
    let expected = first * second / pairs(a.len());
    (both - expected) / ((first + second) / 2.0 - expected)
}

/// Mutual information over the arithmetic mean of the two entropies, from 0 to 1.
pub fn normalised_mutual_information(a: &[usize], b: &[usize]) -> f64 {
    let table = Table::new(a, b);
    let entropy = |sizes: &Vec<usize>| -> f64 {
        let shares =
            sizes.iter().filter(|&&size| size > 0).map(|&size| size as f64 / a.len() as f64);
        shares.map(|share| -share * libm::log(share)).sum()
    };
    let apart = entropy(&table.rows) + entropy(&table.columns);
    if apart > 0.0 { (2.0 - 2.0 * entropy(&table.counts) / apart).clamp(0.0, 1.0) } else { 1.0 }
}
