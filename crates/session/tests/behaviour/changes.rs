//! A change reruns only what depends on it, and never leaves a stale or mixed result.

use rand::Rng;
use rand::seq::SliceRandom;
use textkin_likeness::Distance;
use textkin_session::{Fingerprint, Inventory, Outcome, Session, Status, Worker};
use textkin_studies::{SeriesOrder, Settings, Stage};

use crate::common::*;

/// Runs to the end, and counts the pairs that are compressed.
pub fn pairs_compressed(session: &mut Session) -> usize {
    let (mut worker, mut inventory, mut pairs) = (Worker::default(), Inventory::default(), 0);
    while let Some((key, job)) = session.next_job(&mut inventory) {
        let outcome = worker.run(job);
        if let Outcome::Tile(tile) | Outcome::CompressOutsiders(tile) = &outcome {
            pairs += tile.pairs.len();
        }
        session.finish(key, outcome);
    }
    assert_eq!(session.status(), &Status::Done);
    pairs
}

/// A worker whose answer is held back until the test lets it through.
#[derive(Default)]
struct HeldWorker {
    worker: Worker,
    inventory: Inventory,
    answer: Option<(Fingerprint, Outcome)>,
}

/// Four workers that answer in random order and die now and then. `meddle` acts before each step.
fn run_unruly(
    session: &mut Session,
    seed: u64,
    mut meddle: impl FnMut(&mut Session, usize) -> bool,
) {
    let (random, mut workers) = (&mut random(seed), [(); 4].map(|()| HeldWorker::default()));
    let mut have_failed = Vec::new();
    for step in 0..100_000 {
        if !meddle(session, step) && session.status() == &Status::Done {
            return;
        }
        let worker = &mut workers[random.random_range(0..4u32) as usize];
        match worker.answer.take() {
            Some((key, _)) if random.random_bool(0.15) && !have_failed.contains(&key) => {
                have_failed.push(key);
                *worker = HeldWorker::default();
                session.fail(key);
            }
            Some((key, outcome)) => session.finish(key, outcome),
            None => {
                let job = session.next_job(&mut worker.inventory);
                worker.answer = job.map(|(key, job)| (key, worker.worker.run(job)));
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
        session.change_inputs(|inputs| add(inputs, later)).unwrap();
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
    assert_eq!(session.report().unwrap().solution.ready().unwrap().k, 5);
    session.change_inputs(|inputs| add(inputs, file("l1/new.txt", &text(1, 99)))).unwrap();
    assert_eq!(pairs_compressed(&mut session), 13 + 12);
    session.change_inputs(|inputs| inputs.remove("l0/0.txt"));
    assert_eq!(pairs_compressed(&mut session), 0);
}

#[test]
fn a_change_in_mid_run_gives_the_result_of_a_fresh_run() {
    let change = |session: &mut Session| {
        session.change_inputs(|inputs| {
            inputs.remove("l0/1.txt");
            add(inputs, file("l0/1.txt", &text(2, 50).to_uppercase())).unwrap();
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
    let (mut worker, mut inventory) = (Worker::default(), Inventory::default());
    while session.status() != &Status::Working(Stage::Compressing) {
        let (key, job) = session.next_job(&mut inventory).unwrap();
        session.finish(key, worker.run(job));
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
    let solution = report.solution.ready().unwrap();
    let (placed, consensus) = (solution.of_outsiders.ready().unwrap(), &solution.clusters);
    assert_eq!((report.names.len(), report.outsiders.len()), (24, 96));
    for (text, &cluster) in report.outsiders.iter().zip(placed.last().unwrap()) {
        let compatriot = report.names.iter().position(|name| name[..2] == text.name[..2]).unwrap();
        assert_eq!(cluster, consensus[compatriot], "{}", text.name);
    }
    assert!(report.findings.warnings.iter().any(|warning| warning.text.contains("approximate")));
}

fn sampled(files: Vec<textkin_collection::File>) -> Session {
    let mut session = session_of(files);
    session.change_settings(|settings| (settings.sample, settings.k) = (Some(15), Some(5)));
    finished(session)
}

#[test]
fn a_sample_stays_when_a_file_is_added_but_not_when_the_collection_outgrows_it() {
    let sample = |session: &Session| session.report().unwrap().names.clone();
    let first = sampled(texts(10));
    let before = sample(&first);
    for number in 0..8 {
        let new = || file("l0/new.txt", &text(0, 100 + number));
        let mut reopened = open(&saved(&first, number % 2 == 0)).unwrap();
        reopened.change_inputs(|inputs| add(inputs, [texts(10), new()].concat())).unwrap();
        assert_eq!(sample(&finished(reopened)), before);
        let afresh = sample(&sampled([texts(10), new()].concat()));
        assert!(afresh.iter().filter(|name| !before.contains(name)).count() <= 1);
    }
    let mut grown = first;
    grown.change_inputs(|inputs| add(inputs, texts(20))).unwrap();
    assert_eq!(sample(&finished(grown)), sample(&sampled(texts(20))));
}

#[test]
fn identical_texts_share_a_cluster_inside_and_outside_the_sample() {
    let copies = (0..30)
        .flat_map(|at| file(&format!("m{}/{}.txt", at / 10, at % 10), &text(at / 10, at % 10)));
    let session = sampled(texts(10).into_iter().chain(copies).collect());
    let report = session.report().unwrap();
    let clusters = roster::consensus(report, report.solution.ready().unwrap());
    let cluster_of: std::collections::HashMap<_, _> =
        roster::names(report).cloned().zip(clusters).collect();
    for (name, cluster) in &cluster_of {
        assert!(cluster.is_some() && *cluster == cluster_of[&name.replace('m', "l")], "{name}");
    }
}

#[test]
fn planning_leaves_the_settings_as_the_user_chose_them() {
    let mut session = session_of(table());
    session.change_settings(|settings| settings.distance = Distance::Corrected);
    let session = finished(session);
    let report = session.report().unwrap();
    assert_eq!((report.settings.distance, report.distance), (Distance::Corrected, Distance::Ncd));

    let mut bare = open(&saved(&finished(session_of(texts(3))), false)).unwrap();
    bare.change_settings(|settings| settings.preparation.ignore_case = true);
    assert!(bare.settings().preparation.ignore_case);
    assert!(
        matches!(bare.status(), Status::Stuck(problem) if problem.message.contains("clean-up"))
    );
}

#[test]
fn a_wrong_label_is_known_before_anything_is_compressed() {
    let changes: [fn(&mut Settings); 3] = [
        |settings| settings.label = Some("nope".into()),
        |settings| settings.group_by = Some("nope".into()),
        |settings| settings.series = Some(SeriesOrder::Column("nope".into())),
    ];
    for change in changes {
        let mut session = session_of(texts(3));
        session.change_settings(change);
        let (mut worker, mut inventory) = (Worker::default(), Inventory::default());
        while session.unanswerable().is_none() {
            assert_eq!(session.status(), &Status::Working(Stage::Preparing));
            let (key, job) = session.next_job(&mut inventory).unwrap();
            session.finish(key, worker.run(job));
        }
        assert!(finished(session).report().unwrap().solution.is_ready());
    }
}
