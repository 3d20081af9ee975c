//! The neighbourhood distance, the choice of k from a matrix alone, and Ward's method.

mod common;

use common::{assert_close, crowded, groups, line, matrix, run};
use textkin_cluster::graph::{Neighbours, Themes, find_themes};
use textkin_cluster::*;

fn themes(likeness: &Likeness, seed: u64) -> Themes {
    find_themes(&Neighbours::of(likeness), None, None, seed)
}

#[test]
fn ward_matches_scipy() {
    let distances = Points::new(
        2,
        vec![
            0.9, 2.4, 8.0, 5.8, 0.9, 4.3, 4.8, 1.6, 7.3, 1.1, 3.9, 5.2, 4.3, 5.9, 7.4, 9.6, 2.8,
            6.5, 7.0, 2.9, 0.0, 9.7, 3.0, 3.1,
        ],
    )
    .unwrap()
    .distances();
    for (k, expected) in [
        (2, [0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0]),
        (3, [0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 2, 0]),
        (5, [0, 1, 0, 0, 2, 3, 3, 1, 3, 2, 4, 0]),
        (8, [0, 1, 0, 2, 3, 4, 4, 5, 4, 3, 6, 7]),
    ] {
        assert_eq!(ward(&distances, k), expected);
    }
    assert_eq!(ward(&line(&[1.0; 3]), 9), [0, 1, 2]);
    assert!(ward(&line(&[]), 2).is_empty());
}

#[test]
fn likeness_matches_a_worked_example() {
    // Two pairs at 1, all else at 4, and the first item 2 further from all. Centring leaves 2 and −1.
    let distances = matrix(&[&[], &[3.0], &[6.0, 4.0], &[6.0, 4.0, 1.0]]);
    let likeness = Likeness::new(&distances, None);
    assert_close(likeness.get(0, 1), 2.0 / 2.0_f64.sqrt(), 1e-6);
    assert_close(likeness.get(3, 0), -1.0 / 2.0_f64.sqrt(), 1e-6);
}

#[test]
fn length_alone_is_no_structure() {
    let sizes: Vec<f64> = (0..40).map(|i| f64::from(i % 2) * 3.0).collect();
    let noise = crowded(&[0; 40], 1);
    let distance = |i: usize, j: usize| noise.get(i, j) + 0.1 * (sizes[i] - sizes[j]).abs();
    let distances = DistanceMatrix::from_fn(40, distance).unwrap();
    let likeness = Likeness::new(&distances, Some(&sizes));
    assert!(likeness.length_share() > 0.9);
    assert_eq!(themes(&likeness, 1).recommended, Some(1));
}

#[test]
fn every_method_finds_the_groups_that_are_counted() {
    for (k, size) in [(2, 4), (3, 3), (5, 12), (50, 4)] {
        let truth = groups(k, size);
        let likeness = Likeness::new(&crowded(&truth, 1), None);
        assert_eq!(themes(&likeness, 1).recommended, Some(k));
        let distances = neighbourhood_distances(&likeness, k);
        for method in Method::DEFAULT {
            assert_eq!(run(method, &distances, k, 1).labels, truth, "{method:?}");
        }
    }
}

#[test]
fn noise_has_no_structure_and_a_high_chance_level() {
    let noise = |seed| Likeness::new(&crowded(&[0; 20], seed), None);
    assert!((1..=10).all(|seed| themes(&noise(seed), seed).recommended == Some(1)));
    let mut found = agreement(&vec![groups(2, 10); 5], 1);
    let before = found.fleiss;
    chance_levels(&noise(1), 2, &Method::DEFAULT, &Tuning::default(), 1)
        .unwrap()
        .apply_to(&mut found);
    assert!(found.fleiss.value == before.value && found.fleiss.chance_mean > before.chance_mean);
}

#[test]
fn equal_distances_leave_all_items_apart_and_no_structure() {
    for n in 0..12 {
        let likeness =
            Likeness::new(&DistanceMatrix::from_fn(n, |_, _| 0.7).unwrap(), Some(&vec![5.0; n]));
        for k in [1, 2, n] {
            let distances = neighbourhood_distances(&likeness, k);
            assert!((0..n).all(|i| (0..i).all(|j| distances.get(i, j) > 0.0)));
        }
        let found = themes(&likeness, 1);
        assert_eq!(found.recommended, (n >= 8).then_some(1));
        let json = serde_json::to_string(&found).unwrap();
        assert_eq!(serde_json::from_str::<Themes>(&json).unwrap(), found);
    }
}

#[test]
fn a_handful_gets_its_likeliest_grouping_untested() {
    for truth in [&[0, 1, 1][..], &[0, 0, 0, 1, 1, 1]] {
        let likeness = Likeness::new(&crowded(truth, 1), None);
        let found = themes(&likeness, 1);
        assert_eq!((found.recommended, found.levels[0].k), (None, 2));
        assert_eq!(ward(&neighbourhood_distances(&likeness, 2), 2), truth);
    }
}
