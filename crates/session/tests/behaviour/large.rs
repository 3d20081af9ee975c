//! Large collections: only a sample is compared pair by pair, and every document takes part.

use std::collections::HashMap;

use textkin_collection::File;
use textkin_likeness::Distance;
use textkin_session::{Inventory, NcdWanted, Session, worker};
use textkin_studies::{SeriesOrder, Settings};
use textkin_telling::Remedy;

use crate::changes::pairs_compressed;
use crate::common::*;

fn sampled(files: Vec<File>, change: impl FnOnce(&mut Settings)) -> Session {
    let mut session = session_of(files);
    session.change_settings(|settings| {
        settings.sample = Some(30);
        change(settings);
    });
    finished(session)
}

/// How many clusters there are. Each must have documents of one folder only.
#[track_caller]
fn pure_clusters(session: &Session) -> usize {
    let mut folders = HashMap::new();
    for (name, cluster) in session.report().unwrap().names.iter().zip(clusters(session)) {
        assert_eq!(*folders.entry(cluster).or_insert(&name[..2]), &name[..2], "{name}");
    }
    folders.len()
}

#[test]
fn every_document_gets_its_language_and_counts_in_every_table() {
    for distance in [Distance::Auto, Distance::Ncd, Distance::Tfidf] {
        let session = sampled(texts(60), |settings| settings.distance = distance);
        let report = session.report().unwrap();
        assert_eq!(
            (report.sample.places().len(), report.len(), pure_clusters(&session)),
            (30, 180, 3)
        );
        assert!(report.findings.warnings.iter().any(|warning| warning.remedies == [Remedy::Exact]));
        let table = report.solution.ready().unwrap().cross_table([0, 1]);
        let confusion = &report.known_labels()[0].with_consensus().unwrap().confusion;
        assert_eq!(
            [table.cells.concat().concat().len(), confusion.concat().iter().sum()],
            [180; 2]
        );
        assert_eq!(report.map.ready().unwrap().positions.len(), 180);
        for with_texts in [false, true] {
            assert_same_result(&finished(open(&saved(&session, with_texts)).unwrap()), &session);
        }
    }
}

#[test]
fn excluding_one_from_a_file_without_texts_leaves_all_others_in_their_clusters() {
    let mut reopened = open(&saved(&sampled(texts(60), |_| {}), false)).unwrap();
    reopened.change_settings(|settings| settings.excluded = vec!["l1/7.txt".into()]);
    let reopened = finished(reopened);
    assert_eq!((clusters(&reopened).len(), pure_clusters(&reopened)), (179, 3));
}

#[test]
fn a_result_does_not_depend_on_what_was_compressed_before() {
    let mut session = session_of(texts(20));
    session.want_ncd(NcdWanted::Yes);
    assert!(pairs_compressed(&mut session) >= 60 * 59);
    session.change_settings(|settings| settings.sample = Some(30));
    assert_same_result(&finished(session), &sampled(texts(20), |_| {}));
}

#[test]
fn identical_texts_share_a_cluster_inside_and_outside_the_sample() {
    let copies = (0..60)
        .flat_map(|at| file(&format!("m{}/{}.txt", at / 20, at % 20), &text(at / 20, at % 20)));
    let session =
        sampled(texts(20).into_iter().chain(copies).collect(), |settings| settings.k = Some(5));
    assert_eq!(clusters(&session)[..60], clusters(&session)[60..]);
}

#[test]
fn a_step_is_placed_among_all_the_documents() {
    let one = |at: u64| file(&format!("{at}.txt"), &text(u64::from(at >= 301), at)[..200]);
    let session = sampled((0..520).flat_map(one).collect(), |settings| {
        settings.series = Some(SeriesOrder::Name)
    });
    assert!(session.report().unwrap().findings.headline.contains("number 301 of 520"));
}

#[test]
fn every_unknown_text_gets_an_attribution() {
    let author =
        |at: u64| if at.is_multiple_of(4) { "unknown".to_owned() } else { format!("l{}", at / 40) };
    let rows: String =
        (0..120).map(|at| format!("l{}/{}.txt,{}\n", at / 40, at % 40, author(at))).collect();
    let session =
        sampled([texts(40), file("labels.csv", &format!("file,author\n{rows}"))].concat(), |_| {});
    let report = session.report().unwrap();
    let study = report.answers.labels.ready().unwrap();
    let answers = study.answers().unwrap().1;
    assert_eq!(answers.len(), 30);
    for verdict in answers {
        assert_eq!(
            study.labels[0].classes[verdict.candidates[0].class],
            report.subject_of(verdict)[..2]
        );
    }
}

#[test]
fn a_copied_pair_is_found_among_many() {
    let copy = file("l0/copy.txt", &format!("{} {}", &text(0, 5)[..320], &text(0, 999)[..320]));
    let session = sampled([texts(100), copy].concat(), |_| {});
    let report = session.report().unwrap();
    let first = &report.answers.pairs.ready().unwrap().found().unwrap().pairs[0];
    assert_eq!(first.texts.map(|text| &*report.names[text]), ["l0/5.txt", "l0/copy.txt"]);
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
    let (mut worker, mut inventory) = (worker(), Inventory::default());
    while session.first_look().is_none() {
        let (key, job) = session.next_job(&mut inventory).unwrap();
        session.finish(key, worker.run(job));
    }
    assert_eq!(session.first_look().unwrap().headline, "Provisional: about 3 clusters so far.");
    assert!(session.report().is_none() && !saved(&session, false).contains("\"row\""));
}
