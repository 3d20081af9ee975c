//! A change reruns only what depends on it, and never leaves a stale or mixed result.

use rand::Rng;
use rand::seq::SliceRandom;
use textkin_pipeline::{Fingerprint, Inventory, Outcome, Session, Stage, Status, Workbench};

use crate::common::*;

/// Runs to the end, and counts the pairs that are compressed.
pub fn pairs_compressed(session: &mut Session) -> usize {
    let (mut bench, mut inventory, mut pairs) = (Workbench::default(), Inventory::default(), 0);
    while let Some((key, job)) = session.next_job(&mut inventory) {
        let outcome = bench.run(job);
        if let Outcome::Tile(tile) = &outcome {
            pairs += tile.pairs.len();
        }
        session.finish(key, outcome);
    }
    assert_eq!(session.status(), &Status::Done);
    pairs
}

/// A worker whose answer is held back until the test lets it through.
#[derive(Default)]
struct Worker {
    bench: Workbench,
    inventory: Inventory,
    answer: Option<(Fingerprint, Outcome)>,
}

/// Four workers that answer in random order and die now and then. `meddle` acts before each step.
fn run_unruly(
    session: &mut Session,
    seed: u64,
    mut meddle: impl FnMut(&mut Session, usize) -> bool,
) {
    let (random, mut workers) = (&mut random(seed), [(); 4].map(|()| Worker::default()));
    let mut have_failed = Vec::new();
    for step in 0..100_000 {
        if !meddle(session, step) && session.status() == &Status::Done {
            return;
        }
        let worker = &mut workers[random.random_range(0..4u32) as usize];
        match worker.answer.take() {
            Some((key, _)) if random.random_bool(0.15) && !have_failed.contains(&key) => {
                have_failed.push(key);
                *worker = Worker::default();
                session.fail(key);
            }
            Some((key, outcome)) => session.finish(key, outcome),
            None => {
                let job = session.next_job(&mut worker.inventory);
                worker.answer = job.map(|(key, job)| (key, worker.bench.run(job)));
            }
        }
    }
    panic!("the session never ends: {:?}", session.status());
}

#[test]
fn neither_the_order_of_files_nor_that_of_answers_matters() {
    let expected = result(&finished(session_of(texts(4))));
    for seed in 0..3 {
        let mut files = texts(4);
        files.shuffle(&mut random(seed));
        let later = files.split_off(5);
        let mut session = session_of(files);
        session.change_inputs(|inputs| inputs.add(later)).unwrap();
        run_unruly(&mut session, seed, |_, _| false);
        assert_eq!(result(&session), expected, "seed {seed}");
    }
}

#[test]
fn a_new_k_compresses_nothing_and_a_new_file_only_its_row_and_column() {
    let mut session = session_of(texts(4));
    assert_eq!(pairs_compressed(&mut session), 12 * 12);
    session.change_settings(|settings| settings.k = Some(5));
    assert_eq!(pairs_compressed(&mut session), 0);
    assert_eq!(session.report().unwrap().solution.as_ref().unwrap().k, 5);
    session.change_inputs(|inputs| inputs.add(file("l1/new.txt", &text(1, 99)))).unwrap();
    assert_eq!(pairs_compressed(&mut session), 13 + 12);
    session.change_inputs(|inputs| inputs.remove("l0/0.txt"));
    assert_eq!(pairs_compressed(&mut session), 0);
}

#[test]
fn a_change_in_mid_run_gives_the_result_of_a_fresh_run() {
    let change = |session: &mut Session| {
        session.change_inputs(|inputs| {
            inputs.remove("l0/1.txt");
            inputs.add(file("l0/1.txt", &text(2, 50).to_uppercase())).unwrap();
        });
        session.change_settings(|settings| {
            (settings.k, settings.preparation.ignore_case) = (Some(3), true)
        });
    };
    let mut fresh = session_of(texts(3));
    change(&mut fresh);
    let fresh = finished(fresh);
    let new_distance = fresh.report().unwrap().distance(0, 1);
    for (seed, moment) in (0..).zip([1, 3, 5, 8, 12, 17, 25, 40, 70, 120]) {
        let mut session = session_of(texts(3));
        run_unruly(&mut session, seed, |session, step| {
            if step == moment {
                change(session);
            }
            if let Some(report) = session.report().filter(|_| step >= moment) {
                assert_eq!(report.distance(0, 1), new_distance, "a stale report at step {step}");
            }
            step < moment
        });
        assert_eq!(result(&session), result(&fresh), "changed at step {moment}");
    }
}

#[test]
fn a_job_that_keeps_failing_stops_the_run_until_it_is_tried_again() {
    let mut session = session_of(texts(3));
    let (mut bench, mut inventory) = (Workbench::default(), Inventory::default());
    while session.status() != &Status::Working(Stage::Compressing) {
        let (key, job) = session.next_job(&mut inventory).unwrap();
        session.finish(key, bench.run(job));
    }
    for _ in 0..3 {
        let (key, _) = session.next_job(&mut Inventory::default()).unwrap();
        session.fail(key);
    }
    assert!(
        matches!(session.status(), Status::Stuck(problem) if problem.message.contains("stopped 3 times"))
    );
    assert!(session.report().is_none());
    session.start_over();
    assert_eq!(result(&finished(session)), result(&finished(session_of(texts(3)))));
}

#[test]
fn a_sample_spares_most_pairs_and_places_the_rest_with_their_language() {
    let mut session = session_of(texts(40));
    session.change_settings(|settings| (settings.sample, settings.k) = (Some(24), Some(3)));
    assert!(pairs_compressed(&mut session) < 120 * 120 / 3);
    let report = session.report().unwrap();
    let (rest, consensus) =
        (report.rest.as_ref().unwrap(), report.solution.as_ref().unwrap().consensus());
    assert_eq!((report.names.len(), rest.texts.len()), (24, 96));
    for (text, &cluster) in rest.texts.iter().zip(rest.labels.as_ref().unwrap().last().unwrap()) {
        let compatriot = report.names.iter().position(|name| name[..2] == text.name[..2]).unwrap();
        assert_eq!(cluster, consensus[compatriot], "{}", text.name);
    }
    assert!(report.warnings.iter().any(|warning| warning.text.contains("approximate")));
}
