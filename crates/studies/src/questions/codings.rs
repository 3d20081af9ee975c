//! How far do two codings of the same documents agree?

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use textkin_cluster::cohen_kappa;
use textkin_corpus::LabelColumn;

use super::Study;
use crate::plan::Plan;
use crate::{Halt, Settings, Solution};

const MOST_COLUMNS: usize = 30;
const MOST_PAIRS: usize = 10;
const MOST_CODES: usize = 500;

/// There is at least one pair.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Codings(pub Vec<TwoCodings>);

/// Two label columns that mostly use the same values.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TwoCodings {
    /// Places among the roster's labels.
    pub columns: [usize; 2],
    /// How many documents have both.
    pub coded: usize,
    /// Cohen's, of the codes as they are: nothing is matched up.
    pub kappa: f64,
    /// The places of the documents that they code differently.
    pub disagreements: Vec<usize>,
}

/// Each document's code as a number that all columns share, whatever its letter case. `None` for a
/// column that is no coding, such as one of titles.
fn numbered(
    column: &LabelColumn,
    settings: &Settings,
    numbers: &mut BTreeMap<String, usize>,
) -> Option<Vec<Option<usize>>> {
    let mut own: BTreeMap<&String, Option<usize>> = BTreeMap::new();
    let mut codes = Vec::new();
    for value in &column.values {
        codes.push(value.as_ref().and_then(|value| {
            *own.entry(value).or_insert_with(|| {
                let next = numbers.len();
                let is_known = !settings.means_unknown(value);
                is_known.then(|| *numbers.entry(value.to_lowercase()).or_insert(next))
            })
        }));
        if own.len() > MOST_CODES {
            return None;
        }
    }
    (own.len() < codes.iter().flatten().count()).then_some(codes)
}

fn compared(columns: [usize; 2], [a, b]: [&[Option<usize>]; 2]) -> Option<TwoCodings> {
    let both = (0..a.len()).filter_map(|place| Some((place, (a[place]?, b[place]?))));
    let (places, (first, second)): (Vec<usize>, (Vec<usize>, Vec<usize>)) = both.unzip();
    let [ones, others] = [&first, &second].map(BTreeSet::from_iter);
    let shared = ones.intersection(&others).count();
    if shared < 2 || 2 * shared < ones.len().max(others.len()) {
        return None;
    }
    Some(TwoCodings {
        columns,
        coded: places.len(),
        kappa: cohen_kappa(&first, &second)?,
        disagreements: places.into_iter().filter(|&place| a[place] != b[place]).collect(),
    })
}

impl Study for Codings {
    const NEEDS_CLUSTERS: bool = false;

    fn plan(plan: &mut Plan, _: Option<&Solution>) -> Result<Self, Halt> {
        let (columns, mut numbers) = (&plan.roster.labels.columns, BTreeMap::new());
        // Labels that are read off the files' names are nobody's coding.
        let given = columns
            .iter()
            .enumerate()
            .filter(|(_, column)| !LabelColumn::is_from_names(&column.name));
        let codings = given.take(MOST_COLUMNS).filter_map(|(place, column)| {
            Some((place, numbered(column, plan.settings, &mut numbers)?))
        });
        let codings = Vec::from_iter(codings);
        let pairs = (0..codings.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let pairs = pairs.filter_map(|(a, b)| {
            let (a, b) = (&codings[a], &codings[b]);
            compared([a.0, b.0], [&a.1, &b.1])
        });
        let pairs = Vec::from_iter(pairs.take(MOST_PAIRS));
        if pairs.is_empty() { Err(Halt::NotAsked) } else { Ok(Self(pairs)) }
    }
}
