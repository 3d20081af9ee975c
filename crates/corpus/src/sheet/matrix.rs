//! Distances that were worked out elsewhere, checked and made symmetric.

use serde::{Deserialize, Serialize};

use crate::item::Outcome;
use crate::limits::MAX_TABLE_ROWS;
use crate::names::quoted;
use crate::numbers::{Decimal, is_missing, is_number};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadyMatrix {
    pub name: String,
    /// At least two, all different.
    pub names: Vec<String>,
    /// The distances below the diagonal, row by row: (1, 0), (2, 0), (2, 1), (3, 0) and so on.
    /// All are finite, and none is negative.
    pub lower: Vec<f32>,
    /// What was guessed, or changed to make it a distance matrix.
    pub notes: Vec<String>,
}

impl ReadyMatrix {
    /// Whether a note says that it was made symmetric, or given a diagonal of zeros.
    pub fn is_about_mending(note: &str) -> bool {
        note.starts_with(NOT_SYMMETRIC) || note == NOT_ZEROS
    }
}

const NOT_SYMMETRIC: &str = "The matrix is not quite symmetric";
const NOT_ZEROS: &str =
    "The diagonal is not all zeros. Each item's distance from itself is taken as 0.";

/// How far the two directions of a pair may differ, as a share of the largest distance.
const SLIGHT_ASYMMETRY: f64 = 0.1;
/// Keeps sums of squares within an `f32`.
const LARGEST_DISTANCE: f64 = 1e15;

pub(super) fn check_count(n: usize) -> Outcome<()> {
    if n <= MAX_TABLE_ROWS {
        return Ok(());
    }
    Err(format!(
        "The matrix has {n} rows, and the limit is {MAX_TABLE_ROWS}. Use a sample of them."
    ))
}

/// Exports put an apostrophe before a name that a spreadsheet would run.
fn without_formula_guard(name: String) -> String {
    let bare = name.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    bare.map(str::to_owned).unwrap_or(name)
}

/// For cells such as `1.500`. The point marks thousands if others, such as `680`, are in the
/// hundreds and have no point.
fn doubtful_point<'a, Cells: Iterator<Item = &'a str>>(
    cells: &dyn Fn() -> Cells,
    notes: &mut Vec<String>,
) -> Option<Decimal> {
    let example = cells().find(|cell| cell.contains('.') && is_number(cell))?;
    let largest_whole = cells().filter_map(|cell| cell.parse::<u64>().ok()).max();
    if cells().any(|cell| cell.contains(',')) {
        return None;
    }
    Some(match largest_whole.filter(|whole| (100..1000).contains(whole)) {
        Some(whole) => {
            notes.push(format!(
                "Beside {whole}, the point in {} is read as marking thousands. If it is a decimal point, give every number its decimals.",
                quoted(example)
            ));
            Decimal::Comma
        }
        None => {
            notes.push(format!(
                "A point, as in {}, is read as a decimal point, not as marking thousands.",
                quoted(example)
            ));
            Decimal::Point
        }
    })
}

/// Builds the matrix from its cells, of which either triangle and the diagonal may be empty.
pub(super) fn build<'a>(
    name: &str,
    names: Vec<String>,
    cell: &dyn Fn(usize, usize) -> &'a str,
) -> Outcome<ReadyMatrix> {
    let n = names.len();
    check_count(n)?;
    let names: Vec<String> = names.into_iter().map(without_formula_guard).collect();
    let mut seen = std::collections::HashSet::new();
    if let Some(repeated) = names.iter().find(|&name| !seen.insert(name)) {
        return Err(format!(
            "The name {} stands on two rows. Give each row a name of its own.",
            quoted(repeated)
        ));
    }
    let pair = |i: usize, j: usize| format!("{} and {}", quoted(&names[i]), quoted(&names[j]));
    let all_cells = || (0..n).flat_map(|i| (0..n).map(move |j| cell(i, j)));
    let mut notes = Vec::new();
    let decimal = Decimal::of(all_cells()).or_else(|| doubtful_point(&all_cells, &mut notes));
    let value = |i: usize, j: usize| {
        let cell = cell(i, j);
        let problem = match decimal.unwrap_or(Decimal::Point).parse_either(cell) {
            None if is_missing(cell) => return Ok(None),
            None => "is not a number. Correct that cell",
            Some(_) if decimal.is_none() && cell.contains(',') => {
                "could have decimals or thousands. Save the numbers with a decimal point and without thousands separators"
            }
            // Rounding leaves such traces of zero.
            Some(value) if value < -1e-9 => {
                "is negative. Give distances, which are 0 or more, and not correlations"
            }
            Some(value) if value > LARGEST_DISTANCE => "is too large. Scale the distances down",
            Some(value) => return Ok(Some(value.max(0.0))),
        };
        Err(format!("The distance between {}, {}, {problem}.", pair(i, j), quoted(cell)))
    };

    let mut lower = Vec::new();
    let (mut largest, mut sum) = (0.0_f64, 0.0);
    let mut widest_gap = (0.0, 0, 0);
    // Some programs fill the unused triangle with zeros.
    let is_blank =
        |i, j| is_missing(cell(i, j)) || Decimal::Point.parse_either(cell(i, j)) == Some(0.0);
    let pairs = || (1..n).flat_map(|i| (0..i).map(move |j| (i, j)));
    let (below_blank, above_blank) =
        (pairs().all(|(i, j)| is_blank(i, j)), pairs().all(|(i, j)| is_blank(j, i)));
    for (i, j) in pairs() {
        let below = value(i, j)?.filter(|_| !below_blank || above_blank);
        let above = value(j, i)?.filter(|_| !above_blank || below_blank);
        let (Some(one), Some(other)) = (below.or(above), above.or(below)) else {
            return Err(format!(
                "The distance between {} is missing. Fill it in, or remove one of the two.",
                pair(i, j)
            ));
        };
        if (one - other).abs() > widest_gap.0 {
            widest_gap = ((one - other).abs(), i, j);
        }
        largest = largest.max(one).max(other);
        sum += one.midpoint(other);
        lower.push(one.midpoint(other) as f32);
    }

    let (gap, i, j) = widest_gap;
    let both_ways =
        format!("{} is {} one way and {} the other", pair(i, j), cell(i, j), cell(j, i));
    if gap > SLIGHT_ASYMMETRY * largest {
        return Err(format!(
            "The distance between {both_ways}. Make the matrix symmetric, or give only its lower triangle."
        ));
    } else if gap > 1e-9 * largest {
        notes.push(format!("{NOT_SYMMETRIC}, so the two directions are averaged. At worst, the distance between {both_ways}."));
    }
    let diagonal =
        (0..n).map(|i| Ok(value(i, i)?.unwrap_or(0.0))).sum::<Outcome<f64>>()? / n as f64;
    if diagonal > sum / lower.len() as f64 {
        return Err("Its diagonal is larger than its other cells, so it holds similarities. \
                    Turn them into distances first, for example as 1 minus the similarity."
            .into());
    } else if diagonal > 1e-9 * largest {
        notes.push(NOT_ZEROS.into());
    }
    Ok(ReadyMatrix { name: name.to_owned(), names, lower, notes })
}
