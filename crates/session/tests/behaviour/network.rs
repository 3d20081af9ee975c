//! Large collections: only the pairs that matter are compressed, and every document takes part.

use std::collections::HashMap;

use textkin_collection::File;
use textkin_likeness::Distance;
use textkin_session::{Inventory, Session, Worker};
use textkin_telling::Remedy;

use crate::common::*;

fn approximated(files: Vec<File>) -> Session {
    let mut session = session_of(files);
    session.change_settings(|settings| {
        (settings.distance, settings.sample) = (Distance::Auto, Some(30))
    });
    finished(session)
}

/// For each cluster, the folder of all its documents.
#[track_caller]
fn folders_of_clusters(session: &Session) -> usize {
    let report = session.report().unwrap();
    let mut folders = HashMap::new();
    for (name, cluster) in
        roster::names(report).zip(roster::consensus(report, report.solution.ready().unwrap()))
    {
        assert_eq!(*folders.entry(cluster.unwrap()).or_insert(&name[..2]), &name[..2], "{name}");
    }
    folders.len()
}

#[test]
fn every_document_gets_its_language_and_the_saved_file_needs_no_texts() {
    let session = approximated(texts(60));
    let report = session.report().unwrap();
    assert!(report.outsiders.len() > 120 && folders_of_clusters(&session) == 3);
    assert!(report.findings.warnings.iter().any(|warning| warning.remedies == [Remedy::Exact]));
    for with_texts in [false, true] {
        let reopened = finished(open(&saved(&session, with_texts)).unwrap());
        assert_eq!((result(&reopened), folders_of_clusters(&reopened)), (result(&session), 3));
    }
}

#[test]
fn a_small_group_and_a_copied_pair_are_found_among_many() {
    let rare = (0..12).flat_map(|number| file(&format!("l7/{number}.txt"), &text(7, number)));
    let copy = file("l0/copy.txt", &format!("{} {}", &text(0, 5)[..320], &text(0, 999)[..320]));
    let session = approximated(texts(300).into_iter().chain(rare).chain(copy).collect());
    assert_eq!(folders_of_clusters(&session), 4);
    let report = session.report().unwrap();
    let first = &report.answers.pairs.ready().unwrap().found().unwrap().pairs[0];
    let mut names = first.texts.map(|text| report.name(text));
    names.sort_unstable();
    assert_eq!(names, ["l0/5.txt", "l0/copy.txt"]);
}

#[test]
fn a_first_look_comes_before_the_matrix_and_is_never_saved() {
    let long = |place: u64| {
        file(
            &format!("l{}/{place}.txt", place % 3),
            &Vec::from_iter((0..80).map(|part| text(place % 3, place * 100 + part))).join("\n"),
        )
    };
    let mut session = session_of((0..99).flat_map(long).collect());
    session.offer_first_looks();
    let (mut worker, mut inventory) = (Worker::default(), Inventory::default());
    while session.first_look().is_none() {
        let (key, job) = session.next_job(&mut inventory).unwrap();
        session.finish(key, worker.run(job));
    }
    assert_eq!(session.first_look().unwrap().headline, "Provisional: about 3 clusters so far.");
    assert!(session.report().is_none() && !saved(&session, false).contains("\"row\""));
}
