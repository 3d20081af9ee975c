//! Planted phrases never get into a file or a link that is passed on.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use textkin_session::Session;
use textkin_session::saved::Contents;

use crate::common::*;

/// The link and both kinds of file.
fn passed_on(session: &Session) -> String {
    let packed = URL_SAFE_NO_PAD.decode(to_link(session).unwrap()).unwrap();
    let link = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
    String::from_utf8(link).unwrap() + &saved(session, false) + &saved(session, true)
}

fn with_sheet(header: &str, cells: impl Fn(u64) -> String) -> Session {
    let rows: String =
        (0..9).map(|at| format!("l{}/{}.txt,{}\n", at / 3, at % 3, cells(at))).collect();
    finished(session_of([texts(3), file("labels.csv", &format!("{header}\n{rows}"))].concat()))
}

#[test]
fn prose_in_a_sheet_of_labels_stays_behind_and_that_is_said() {
    let answers: [fn(u64) -> String; 4] = [
        |at| format!("SECRET {}", text(5, at)),
        |at| format!("my SECRET mother drinks {at}"),
        |at| {
            if at == 4 {
                "a SECRET that only this one tells at such length".into()
            } else {
                "SECRET".into()
            }
        },
        |at| format!("SECRET我的母亲每天喝酒{at}"),
    ];
    for answer in answers {
        let session =
            with_sheet("file,author,remark", |at| format!("Ann{},{}", at / 3, answer(at)));
        assert!(!passed_on(&session).contains("SECRET"), "{}", answer(4));
        assert!(session.describe_saved(Contents::Sizes).contains("“remark” is too long"));
        let reopened = finished(open(&saved(&session, false)).unwrap());
        assert_eq!(reopened.report().unwrap().known_labels()[0].classes, ["Ann0", "Ann1", "Ann2"]);
        assert!(session.saved_lines(Contents::Everything).any(|lines| lines.contains("SECRET")));
    }
}

#[test]
fn the_row_of_a_document_that_is_gone_stays_behind() {
    let mut session =
        with_sheet("file,author", |at| if at == 4 { "SECRET".into() } else { "Ann".into() });
    assert!(passed_on(&session).contains("SECRET"));
    session.change_inputs(|inputs| inputs.remove("l1/1.txt"));
    assert!(!saved(&session, true).contains("SECRET"), "before the labels are worked out again");
    let all = passed_on(&finished(session));
    assert!(!all.contains("SECRET") && !all.contains("l1/1.txt"));
}

#[test]
fn other_open_answers_stay_behind_in_a_survey_of_texts_or_of_numbers() {
    let rows = |first: fn(u64) -> String| -> String {
        (0..6)
            .map(|at| format!("p{at},{},I never told SECRET {at} this,g{}\n", first(at), at % 2))
            .collect()
    };
    for sheet in [
        format!("id,text,why,group\n{}", rows(|at| text(at % 2, at))),
        format!(
            "id,age,height,source,group\n{}",
            rows(|at| format!("{}.5,{}.25", at * at, at % 4))
        ),
    ] {
        let all = passed_on(&finished(session_of(file("survey.csv", &sheet))));
        assert!(!all.contains("SECRET") && all.contains("g1"));
    }
}

#[test]
fn a_long_label_that_a_study_rests_on_still_groups_the_documents() {
    let mut session = with_sheet("file,view", |at| {
        format!("I quite agree with SECRET number {} of all those", at / 3)
    });
    session.change_settings(|settings| settings.group_by = Some("view".into()));
    let session = finished(session);
    assert!(!passed_on(&session).contains("SECRET"));
    let reopened = finished(open(&saved(&session, false)).unwrap());
    let groups = &reopened.report().unwrap().answers.groups.ready().unwrap().groups;
    assert_eq!(
        Vec::from_iter(groups.iter().map(|group| &group.members[..])),
        [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
    );
}

#[test]
fn a_file_with_the_texts_says_so() {
    let session = finished(session_of(texts(3)));
    assert!(session.describe_saved(Contents::Sizes).contains("none of the text"));
    assert!(session.describe_saved(Contents::Texts).starts_with("the texts in full"));
}
