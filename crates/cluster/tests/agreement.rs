//! Kappas, matching and the consensus.

mod common;

use common::{assert_close, groups, random_labels};
use textkin_cluster::*;

#[test]
fn indices_match_a_worked_example() {
    // The table is [[20, 5], [10, 15]]: 0.7 agree, and 0.5 would by chance.
    let a = groups(2, 25);
    let b = [vec![0; 20], vec![1; 5], vec![0; 10], vec![1; 15]].concat();
    assert_close(cohen_kappa(&a, &b).unwrap(), 0.4, 1e-12);
    // Pooled, the two labels have the shares 0.55 and 0.45.
    assert_close(fleiss_kappa(&[&a, &b]).unwrap(), (0.7 - 0.505) / 0.495, 1e-12);
    // Of 1,225 pairs, a joins 600, b joins 625, and both join 350.
    let chance = 600.0 * 625.0 / 1225.0;
    assert_close(adjusted_rand(&a, &b), (350.0 - chance) / (612.5 - chance), 1e-12);
    // One bit shared, of one and two.
    assert_close(normalised_mutual_information(&[0, 0, 1, 1], &[0, 1, 2, 3]), 2.0 / 3.0, 1e-12);
}

#[test]
fn the_same_partition_under_other_numbers_agrees_perfectly() {
    let found = agreement(&[[0, 0, 1, 1, 2, 2], [2, 2, 0, 0, 1, 1], [1, 1, 7, 7, 0, 0]], 1);
    assert_eq!(found.fleiss.value, Some(1.0));
    assert!(found.cohen.iter().flatten().all(|kappa| kappa.value == Some(1.0)));
    assert!(found.cohen[0][1].chance_mean.unwrap() < 0.6);
    assert_eq!(found.matched, vec![groups(3, 2); 3]);
    assert_eq!(found.vote_share, [1.0; 6]);
}

#[test]
fn one_cluster_leaves_kappa_undefined() {
    let found = agreement(&[[0; 5]; 3], 1);
    assert_eq!((found.fleiss, found.cohen[0][1]), Default::default());
    assert_eq!(compare(&[0; 5], &[0; 5], 1).kappa.value, None);
    assert_eq!(agreement(&[groups(2, 3)], 1).fleiss.value, None);
    assert_eq!(agreement::<Vec<usize>>(&[], 1).consensus, []);
    assert_eq!(compare(&[], &[], 1).kappa.value, None);
}

#[test]
fn the_majority_places_a_disputed_item() {
    let found = agreement(&[[0, 0, 0, 1, 1, 1], [1, 1, 0, 0, 0, 0], [0, 0, 0, 1, 1, 2]], 1);
    assert_eq!(found.consensus, groups(2, 3));
    assert_eq!(found.vote_share, [1.0, 1.0, 2.0 / 3.0, 1.0, 1.0, 2.0 / 3.0]);
    assert_eq!(found.matched[1..], [[0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 1, 2]]);
}

#[test]
fn neither_order_nor_numbering_matters() {
    for seed in 0..20 {
        let solutions: Vec<Vec<usize>> =
            (0..4).map(|i| random_labels(12, 2 + i, 10 * seed + i as u64)).collect();
        let flip = |labels: &Vec<usize>| labels.iter().map(|label| 5 - label).collect();
        let turned: Vec<Vec<usize>> = solutions.iter().rev().map(flip).collect();
        let (a, b) = (agreement(&solutions, 1), agreement(&turned, 1));
        assert_eq!(
            (a.fleiss, &a.consensus, &a.vote_share),
            (b.fleiss, &b.consensus, &b.vote_share)
        );
        assert_eq!((a.cohen[0][1], &a.matched[0]), (b.cohen[3][2], &b.matched[3]));
        assert_eq!(a.cohen[0][1].value, matched_cohen_kappa(&turned[2], &turned[3]));
        for (given, matched) in solutions.iter().zip(&a.matched) {
            assert_eq!(renumbered(given), renumbered(matched));
        }
    }
}

#[test]
fn unrelated_solutions_seldom_beat_chance() {
    let mut beaten = 0;
    for seed in 0..40 {
        let solutions: Vec<Vec<usize>> =
            (0..3).map(|i| random_labels(40, 4, 10 * seed + i)).collect();
        let fleiss = agreement(&solutions, seed).fleiss;
        assert!(fleiss.chance_mean.unwrap() > 0.05 && fleiss.chance_95 > fleiss.chance_mean);
        beaten += usize::from(fleiss.beats_chance());
    }
    assert!(beaten <= 6, "{beaten}");
}

#[test]
fn a_comparison_matches_unequal_counts() {
    let found = compare(&[0, 0, 0, 1, 1, 1], &[2, 2, 1, 0, 0, 0], 1);
    assert_eq!(found.confusion, [[0, 1, 2], [3, 0, 0]]);
    assert_eq!(found.matching, [Some(1), None, Some(0)]);
    // 5 of 6 agree, and (3 × 2 + 3 × 3) / 36 would by chance.
    assert_close(found.kappa.value.unwrap(), 15.0 / 21.0, 1e-12);
}

#[test]
fn a_label_can_have_hundreds_of_values() {
    let truth = groups(200, 25);
    let solution: Vec<usize> = truth.iter().map(|label| label * 7 % 200).collect();
    let kappa = compare(&truth, &solution, 1).kappa;
    assert_eq!(kappa.value, Some(1.0));
    assert!(kappa.chance_95.unwrap() < 0.1);
}

#[test]
fn words_follow_landis_and_koch() {
    let words = [-0.1, 0.2, 0.21, 0.6, 0.8, 0.81].map(landis_koch);
    assert_eq!(words, ["poor", "slight", "fair", "moderate", "substantial", "almost perfect"]);
}
