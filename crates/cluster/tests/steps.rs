//! Steps in a series, and series that have none.

mod common;

use common::{assert_close, crowded, groups, line};
use textkin_cluster::steps::{SeriesStudy, Shape, Unit, study_series};
use textkin_cluster::{DistanceMatrix, Points, uniform_noise};

fn study(distances: &DistanceMatrix, origins: &[usize]) -> SeriesStudy {
    let order = groups(distances.len(), 1);
    let found = study_series(distances, |a, b| -distances.get(a, b), &order, origins, 1).unwrap();
    let is_step = found.shape == Shape::Step;
    assert_eq!((is_step, is_step), (!found.steps.is_empty(), found.p_value <= 0.05));
    assert!(!is_step || found.steps.iter().any(|step| step.boundary == found.boundary));
    assert!(found.steps.iter().all(|step| (step.from..=step.to).contains(&step.boundary)));
    assert!(found.steps.iter().all(|step| step.t.is_finite() && step.effect.is_finite()));
    found
}

fn boundaries(distances: &DistanceMatrix) -> Vec<usize> {
    study(distances, &vec![0; distances.len()]).steps.iter().map(|step| step.boundary).collect()
}

fn phases_of(lengths: &[usize]) -> Vec<usize> {
    lengths.iter().enumerate().flat_map(|(phase, &length)| vec![phase; length]).collect()
}

#[test]
fn the_effect_matches_least_squares() {
    // From numpy.linalg.lstsq on the 66 pairs, with a column for each item, log lag, lag, lag = 1
    // and the step; t is corrected by the correlation of neighbours' residuals, if positive.
    let likeness =
        |a: usize, b: usize| f64::from((a < 5) == (b < 5)) + (a * b * (a + b) % 11) as f64 / 20.0;
    let distances = DistanceMatrix::from_fn(12, |a, b| 2.0 - likeness(a, b)).unwrap();
    let step = study(&distances, &groups(12, 1)).steps[0];
    assert_eq!((step.from, step.boundary, step.to), (5, 5, 5));
    assert_close(step.effect, 6.4850, 1e-3);
    assert_close(step.t, 15.9647, 1e-3);
}

#[test]
fn a_low_step_counts_between_documents_but_is_a_chapter_within_one_text() {
    // Uniform scatter has a deviation of 1/√12, so this step's effect is about 1.4.
    let (noise, order) = (uniform_noise(60, 60, 1), groups(60, 1));
    let apart = |a: usize, b: usize| noise.row(a)[b] + 0.4 * f64::from((a < 30) != (b < 30));
    let distances = DistanceMatrix::from_fn(60, apart).unwrap();
    assert_eq!(study(&distances, &order).steps[0].boundary, 30);
    assert!(boundaries(&distances).is_empty());
}

#[test]
fn a_short_text_has_a_lower_bar_for_chapters_than_a_long_one() {
    // The true effect is about 1.6. This counts the steps that are found with one of at most 1.7.
    let low_steps = |n: usize| {
        let is_found = |&seed: &u64| {
            let noise = uniform_noise(n, n, seed);
            let apart =
                |a: usize, b: usize| noise.row(a)[b] + 0.46 * f64::from((a < n / 2) != (b < n / 2));
            let found = study(&DistanceMatrix::from_fn(n, apart).unwrap(), &vec![0; n]);
            found.steps.iter().any(|step| step.effect <= 1.7)
        };
        (1..=20).filter(is_found).count()
    };
    assert!(low_steps(20) >= 3);
    assert_eq!(low_steps(30), 0);
}

#[test]
fn plain_phases_are_found_together() {
    for seed in 1..=5 {
        assert_eq!(boundaries(&crowded(&phases_of(&[5, 5]), seed)), [5]);
        assert_eq!(boundaries(&crowded(&phases_of(&[7, 12, 4, 9]), seed)), [7, 19, 23]);
        let returning: Vec<usize> = phases_of(&[8, 8, 8]).iter().map(|phase| phase % 2).collect();
        assert_eq!(boundaries(&crowded(&returning, seed)), [8, 16]);
    }
}

#[test]
fn a_long_series_keeps_its_exact_boundaries() {
    assert_eq!(boundaries(&crowded(&phases_of(&[323, 677, 201]), 1)), [323, 1000]);
}

/// Each of 60 columns keeps `memory` of its last value.
fn wandering(n: usize, memory: f64, seed: u64) -> DistanceMatrix {
    let mut at = vec![0.0; 60];
    let moves = uniform_noise(n, 60, seed);
    let rows = moves.rows().map(|moves| {
        at.iter_mut().zip(moves).for_each(|(at, by)| *at = memory * *at + by - 0.5);
        at.clone()
    });
    Points::from_rows(&rows.collect::<Vec<_>>()).unwrap().distances()
}

#[test]
fn noise_and_likeness_of_neighbours_seldom_give_a_step() {
    for (n, memory) in [(8, 0.0), (40, 0.0), (12, 0.5), (40, 0.5), (40, 0.9), (40, 1.0)] {
        let claims = |origins: &[usize]| {
            let has_step =
                |&seed: &u64| !study(&wandering(n, memory, seed), origins).steps.is_empty();
            (1..=40).filter(has_step).count()
        };
        let claims = claims(&vec![0; n]).max(claims(&groups(n, 1)));
        assert!(claims <= 4, "{claims} of 40 series of {n} with a memory of {memory}");
    }
}

#[test]
fn steady_drift_is_no_step() {
    let distances = line(&(0..30).map(f64::from).collect::<Vec<_>>());
    let found = study(&distances, &groups(30, 1));
    assert_eq!((found.shape, found.order_p_value), (Shape::Drift, 0.001));
}

#[test]
fn the_parts_of_a_document_move_together() {
    let origins = groups(12, 5);
    let changes = |&seed: &u64| study(&crowded(&origins, seed), &origins).shape != Shape::None;
    assert!((1..=40).filter(changes).count() <= 5);

    let found = study(&crowded(&phases_of(&[35, 25]), 1), &origins);
    assert_eq!((found.unit, found.units, found.boundary), (Unit::Document, 12, 35));
    assert_eq!(found.shape, Shape::Step);

    let two = groups(2, 10);
    let found = study(&crowded(&two, 1), &two);
    assert_eq!((found.units, found.shape, found.p_value), (2, Shape::None, 1.0));
}

#[test]
fn degenerate_series_are_handled() {
    let (distances, order) = (crowded(&[0; 9], 1), groups(9, 1));
    assert_eq!(study_series(&distances, |_, _| 0.0, &order[..5], &order, 1), None);
    assert_eq!(study_series(&line(&[1.0; 9]), |_, _| 0.0, &order, &order, 1), None);
    for value in [0.0, 0.3, f64::NAN] {
        let found = study_series(&distances, |_, _| value, &order, &order, 1).unwrap();
        assert_eq!((found.steps.len(), found.p_value), (0, 1.0));
    }
    assert_eq!(boundaries(&line(&[[0.0; 6], [1.0; 6]].concat())), [6]);
}
