//! Carries what is known of some texts along the links to the others.

use serde::{Deserialize, Serialize};

use super::Neighbours;
use super::links::{Links, Tally};
use crate::cohen_kappa;
use crate::labels::{cluster_count, sizes};

/// Passes over the texts before a vote is taken as settled.
const ROUNDS: usize = 10;
/// A text is placed between up to this many of its placed neighbours.
const ANCHORS: usize = 3;

/// Each text without a label takes the one with the most weight among its links. One that no link
/// leads to takes the commonest.
pub fn carry_labels(neighbours: &Neighbours, known: &[Option<usize>]) -> Vec<usize> {
    let links = Links::new(neighbours);
    let (mut tally, commonest) = tally_and_commonest(known);
    let mut vote = |item: usize, labels: &[Option<usize>]| {
        tally.winner(
            links.rows[item].iter().filter_map(|link| Some((labels[link.0 as usize]?, link.1))),
        )
    };
    let mut labels = spread(&links, known, &mut vote);
    for _ in 0..ROUNDS {
        let mut has_moved = false;
        for item in (0..labels.len()).filter(|&item| known[item].is_none()) {
            let label = vote(item, &labels);
            has_moved |= std::mem::replace(&mut labels[item], label) != label;
        }
        if !has_moved {
            break;
        }
    }
    labels.into_iter().map(|label| label.unwrap_or(commonest)).collect()
}

/// Each text without a place gets one beside its strongest placed link, drawn a little towards the
/// next: halfway between two groups would be a place where nothing belongs. One that no link leads
/// to lies in the middle.
pub fn carry_places(neighbours: &Neighbours, known: &[Option<[f64; 2]>]) -> Vec<[f64; 2]> {
    let mut links = Links::new(neighbours);
    links.rows.iter_mut().for_each(|row| row.sort_by(|a, b| b.1.total_cmp(&a.1)));
    let between = |item: usize, places: &[Option<[f64; 2]>]| {
        let placed = links.rows[item].iter().filter_map(|link| places[link.0 as usize]);
        let mut anchors = Vec::from_iter(placed.take(2 * ANCHORS));
        let first = *anchors.first()?;
        let gap = |place: &[f64; 2]| libm::hypot(place[0] - first[0], place[1] - first[1]);
        anchors.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        anchors.truncate(ANCHORS);
        Some(middle(&anchors))
    };
    let middle = middle(&Vec::from_iter(known.iter().flatten().copied()));
    spread(&links, known, between).into_iter().map(|place| place.unwrap_or(middle)).collect()
}

fn middle(places: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|axis| {
        places.iter().map(|place| place[axis]).sum::<f64>() / places.len().max(1) as f64
    })
}

/// Fills in the texts in waves outwards from the known ones, each from the waves before it.
fn spread<T: Copy>(
    links: &Links,
    known: &[Option<T>],
    mut work_out: impl FnMut(usize, &[Option<T>]) -> Option<T>,
) -> Vec<Option<T>> {
    let mut values = known.to_vec();
    let mut wave = Vec::from_iter((0..known.len()).filter(|&item| known[item].is_some()));
    while !wave.is_empty() {
        let linked = wave.iter().flat_map(|&item| &links.rows[item]).map(|link| link.0 as usize);
        wave = linked.filter(|&item| values[item].is_none()).collect();
        wave.sort_unstable();
        wave.dedup();
        let found = Vec::from_iter(wave.iter().map(|&item| work_out(item, &values)));
        wave.iter().zip(found).for_each(|(&item, value)| values[item] = value);
    }
    values
}

/// How well the texts predict a label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// The labelled texts, each of which was tried.
    pub tried: usize,
    pub accuracy: f64,
    /// The accuracy of always giving the commonest value.
    pub baseline: f64,
    /// Cohen's, between the labels and the predictions.
    pub kappa: f64,
}

/// Hides each text's label in turn, and lets its labelled neighbours vote by 1/rank. `None` unless
/// the labelled texts have two values, and some value twice.
pub fn predict_left_out(neighbours: &Neighbours, known: &[Option<usize>]) -> Option<Prediction> {
    let (mut tally, commonest) = tally_and_commonest(known);
    let labels = Vec::from_iter(known.iter().flatten().copied());
    let in_commonest = labels.iter().filter(|&&label| label == commonest).count();
    if in_commonest < 2 || in_commonest == labels.len() {
        return None;
    }
    let predict = |list: &Vec<(u32, f32)>| {
        let voters = list.iter().filter_map(|entry| known[entry.0 as usize]).zip(1_u8..=10);
        tally
            .winner(voters.map(|(label, rank)| (label, 1.0 / f32::from(rank))))
            .unwrap_or(commonest)
    };
    let labelled = neighbours.lists.iter().zip(known).filter(|text| text.1.is_some());
    let predicted = Vec::from_iter(labelled.map(|text| text.0).map(predict));
    let right = predicted.iter().zip(&labels).filter(|pair| pair.0 == pair.1).count();
    Some(Prediction {
        tried: labels.len(),
        accuracy: right as f64 / labels.len() as f64,
        baseline: in_commonest as f64 / labels.len() as f64,
        kappa: cohen_kappa(&labels, &predicted)?,
    })
}

fn tally_and_commonest(known: &[Option<usize>]) -> (Tally, usize) {
    let labels = Vec::from_iter(known.iter().flatten().copied());
    let count = cluster_count(&labels);
    let sizes = sizes(&labels, count);
    (Tally::new(count), crate::numeric::greatest(sizes.iter().map(|&size| size as f64)).0)
}
