//! Some things, and what has been measured of each pair of them.

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use textkin_cluster::graph::Neighbours;
use textkin_cluster::{Likeness, Points};
use textkin_jobs::{Needs, Shared, Work, Worker};
use textkin_signals::{Sizes, Triangle, ncd};

use crate::{Distance, Distinct, Fit, Fusion};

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
    /// The auto distance, where the texts could give it. Otherwise it rests on the sizes alone.
    pub(crate) fused: Option<(Fusion, Arc<Triangle>)>,
    /// Built where they are first needed.
    #[serde(skip)]
    fits: Mutex<Vec<(Distance, Arc<Fit>)>>,
}

impl Space {
    /// `alone` has each different text's compressed size, and is empty for anything else.
    pub fn new(distance: Distance, members: Distinct, pairs: Pairs, alone: &[u32]) -> Self {
        let log_sizes = alone.iter().map(|&bits| (bits > 0).then(|| libm::log(bits.into())));
        let log_sizes = log_sizes.collect::<Option<_>>().filter(|_| !alone.is_empty());
        Self { distance, members, pairs, log_sizes, fused: None, fits: Mutex::default() }
    }

    pub(crate) fn with_fused(self, fused: Option<(Fusion, Arc<Triangle>)>) -> Self {
        Self { fused, ..self }
    }

    pub fn fusion(&self) -> Option<Fusion> {
        self.fused.as_ref().map(|fused| fused.0)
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
        let fused = self.fused.as_ref();
        let fused = fused.map(|(fusion, all)| (*fusion, Arc::new(Triangle::among(&all.0, &rows))));
        Self { distance: self.distance, members, pairs, log_sizes, fused, fits: Mutex::default() }
    }

    /// Each different member's likest others. NCD finds structure in length alone, so compressed
    /// sizes are freed of that whichever distance is shown.
    pub fn neighbours(&self) -> Neighbours {
        let fit = self.fit_by(if self.distance == Distance::Ncd {
            Distance::Corrected
        } else {
            self.distance
        });
        let log_sizes = self.sizes().and(self.log_sizes.as_deref());
        match &fit.likeness {
            Some(likeness) => Neighbours::of(likeness),
            None => Neighbours::of(&Likeness::new(&fit.matrix, log_sizes)),
        }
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

#[derive(Serialize, Deserialize)]
pub struct ListNeighbours(pub Shared<Space>);

impl Work for ListNeighbours {
    type Output = Neighbours;

    fn needs(&self) -> Needs {
        Needs::shared(&self.0)
    }

    fn run(&self, worker: &mut Worker) -> Neighbours {
        worker.shared(&self.0).neighbours()
    }
}
