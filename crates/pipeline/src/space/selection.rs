//! Some documents of a space as a distance matrix, with identical texts counted once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use textkin_cluster::{Clustering, DistanceMatrix, neighbourhood_distances};

use super::Space;
use crate::distances::{Distance, Fitted};

#[derive(Debug)]
pub struct Selection {
    /// One row for each different text.
    pub matrix: Arc<DistanceMatrix>,
    /// The neighbourhood distances for the last k.
    neighbourhoods: Mutex<Option<(usize, Arc<DistanceMatrix>)>>,
    /// For each row, the first member that has its text.
    first_members: Vec<usize>,
    /// For each member, its row.
    rows: Vec<usize>,
    pub fitted: Arc<Fitted>,
}

impl Selection {
    /// A distance may depend on the company a text is in, so it is worked out afresh.
    pub fn new(space: &Space, members: &[usize], distance: Distance) -> Self {
        let (mut row_of_slot, mut first_members) = (HashMap::new(), Vec::new());
        let mut row_of = |(member, &document): (usize, &usize)| {
            *row_of_slot.entry(space.slots[document]).or_insert_with(|| {
                first_members.push(member);
                first_members.len() - 1
            })
        };
        let rows = members.iter().enumerate().map(&mut row_of).collect();
        let different: Vec<usize> = first_members.iter().map(|&member| members[member]).collect();
        let fitted = Arc::new(distance.usable_on(space, different.len()).fit(space, &different));
        let distance = |a: usize, b: usize| fitted.between(space, different[a], different[b]);
        let matrix = DistanceMatrix::from_fn(different.len(), distance)
            .expect("a space's distances are finite");
        Self {
            matrix: Arc::new(matrix),
            neighbourhoods: Mutex::default(),
            first_members,
            rows,
            fitted,
        }
    }

    /// What the methods are given to find k clusters in.
    pub fn to_cluster(&self, k: usize) -> Arc<DistanceMatrix> {
        let Some(likeness) = self.fitted.likeness().filter(|_| k > 1) else {
            return self.matrix.clone();
        };
        let mut kept = self.neighbourhoods.lock().unwrap_or_else(PoisonError::into_inner);
        match &*kept {
            Some((kept_k, matrix)) if *kept_k == k => matrix.clone(),
            _ => kept.insert((k, Arc::new(neighbourhood_distances(likeness, k)))).1.clone(),
        }
    }

    /// One row for each member, even where texts repeat.
    pub fn matrix_of_members(&self) -> Cow<'_, DistanceMatrix> {
        if self.rows.len() == self.matrix.len() {
            Cow::Borrowed(&*self.matrix)
        } else {
            Cow::Owned(self.matrix.subset(&self.rows))
        }
    }

    pub fn member_of_row(&self, row: usize) -> usize {
        self.first_members[row]
    }

    pub fn between_members(&self, a: usize, b: usize) -> f64 {
        self.matrix.get(self.rows[a], self.rows[b])
    }

    /// From one value for each member to one for each row.
    pub fn per_row<T: Clone>(&self, values: &[T]) -> Vec<T> {
        self.first_members.iter().map(|&member| values[member].clone()).collect()
    }

    /// From one value for each row to one for each member.
    pub fn per_member<T: Clone>(&self, values: &[T]) -> Vec<T> {
        self.rows.iter().map(|&row| values[row].clone()).collect()
    }

    pub fn clustering_of_members(&self, of_rows: Clustering) -> Clustering {
        Clustering {
            labels: self.per_member(&of_rows.labels),
            exemplars: of_rows.exemplars.iter().map(|&row| self.member_of_row(row)).collect(),
            memberships: of_rows
                .memberships
                .as_ref()
                .map(|memberships| self.per_member(memberships)),
            ..of_rows
        }
    }
}
