//! What tells a table's clusters apart.

use textkin_collection::{Arrange, Subject};

use crate::Results;

pub struct ColumnProfile<'a> {
    pub column: &'a str,
    /// By cluster.
    pub means: Vec<f64>,
    /// The share of its variance that lies between the clusters.
    pub explained: f64,
}

impl Results {
    /// The most telling first. Empty unless a table has been clustered.
    pub fn column_profiles(&self) -> Vec<ColumnProfile<'_>> {
        let (Subject::Table { columns, values, .. }, Some(solution)) =
            (&self.subject, self.solution.ready())
        else {
            return Vec::new();
        };
        let (clusters, everyone) = (solution.members(), Vec::from_iter(0..self.names.len()));
        let profile = |(at, column): (usize, _)| {
            let mean = |rows: &Vec<usize>| {
                rows.iter().map(|&row| values.row(row)[at]).sum::<f64>() / rows.len() as f64
            };
            let (means, overall) = (Vec::from_iter(clusters.iter().map(mean)), mean(&everyone));
            let square = |value: f64| (value - overall) * (value - overall);
            let between: f64 = clusters
                .iter()
                .zip(&means)
                .map(|(rows, &mean)| rows.len() as f64 * square(mean))
                .sum();
            let total: f64 = values.rows().map(|row| square(row[at])).sum();
            let varies = values.rows().any(|row| row[at] != values.row(0)[at]);
            ColumnProfile {
                column: String::as_str(column),
                means,
                explained: if varies && total > 0.0 { (between / total).min(1.0) } else { 0.0 },
            }
        };
        let mut profiles: Vec<_> = columns.iter().enumerate().map(profile).collect();
        profiles.arrange_by(|a, b| b.explained.total_cmp(&a.explained));
        profiles
    }
}
