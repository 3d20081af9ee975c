//! How well each cluster holds together, and how well each text fits its own.

use serde::{Deserialize, Serialize};

use super::Neighbours;
use super::links::Tally;
use crate::labels::{cluster_count, members, sizes};
use crate::numeric::greatest;

/// A text is judged by this many neighbours, or by as many as it has fellows if that is fewer.
const JUDGES: usize = 10;
const DISTINCT: f64 = 0.7;
const OVERLAPPING: f64 = 0.4;
/// A text fits nowhere if no cluster has this much of its neighbours' vote beyond chance.
const FITS: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    Loose,
    Overlapping,
    Distinct,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// For each cluster, its members' mean fit.
    pub cohesion: Vec<f64>,
    pub grades: Vec<Grade>,
    /// For each text, the share of its nearest neighbours' vote that goes to its own cluster, on a
    /// scale from 0 for chance or less to 1 for all. Neighbours vote by 1/√rank.
    pub fit: Vec<f32>,
    /// The texts that fit no cluster well, their own included.
    pub misfits: Vec<bool>,
    /// For each cluster, the member for which its fellows vote most.
    pub central: Vec<usize>,
}

/// The labels may come from anywhere. One cluster of all the texts fits them all.
pub fn judge(neighbours: &Neighbours, labels: &[usize]) -> Judgement {
    assert_eq!(neighbours.len(), labels.len(), "there must be one label for each text");
    let k = cluster_count(labels);
    let (sizes, mut tally) = (sizes(labels, k), Tally::new(k));
    let mut judgement = Judgement { cohesion: vec![0.0; k], ..Judgement::default() };
    let mut favour = vec![0.0; labels.len()];
    for (list, &own) in neighbours.lists.iter().zip(labels) {
        let judges = list.iter().take((sizes[own] - 1).clamp(1, JUDGES)).zip(1_u8..);
        let judges = judges.map(|(entry, rank)| (entry.0 as usize, 1.0 / f32::from(rank).sqrt()));
        for (fellow, weight) in judges.clone().filter(|judge| labels[judge.0] == own) {
            favour[fellow] += f64::from(weight);
        }
        let votes = judges.map(|(judge, weight)| (labels[judge], weight));
        let beyond_chance = |&(label, share): &(usize, f32)| {
            let chance =
                (sizes[label] - usize::from(label == own)) as f64 / (labels.len() - 1) as f64;
            if chance < 1.0 { (f64::from(share) - chance) / (1.0 - chance) } else { 1.0 }
        };
        let shares = tally.shares(votes);
        let fit =
            shares.iter().find(|vote| vote.0 == own).map_or(0.0, beyond_chance).clamp(0.0, 1.0);
        judgement.cohesion[own] += fit / sizes[own] as f64;
        judgement.fit.push(fit as f32);
        judgement.misfits.push(k > 1 && shares.iter().all(|vote| beyond_chance(vote) < FITS));
    }
    let central = |members: &Vec<usize>| {
        let merit = |&member: &usize| favour[member] * f64::from(judgement.fit[member]);
        members.get(greatest(members.iter().map(merit)).0).copied().unwrap_or(0)
    };
    judgement.central = members(labels, k).iter().map(central).collect();
    judgement.grades = judgement.cohesion.iter().map(|&cohesion| Grade::of(cohesion)).collect();
    judgement
}

impl Grade {
    fn of(cohesion: f64) -> Self {
        match cohesion {
            DISTINCT.. => Self::Distinct,
            OVERLAPPING.. => Self::Overlapping,
            _ => Self::Loose,
        }
    }
}
