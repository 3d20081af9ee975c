//! Pearson's test of whether the rows and columns of a table of counts are independent.

use serde::{Deserialize, Serialize};

/// Cochran's (1954) rule: no expected count under 1, and at most a fifth under this.
const SMALL: f64 = 5.0;
const LEVEL: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Association {
    /// Without Yates' correction.
    pub chi_squared: f64,
    pub degrees_of_freedom: usize,
    pub p_value: f64,
    pub cramers_v: f64,
    /// Haberman's (1973) adjusted ones, which are about standard normal. 0 in an empty row or column.
    pub residuals: Vec<Vec<f64>>,
    /// Whether the expected counts are too small for the p-value.
    pub has_small_cells: bool,
}

impl Association {
    /// `None` unless two rows and two columns have something in them.
    pub fn of(counts: &[Vec<usize>]) -> Option<Self> {
        let rows = Vec::from_iter(counts.iter().map(|row| row.iter().sum::<usize>() as f64));
        let column = |at: usize| counts.iter().map(|row| row[at]).sum::<usize>() as f64;
        let columns = Vec::from_iter((0..counts.first()?.len()).map(column));
        let [height, width] =
            [&rows, &columns].map(|sums| sums.iter().filter(|&&sum| sum > 0.0).count());
        if height < 2 || width < 2 {
            return None;
        }
        let all: f64 = rows.iter().sum();
        let (mut chi_squared, mut small, mut least) = (0.0, 0, all);
        let mut residuals = vec![vec![0.0; columns.len()]; rows.len()];
        for (row, row_sum) in rows.iter().enumerate().filter(|row| *row.1 > 0.0) {
            for (column, column_sum) in columns.iter().enumerate().filter(|it| *it.1 > 0.0) {
                let expected = row_sum * column_sum / all;
                let excess = counts[row][column] as f64 - expected;
                chi_squared += excess * excess / expected;
                residuals[row][column] =
                    excess / (expected * (1.0 - row_sum / all) * (1.0 - column_sum / all)).sqrt();
                (small, least) = (small + usize::from(expected < SMALL), least.min(expected));
            }
        }
        let degrees_of_freedom = (height - 1) * (width - 1);
        Some(Self {
            chi_squared,
            degrees_of_freedom,
            p_value: upper_tail(chi_squared, degrees_of_freedom),
            cramers_v: (chi_squared / all / (height.min(width) - 1) as f64).sqrt().min(1.0),
            residuals,
            has_small_cells: least < 1.0 || 5 * small > height * width,
        })
    }

    pub fn is_significant(&self) -> bool {
        !self.has_small_cells && self.p_value < LEVEL
    }

    /// The rows and columns of the cells that hold more than chance allows, with Bonferroni's
    /// correction for their number. The greatest residual comes first.
    pub fn excesses(&self) -> Vec<[usize; 2]> {
        let residual = |[row, column]: [usize; 2]| self.residuals[row][column];
        let (height, width) = (self.residuals.len(), self.residuals[0].len());
        let mut cells = Vec::from_iter((0..height * width).map(|at| [at / width, at % width]));
        let bound = LEVEL / cells.len() as f64;
        cells
            .retain(|&at| residual(at) > 0.0 && upper_tail(residual(at) * residual(at), 1) < bound);
        cells.sort_by(|&a, &b| residual(b).total_cmp(&residual(a)));
        cells
    }
}

/// Of the χ² distribution, by the finite sum that whole degrees of freedom allow.
fn upper_tail(value: f64, degrees: usize) -> f64 {
    let (half, start) = (value / 2.0, (degrees % 2) as f64 / 2.0);
    if half <= 0.0 {
        return 1.0;
    }
    let term = |step: usize| {
        let power = start + step as f64;
        libm::exp(power * libm::log(half) - half - libm::lgamma(power + 1.0))
    };
    let rest = if start > 0.0 { libm::erfc(half.sqrt()) } else { 0.0 };
    (rest + (0..degrees / 2).map(term).sum::<f64>()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_close(found: f64, expected: f64) -> bool {
        (found / expected - 1.0).abs() < 1e-8
    }

    /// From `scipy.stats.chi2.sf`.
    #[test]
    fn tails_are_scipys() {
        for (value, degrees, expected) in [
            (3.84, 1, 0.050_043_521_248_705),
            (0.5, 3, 0.918_891_411_654_676),
            (40.0, 7, 1.258_790_387_371_308e-6),
            (900.0, 1_000, 0.989_282_761_908_710),
            (1_200.0, 999, 1.112_935_044_825_893e-5),
            (0.0, 4, 1.0),
        ] {
            assert!(is_close(upper_tail(value, degrees), expected), "{value} on {degrees}");
        }
    }

    /// From SciPy's `chi2_contingency` and `association`, on the table without its empty lines.
    #[test]
    fn a_table_is_tested_as_scipy_tests_it() {
        let found = Association::of(&[vec![20, 5, 0, 10], vec![0; 4], vec![8, 17, 0, 3]]).unwrap();
        assert!(is_close(found.chi_squared, 14.863_261_738_261_734));
        assert!(is_close(found.p_value, 0.000_592_220_889_137_266_5));
        assert!(is_close(found.cramers_v, 0.485_720_896_705_317_8));
        assert!(is_close(found.residuals[0][1], -3.841_186_24));
        assert_eq!((found.degrees_of_freedom, found.excesses()), (2, vec![[2, 1]]));
        assert!(found.is_significant());
    }

    #[test]
    fn small_and_degenerate_tables_claim_nothing() {
        let small = Association::of(&[vec![4, 0], vec![0, 4]]).unwrap();
        assert!(small.p_value < LEVEL && !small.is_significant());
        assert_eq!(Association::of(&[vec![4, 3], vec![0, 0]]), None);
        assert_eq!(Association::of(&[]), None);
    }
}
