//! How many clusters the criteria see in generated data.

mod common;

use common::{crowded, groups, line, table};
use textkin_cluster::*;

fn curves(criteria: &[Criterion], points: &Points, max_k: usize, seed: u64) -> Vec<Curve> {
    let distances = points.distances();
    criteria
        .iter()
        .map(|criterion| criterion.evaluate(&table(points, &distances), max_k, seed))
        .collect()
}

#[test]
fn elbow_gap_and_cross_validation_see_three_blobs() {
    for criterion in [Criterion::Elbow, Criterion::Gap, Criterion::CrossValidation] {
        let right =
            |&seed: &u64| curves(&[criterion], &three_blobs(seed).0, 10, seed)[0].choice == Some(3);
        let count = (1..=20).filter(right).count();
        assert!(count >= 19, "{criterion:?}: {count}");
    }
}

#[test]
fn three_blobs_are_recommended_with_confidence() {
    let found = recommend(&curves(&Criterion::FOR_TABLES, &three_blobs(1).0, 15, 1));
    assert_eq!((found.recommended, found.confident), (Some(3), true));
}

#[test]
fn uniform_noise_has_no_clear_structure() {
    let criteria = [Criterion::Elbow, Criterion::Gap, Criterion::Silhouette];
    let denied = |&seed: &u64| {
        recommend(&curves(&criteria, &uniform_noise(150, 2, seed), 10, seed)).recommended == Some(1)
    };
    let count = (1..=20).filter(denied).count();
    assert!(count >= 18, "{count}");
}

#[test]
fn clusters_on_a_grid_are_not_missed() {
    let centres: Vec<Vec<f64>> =
        (0..9).map(|i| vec![f64::from(i / 3) * 8.0, f64::from(i % 3) * 8.0]).collect();
    let (points, _) = gaussian_blobs(&Points::from_rows(&centres).unwrap(), 20, 1);
    assert_eq!(recommend(&curves(&Criterion::ALL, &points, 12, 1)).recommended, Some(9));
}

#[test]
fn long_and_curved_clusters_get_no_false_confidence() {
    let long = recommend(&curves(&Criterion::FOR_TABLES, &elongated(1).0, 8, 1));
    assert_eq!((long.recommended, long.confident), (Some(3), false));
    assert!(!recommend(&curves(&Criterion::FOR_TABLES, &two_rings(1).0, 8, 1)).confident);
}

#[test]
fn every_criterion_works_on_distances_alone() {
    let distances = crowded(&groups(4, 25), 1);
    for criterion in Criterion::ALL {
        let curve = criterion.evaluate(&Input::new(&distances), 10, 1);
        assert_eq!(curve.choice, Some(4), "{curve:?}");
        assert_eq!(serde_json::to_value(criterion).unwrap(), criterion.id());
    }
}

#[test]
fn the_excess_silhouette_tells_groups_from_noise() {
    for seed in 1..=10 {
        let found = excess_silhouette(&crowded(&groups(4, 10), seed), 10, seed);
        assert_eq!(found.recommended, Some(4));
        assert!(!found.runners_up.is_empty() && !found.runners_up.contains(&4));
        assert_eq!(excess_silhouette(&crowded(&[0; 40], seed), 10, seed).recommended, Some(1));
    }
}

#[test]
fn a_few_plain_pairs_are_seen() {
    assert_eq!(excess_silhouette(&crowded(&groups(6, 2), 1), 15, 1).recommended, Some(6));
}

#[test]
fn a_faint_pattern_among_many_items_is_not_clear_structure() {
    // Points in 200 dimensions have a geometry that shuffled residuals lack, but no clusters.
    let found = excess_silhouette(&uniform_noise(300, 200, 1).distances(), 15, 1);
    assert!(found.curve.iter().any(|point| point.value > 5.0 * point.error.unwrap()));
    assert_eq!(found.recommended, Some(1));
}

#[test]
fn equal_distances_have_no_structure() {
    for n in [3, 6, 30] {
        for distance in [0.0, 1.0] {
            let distances = DistanceMatrix::from_fn(n, |_, _| distance).unwrap();
            assert_eq!(excess_silhouette(&distances, 15, 1).recommended, Some(1));
            for criterion in [
                Criterion::Elbow,
                Criterion::Silhouette,
                Criterion::CrossValidation,
                Criterion::PredictionStrength,
            ] {
                let choice = criterion.evaluate(&Input::new(&distances), 15, 1).choice;
                assert!(choice.is_none_or(|k| k == 1), "{criterion:?} chose {choice:?} of {n}");
            }
        }
    }
}

#[test]
fn a_handful_of_items_cannot_be_judged() {
    let two_pairs = excess_silhouette(&line(&[0.0, 0.1, 5.0, 5.1]), 15, 1);
    assert_eq!((two_pairs.recommended, two_pairs.runners_up[0]), (None, 2));
    assert_eq!(excess_silhouette(&crowded(&[0; 6], 1), 15, 1).recommended, None);
    for n in 0..14 {
        let found = curves(&Criterion::FOR_TABLES, &uniform_noise(n, 2, 1), 15, 1);
        let json = serde_json::to_string(&found).unwrap();
        assert_eq!(serde_json::from_str::<Vec<Curve>>(&json).unwrap(), found);
        assert_eq!(recommend(&found).recommended.is_none(), n < 8, "{n}");
    }
}

#[test]
fn a_few_rows_show_separate_blobs_and_no_clusters_in_noise() {
    let chosen = |points: &Points, seed| {
        recommend(&curves(&Criterion::FOR_TABLES, points, 15, seed)).recommended
    };
    let centres = [vec![0.0, 0.0], vec![8.0, 1.0], vec![3.0, 8.0]];
    let right = [(2, 4), (2, 5), (2, 6), (3, 3), (3, 4)].map(|(k, size)| {
        let centres = Points::from_rows(&centres[..k]).unwrap();
        (1..=40)
            .filter(|&seed| chosen(&gaussian_blobs(&centres, size, seed).0, seed) == Some(k))
            .count()
    });
    let claimed = [8, 10, 12].map(|n| {
        (1..=40).filter(|&seed| chosen(&uniform_noise(n, 2, seed), seed) > Some(1)).count()
    });
    println!("of 40: {right:?} right, {claimed:?} claimed in noise");
    assert!(right.iter().all(|&count| count >= 36) && claimed.iter().sum::<usize>() <= 12);
}
