//! Some things, and what has been measured of each pair of them.

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use textkin_cluster::Points;
use textkin_signals::{Sizes, Triangle, ncd};

use crate::{Distance, Distinct, Fit};

/// Among different things.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Pairs {
    Sizes(Arc<Sizes>),
    Distances(Arc<Triangle>),
    Points(Arc<Points>),
}

impl Default for Pairs {
    fn default() -> Self {
        Self::Distances(Arc::default())
    }
}

impl Pairs {
    /// NCD, the distance as it is given, or the Euclidean one.
    pub(crate) fn plain(&self, a: usize, b: usize) -> f64 {
        match self {
            Self::Sizes(sizes) => ncd(sizes.of(a, b)),
            Self::Distances(triangle) => triangle.get(a, b),
            Self::Points(points) => {
                let squares =
                    points.row(a).iter().zip(points.row(b)).map(|(a, b)| (a - b) * (a - b));
                squares.sum::<f64>().sqrt()
            }
        }
    }
}

/// Within a job, its members are numbered from 0. A result names one as a [`Member`](crate::Member).
#[derive(Debug, Serialize, Deserialize)]
pub struct Space {
    pub distance: Distance,
    pub members: Distinct,
    pub pairs: Pairs,
    /// For texts, the logarithm of each different one's compressed size.
    pub log_sizes: Option<Vec<f64>>,
    /// Built where they are first needed.
    #[serde(skip)]
    fits: Mutex<Vec<(Distance, Arc<Fit>)>>,
}

impl Space {
    /// `alone` has each different text's compressed size, and is empty for anything else.
    pub fn new(distance: Distance, members: Distinct, pairs: Pairs, alone: &[u32]) -> Self {
        let log_sizes = alone.iter().map(|&bits| (bits > 0).then(|| libm::log(bits.into())));
        let log_sizes = log_sizes.collect::<Option<_>>().filter(|_| !alone.is_empty());
        Self { distance, members, pairs, log_sizes, fits: Mutex::default() }
    }

    pub fn len(&self) -> usize {
        self.members.items()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn points(&self) -> Option<&Points> {
        if let Pairs::Points(points) = &self.pairs { Some(points) } else { None }
    }

    pub fn sizes(&self) -> Option<&Sizes> {
        if let Pairs::Sizes(sizes) = &self.pairs { Some(sizes) } else { None }
    }

    /// Some of the members. A distance may depend on the company a text is in, so it is fitted afresh.
    pub fn among(&self, members: &[usize]) -> Self {
        let slots = Vec::from_iter(members.iter().map(|&member| self.members.slot(member)));
        let members = Distinct::of(&slots);
        let rows = members.once(&slots);
        let pairs = match &self.pairs {
            Pairs::Sizes(sizes) => Pairs::Sizes(Arc::new(sizes.among(&rows))),
            Pairs::Distances(all) => Pairs::Distances(Arc::new(Triangle::among(&all.0, &rows))),
            Pairs::Points(points) => Pairs::Points(Arc::new(points.subset(&rows))),
        };
        let log_sizes =
            self.log_sizes.as_ref().map(|all| rows.iter().map(|&row| all[row]).collect());
        Self { distance: self.distance, members, pairs, log_sizes, fits: Mutex::default() }
    }

    pub fn fit(&self) -> Arc<Fit> {
        self.fit_by(self.distance)
    }

    /// By another distance if the space is of compressed sizes, and otherwise by its own.
    pub fn fit_by(&self, distance: Distance) -> Arc<Fit> {
        let distance = self.sizes().map_or(self.distance, |it| distance.usable_on(it.alone.len()));
        let mut fits = self.fits.lock().unwrap_or_else(PoisonError::into_inner);
        match fits.iter().find(|fit| fit.0 == distance) {
            Some(fit) => fit.1.clone(),
            None => fits.push_mut((distance, Arc::new(Fit::new(self, distance)))).1.clone(),
        }
    }
}
