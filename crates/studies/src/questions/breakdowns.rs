//! How are the clusters shared out within each value of a label, and over time?

use serde::{Deserialize, Serialize};
use textkin_cluster::Association;
use textkin_collection::{Labels, Roster};
use textkin_corpus::LabelColumn;

use super::Study;
use crate::plan::Plan;
use crate::{Halt, Obstacle, Solution};

const MOST_LABELS: usize = 20;
const MOST_VALUES: usize = 60;
/// Dates or numbers with more values than this are put in so many ranges.
const MOST_RANGES: usize = 12;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Breakdowns(pub Vec<Breakdown>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Breakdown {
    pub column: String,
    /// The label's values, or for dates and numbers their ranges in order.
    pub values: Vec<String>,
    /// By value and cluster.
    pub counts: Vec<Vec<usize>>,
    pub association: Option<Association>,
}

impl Breakdown {
    pub fn total(&self, value: usize) -> usize {
        self.counts[value].iter().sum()
    }

    /// Of the value's documents.
    pub fn share(&self, value: usize, cluster: usize) -> f64 {
        self.counts[value][cluster] as f64 / self.total(value) as f64
    }
}

/// Each row's title, and the places of its documents, of which there is at least one.
type Rows = Vec<(String, Vec<usize>)>;

/// Ranges of about equal size. Equal values stay together.
fn by_range(column: &LabelColumn, order: &[usize]) -> Rows {
    let value = |place: usize| column.values[place].as_deref().unwrap_or_default();
    let runs = Vec::from_iter(order.chunk_by(|&a, &b| value(a) == value(b)));
    let least = if runs.len() > MOST_RANGES { order.len().div_ceil(MOST_RANGES) } else { 1 };
    let mut ranges: Vec<Vec<usize>> = Vec::new();
    for run in runs {
        match ranges.last_mut().filter(|range| range.len() < least) {
            Some(range) => range.extend(run),
            None => ranges.push(run.to_vec()),
        }
    }
    let row = |range: Vec<usize>| match [range[0], range[range.len() - 1]].map(value) {
        [first, last] if first == last => (first.to_owned(), range),
        [first, last] => (format!("{first} to {last}"), range),
    };
    ranges.into_iter().map(row).collect()
}

/// The places of the columns that group the documents or date them.
pub fn columns_to_break_down(roster: &Roster) -> Vec<usize> {
    let labels = &roster.labels;
    let mut places = Vec::new();
    for column in labels.classifying().into_iter().take(MOST_LABELS).chain(labels.dates()) {
        let place = labels.find(&column.name).filter(|place| !places.contains(place));
        places.extend(place);
    }
    places
}

impl Study for Breakdowns {
    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Result<Self, Halt> {
        let (labels, places) = (&plan.roster.labels, columns_to_break_down(plan.roster));
        let solution = solution.filter(|_| !places.is_empty()).ok_or(Halt::NotAsked)?;
        if solution.count() < 2 {
            return Err(Obstacle::OneCluster.into());
        }
        let breakdown = |place: usize| {
            let column = &labels.columns[place];
            let rows = match &labels.orders[place] {
                Ok(order) => by_range(column, order),
                Err(_) => Labels::members(column, &plan.settings.unknown),
            };
            (2..=MOST_VALUES).contains(&rows.len()).then(|| {
                let mut counts = vec![vec![0; solution.count()]; rows.len()];
                for (counts, (_, members)) in counts.iter_mut().zip(&rows) {
                    members.iter().for_each(|&member| counts[solution.clusters[member]] += 1);
                }
                Breakdown {
                    column: column.name.clone(),
                    values: rows.into_iter().map(|row| row.0).collect(),
                    association: Association::of(&counts),
                    counts,
                }
            })
        };
        Ok(Self(places.into_iter().filter_map(breakdown).collect()))
    }
}
