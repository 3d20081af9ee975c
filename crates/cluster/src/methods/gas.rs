//! What the two neural gases share (Cottrell, Hammer, Hasenfuß and Villmann 2006).
//!
//! Item j pulls on prototype i with the weight h(i, j) = exp(−rank / λ), where the rank counts the
//! prototypes that are nearer to j. The range λ shrinks in stages to 0, where only the nearest counts.

use crate::DistanceMatrix;

const SHRINKAGE: f64 = 0.6;
const FAINTEST_PULL: f64 = 1e-3;
const ROUNDS_PER_STAGE: usize = 4;
const FINAL_ROUNDS: usize = 100;

/// One value of λ.
pub(super) struct Stage {
    /// The weight for each rank that has any.
    pub pulls: Vec<f64>,
    pub most_rounds: usize,
}

/// The stages from `lambda` down to 0.
pub(super) fn stages(mut lambda: f64, k: usize) -> Vec<Stage> {
    let mut stages = Vec::new();
    loop {
        let all = (0..k).map(|rank| libm::exp(-(rank as f64) / lambda));
        let pulls: Vec<f64> = all.take_while(|&pull| pull >= FAINTEST_PULL).collect();
        if pulls.len() == 1 {
            stages.push(Stage { pulls, most_rounds: FINAL_ROUNDS });
            return stages;
        }
        stages.push(Stage { pulls, most_rounds: ROUNDS_PER_STAGE });
        lambda *= SHRINKAGE;
    }
}

/// The weights h, and the sums Σⱼ h(i, j) term(d(j, l)) for every prototype i and item l.
///
/// Few weights change from round to round, and only those cost a pass over a row.
pub(super) struct Pulls<'a, F> {
    distances: &'a DistanceMatrix,
    term: F,
    /// `[prototype][item]`
    pub weights: Vec<Vec<f64>>,
    /// `[prototype][item]`
    pub sums: Vec<Vec<f64>>,
}

impl<'a, F: Fn(f32) -> f64> Pulls<'a, F> {
    pub fn new(distances: &'a DistanceMatrix, k: usize, term: F) -> Self {
        let zeros = vec![vec![0.0; distances.len()]; k];
        Self { distances, term, weights: zeros.clone(), sums: zeros }
    }

    /// Ranks the prototypes by `distance(prototype, item)`; true if any weight changed.
    pub fn rank(&mut self, stage: &Stage, distance: impl Fn(usize, usize) -> f64) -> bool {
        let (k, ranks) = (self.weights.len(), stage.pulls.len());
        let mut nearest: Vec<(f64, usize)> = Vec::with_capacity(ranks + 1);
        let mut wanted = vec![0.0; k];
        let mut changed = false;
        for item in 0..self.distances.len() {
            nearest.clear();
            for prototype in 0..k {
                let d = distance(prototype, item);
                if nearest.get(ranks - 1).is_none_or(|last| d < last.0) {
                    nearest.insert(nearest.partition_point(|other| other.0 <= d), (d, prototype));
                    nearest.truncate(ranks);
                }
            }
            wanted.fill(0.0);
            for (&(_, prototype), &pull) in nearest.iter().zip(&stage.pulls) {
                wanted[prototype] = pull;
            }
            for (prototype, &weight) in wanted.iter().enumerate() {
                changed |= self.set(prototype, item, weight);
            }
        }
        changed
    }

    /// Sets one weight; true if it changed.
    #[inline]
    pub fn set(&mut self, prototype: usize, item: usize, weight: f64) -> bool {
        let change = weight - std::mem::replace(&mut self.weights[prototype][item], weight);
        if change != 0.0 {
            for (sum, &d) in self.sums[prototype].iter_mut().zip(self.distances.row(item)) {
                *sum += change * (self.term)(d);
            }
        }
        change != 0.0
    }
}
