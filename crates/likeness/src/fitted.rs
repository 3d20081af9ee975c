//! A distance within one collection.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use textkin_cluster::{DistanceMatrix, Likeness, neighbourhood_distances};
use textkin_signals::Triangle;

use crate::corrected::Corrected;
use crate::{Distance, Distinct, Pairs, Space};

/// What a distance has learnt of a space.
#[derive(Debug, Default, Serialize, Deserialize)]
pub enum Fitted {
    /// Nothing: it is the space's own.
    #[default]
    Plain,
    Corrected(Corrected),
    /// The signals less what goes with each text's remoteness and with length.
    Auto {
        /// How much less alike each pair is than the likest.
        unlikeness: Arc<Triangle>,
        /// The share of the variation that went with length.
        length_share: f64,
    },
}

impl Fitted {
    /// For rows of the space's pairs.
    pub(crate) fn between(&self, pairs: &Pairs, a: usize, b: usize) -> f64 {
        match (self, pairs) {
            _ if a == b => 0.0,
            (Self::Auto { unlikeness, .. }, _) => unlikeness.get(a, b),
            (Self::Corrected(corrected), Pairs::Sizes(sizes)) => corrected.between(sizes, a, b),
            _ => pairs.plain(a, b),
        }
    }
}

/// A space as a matrix, for a worker.
#[derive(Debug)]
pub struct Fit {
    pub fitted: Arc<Fitted>,
    /// With a row for each different member.
    pub matrix: Arc<DistanceMatrix>,
    /// For a distance whose neighbourhoods the methods cluster.
    pub likeness: Option<Likeness>,
    members: Distinct,
    /// The neighbourhood distances for the last k.
    neighbourhoods: Mutex<Option<(usize, Arc<DistanceMatrix>)>>,
}

fn matrix_of(space: &Space, fitted: &Fitted) -> DistanceMatrix {
    DistanceMatrix::from_fn(space.members.different(), |a, b| fitted.between(&space.pairs, a, b))
        .expect("a space's distances are finite")
}

impl Fit {
    pub(crate) fn new(space: &Space, distance: Distance) -> Self {
        let (mut fitted, mut likeness) = (Fitted::Plain, None);
        let fused = space.fused.as_ref().filter(|_| distance == Distance::Auto);
        if let Some((fusion, unlikeness)) = fused {
            fitted =
                Fitted::Auto { unlikeness: unlikeness.clone(), length_share: fusion.length_share };
            likeness = Some(Likeness::new(&matrix_of(space, &fitted), None));
        } else if let Some(sizes) = space.sizes().filter(|_| distance != Distance::Ncd) {
            fitted = Fitted::Corrected(Corrected::fit(sizes));
        }
        if distance == Distance::Auto && fused.is_none() {
            let alike = likeness
                .insert(Likeness::new(&matrix_of(space, &fitted), space.log_sizes.as_deref()));
            let greatest = alike.greatest();
            let unlikeness =
                Arc::new(Triangle::from_fn(alike.len(), |a, b| greatest - alike.get(a, b)));
            fitted = Fitted::Auto { unlikeness, length_share: alike.length_share() };
        }
        Self {
            matrix: Arc::new(matrix_of(space, &fitted)),
            fitted: Arc::new(fitted),
            likeness,
            members: space.members.clone(),
            neighbourhoods: Mutex::default(),
        }
    }

    /// What the methods are given to find k clusters in.
    pub fn to_cluster(&self, k: usize) -> Arc<DistanceMatrix> {
        let Some(likeness) = self.likeness.as_ref().filter(|_| k > 1) else {
            return self.matrix.clone();
        };
        let mut kept = self.neighbourhoods.lock().unwrap_or_else(PoisonError::into_inner);
        match &*kept {
            Some((kept_k, matrix)) if *kept_k == k => matrix.clone(),
            _ => kept.insert((k, Arc::new(neighbourhood_distances(likeness, k)))).1.clone(),
        }
    }

    /// With a row for each member, even where texts repeat.
    pub fn matrix_of_members(&self) -> Cow<'_, DistanceMatrix> {
        if self.members.items() == self.matrix.len() {
            return Cow::Borrowed(&*self.matrix);
        }
        Cow::Owned(
            self.matrix.subset(&self.members.repeated(&Vec::from_iter(0..self.matrix.len()))),
        )
    }

    pub fn between_members(&self, a: usize, b: usize) -> f64 {
        self.matrix.get(self.members.slot(a), self.members.slot(b))
    }
}
