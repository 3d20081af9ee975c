//! Saved files and links give the same report again, and keep the texts to themselves.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use textkin_cluster::Method;
use textkin_likeness::Distance;
use textkin_session::saved::{Opening, open_link};
use textkin_session::{Goal, Session, Shard, Status};
use textkin_studies::SeriesOrder;

use crate::changes::pairs_compressed;
use crate::common::*;

pub fn studied(distance: Distance) -> Session {
    let mut session = session_of([texts(4), file("empty.txt", "")].concat());
    session.change_inputs(|inputs| {
        add(
            inputs,
            file("l0/copy.txt", &format!("{} {}", &text(0, 1)[..320], &text(0, 99)[..320])),
        )
        .unwrap();
        for at in 0..12 {
            inputs.set_label(
                &[format!("l{}/{}.txt", at / 4, at % 4)],
                "author",
                ["Ann", "Bo", "Cy"][at / 4],
            );
        }
        inputs.set_label(&["l0/copy.txt".into()], "author", "unknown");
    });
    session.change_settings(|settings| {
        settings.distance = distance;
        settings.group_by = Some("folder".into());
        settings.series = Some(SeriesOrder::Name);
        settings.extra_methods = vec![Method::SparseKMeans];
        settings.preparation.ignore_layout = true;
    });
    finished(session)
}

#[test]
fn reopening_gives_the_same_report_without_compressing() {
    let texts = Distance::ALL.iter().map(|&distance| studied(distance));
    for session in texts.chain([table(), matrix()].map(|files| finished(session_of(files)))) {
        let link = to_link(&session).unwrap();
        for reopened in
            [open(&saved(&session, true)), open(&saved(&session, false)), open_link(&link)]
        {
            let mut reopened = reopened.unwrap();
            assert_eq!(pairs_compressed(&mut reopened), 0);
            assert_same_result(&reopened, &session);
        }
    }
}

#[test]
fn the_original_files_give_a_reopened_analysis_its_texts_back() {
    let mut session = open(&saved(&finished(session_of(texts(3))), false)).unwrap();
    assert!(!session.inputs().has_texts());
    session
        .change_inputs(|inputs| add(inputs, [texts(3), file("l2/new.txt", &text(2, 77))].concat()))
        .unwrap();
    assert_eq!(pairs_compressed(&mut session), 10 + 9);
    assert!(session.inputs().has_texts());
}

#[test]
fn no_word_of_a_text_is_in_a_default_file_or_a_link() {
    // With speakers, shared lines and weighed words, each of which the analysis picks out.
    let transcript = |number: u64| {
        let turns = (0..4).map(|turn| {
            format!("Zebedee: {}\nQuintilla: yesyesyes\n", text(number % 2, number * 4 + turn))
        });
        format!("Confidential recording, belonging elsewhere\n{}", turns.collect::<String>())
    };
    let transcripts: Vec<String> = (0..8).map(transcript).collect();
    let mut session =
        session_of((0..8).flat_map(|at| file(&format!("{at}.txt"), &transcripts[at])).collect());
    session.change_settings(|settings| {
        (settings.k, settings.extra_methods) = (Some(2), vec![Method::SparseKMeans])
    });
    let session = finished(session);

    let packed = URL_SAFE_NO_PAD.decode(to_link(&session).unwrap()).unwrap();
    let in_link =
        String::from_utf8(miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap()).unwrap();
    let [in_link, in_file, with_texts] =
        [in_link, saved(&session, false), saved(&session, true)].map(|it| it.to_lowercase());
    let all = transcripts.concat().to_lowercase();
    let words: std::collections::BTreeSet<&str> =
        all.split(|letter: char| !letter.is_alphabetic()).collect();
    for word in words.into_iter().filter(|word| !word.is_empty()) {
        assert!(
            with_texts.contains(word) && !in_file.contains(word) && !in_link.contains(word),
            "{word}"
        );
    }
}

#[test]
fn a_sheets_second_column_of_prose_is_not_saved_as_a_label() {
    let rows: String =
        (0..4).map(|row| format!("{},{},Ann\n", &text(1, row)[..90], text(0, row))).collect();
    let session = finished(session_of(file("answers.csv", &format!("more,text,author\n{rows}"))));
    let saved = saved(&session, false);
    assert!(saved.contains("Ann") && !saved.contains(&text(1, 0)[..7]));
    assert!(session.skipped()[0].name.contains("more"));
}

#[test]
fn a_newer_format_gets_its_own_message() {
    let problem = open(r#"{"textkin":99,"documents":"of another shape"}"#).unwrap_err();
    assert!(problem.message.contains("newer textkin"), "{problem}");
}

#[test]
fn a_file_cut_short_is_finished_from_its_texts_or_says_what_it_lacks() {
    let mut session = session_of(texts(3));
    session.change_settings(|settings| settings.distance = Distance::Ncd);
    let session = finished(session);
    let cut = |with_texts| {
        let whole = saved(&session, with_texts);
        open(&whole[..whole.len() - 20]).unwrap()
    };
    assert_same_result(&finished(cut(true)), &session);
    let mut lacking = cut(false);
    lacking.run_here();
    assert!(
        matches!(lacking.status(), Status::Stuck(problem) if problem.message.contains("original files"))
    );
    assert_eq!(lacking.missing_rows(), [(8, "l2/2.txt")]);
}

#[test]
fn shards_merge_under_every_distance_but_not_with_those_of_other_texts() {
    let by = |distance, each| {
        let mut session = session_of(texts(each));
        session.change_settings(|settings| settings.distance = distance);
        session
    };
    let shard = |distance, each, index| {
        let mut session = by(distance, each);
        session.set_goal(Goal::Sizes(Shard { index, count: 2 }));
        saved(&finished(session), false)
    };
    for distance in [Distance::Ncd, Distance::Corrected, Distance::Delta, Distance::Tfidf] {
        let merged = finished(open(&(shard(distance, 3, 1) + &shard(distance, 3, 0))).unwrap());
        let [merged, whole] = [merged, finished(by(distance, 3))].map(|session| {
            Vec::from_iter(
                (0..81)
                    .map(|cell| session.report().unwrap().between([cell / 9, cell % 9]).unwrap()),
            )
        });
        assert_eq!(merged, whole);
    }
    let mut opening = Opening::default();
    let mixed = (shard(Distance::Ncd, 3, 0) + &shard(Distance::Ncd, 4, 1))
        .lines()
        .try_for_each(|line| opening.add_line(line.as_bytes()));
    assert!(mixed.unwrap_err().message.contains("cannot be merged"));
}

#[test]
fn a_setting_from_a_later_release_is_named() {
    let whole = saved(&finished(session_of(texts(3))), false);
    for (now, later, named) in [
        (r#""seed":1"#, r#""seed":1,"stemming":true"#, "“stemming”"),
        (r#""ignore_case":false"#, r#""ignore_accents":true"#, "“ignore_accents”"),
        (r#""distance":"auto""#, r#""distance":"zeta""#, "“zeta” as its distance"),
        (r#""compressor":"fast""#, r#""compressor":"ppm""#, "“ppm” as its compressor"),
        (r#""extra_methods":[]"#, r#""extra_methods":["dbscan"]"#, "“dbscan”"),
        (r#""length":"whole""#, r#""length":"chapters""#, "“chapters”"),
    ] {
        let message = open(&whole.replace(now, later)).unwrap_err().message;
        assert!(message.contains(named) && message.contains("Update textkin"), "{message}");
    }
}
