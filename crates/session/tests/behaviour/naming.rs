//! Clusters keep their numbers and names, and excluding documents costs no compressing.

use textkin_session::Session;
use textkin_studies::Settings;
use textkin_telling::Moves;
use textkin_telling::methods_paragraph;

use crate::changes::pairs_compressed;
use crate::common::*;

fn named() -> Session {
    let mut session = session_of(texts(4));
    session.change_settings(|settings| {
        settings.cluster_names = vec![("l2/0.txt".into(), "Last".into())]
    });
    // Opening it again makes the name the cluster's own, and no longer a setting.
    finished(open(&saved(&finished(session), true)).unwrap())
}

fn change(session: &mut Session, change: impl FnOnce(&mut Settings)) {
    session.remember_clusters();
    session.change_settings(change);
    assert_eq!(pairs_compressed(session), 0);
}

fn tag_of(session: &Session, name: &str) -> String {
    let report = session.report().unwrap();
    let document = report.names.iter().position(|other| other == name).unwrap();
    report.tag(report.solution.ready().unwrap().clusters[document]).to_string()
}

#[test]
fn a_cluster_keeps_its_number_when_an_earlier_one_is_excluded() {
    let mut session = named();
    let before = session.report().unwrap().clusters_as_known();
    change(&mut session, |settings| {
        settings.excluded = (0..4).map(|at| format!("l0/{at}.txt")).collect()
    });
    let reopened = finished(open(&saved(&session, false)).unwrap());
    for session in [&session, &reopened] {
        assert_eq!([tag_of(session, "l1/0.txt"), tag_of(session, "l2/3.txt")], ["2", "3 Last"]);
        let report = session.report().unwrap();
        assert!(Moves::new(report, &before).sentence().unwrap().starts_with("None of the 8 "));
        assert!(methods_paragraph(report).contains("l0/0.txt"));
    }
}

#[test]
fn a_name_does_not_pass_to_a_mixed_cluster_and_returns_with_its_own() {
    let mut session = named();
    change(&mut session, |settings| settings.k = Some(1));
    assert_eq!(tag_of(&session, "l2/0.txt"), "1");
    change(&mut session, |settings| settings.k = Some(3));
    assert_eq!(tag_of(&session, "l2/0.txt"), "3 Last");
}

#[test]
fn a_tables_clusters_are_described_by_their_means() {
    let session = finished(session_of(table()));
    let profiles = session.report().unwrap().column_profiles();
    let x = profiles.iter().find(|profile| profile.column == "x").unwrap();
    // (0.0 + 0.7 + 0.4 + 0.1) / 4, and likewise for the next two groups.
    for (mean, expected) in x.means.iter().zip([0.3, 10.6, 20.4]) {
        assert!((mean - expected).abs() < 1e-9, "{mean}");
    }
    assert_eq!(x.means.len(), 3);
}
