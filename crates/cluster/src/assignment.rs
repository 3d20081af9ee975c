//! The Hungarian method (Kuhn 1955), by shortest augmenting paths.

/// A different column for each row, at the least total of `cost(row, column)`.
///
/// Needs `rows ≤ columns` and finite costs; takes O(rows² × columns).
pub(crate) fn cheapest_assignment(
    rows: usize,
    columns: usize,
    cost: impl Fn(usize, usize) -> f64,
) -> Vec<usize> {
    let mut row_price = vec![0.0; rows];
    let mut column_price = vec![0.0; columns];
    let mut column_of = vec![0; rows];
    let mut owner: Vec<Option<usize>> = vec![None; columns];
    let mut reached_from = vec![0; columns];
    for newcomer in 0..rows {
        let mut path = vec![f64::INFINITY; columns];
        let mut open: Vec<usize> = (0..columns).collect();
        let mut closed = Vec::new();
        let (mut row, mut length) = (newcomer, 0.0);
        let mut column = loop {
            let mut nearest = 0;
            for (slot, &column) in open.iter().enumerate() {
                let through = length + cost(row, column) - row_price[row] - column_price[column];
                if through < path[column] {
                    (path[column], reached_from[column]) = (through, row);
                }
                // Among equals a free column ends the search soonest.
                let best = path[open[nearest]];
                if path[column] < best || (path[column] == best && owner[column].is_none()) {
                    nearest = slot;
                }
            }
            let column = open.swap_remove(nearest);
            length = path[column];
            let Some(displaced) = owner[column] else { break column };
            closed.push((displaced, column));
            row = displaced;
        };
        row_price[newcomer] += length;
        for (row, column) in closed {
            row_price[row] += length - path[column];
            column_price[column] -= length - path[column];
        }
        loop {
            let row = reached_from[column];
            owner[column] = Some(row);
            column = std::mem::replace(&mut column_of[row], column);
            if row == newcomer {
                break;
            }
        }
    }
    column_of
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn by_trying_all(costs: &[Vec<f64>], taken: u32) -> f64 {
        let Some((row, rest)) = costs.split_first() else { return 0.0 };
        (0..row.len())
            .filter(|column| taken & (1 << column) == 0)
            .map(|column| row[column] + by_trying_all(rest, taken | (1 << column)))
            .fold(f64::INFINITY, f64::min)
    }

    #[test]
    fn finds_the_optimum_that_exhaustive_search_finds() {
        let mut random = Random::new(1, "test");
        for _ in 0..300 {
            let rows = 1 + random.below(5);
            let columns = rows + random.below(3);
            let costs: Vec<Vec<f64>> = (0..rows)
                .map(|_| (0..columns).map(|_| random.below(9) as f64 - 4.0).collect())
                .collect();
            let mut chosen = cheapest_assignment(rows, columns, |i, j| costs[i][j]);
            let total: f64 = costs.iter().zip(&chosen).map(|(row, &j)| row[j]).sum();
            assert_eq!(total, by_trying_all(&costs, 0));
            chosen.sort_unstable();
            chosen.dedup();
            assert_eq!(chosen.len(), rows);
        }
    }
}
