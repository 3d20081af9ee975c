//! Matrices, maps, trees, series and the description of clusters.

mod common;

use common::{assert_close, crowded, groups, line, matrix};
use textkin_cluster::*;

#[test]
fn bad_numbers_are_refused() {
    for bad in [f64::NAN, f64::INFINITY, -0.1, 1e300] {
        let found = DistanceMatrix::from_fn(3, |i, j| if (i, j) == (2, 1) { bad } else { 1.0 });
        assert_eq!(found, Err(Error::BadDistance { row: 2, column: 1 }));
    }
    assert_eq!(
        Points::new(2, vec![0.0, 1.0, f64::NAN, 2.0]),
        Err(Error::BadValue { row: 1, column: 0 })
    );
    assert_eq!(Points::from_rows(&[vec![1.0], vec![1.0, 2.0]]), Err(Error::Ragged));
}

#[test]
fn a_matrix_is_checked_again_when_read() {
    let distances = crowded(&[0; 5], 1);
    let json = serde_json::to_string(&distances).unwrap();
    assert_eq!(serde_json::from_str::<DistanceMatrix>(&json).unwrap(), distances);
    for broken in ["[3,[1.0]]", "[2,[-1.0]]"] {
        assert!(serde_json::from_str::<DistanceMatrix>(broken).is_err());
    }
}

#[test]
fn scales_are_unequal_where_one_column_drowns_out_many() {
    let unequal = |spreads: &[f64]| {
        let row = |sign: f64| spreads.iter().map(|spread| 1000.0 + sign * spread).collect();
        Points::from_rows(&[row(-1.0), row(0.0), row(1.0)]).unwrap().has_unequal_scales()
    };
    // The standard deviations of Fisher's irises, and of the first and last columns of the wines.
    assert!(!unequal(&[0.83, 0.44, 1.77, 0.76]));
    assert!(unequal(&[0.81, 1.12, 0.27, 3.34, 14.3, 315.0]));
    assert!(unequal(&[20_000.0, 90_000.0, 12.0]));
    assert!(!unequal(&[5.0, 6.0, 4.0, 5.0, 6.0, 0.1]));
    assert!(!unequal(&[5.0, 0.0]) && !unequal(&[5.0]) && !unequal(&[0.0, 0.0]));
}

#[test]
fn standardising_zeroes_a_constant_column() {
    let points = Points::new(2, vec![1.0, 0.1, 3.0, 0.1, 5.0, 0.1]).unwrap();
    assert_eq!(points.standardised(), Points::new(2, vec![-1.0, 0.0, 0.0, 0.0, 1.0, 0.0]).unwrap());
}

#[test]
fn a_sample_is_ascending_and_seeded() {
    let sample = sample_indices(100, 10, 1);
    assert!(sample.len() == 10 && sample.is_sorted_by(|a, b| a < b));
    assert_ne!(sample, sample_indices(100, 10, 2));
    assert_eq!(sample_indices(3, 10, 1), [0, 1, 2]);
}

#[test]
fn mds_restores_euclidean_distances() {
    for n in [4, 30, 200] {
        let distances = uniform_noise(n, 3, 1).distances();
        let map = mds(&distances, 5);
        let restored = map.coordinates.distances();
        for (i, j) in (0..n).flat_map(|i| (0..i).map(move |j| (i, j))) {
            assert_close(restored.get(i, j), distances.get(i, j), 1e-4);
        }
        assert_eq!(map.eigenvalues[3..], [0.0; 2]);
        assert_close(map.variance_shares.iter().sum(), 1.0, 1e-5);
    }
    assert_eq!(mds(&line(&[1.0; 3]), 2).variance_shares, [0.0; 2]);
}

#[test]
fn silhouettes_and_medoids_match_a_worked_example() {
    let distances = line(&[0.0, 1.0, 3.0, 10.0]);
    assert_eq!(silhouettes(&distances, &[0, 0, 0, 1]), [8.0 / 10.0, 7.5 / 9.0, 4.5 / 7.0, 0.0]);
    assert_eq!(silhouettes(&distances, &[0; 4]), [0.0; 4]);
    assert_eq!(medoids(&distances, &[0, 0, 0, 1]), [1, 3]);
}

