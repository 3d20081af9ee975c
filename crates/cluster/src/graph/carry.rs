//! Carries what is known of some texts along the links to the others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::Neighbours;
use super::links::{Links, Tally};
use crate::cohen_kappa;
use crate::labels::{cluster_count, sizes};
use crate::numeric::greatest;

/// A text is placed between up to this many of its placed neighbours.
const ANCHORS: usize = 3;

/// For each text, the position in `sample` of the member that is nearest along the links, each as
/// long as it is weak. One that no link leads to gets the first.
pub fn nearest_members(neighbours: &Neighbours, sample: &[usize]) -> Vec<usize> {
    let (links, mut nearest) = (Links::new(neighbours), vec![None; neighbours.len()]);
    // Lengths are not negative, so their bits sort as they do.
    let (mut shortest, mut front) = (vec![f32::MAX; links.len()], BinaryHeap::new());
    front.extend(sample.iter().enumerate().map(|(member, &item)| Reverse((0, item, member))));
    while let Some(Reverse((length, item, member))) = front.pop() {
        if nearest[item].is_some() {
            continue;
        }
        nearest[item] = Some(member);
        for &(other, weight) in &links.rows[item] {
            let length = f32::from_bits(length) + 1.0 / weight;
            if length < shortest[other as usize] {
                shortest[other as usize] = length;
                front.push(Reverse((length.to_bits(), other as usize, member)));
            }
        }
    }
    nearest.into_iter().map(|member| member.unwrap_or(0)).collect()
}

/// Each text outside the sample gets a place beside its strongest placed link, drawn a little towards the
/// next: halfway between two groups would be a place where nothing belongs. One that no link leads
/// to lies in the middle.
pub fn carry_places(
    neighbours: &Neighbours,
    sample: &[usize],
    places: &[[f64; 2]],
) -> Vec<[f64; 2]> {
    let mut known = vec![None; neighbours.len()];
    sample.iter().zip(places).for_each(|(&item, &place)| known[item] = Some(place));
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
    let middle = middle(places);
    spread(&links, &known, between).into_iter().map(|place| place.unwrap_or(middle)).collect()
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

/// Hides each text's label in turn, and lets its ten nearest labelled neighbours vote by 1/rank.
/// Those of the same origin, such as other parts of its document, have no vote. `None` unless the
/// labelled texts have two values, and some value twice.
pub fn predict_left_out(
    neighbours: &Neighbours,
    known: &[Option<usize>],
    origins: &[usize],
) -> Option<Prediction> {
    let labels = Vec::from_iter(known.iter().flatten().copied());
    let sizes = sizes(&labels, cluster_count(&labels));
    let commonest = greatest(sizes.iter().map(|&size| size as f64)).0;
    let (in_commonest, mut tally) = (*sizes.get(commonest)?, Tally::new(sizes.len()));
    if in_commonest < 2 || in_commonest == labels.len() {
        return None;
    }
    let predict = |item: usize| {
        let others = neighbours.lists[item].iter().map(|entry| entry.0 as usize);
        let voters = others
            .filter(|&other| origins[other] != origins[item])
            .filter_map(|other| known[other])
            .zip(1_u8..=10);
        tally
            .winner(voters.map(|(label, rank)| (label, 1.0 / f32::from(rank))))
            .unwrap_or(commonest)
    };
    let labelled = (0..known.len()).filter(|&item| known[item].is_some());
    let predicted = Vec::from_iter(labelled.map(predict));
    let right = predicted.iter().zip(&labels).filter(|pair| pair.0 == pair.1).count();
    Some(Prediction {
        tried: labels.len(),
        accuracy: right as f64 / labels.len() as f64,
        baseline: in_commonest as f64 / labels.len() as f64,
        kappa: cohen_kappa(&labels, &predicted)?,
    })
}
