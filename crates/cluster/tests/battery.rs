//! The checks that every method must pass.

mod common;

use common::{crowded, groups, line, run, run_on_table, table};
use textkin_cluster::*;

#[track_caller]
fn assert_valid(found: &Clustering, n: usize, k: usize) {
    let count = cluster_count(&found.labels);
    assert_eq!(found.labels.len(), n);
    assert_eq!(found.labels, renumbered(&found.labels));
    assert!(count == k || found.note.is_some(), "{found:?}");
    let owners: Vec<usize> = found.exemplars.iter().map(|&item| found.labels[item]).collect();
    assert_eq!(owners, (0..count).collect::<Vec<_>>(), "{found:?}");
    for (shares, &label) in found.memberships.iter().flatten().zip(&found.labels) {
        assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{found:?}");
        assert!(shares.iter().all(|&share| share <= shares[label]), "{found:?}");
    }
    // JSON has no NaN or infinity, so either would break the round trip.
    let json = serde_json::to_string(found).unwrap();
    assert_eq!(&serde_json::from_str::<Clustering>(&json).unwrap(), found);
}

#[test]
fn names_are_the_serialised_ones() {
    for method in Method::ALL {
        assert_eq!(serde_json::to_value(method).unwrap(), method.id());
        assert_eq!(Method::from_id(method.id()), Some(method));
    }
}

#[test]
fn finds_groups_in_distances_that_crowd_near_one() {
    let truth = groups(4, 20);
    for method in Method::ALL {
        for seed in 1..=3 {
            let found = run(method, &crowded(&truth, seed), 4, seed);
            assert_valid(&found, 80, 4);
            assert_eq!(found.labels, truth, "{method:?}");
            assert!(found.converged, "{method:?}");
        }
    }
}

#[test]
fn finds_blobs_in_a_table_at_any_scale() {
    let (points, truth) = three_blobs(1);
    for scale in [1e-12, 1.0, 1e15] {
        let values = points.rows().flatten().map(|value| value * scale).collect();
        let scaled = Points::new(2, values).unwrap();
        for method in Method::ALL {
            let found = run_on_table(method, &scaled, 3, 1);
            assert_valid(&found, 150, 3);
            assert!(adjusted_rand(&truth, &found.labels) > 0.95, "{method:?} at {scale}");
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_result() {
    let distances = crowded(&[0; 30], 1);
    for method in Method::ALL {
        assert_eq!(run(method, &distances, 4, 7), run(method, &distances, 4, 7));
    }
}

#[test]
fn every_k_from_one_to_n_works() {
    for n in [1, 2, 3, 4, 5, 9] {
        let distances = crowded(&vec![0; n], n as u64);
        for method in Method::ALL {
            for k in 1..=n {
                assert_valid(&run(method, &distances, k, 1), n, k);
            }
            assert_eq!(run(method, &distances, 1, 1).labels, vec![0; n]);
            assert_eq!(run(method, &distances, n, 1).labels, groups(n, 1));
        }
    }
}

#[test]
fn fifty_clusters_are_found() {
    let truth = groups(50, 3);
    let distances = crowded(&truth, 1);
    for method in Method::DEFAULT {
        let found = run(method, &distances, 50, 1);
        assert_valid(&found, 150, 50);
        assert!(adjusted_rand(&truth, &found.labels) > 0.9, "{method:?}");
    }
}

#[test]
fn duplicates_share_a_cluster() {
    for seed in 0..6 {
        let values = common::random_labels(40, 3, seed).into_iter().map(|v| v as f64).collect();
        let points = Points::new(2, values).unwrap();
        let distances = points.distances();
        for method in Method::ALL {
            for k in 2..=distances.distinct_count() {
                let input =
                    if seed % 2 == 0 { table(&points, &distances) } else { Input::new(&distances) };
                let found = method.run(&input, k, seed, &Tuning::default()).unwrap();
                assert_valid(&found, 20, k);
                for (i, j) in (0..20).flat_map(|i| (0..i).map(move |j| (i, j))) {
                    assert!(distances.get(i, j) > 0.0 || found.labels[i] == found.labels[j]);
                }
            }
        }
    }
}

#[test]
fn different_items_at_distance_zero_can_be_parted() {
    let distances =
        DistanceMatrix::from_fn(6, |i, j| if j == 0 { 0.0 } else { (i + j) as f64 }).unwrap();
    assert_eq!(distances.distinct_count(), 6);
    for method in Method::ALL {
        for k in 1..=6 {
            assert_valid(&run(method, &distances, k, 1), 6, k);
        }
    }
}

#[test]
fn equal_distances_end() {
    let distances = DistanceMatrix::from_fn(12, |_, _| 1.0).unwrap();
    for method in Method::ALL {
        assert_valid(&run(method, &distances, 3, 1), 12, 3);
    }
}

#[test]
fn the_other_settings_work() {
    let (points, truth) = three_blobs(2);
    let distances = points.distances();
    let tuning = Tuning {
        starts: Starts::Random,
        lambda: 1.5,
        graph: Graph::Full,
        fuzzifier: Some(1.5),
        weight_bound: Some(1.4),
    };
    for method in Method::ALL {
        let found = method.run(&table(&points, &distances), 3, 1, &tuning).unwrap();
        assert!(adjusted_rand(&truth, &found.labels) > 0.9, "{method:?}");
    }
}

#[test]
fn impossible_requests_are_refused_in_plain_words() {
    let tuning = Tuning::default();
    for method in Method::ALL {
        let refusal = |distances: &DistanceMatrix, k, tuning| {
            method.run(&Input::new(distances), k, 1, tuning).unwrap_err().to_string()
        };
        let two = line(&[0.0, 0.0, 0.0, 1.0]);
        assert_eq!(refusal(&two, 0, &tuning), "k is 0, but it must be from 1 to 2.");
        assert!(refusal(&two, 3, &tuning).contains("only 2 different documents"));
        assert!(refusal(&line(&[5.0; 8]), 2, &tuning).contains("all the same"));
        assert!(refusal(&line(&[]), 1, &tuning).contains("nothing to cluster"));
        let unset = Tuning { lambda: f64::NAN, ..tuning };
        assert!(refusal(&two, 2, &unset).contains("λ must be above 0"));
        let short = uniform_noise(3, 2, 1);
        let mismatch = method.run(&table(&short, &two), 2, 1, &tuning);
        assert_eq!(mismatch, Err(Error::Mismatch { rows: 3, items: 4 }));
    }
}