#[test]
fn true_clusters_are_stable_and_arbitrary_ones_are_not() {
    let labels = groups(3, 15);
    let stability = |all: &DistanceMatrix, labels: &[usize], seed| {
        stability(|items, _| all.subset(items), labels, seed)
    };
    assert!(stability(&crowded(&labels, 1), &labels, 1).iter().all(|mean| mean.unwrap() > 0.95));
    assert!(stability(&crowded(&[0; 45], 1), &labels, 1).iter().all(|mean| mean.unwrap() < 0.5));
    assert_eq!(stability(&line(&[0.0, 1.0, 9.0]), &[0, 0, 1], 1), [Some(1.0), None]);
}

#[test]
fn explained_variance_and_spearman_match_worked_examples() {
    // Between the clusters lie 16 of 20, and chance would explain a third.
    let share = explained_variance(&[1.0, 3.0, 5.0, 7.0], &[0, 0, 1, 1]);
    assert_close(share.unwrap(), 0.8 - 1.0 / 3.0, 1e-12);
    assert_eq!(explained_variance(&[0.1; 3], &[0, 0, 1]), None);
    // The ranks 1, 2.5, 2.5, 4 against 1, 2, 3, 4.
    let tied = spearman(&[1.0, 5.0, 5.0, 90.0], &[1.0, 2.0, 3.0, 4.0]);
    assert_close(tied.unwrap(), 0.9_f64.sqrt(), 1e-12);
    assert_eq!(spearman(&[1.0, 1.0], &[1.0, 2.0]), None);
}

#[test]
fn average_linkage_matches_a_worked_example() {
    let tree = average_linkage(&line(&[0.0, 10.0, 1.0, 4.0]));
    assert_eq!(tree.leaf_order(), [0, 2, 3, 1]);
    for (node, height) in tree.nodes[4..].iter().zip([1.0, 3.5, 25.0 / 3.0]) {
        assert_close(node.height, height, 1e-6);
    }
    assert_close(tree.nodes[4].branch_length, 2.5, 1e-6);
}

#[test]
fn neighbour_joining_restores_the_paths_of_an_additive_tree() {
    let distances = matrix(&[&[], &[5.0], &[9.0, 10.0], &[9.0, 10.0, 8.0], &[8.0, 9.0, 7.0, 3.0]]);
    let tree = neighbour_joining(&distances).unwrap();
    let mut below: Vec<Vec<usize>> = (0..5).map(|leaf| vec![leaf]).collect();
    for [a, b] in tree.nodes.iter().filter_map(|node| node.children) {
        below.push([below[a].as_slice(), &below[b]].concat());
    }
    for (i, j) in (0..5).flat_map(|i| (0..i).map(move |j| (i, j))) {
        let crossed = tree
            .nodes
            .iter()
            .zip(&below)
            .filter(|(_, leaves)| leaves.contains(&i) != leaves.contains(&j));
        assert_close(crossed.map(|(node, _)| node.branch_length).sum(), distances.get(i, j), 1e-9);
    }
}

#[test]
fn trees_hold_every_item_even_when_all_tie() {
    for n in [0, 1, 2, 3, 40] {
        let distances = DistanceMatrix::from_fn(n, |_, _| 1.0).unwrap();
        for tree in [average_linkage(&distances), neighbour_joining(&distances).unwrap()] {
            let mut order = tree.leaf_order();
            order.sort_unstable();
            assert_eq!(order, groups(n, 1));
        }
    }
}

#[test]
fn a_tree_can_be_thousands_of_levels_deep() {
    let distances = DistanceMatrix::from_fn(5000, |i, _| i as f64).unwrap();
    assert_eq!(average_linkage(&distances).leaf_order(), groups(5000, 1));
    assert!(matches!(neighbour_joining(&distances), Err(Error::TreeTooLarge { .. })));
}

#[test]
fn a_steady_line_is_drift_with_the_shares_of_a_worked_example() {
    let order = groups(30, 1);
    let phases = |distances: &DistanceMatrix, order: &[usize]| {
        steps::study_series(distances, |a, b| -distances.get(a, b), order, &groups(30, 1), 1)
    };
    let drift = phases(&line(&(0..30).map(f64::from).collect::<Vec<_>>()), &order).unwrap();
    assert_eq!((drift.boundary, drift.shape, drift.curve.len()), (15, steps::Shape::Drift, 25));
    assert_close(drift.drift_r2, 1.0, 1e-9);
    // The variance of n evenly spaced values is (n² − 1) / 12.
    assert_close(drift.split_r2, 1.0 - 224.0 / 899.0, 1e-9);

    assert_eq!(phases(&line(&[1.0; 30]), &order), None);
    assert_eq!(phases(&crowded(&[0; 30], 1), &order[..5]), None);
}
