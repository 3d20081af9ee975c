//! A change reruns only what depends on it, and never leaves a stale or mixed result.

use rand::Rng;
use rand::seq::SliceRandom;
use textkin_likeness::Distance;
use textkin_session::{
    Fingerprint, Inventory, NcdWanted, Outcome, Session, Status, Worker, worker,
};
use textkin_signals::Compress;
use textkin_studies::{SeriesOrder, Settings, Stage};

use crate::common::*;

/// Runs to the end, and counts the pairs that are compressed.
pub fn pairs_compressed(session: &mut Session) -> usize {
    let (mut worker, mut inventory, mut pairs) = (worker(), Inventory::default(), 0);
    while let Some((key, job)) = session.next_job(&mut inventory) {
        let is_compressing = job.is::<Compress>();
        let mut outcome = worker.run(job);
        if is_compressing {
            pairs += outcome
                .open::<Vec<textkin_ncd::Tile>>()
                .iter()
                .map(|tile| tile.pairs.len())
                .sum::<usize>();
        }
        session.finish(key, outcome);
    }
    assert_eq!(session.status(), &Status::Done);
    pairs
}

/// A worker whose answer is held back until the test lets it through.
struct HeldWorker {
    worker: Worker,
    inventory: Inventory,
    answer: Option<(Fingerprint, Outcome)>,
}

impl Default for HeldWorker {
    fn default() -> Self {
        Self { worker: worker(), inventory: Inventory::default(), answer: None }
    }
}

/// As it reaches a web worker, or the page from one.
fn posted<T: serde::Serialize + serde::de::DeserializeOwned>(value: T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap()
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
                worker.answer = job.map(|(key, job)| (key, posted(worker.worker.run(posted(job)))));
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
    let new_distance = distance(fresh.report().unwrap(), 0, 1);
    for (seed, moment) in (0..).zip([1, 3, 5, 8, 12, 17, 25, 40, 70, 120]) {
        let mut session = session_of(texts(3));
        run_unruly(&mut session, seed, |session, step| {
            if step == moment {
                change(session);
            }
            if let Some(report) = session.report().filter(|_| step >= moment) {
                assert_eq!(distance(report, 0, 1), new_distance, "a stale report at step {step}");
            }
            step < moment
        });
        assert_eq!(result(&session), result(&fresh), "changed at step {moment}");
    }
}

#[test]
fn a_job_that_keeps_failing_stops_the_run_until_it_is_tried_again() {
    let mut session = session_of(texts(3));
    let (mut worker, mut inventory) = (worker(), Inventory::default());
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
    assert_same_result(&finished(session), &finished(session_of(texts(3))));
}

#[test]
fn distances_that_count_words_compress_every_pair_only_when_ncd_is_asked_for() {
    for distance in [Distance::Delta, Distance::Tfidf] {
        let mut session = session_of(texts(20));
        session.change_settings(|settings| settings.distance = distance);
        assert!(
            pairs_compressed(&mut session) < 60 * 60 / 5
                && session.report().unwrap().ncd().is_none()
        );
        let before = result(&session);
        session.want_ncd(NcdWanted::Yes);
        assert!(pairs_compressed(&mut session) > 60 * 60 * 3 / 4);
        assert_eq!(session.report().unwrap().ncd().unwrap().documents.len(), 60);
        assert_eq!(result(&session), before);
    }
}

#[test]
fn an_exclusion_follows_its_document_when_a_second_folder_renames_it() {
    let in_folder = |folder: &str, mut files: Vec<textkin_collection::File>| {
        files.iter_mut().for_each(|file| file.place.folder = Some(folder.to_owned()));
        files
    };
    let mut session = session_of(in_folder("a", texts(3)));
    session.change_settings(|settings| settings.excluded = vec!["l0/1.txt".into()]);
    session
        .change_inputs(|inputs| add(inputs, in_folder("b", file("l0/1.txt", &text(5, 0)))))
        .unwrap();
    assert_eq!(finished(session).report().unwrap().excluded, ["a/l0/1.txt"]);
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
        let (mut worker, mut inventory) = (worker(), Inventory::default());
        while session.unanswerable().is_none() {
            assert_eq!(session.status(), &Status::Working(Stage::Preparing));
            let (key, job) = session.next_job(&mut inventory).unwrap();
            session.finish(key, worker.run(job));
        }
        assert!(finished(session).report().unwrap().solution.is_ready());
    }
}
