//! What each method is particularly for.

mod common;

use common::{assert_close, crowded, groups, line, run, run_on_table};
use textkin_cluster::*;

#[test]
fn costs_match_a_worked_example() {
    let distances = line(&[0.0, 1.0, 3.0, 20.0, 22.0, 23.0]);
    // Each cluster is 3 from its medoid in all, and has a sum of squares of 14/3.
    for (method, cost) in [
        (Method::MedianKMeans, 6.0),
        (Method::MedianNeuralGas, 6.0),
        (Method::AffinityPropagation, 6.0),
        (Method::RelationalNeuralGas, 14.0 / 3.0),
        (Method::KMeans, 28.0 / 3.0),
    ] {
        let found = run(method, &distances, 2, 1);
        assert_close(found.cost, cost, 1e-6);
        assert_eq!(found.exemplars, [1, 4], "{method:?}");
    }
}

#[test]
fn spectral_returns_blocks_with_no_affinity_between_them() {
    for sizes in [vec![1, 2, 5], vec![30; 12], vec![100, 8, 40]] {
        let truth: Vec<usize> =
            (0..).zip(&sizes).flat_map(|(label, &size)| vec![label; size]).collect();
        let distances =
            DistanceMatrix::from_fn(
                truth.len(),
                |i, j| if truth[i] == truth[j] { 0.3 } else { 1.0 },
            )
            .unwrap();
        for graph in [Graph::Neighbours, Graph::Full] {
            let tuning = Tuning { graph, ..Tuning::default() };
            let found = Method::Spectral.run(&Input::new(&distances), sizes.len(), 1, &tuning);
            assert_eq!(found.unwrap().labels, truth);
        }
    }
}

#[test]
fn spectral_joins_the_nearest_pieces_when_there_are_more_than_k() {
    let positions: Vec<f64> = [0.0, 10.0, 100.0]
        .iter()
        .flat_map(|start| (0..10).map(move |i| start + 0.1 * f64::from(i)))
        .collect();
    for seed in 1..=5 {
        assert_eq!(run(Method::Spectral, &line(&positions), 2, seed).labels, groups(2, 20)[..30]);
    }
}

#[test]
fn affinity_propagation_reaches_each_k_or_says_so() {
    let distances = crowded(&groups(4, 15), 1);
    let mut reached = 0;
    for k in 2..=12 {
        let found = run(Method::AffinityPropagation, &distances, k, 1);
        let admits = found.note.is_some_and(|note| note.contains("could not form exactly"));
        assert_eq!(admits, found.exemplars.len() != k);
        reached += usize::from(!admits);
    }
    assert!(reached >= 9, "{reached}");
}

#[test]
fn affinity_propagation_finds_clusters_of_two() {
    let misses = |truth: &[usize]| {
        let k = cluster_count(truth);
        let finds = |&seed: &u64| {
            run(Method::AffinityPropagation, &crowded(truth, seed), k, seed).labels == truth
        };
        20 - (1..=20).filter(finds).count()
    };
    let truths = [vec![0, 0, 1], vec![0, 0, 1, 1], vec![0, 0, 1, 1, 1], groups(3, 2), groups(8, 2)];
    assert_eq!(truths.map(|truth| misses(&truth)), [0; 5]);
}

#[test]
fn a_mixture_recovers_elongated_clusters_where_k_means_fails() {
    for seed in 1..=10 {
        let (points, truth) = elongated(seed);
        let score = |method| adjusted_rand(&truth, &run_on_table(method, &points, 3, seed).labels);
        assert!(score(Method::KMeans) < 0.5);
        assert!(score(Method::GaussianMixture) >= 0.95, "seed {seed}");
    }
}

#[test]
fn kernel_k_means_recovers_rings_where_k_means_fails() {
    for seed in 1..=10 {
        let (points, truth) = two_rings(seed);
        let score = |method| adjusted_rand(&truth, &run_on_table(method, &points, 2, seed).labels);
        assert!(score(Method::KMeans) < 0.5);
        assert!(score(Method::KernelKMeans) >= 0.95, "seed {seed}");
    }
}

/// Three clusters of 30 rows, `shift` apart in the first `telling` of 200 columns.
fn wide_table(telling: usize, shift: f64, seed: u64) -> (Points, Vec<usize>) {
    let centre = |at: usize| if at % 200 < telling { shift * (at / 200) as f64 } else { 0.0 };
    gaussian_blobs(&Points::new(200, (0..600).map(centre).collect()).unwrap(), 30, seed)
}

#[test]
fn sparse_k_means_finds_the_five_columns_that_matter() {
    for seed in 1..=4 {
        let (points, truth) = wide_table(5, 2.0, seed);
        let points = points.standardised();
        let sparse = run_on_table(Method::SparseKMeans, &points, 3, seed);
        let plain = run_on_table(Method::KMeans, &points, 3, seed);
        let weights = sparse.weights.unwrap();
        assert!(
            weights[..5].iter().sum::<f64>() >= 0.9 * weights.iter().sum::<f64>(),
            "seed {seed}"
        );
        assert!(adjusted_rand(&truth, &sparse.labels) > adjusted_rand(&truth, &plain.labels));
    }
}

#[test]
fn sparse_k_means_weighs_the_features_when_given_some() {
    let (features, truth) = three_blobs(1);
    let unrelated = crowded(&[0; 150], 1);
    let input = Input { features: Some(&features), ..Input::new(&unrelated) };
    let found = Method::SparseKMeans.run(&input, 3, 1, &Tuning::default()).unwrap();
    assert!(adjusted_rand(&truth, &found.labels) > 0.95);
    assert_eq!(found.weights.unwrap().len(), 2);
}

#[test]
fn fuzzy_memberships_stay_sharp_in_many_dimensions() {
    let (points, _) = wide_table(20, 1.5, 1);
    let memberships = run_on_table(Method::FuzzyKMeans, &points, 3, 1).memberships.unwrap();
    let sharp = memberships.iter().filter(|row| row.iter().any(|&share| share > 0.6));
    assert!(sharp.count() > 80);
}

#[test]
fn a_mixture_copes_with_more_columns_than_rows() {
    let (points, truth) = wide_table(20, 3.0, 1);
    let found = run_on_table(Method::GaussianMixture, &points, 3, 1);
    assert_eq!(found.labels, truth);
    assert!(found.note.unwrap().contains("only along the axes"));
}
