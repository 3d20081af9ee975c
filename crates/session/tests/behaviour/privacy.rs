//! Planted phrases never get into a file or a link that is passed on.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use textkin_session::Session;
use textkin_session::saved::Contents;
use textkin_studies::SeriesOrder;

use crate::common::*;

/// The link, and the file without texts.
fn passed_on(session: &Session) -> String {
    let packed = URL_SAFE_NO_PAD.decode(to_link(session).unwrap()).unwrap();
    let link = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
    String::from_utf8(link).unwrap() + &saved(session, false)
}

fn with_sheet(header: &str, cells: impl Fn(u64) -> String) -> Session {
    let rows: String =
        (0..9).map(|at| format!("l{}/{}.txt,{}\n", at / 3, at % 3, cells(at))).collect();
    finished(session_of([texts(3), file("labels.csv", &format!("{header}\n{rows}"))].concat()))
}

#[test]
fn a_sheet_of_labels_is_kept_whole_and_a_series_keeps_its_order() {
    let days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
    let mut session = with_sheet("file,author,date", |at| {
        let (author, day) =
            (if at == 4 { "Johann Wolfgang von Goethe" } else { "Ann" }, at * 4 % 9);
        format!("{author},\"{}, March {}, 2021 at 10:30 AM\"", days[day as usize % 7], day + 1)
    });
    session.change_settings(|settings| settings.series = Some(SeriesOrder::Column("date".into())));
    let session = finished(session);
    assert_eq!(
        session.report().unwrap().answers.series.ready().unwrap().clearest().order[..3],
        [0, 7, 5]
    );
    for with_texts in [false, true] {
        let reopened = finished(open(&saved(&session, with_texts)).unwrap());
        assert!(result(&reopened).contains("Johann Wolfgang von Goethe"));
        assert_same_result(&reopened, &session);
    }
}

fn survey() -> Vec<textkin_collection::File> {
    let row = |at: u64| {
        let (answer, region) = (
            text(at % 2, at),
            if at == 5 { "SECRET place" } else { ["north", "south"][at as usize % 2] },
        );
        format!(
            "On SECRET {},{},SECRET thing {at},{region},{}\n",
            at * 7 % 12,
            if at == 3 { "" } else { &answer },
            20 + at
        )
    };
    file(
        "survey.csv",
        &format!("title,text,second,region,age\n{}", String::from_iter((0..12).map(row))),
    )
}

#[test]
fn titles_and_short_answers_in_a_sheet_of_texts_stay_behind_and_that_is_said() {
    let mut session = session_of(survey());
    session.change_settings(|settings| {
        settings.excluded = vec!["survey/On SECRET 7".into()];
        settings.cluster_names = vec![("1".into(), "First".into())];
    });
    let session = finished(session);
    let all = passed_on(&session);
    assert!(!all.contains("SECRET") && all.contains("north") && all.contains("\"31\""));
    let said = session.disclosure(Contents::Sizes).to_string();
    assert!(
        said.contains("the wording under “second” and “title”") && said.contains("titles"),
        "{said}"
    );
    assert!(saved(&session, true).contains("SECRET thing 4"));

    let mut reopened = finished(open(&saved(&session, false)).unwrap());
    assert_eq!(
        (clusters(&reopened), &reopened.report().unwrap().tags),
        (clusters(&session), &session.report().unwrap().tags)
    );
    reopened.change_inputs(|inputs| add(inputs, survey())).unwrap();
    assert_eq!(finished(reopened).report().unwrap().names, session.report().unwrap().names);
}

#[test]
fn a_column_of_a_sheet_of_texts_that_the_user_chose_is_kept() {
    let mut session = session_of(survey());
    session.change_settings(|settings| settings.label = Some("Region".into()));
    let all = passed_on(&finished(session));
    assert!(all.contains("SECRET place") && !all.contains("SECRET thing"));
}

#[test]
fn the_senders_of_messages_stay_behind() {
    let message = |at: u64| {
        format!(
            "From x Mon Mar 1 10:00:00 2021\nFrom: SECRET{}@example.org\nDate: {} Mar 2021 10:00 +0000\nSubject: SECRET\n\n{}\n\n",
            at % 2,
            at + 1,
            text(at % 2, at)
        )
    };
    let all = passed_on(&finished(session_of(file(
        "mail.mbox",
        &String::from_iter((0..8).map(message)),
    ))));
    assert!(!all.to_uppercase().contains("SECRET") && all.contains("2021-03-08"));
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
fn a_file_with_the_texts_says_so() {
    let session = finished(session_of(texts(3)));
    assert_eq!(session.disclosure(Contents::Sizes).leaves_out, ["the text"]);
    assert_eq!(session.disclosure(Contents::Texts).holds[0], "the texts in full");
}
