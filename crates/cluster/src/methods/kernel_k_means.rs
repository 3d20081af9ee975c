//! Weighted kernel k-means (Dhillon, Guan and Kulis 2004, "Kernel k-means, spectral clustering and
//! normalized cuts"), with a Gaussian kernel scaled locally (Zelnik-Manor and Perona 2004).
//!
//! K(i, j) = exp(−3d²/σᵢσⱼ), where σ is the distance to a near neighbour. Each item weighs its row
//! sum, or dense clusters would be split before sparse ones. The cost is the normalised cut.

use super::k_means::k_means;
use super::median_k_means::Medoids;
use super::seeding::{STARTS, first_prototypes};
use super::spectral::Web;
use super::{Algorithm, Fit, Job};
use crate::labels::reseed_empty;
use crate::numeric::{best_of, least, mean, square};
use crate::random::Random;

pub(super) const ALGORITHM: Algorithm = Algorithm {
    id: "kernel-k-means",
    title: "Kernel k-means",
    explanation: "Runs k-means on closeness to near neighbours, so that it can follow long or \
                  curved clusters.",
    reference: (
        "Dhillon et al., 2004",
        "Dhillon, I. S., Guan, Y., & Kulis, B. (2004). Kernel k-means, spectral clustering and normalized cuts. In Proceedings of KDD 2004 (pp. 551–556). ACM.",
    ),
    fit,
};

const MOST_ROUNDS: usize = 100;
/// Kernel values below exp(−this) are left out.
const FAINTEST: f64 = 20.0;
/// The kernel is exp(−this) at the distance σ,
const AT_WIDTH: f64 = 3.0;
/// and its exponent at least this much greater at the item's typical distance.
const FURTHER_FALL: f64 = 6.0;

fn fit(job: &Job, random: &mut Random) -> Fit {
    let web = kernel(job);
    let degrees = web.degrees();
    // A narrow kernel has many poor local optima, so the first start is the relaxed optimum.
    let places = web.embedding(job.k).0.subset(&job.originals);
    let mut relaxed = Some(k_means(&places, job.k, STARTS, random).labels);
    let attempt = || {
        let seeded = || Medoids::around(job.distances, first_prototypes(job, random)).labels;
        iterate(&web, &degrees, relaxed.take().unwrap_or_else(seeded), job.k)
    };
    best_of(STARTS, attempt, |fit| fit.cost)
}

/// The kernel's lower triangle, with half its diagonal.
fn kernel(job: &Job) -> Web {
    let (distances, n) = (job.distances, job.distances.len());
    let rank = (n / (20 * job.k)).max(7).min(n / job.k).max(1);
    let falls: Vec<Fall> = (0..n).map(|item| Fall::new(distances.row(item), rank)).collect();
    let links_of = |i: usize| {
        let exponent = |j: usize| {
            let squared = square(distances.get(i, j));
            (falls[i].exponent(squared) * falls[j].exponent(squared)).sqrt()
        };
        let near = (0..i).map(|j| (j, exponent(j))).filter(|&(_, exponent)| exponent < FAINTEST);
        let links = near.map(|(j, exponent)| (j as u32, libm::exp(-exponent) as f32));
        links.chain([(i as u32, 0.5)]).collect()
    };
    Web { links: (0..n).map(links_of).collect() }
}

/// How the kernel falls off around one item.
struct Fall {
    squared_width: f64,
    slope: f64,
}

impl Fall {
    /// The width is the distance to the neighbour of the given rank, duplicates aside.
    fn new(row: &[f32], rank: usize) -> Self {
        let mut others: Vec<f64> = row.iter().filter(|&&d| d > 0.0).map(|&d| square(d)).collect();
        let typical = mean(&others);
        let squared_width = match rank.min(others.len()).checked_sub(1) {
            Some(at) => *others.select_nth_unstable_by(at, f64::total_cmp).1,
            None => 1.0,
        };

        // Where distances crowd together, as NCD's do, it must fall faster to tell near from far.
        let room = (typical - squared_width).max(1e-3 * squared_width);
        Self { squared_width, slope: (AT_WIDTH / squared_width).max(FURTHER_FALL / room) }
    }

    fn exponent(&self, squared_distance: f64) -> f64 {
        (AT_WIDTH + self.slope * (squared_distance - self.squared_width)).max(0.0)
    }
}

fn iterate(web: &Web, degrees: &[f64], mut labels: Vec<usize>, k: usize) -> Fit {
    let n = labels.len();
    let mut best = Fit::new(labels.clone(), f64::INFINITY, false);
    for _ in 0..MOST_ROUNDS {
        // The kernel summed from each item to each cluster, from each cluster to itself, and to all.
        let mut ties = vec![0.0; n * k];
        for (i, links) in web.links.iter().enumerate() {
            for &(j, value) in links {
                ties[i * k + labels[j as usize]] += f64::from(value);
                ties[j as usize * k + labels[i]] += f64::from(value);
            }
        }
        let (mut within, mut volume) = (vec![0.0; k], vec![0.0; k]);
        for (i, &label) in labels.iter().enumerate() {
            within[label] += ties[i * k + label];
            volume[label] += degrees[i];
        }
        let cut: f64 = (0..k).map(|c| 1.0 - within[c] / volume[c]).sum();
        // Local scaling can make the kernel indefinite, so a round may fail to improve.
        if cut >= best.cost {
            return Fit { converged: true, ..best };
        }
        best = Fit::new(labels, cut, false);
        let nearest = |i: usize| {
            let to = |c: usize| {
                within[c] / square(volume[c]) - 2.0 * ties[i * k + c] / (degrees[i] * volume[c])
            };
            least((0..k).map(to))
        };
        let misfit: Vec<f64>;
        (labels, misfit) = (0..n).map(nearest).unzip();
        reseed_empty(&mut labels, k, &misfit);
    }
    best
}
