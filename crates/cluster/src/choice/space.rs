//! Lets a criterion cluster some of the items and label the rest, in a table or by distances alone.

use crate::methods::k_means::{k_means, nearest_centre};
use crate::methods::median_k_means::k_medoids;
use crate::numeric::least;
use crate::random::Random;
use crate::{DistanceMatrix, Input, Points};

/// Some of the items, ready to be clustered at any k.
pub(super) enum Part<'a> {
    Table { whole: &'a Points, own: Points },
    Distances { whole: &'a DistanceMatrix, own: DistanceMatrix, items: &'a [usize] },
}

pub(super) struct Solution {
    /// For the part's own items.
    pub labels: Vec<usize>,
    /// For the other items asked about.
    pub predicted: Vec<usize>,
    pub cost: f64,
}

impl<'a> Part<'a> {
    pub fn new(input: &Input<'a>, items: &'a [usize]) -> Self {
        match input.points {
            Some(whole) => Self::Table { whole, own: whole.subset(items) },
            None => Self::Distances {
                whole: input.distances,
                own: input.distances.subset(items),
                items,
            },
        }
    }

    /// Clusters the part, and gives each of `others` to its nearest cluster.
    pub fn solve(
        &self,
        k: usize,
        starts: usize,
        others: &[usize],
        random: &mut Random,
    ) -> Solution {
        match self {
            Self::Table { whole, own } => {
                let found = k_means(own, k, starts, random);
                let nearest = |&other: &usize| nearest_centre(&found.centres, whole.row(other)).0;
                let predicted = others.iter().map(nearest).collect();
                Solution { labels: found.labels, predicted, cost: found.inertia }
            }
            Self::Distances { whole, own, items } => {
                let found = k_medoids(own, k, starts, random);
                let nearest = |&other: &usize| {
                    least(
                        found
                            .prototypes
                            .iter()
                            .map(|&prototype| whole.get(items[prototype], other)),
                    )
                    .0
                };
                let predicted = others.iter().map(nearest).collect();
                Solution { labels: found.labels, predicted, cost: found.cost }
            }
        }
    }
}
