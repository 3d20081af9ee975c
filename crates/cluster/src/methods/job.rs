//! What happens before and after every method: checking the request and tidying the answer.

use std::borrow::Cow;

use super::{Clustering, Input, Method, Tuning};
use crate::labels::{appearance_order, cluster_count, members};
use crate::mds::principal_coordinates;
use crate::medoid::medoid;
use crate::{DistanceMatrix, Error, Points};

const MOST_AXES: usize = 30;

/// A checked request.
pub(super) struct Job<'a> {
    pub input: &'a Input<'a>,
    pub distances: &'a DistanceMatrix,
    pub k: usize,
    pub tuning: &'a Tuning,
    /// For each item, the first item identical to it.
    pub originals: Vec<usize>,
    /// The items that duplicate no earlier one; at least k.
    pub distinct: Vec<usize>,
}

/// A method's answer, with its clusters numbered in any order.
#[derive(Default)]
pub(super) struct Fit {
    pub labels: Vec<usize>,
    /// Left empty, each cluster's medoid is used.
    pub exemplars: Vec<usize>,
    pub cost: f64,
    pub converged: bool,
    pub memberships: Option<Points>,
    pub weights: Option<Vec<f64>>,
    pub bic: Option<f64>,
    pub note: Option<&'static str>,
}

impl Fit {
    pub fn new(labels: Vec<usize>, cost: f64, converged: bool) -> Self {
        Self { labels, cost, converged, ..Self::default() }
    }
}

impl<'a> Job<'a> {
    pub fn new(input: &'a Input<'a>, k: usize, tuning: &'a Tuning) -> Result<Self, Error> {
        let distances = input.distances;
        let items = distances.len();
        if items == 0 {
            return Err(Error::Empty);
        }
        tuning.check()?;
        let mut tables = input.points.into_iter().chain(input.features);
        if let Some(table) = tables.find(|table| table.len() != items) {
            return Err(Error::Mismatch { rows: table.len(), items });
        }
        let originals = distances.originals();
        let distinct: Vec<usize> = (0..items).filter(|&i| originals[i] == i).collect();
        if !(1..=distinct.len()).contains(&k) {
            return Err(Error::KOutOfRange { k, distinct: distinct.len() });
        }
        Ok(Self { input, distances, k, tuning, originals, distinct })
    }

    /// The table, or else k axes of MDS: k centres span k − 1, and further axes are mostly noise.
    pub fn points(&self) -> Cow<'a, Points> {
        self.input.points.map(Cow::Borrowed).unwrap_or_else(|| {
            let map = principal_coordinates(self.distances, self.k.clamp(2, MOST_AXES));
            Cow::Owned(map.subset(&self.originals))
        })
    }

    pub fn finish(&self, method: Method, fit: Fit) -> Clustering {
        let raw: Vec<usize> = self.originals.iter().map(|&item| fit.labels[item]).collect();
        let width = fit.memberships.as_ref().map_or(cluster_count(&raw), Points::dimensions);
        let numbers = appearance_order(&raw, width);
        let labels: Vec<usize> = raw.iter().map(|&label| numbers[label]).collect();
        let (k, found) = (self.k, cluster_count(&labels));
        let exemplar = |group: &Vec<usize>| {
            let own = raw[group[0]];
            let given = fit.exemplars.get(own).filter(|&&item| raw[item] == own);
            self.originals[given.copied().unwrap_or_else(|| medoid(self.distances, group))]
        };
        let reorder = |row: &[f64]| {
            let mut shares = vec![0.0; width];
            numbers.iter().zip(row).for_each(|(&number, &share)| shares[number] = share);
            shares
        };
        let mut notes = Vec::new();
        if found != k {
            notes.push(format!(
                "It could not form exactly {k} clusters; its best solution has {found}."
            ));
        }
        if !fit.converged {
            notes.push("It did not settle; this is the best solution it reached.".into());
        }
        notes.extend(fit.note.map(String::from));
        Clustering {
            method,
            exemplars: members(&labels, found).iter().map(exemplar).collect(),
            labels,
            cost: fit.cost,
            converged: fit.converged,
            memberships: fit.memberships.map(|table| table.rows().map(reorder).collect()),
            weights: fit.weights,
            bic: fit.bic,
            note: (!notes.is_empty()).then(|| notes.join(" ")),
        }
    }
}
