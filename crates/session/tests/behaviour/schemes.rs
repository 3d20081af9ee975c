//! An edited scheme is the result: it is kept, saved, told of, and codes what is added.

use std::sync::Arc;

use rand::Rng;
use rand::seq::IndexedRandom;
use textkin_collection::{Coder, DocId, Edit, Target};
use textkin_session::Session;
use textkin_telling::methods_paragraph;

use crate::changes::pairs_compressed;
use crate::common::*;

fn ids(session: &Session, names: &[&str]) -> Vec<DocId> {
    let report = session.report().unwrap();
    names
        .iter()
        .map(|name| report.ids[report.names.iter().position(|it| it == name).unwrap()])
        .collect()
}

fn edit(session: &mut Session, edit: Edit) {
    let mut scheme = (*session.scheme()).clone();
    if scheme.edits.is_none() {
        scheme = session.report().unwrap().scheme_to_edit(&scheme);
    }
    scheme.edit(edit);
    session.change_scheme(Arc::new(scheme));
    assert_eq!(pairs_compressed(session), 0);
}

fn tags(session: &Session) -> Vec<String> {
    clusters(session).iter().map(|&it| session.report().unwrap().tag(it).to_string()).collect()
}

fn add_later(session: &mut Session, name: &str, content: &str) {
    session.remember_clusters();
    session.change_inputs(|inputs| add(inputs, file(name, content))).unwrap();
    session.run_here();
}

/// The second language is merged into the first, and one text of the third is set aside.
fn edited() -> Session {
    let mut session = finished(session_of(texts(4)));
    edit(&mut session, Edit::Name(1, "Both".into()));
    edit(&mut session, Edit::Merge { from: 1, into: Target::Cluster(0) });
    let last = ids(&session, &["l2/3.txt"]);
    edit(&mut session, Edit::Move(last, Target::Other));
    session
}

const EDITED: [&str; 12] = [
    "1 Both", "1 Both", "1 Both", "1 Both", "1 Both", "1 Both", "1 Both", "1 Both", "3", "3", "3",
    "4 Other",
];

#[test]
fn the_report_says_what_was_edited_and_gives_the_kappa_of_a_worked_example() {
    let session = edited();
    let report = session.report().unwrap();
    assert_eq!(tags(&session), EDITED);
    // 7 of 12 agree, and by chance (4·8 + 4·3 + 4·1) / 144 = 1/3 would: κ = (7/12 − 1/3) / (2/3).
    let kappa = report.solution.ready().unwrap().edited.as_ref().unwrap().comparison.kappa.value;
    assert!((kappa.unwrap() - 0.375).abs() < 1e-12, "{kappa:?}");
    for told in [report.findings.in_full(), methods_paragraph(report)] {
        assert!(told.contains("edited by hand: 1 merger and 1 document moved"), "{told}");
        assert!(
            told.contains("3 computed clusters agree only") && told.contains("(Cohen’s κ 0.3"),
            "{told}"
        );
    }
}

#[test]
fn it_outlasts_other_settings_and_is_saved_with_or_without_texts() {
    let mut session = edited();
    session.change_settings(|settings| settings.k = Some(2));
    session.run_here();
    assert_eq!(tags(&session), EDITED);
    for with_texts in [false, true] {
        assert_same_result(&finished(open(&saved(&session, with_texts)).unwrap()), &session);
    }
}

#[test]
fn clusters_that_were_only_named_give_way_to_another_k_but_not_to_another_document() {
    let mut session = finished(session_of(texts(4)));
    edit(&mut session, Edit::Name(2, "Last".into()));
    (0..4).for_each(|at| add_later(&mut session, &format!("l3/{at}.txt"), &text(3, at)));
    assert_eq!(tags(&session)[11..], ["3 Last", "4 Other", "4 Other", "4 Other", "4 Other"]);
    session.remember_clusters();
    session.change_settings(|settings| settings.k = Some(4));
    assert_eq!(tags(&finished(session))[11..], ["3 Last", "4", "4", "4", "4"]);
}

#[test]
fn added_documents_are_coded_by_it_and_stay_so() {
    let mut session = finished(session_of(texts(8)));
    edit(&mut session, Edit::Merge { from: 1, into: Target::Cluster(0) });
    let before = tags(&session);
    for (name, language) in [("new/1.txt", 1), ("new/2.txt", 2), ("new/7.txt", 7)] {
        add_later(&mut session, name, &text(language, 99));
    }
    let after = [before, ["1", "3", "4 Other"].map(String::from).to_vec()].concat();
    assert_eq!(tags(&session), after);
    let solution = session.report().unwrap().solution.ready().unwrap();
    // The merged cluster is the looser, so its newcomer is less sure.
    assert!(
        matches!(
            solution.coders[24..26],
            [Some(Coder::Prediction(Some(0.5..))), Some(Coder::Prediction(Some(0.9..)))]
        ),
        "{:?}",
        solution.coders
    );
    assert_eq!(solution.to_review().first(), Some(&26));
    assert_eq!(tags(&finished(open(&saved(&session, false)).unwrap())), after);
}

