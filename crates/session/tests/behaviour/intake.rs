//! Files that come again, and sheets that disagree.

use textkin_collection::File;

use crate::common::*;

fn in_folder(folder: &str, mut files: Vec<File>) -> Vec<File> {
    files.iter_mut().for_each(|file| file.place.folder = Some(folder.to_owned()));
    files
}

fn with_one_edited() -> Vec<File> {
    let mut files = texts(3);
    files[1].bytes = Ok(text(2, 99).into());
    files
}

#[test]
fn an_edited_file_takes_its_documents_place_and_that_is_said() {
    let mut original = session_of(in_folder("essays", texts(3)));
    original.change_inputs(|inputs| inputs.set_label(&["l0/1.txt".into()], "mark", "good"));
    let original = finished(original);
    let expected = distance(finished(session_of(with_one_edited())).report().unwrap(), 0, 1);
    for (with_texts, folder) in
        [(true, "essays"), (false, "essays"), (true, "renamed"), (false, "renamed")]
    {
        let mut session = open(&saved(&original, with_texts)).unwrap();
        session.change_inputs(|inputs| add(inputs, in_folder(folder, with_one_edited()))).unwrap();
        let session = finished(session);
        let report = session.report().unwrap();
        assert_eq!((report.names.len(), distance(report, 0, 1)), (9, expected));
        assert!(warnings(&session).contains("Replaced by the new version: l0/1.txt."));
        assert_eq!(session.inputs().documents[1].labels, [("mark".to_owned(), "good".to_owned())]);
    }
}

#[test]
fn an_edited_file_without_the_other_texts_is_refused_and_nothing_changes() {
    let mut session = open(&saved(&finished(session_of(texts(3))), false)).unwrap();
    let edited = vec![with_one_edited().swap_remove(1)];
    let problem = session.change_inputs(|inputs| add(inputs, edited)).unwrap_err();
    assert!(problem.message.contains("new version of l0/1.txt"), "{problem}");
    assert_same_result(&finished(session), &finished(session_of(texts(3))));
}

#[test]
fn a_folder_that_has_moved_gives_the_same_documents() {
    let original = finished(session_of(in_folder("essays", texts(3))));
    for with_texts in [false, true] {
        let mut session = open(&saved(&original, with_texts)).unwrap();
        session.change_inputs(|inputs| add(inputs, in_folder("moved", texts(3)))).unwrap();
        assert_same_result(&finished(session.clone()), &original);
        session
            .change_inputs(|inputs| {
                add(inputs, in_folder("moved", file("l0/new.txt", &text(0, 9))))
            })
            .unwrap();
        assert!(finished(session).report().unwrap().names.iter().all(|name| name.starts_with('l')));
    }
}

#[test]
fn one_file_in_common_does_not_make_another_folder_the_saved_one() {
    let mut session =
        open(&saved(&finished(session_of(in_folder("class a", texts(3)))), true)).unwrap();
    let mut others = texts(3);
    (1..).zip(&mut others[1..]).for_each(|(at, file)| file.bytes = Ok(text(4, at).into()));
    session.change_inputs(|inputs| add(inputs, in_folder("class b", others))).unwrap();
    assert_eq!((session.inputs().documents.len(), session.inputs().replaced.len()), (18, 0));
}

#[test]
fn a_namesake_in_another_folder_replaces_nothing() {
    let mut session = session_of(in_folder("class a", texts(3)));
    session.change_inputs(|inputs| add(inputs, in_folder("class b", with_one_edited()))).unwrap();
    assert_eq!((session.inputs().documents.len(), session.inputs().replaced.len()), (18, 0));
}

#[test]
fn a_copy_under_a_new_name_is_listed_as_a_duplicate() {
    for with_texts in [false, true] {
        let mut session = open(&saved(&finished(session_of(texts(3))), with_texts)).unwrap();
        session
            .change_inputs(|inputs| {
                add(inputs, [file("a copy.txt", &text(0, 0)), texts(3)].concat())
            })
            .unwrap();
        assert!(warnings(&finished(session)).contains("together: a copy.txt and l0/0.txt."));
    }
}

#[test]
fn sheets_that_disagree_are_named_and_the_later_holds() {
    let sheet = |name: &str, author: &str| {
        file(name, &format!("file,author\nl0/0.txt,{author}\nl0/1.txt,Bo\n"))
    };
    let sheets = [("labels.csv", "Ann"), ("labels_corrected.csv", "Cy")];
    for [earlier, later] in [sheets, [sheets[1], sheets[0]]] {
        let mut session = session_of([texts(3), sheet(earlier.0, earlier.1)].concat());
        session.change_inputs(|inputs| add(inputs, sheet(later.0, later.1))).unwrap();
        let session = finished(session);
        for session in [&session, &finished(open(&saved(&session, false)).unwrap())] {
            assert_eq!(
                session.report().unwrap().labels.columns[0].values[0].as_deref(),
                Some(later.1)
            );
            let conflict =
                format!("{} and {} disagree on “author” for l0/0.txt.", later.0, earlier.0);
            assert!(warnings(session).contains(&conflict), "{}", warnings(session));
        }
    }
}
