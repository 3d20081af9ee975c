//! Spectral clustering (Shi and Malik 2000; von Luxburg 2007, "A tutorial on spectral clustering").
//!
//! The affinity is P = max d − d, and D holds its row sums. The items are placed by the k smallest
//! eigenvectors of D⁻¹(D − P) and clustered there by k-means, whose inertia is the cost.

use super::k_means::k_means;
use super::seeding::STARTS;
use super::{Algorithm, Fit, Graph, Job};
use crate::eigen::{Eigen, Lanes, WIDTH, add_lanes, top_eigen};
use crate::random::Random;
use crate::{DistanceMatrix, Points};

pub(super) const ALGORITHM: Algorithm = Algorithm {
    id: "spectral",
    title: "Spectral clustering",
    explanation: "Links everything to its nearest neighbours, then cuts that web where the links \
                  are weakest.",
    reference: (
        "von Luxburg, 2007",
        "von Luxburg, U. (2007). A tutorial on spectral clustering. Statistics and Computing, 17(4), 395–416.",
    ),
    fit,
};

/// Bounds the time that a very large k takes.
const MOST_EIGENVECTORS: usize = 100;

fn fit(job: &Job, random: &mut Random) -> Fit {
    let (n, k) = (job.distances.len(), job.k);
    let mut neighbours = match job.tuning.graph {
        Graph::Neighbours => (n / (2 * k)).max(3),
        Graph::Full => n,
    };
    let mut web = Web::nearest(job.distances, neighbours);
    // With more than k separate pieces, nothing would say which of them belong together.
    while neighbours < n && web.pieces() > k {
        neighbours += neighbours / 2;
        web.links.clear();
        web = Web::nearest(job.distances, neighbours);
    }
    let (places, solved) = web.embedding(k);
    let found = k_means(&places.subset(&job.originals), k, STARTS, random);
    Fit::new(found.labels, found.inertia, found.converged && solved)
}

/// Positive affinities, as each item's links. The matrix meant is these plus their transpose.
pub(super) struct Web {
    pub links: Vec<Vec<(u32, f32)>>,
}

impl Web {
    fn nearest(distances: &DistanceMatrix, neighbours: usize) -> Self {
        let (n, greatest) = (distances.len(), distances.greatest());
        // Sorting these keys sorts by distance, then by how far round from the item the other lies.
        let mut keys: Vec<u64> = Vec::with_capacity(n);
        let links_of = |item: usize| {
            let row = distances.row(item);
            let others = row[item + 1..].iter().chain(&row[..item]);
            keys.clear();
            keys.extend(others.zip(1..).map(|(d, step)| u64::from(d.to_bits()) << 32 | step));
            if neighbours < keys.len() {
                keys.select_nth_unstable(neighbours);
                keys.truncate(neighbours);
            }
            let mut links = Vec::with_capacity(keys.len());
            let others = keys.iter().map(|&key| (item + key as u32 as usize) % n);
            let linked = others.filter(|&other| row[other] < greatest);
            links.extend(linked.map(|other| (other as u32, (greatest - row[other]) / greatest)));
            // Selection leaves an order that may vary between targets, and sums would show it.
            links.sort_unstable_by_key(|link| link.0);
            if links.is_empty() {
                links.push((item as u32, 1.0));
            }
            links
        };
        Self { links: (0..n).map(links_of).collect() }
    }

    /// The number of connected components.
    fn pieces(&self) -> usize {
        let mut parent: Vec<usize> = (0..self.links.len()).collect();
        let mut pieces = parent.len();
        for (item, links) in self.links.iter().enumerate() {
            for &(other, _) in links {
                let [a, b] = [item, other as usize].map(|mut node| {
                    while parent[node] != node {
                        parent[node] = parent[parent[node]];
                        node = parent[node];
                    }
                    node
                });
                parent[a.max(b)] = a.min(b);
                pieces -= usize::from(a != b);
            }
        }
        pieces
    }

    /// Each item's total affinity.
    pub fn degrees(&self) -> Vec<f64> {
        let ones = vec![[1.0; WIDTH]; self.links.len()];
        self.multiply(&ones).iter().map(|lanes| lanes[0]).collect()
    }

    fn scales(&self) -> Vec<f64> {
        self.degrees().iter().map(|degree| 1.0 / degree.sqrt()).collect()
    }

    fn multiply(&self, vectors: &[Lanes]) -> Vec<Lanes> {
        let mut product = vec![[0.0; WIDTH]; vectors.len()];
        for (item, (links, own)) in self.links.iter().zip(vectors).enumerate() {
            let mut sum = [0.0; WIDTH];
            for &(other, affinity) in links {
                add_lanes(&mut sum, affinity.into(), &vectors[other as usize]);
                add_lanes(&mut product[other as usize], affinity.into(), own);
            }
            add_lanes(&mut product[item], 1.0, &sum);
        }
        product
    }

    /// The greatest eigenpairs of the symmetric form D^−½ P D^−½.
    fn eigen(&self, scales: &[f64], count: usize) -> Eigen {
        let scaled = |vectors: &[Lanes]| -> Vec<Lanes> {
            vectors.iter().zip(scales).map(|(lanes, scale)| lanes.map(|x| x * scale)).collect()
        };
        top_eigen(scales.len(), count, |vectors| scaled(&self.multiply(&scaled(vectors))))
    }

    /// The items' places on k eigenvectors, and whether those converged.
    pub fn embedding(&self, k: usize) -> (Points, bool) {
        let scales = self.scales();
        let Eigen { vectors, converged, .. } = self.eigen(&scales, k.min(MOST_EIGENVECTORS));
        let places =
            Points::from_valid(scales.len(), vectors.len(), |i, j| vectors[j][i] * scales[i]);
        (places, converged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::{SETS, assert_all_close, expected, ncd};

    #[test]
    #[ignore = "needs the corpora: cargo xtask corpora"]
    fn the_full_graph_has_numpys_eigenvalues() {
        for set in SETS {
            let distances = ncd(set);
            let web = Web::nearest(&distances, distances.len());
            let found = web.eigen(&web.scales(), 8).values.into_iter().map(|value| 1.0 - value);
            assert_all_close(found, expected(set, "/laplacian_smallest_eigenvalues"), 1e-6);
        }
    }
}
