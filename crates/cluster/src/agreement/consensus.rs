//! Brings several solutions to one numbering, and takes their vote.

use super::table::Table;
use crate::labels::cluster_count;
use crate::numeric::greatest;

const MOST_ROUNDS: usize = 20;

pub(super) struct Alignment {
    /// Cohen's kappa between every two solutions, each pair matched on its own.
    pub cohen: Vec<Vec<Option<f64>>>,
    pub matched: Vec<Vec<usize>>,
    pub vote: Vec<usize>,
}

/// Matches every solution to the one that agrees most with the rest, then to the vote until it holds.
pub(super) fn align(solutions: &[Vec<usize>]) -> Alignment {
    let count = solutions.len();
    let mut cohen = vec![vec![None; count]; count];
    for i in 0..count {
        cohen[i][i] = (cluster_count(&solutions[i]) > 1).then_some(1.0);
        for j in 0..i {
            let kappa = super::matched_cohen_kappa(&solutions[i], &solutions[j]);
            (cohen[i][j], cohen[j][i]) = (kappa, kappa);
        }
    }
    let central = greatest(cohen.iter().map(|row| row.iter().flatten().sum())).0;
    let mut vote = solutions.get(central).cloned().unwrap_or_default();
    let mut matched = Vec::new();
    for _ in 0..MOST_ROUNDS {
        matched = solutions.iter().map(|labels| matched_to(&vote, labels)).collect();
        if !revote(&matched, &mut vote) {
            break;
        }
    }
    Alignment { cohen, matched, vote }
}

/// The labels in the target's numbering; clusters left over get new numbers.
pub(super) fn matched_to(target: &[usize], labels: &[usize]) -> Vec<usize> {
    let table = Table::new(labels, target);
    let mut numbers = vec![usize::MAX; table.rows.len()];
    for (own, theirs) in table.matching() {
        numbers[own] = theirs;
    }
    let unmatched = numbers.iter_mut().filter(|number| **number == usize::MAX);
    unmatched.zip(table.columns.len()..).for_each(|(number, fresh)| *number = fresh);
    labels.iter().map(|&label| numbers[label]).collect()
}

pub(super) fn votes_for(matched: &[Vec<usize>], item: usize, label: usize) -> usize {
    matched.iter().filter(|labels| labels[item] == label).count()
}

/// Moves each item to the label with most votes, leaving it where it is in a tie; true if any moved.
pub(super) fn revote(matched: &[Vec<usize>], vote: &mut [usize]) -> bool {
    let mut moved = false;
    for (item, winner) in vote.iter_mut().enumerate() {
        let mut most = votes_for(matched, item, *winner);
        for labels in matched {
            if labels[item] != *winner {
                let votes = votes_for(matched, item, labels[item]);
                if votes > most {
                    (*winner, most, moved) = (labels[item], votes, true);
                }
            }
        }
    }
    moved
}