#[test]
fn one_text_that_was_set_aside_does_not_draw_its_theme_after_it() {
    let mut session = finished(session_of(texts(10)));
    let stray = ids(&session, &["l2/9.txt"]);
    edit(&mut session, Edit::Move(stray, Target::Other));
    session.remember_clusters();
    for at in 0..20 {
        let later = file(&format!("new/{at}.txt"), &text(2, 100 + at));
        session.change_inputs(|inputs| add(inputs, later)).unwrap();
    }
    let later = tags(&finished(session)).split_off(30);
    assert!(later.iter().filter(|it| *it == "3").count() >= 18, "{later:?}");
}

#[test]
fn a_text_like_those_set_aside_joins_them_with_no_confidence() {
    let mut session = finished(session_of(texts(8)));
    let names = Vec::from_iter((0..8).map(|at| format!("l2/{at}.txt")));
    let theme = ids(&session, &Vec::from_iter(names.iter().map(String::as_str)));
    edit(&mut session, Edit::Move(theme, Target::Other));
    session.remember_clusters();
    session.change_inputs(|inputs| add(inputs, file("new.txt", &text(2, 100)))).unwrap();
    let session = finished(session);
    let solution = session.report().unwrap().solution.ready().unwrap();
    assert_eq!(solution.clusters[24], solution.clusters[23]);
    assert_eq!(solution.coders[24], Some(Coder::Prediction(None)));
}

#[test]
fn a_label_that_some_have_codes_the_rest() {
    let mut session = session_of(texts(8));
    session.change_inputs(|inputs| {
        for (language, value) in ["x", "y", "x"].into_iter().enumerate() {
            inputs.set_label(
                &Vec::from_iter((0..6).map(|at| format!("l{language}/{at}.txt"))),
                "code",
                value,
            );
        }
    });
    session.run_here();
    session.change_scheme(Arc::new(session.report().unwrap().scheme_of_label("code").unwrap()));
    assert_eq!(tags(&finished(session)), ["1 x", "2 y", "1 x"].map(|it| [it; 8]).concat());
}

#[test]
fn a_merged_cluster_splits_into_what_it_was_made_of() {
    for files in [texts(4), table()] {
        let mut session = finished(session_of(files));
        edit(&mut session, Edit::Merge { from: 1, into: Target::Cluster(0) });
        session.try_split(Some([0, 2]));
        session.run_here();
        let mut parts = session.report().unwrap().split.ready().unwrap().parts.clone();
        parts.iter_mut().for_each(|part| part.sort());
        parts.sort();
        assert_eq!(parts, [[0, 1, 2, 3], [4, 5, 6, 7]]);
    }
}

#[test]
fn any_edits_leave_each_document_where_a_plain_list_has_it() {
    let with_copies =
        [texts(3), file("copy/0.txt", &text(0, 0)), file("copy/1.txt", &text(0, 0))].concat();
    for (seed, files) in (0..).zip([with_copies, table(), matrix()]) {
        let (mut session, mut random) = (finished(session_of(files)), random(seed));
        let mut expected = Vec::from_iter(clusters(&session).iter().copied());
        for fresh in 100..125 {
            let report = session.report().unwrap().clone();
            let [a, b] = [(); 2].map(|()| random.random_range(0..report.len()));
            let number = |place: usize| report.tag(clusters(&session)[place]).number;
            let (into, goal) = (Target::Cluster(number(b)), expected[b]);
            let (change, from) = match [0, 0, 1, 1, 2].choose(&mut random).unwrap() {
                0 => (Edit::Move(vec![report.ids[a]], Target::New(String::new())), None),
                1 => (Edit::Move(vec![report.ids[a]], into), None),
                _ => (Edit::Merge { from: number(a), into }, Some(expected[a])),
            };
            expected[a] =
                if matches!(change, Edit::Move(_, Target::New(_))) { fresh } else { goal };
            expected.iter_mut().filter(|it| Some(**it) == from).for_each(|it| *it = goal);
            edit(&mut session, change);
            let (report, found) = (session.report().unwrap(), clusters(&session));
            assert_eq!(textkin_cluster::renumbered(found), textkin_cluster::renumbered(&expected));
            let exemplars = &report.solution.ready().unwrap().exemplars;
            assert!(exemplars.iter().map(|&it| found[it]).eq(0..report.tags.len()));
            textkin_telling::Section::all().for_each(|section| drop(section.blocks(report)));
            assert!(!(result(&session) + &methods_paragraph(report)).contains("NaN"));
        }
    }
}
