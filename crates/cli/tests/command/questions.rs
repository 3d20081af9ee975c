//! Who wrote it, where does it change, and who shares text? Each answer is planted.

use std::fs;

use serde_json::{Value, json};

use crate::common::*;
use crate::{text, words};

/// Four writers with `each` texts, and the disputed texts that are given.
fn writers(each: u64, disputed: &[(&str, String)]) -> Desk {
    let (desk, mut sheet) = (Desk::new(), "file,shelf,author\n".to_owned());
    for (writer, name) in (0..).zip(["Ann", "Bo", "Cy", "Di"]) {
        for number in 0..each {
            desk.write(&format!("t/{name}{number}.txt"), text(writer, number));
            sheet +=
                &format!("{name}{number}.txt,{},{name}\n", ["top", "low"][number as usize % 2]);
        }
    }
    for (name, content) in disputed {
        desk.write(&format!("t/{name}.txt"), content);
        sheet += &format!("{name}.txt,top,Disputed\n");
    }
    desk.write("t/labels.csv", sheet);
    desk
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn finding(report: &Value) -> &str {
    report["finding"].as_str().unwrap()
}

#[test]
fn a_known_writer_is_named_and_a_stranger_is_none_of_these() {
    let desk = writers(4, &[("x", text(1, 9)), ("y", text(7, 0))]);
    let report = desk.analyze("t --out out");
    let [known, stranger] = list(&report["labels"][0]["attribution"]["unlabelled"]) else {
        panic!("two are disputed")
    };
    assert!(known["candidates"][0]["class"] == "Bo" && known["delta"] == "Bo");
    assert!(number(&known["candidates"][0]["probability"]) > 0.8);
    assert!(number(&stranger["none_of_these"]) > 0.8);
    for entry in [known, stranger] {
        let named: f64 =
            list(&entry["candidates"]).iter().map(|it| number(&it["probability"])).sum();
        assert!((named + number(&entry["none_of_these"]) - 1.0).abs() < 1e-9);
    }
    assert!(finding(&report).starts_with("Of 2 with no known “author”"), "{}", finding(&report));
    assert!(fs::read_to_string(desk.path("out/attributions.csv")).unwrap().contains("x.txt,"));
}

#[test]
fn one_text_for_each_writer_gives_a_ranking_and_no_probability() {
    let report = writers(1, &[("x", text(2, 9))]).analyze("t");
    let best = &report["labels"][0]["attribution"]["unlabelled"][0]["candidates"][0];
    assert!(best["class"] == "Cy" && best["probability"].is_null());
    assert!(finding(&report).starts_with("x.txt is nearest to “Cy”, but how sure"));
    assert!(!finding(&report).contains("right for"));
}

#[test]
fn a_text_in_parts_is_attributed_whole_and_part_by_part() {
    let joint = words(0, 9, 360) + " " + &words(3, 9, 120);
    let report = writers(3, &[("x", joint)]).analyze("t --parts 960");
    let attribution = &report["labels"][0]["attribution"];
    let parts: Vec<_> = list(&attribution["unlabelled"]).iter().map(|it| &it["class"]).collect();
    assert_eq!(parts, ["Ann", "Ann", "Ann", "Di"]);
    assert!(
        attribution["wholes"][0]["name"] == "x.txt" && attribution["wholes"][0]["class"] == "Ann"
    );
}

#[test]
fn two_steps_are_dated_and_an_undated_text_is_set_aside() {
    let (desk, mut sheet) = (Desk::new(), "file,day\n".to_owned());
    for place in 0..18 {
        desk.write(&format!("t/{}.txt", place * 7 % 18), text(place / 6, place));
        sheet += &format!("{}.txt,2024-03-{:02}\n", place * 7 % 18, place + 1);
    }
    desk.write("t/lost.txt", text(0, 99)).write("t/labels.csv", sheet + "lost.txt,unknown\n");
    let report = desk.analyze("t --order-by day");
    let steps = list(&report["series"]["steps"]).iter();
    let steps: Vec<_> =
        steps.map(|it| json!([it["from"], it["boundary"], it["to"], it["date"]])).collect();
    assert_eq!(steps, [json!([6, 6, 6, "2024-03-06"]), json!([12, 12, 12, "2024-03-12"])]);
    assert_eq!(list(&report["series"]["order"]).len(), 18);
    assert!(finding(&report).starts_with("The series changes phase 2 times"));
}

/// A test at the 5% level claims three or more of ten once in a hundred tries.
#[test]
fn unrelated_documents_in_parts_seldom_make_a_step() {
    let has_step = |trial: &u64| {
        let desk = Desk::new();
        for place in 0..8 {
            desk.write(&format!("t/{place}.txt"), words(8 * trial + place, 0, 300));
        }
        !list(&desk.analyze("t --parts 800 --series --k 2")["series"]["steps"]).is_empty()
    };
    assert!((0..10).filter(has_step).count() <= 2);
}

/// 0 and 1 quote the reading, 2 and 3 share 60 words, and 4 and 5 are one person's drafts.
fn class() -> Desk {
    let (desk, mut sheet) = (Desk::new(), "file,student\n".to_owned());
    let (reading, passage, draft) = (words(0, 50, 150), words(0, 51, 60), words(0, 52, 200));
    for place in 0..12 {
        let shared = [&reading, &passage, &draft].get(place / 2).map_or("", |text| text);
        desk.write(&format!("t/{place}.txt"), format!("{} {shared}", words(0, place as u64, 240)));
        sheet += &format!("{place}.txt,s{}\n", if place == 5 { 4 } else { place });
    }
    desk.write("t/reading.txt", reading).write("t/labels.csv", sheet);
    desk
}

#[test]
fn sources_and_own_drafts_are_set_apart_from_what_two_people_share() {
    let desk = class();
    assert_eq!(desk.analyze("t")["shared_text"][0]["documents"], json!([4, 5]));
    let report = desk.analyze("t --source reading.txt --owner student --out out");
    let first = &report["shared_text"][0];
    assert_eq!((&first["documents"], &first["shares"]), (&json!([2, 3]), &json!([0.2, 0.2])));
    assert_eq!(report["shared_within_owner"][0]["documents"], json!([4, 5]));
    for quoting in &list(&report["from_sources"])[..2] {
        assert!(quoting["source"] == 12 && number(&quoting["document"]) < 2.0);
        assert!((number(&quoting["share"]) - 150.0 / 390.0).abs() < 0.01);
    }
    assert!(finding(&report).starts_with("2.txt and 3.txt share 60 words"), "{}", finding(&report));
    let page = fs::read_to_string(desk.path("out/shared-text.html")).unwrap();
    assert_eq!(page.matches(&words(0, 51, 60)).count(), 2);
}

#[test]
fn a_source_or_an_owner_that_is_not_there_is_refused() {
    let desk = class();
    desk.refuses("analyze t --source syllabus.txt", "syllabus.txt");
    desk.refuses("analyze t --owner pupil", "There is no label “pupil”");
}

#[test]
fn a_stranger_gets_no_name_in_the_headline_unless_the_candidates_are_closed() {
    let desk = writers(4, &[]);
    // It is simply missing from the sheet, whose first label is about something else.
    desk.write("t/y.txt", text(7, 0));
    let open = desk.run("analyze t --label author").out;
    assert!(
        open.lines()
            .any(|line| line.contains("y.txt may well belong to none") && !line.contains("“")),
        "{open}"
    );
    assert!(finding(&desk.analyze("t")).starts_with("y.txt "));
    let closed = desk.analyze("t --label author --closed");
    assert!(finding(&closed).starts_with("If it is one of the candidates, y.txt may belong"));
    assert_eq!(closed["labels"][0]["attribution"]["unlabelled"][0]["none_of_these"], 0.0);
}

#[test]
fn candidates_who_cannot_be_told_apart_are_not_cleared() {
    let (desk, mut sheet) = (Desk::new(), "file,author\n".to_owned());
    for number in 0..18 {
        desk.write(&format!("t/{number}.txt"), text(0, number));
        sheet += &format!("{number}.txt,{}\n", ["Ann", "Bo", "Cy"][number as usize % 3]);
    }
    desk.write("t/y.txt", text(0, 18)).write("t/labels.csv", sheet);
    for flags in ["", " --closed"] {
        let report = desk.analyze(&format!("t{flags}"));
        assert!(finding(&report).starts_with("y.txt cannot be placed"), "{}", finding(&report));
    }
}

#[test]
fn claims_are_judged_against_known_texts_or_against_each_other() {
    let (desk, mut sheet) = (Desk::new(), "file,author,claimed,pupil\n".to_owned());
    for (writer, number) in (0..5).flat_map(|writer| (0..3).map(move |number| (writer, number))) {
        desk.write(&format!("t/old{writer}{number}.txt"), text(writer, number));
        sheet += &format!("old{writer}{number}.txt,p{writer},,p{writer}\n");
    }
    let new = [
        ("a", text(0, 9), 0),
        ("b", text(8, 9), 1),
        ("c", words(2, 9, 40), 2),
        ("d", text(9, 9), 9),
    ];
    for (name, content, claimed) in new {
        desk.write(&format!("t/{name}.txt"), content);
        sheet += &format!("{name}.txt,,P{claimed},p{claimed}\n");
    }
    desk.write("t/labels.csv", sheet);
    for column in ["claimed", "pupil"] {
        let report = desk.analyze(&format!("t --claimed {column} --save kept.textkin"));
        let [honest, bought, short, alone, ..] = list(&report["claims"]) else { panic!() };
        assert!(honest["document"] == 0 && number(&honest["probability"]) > 0.8);
        assert!(number(&bought["probability"]) < 0.5, "{bought}");
        for (claim, reason) in [(short, "under 100 words"), (alone, "no other text")] {
            assert!(
                claim["probability"].is_null()
                    && claim["reason"].as_str().unwrap().contains(reason)
            );
        }
        assert!(number(&report["claim_trials"]["true_claims"]["tried"]) >= 15.0);
        assert!(finding(&report).contains("no proof"), "{}", finding(&report));
        assert_eq!(desk.analyze("kept.textkin")["claims"], report["claims"]);
    }
    desk.refuses("analyze t --claimed writer", "There is no label “writer”");
}

#[test]
fn each_speaker_has_a_series_with_the_words_that_change() {
    let desk = Desk::new();
    for session in 0..12 {
        let turn = |turn: u64| {
            let client = words(1 + u64::from(session >= 7), 10 * session + turn, 50);
            format!("Therapist: {}\nClient: {client}\n", words(0, 10 * session + turn, 50))
        };
        desk.write(&format!("t/{session}.txt"), String::from_iter((0..3).map(turn)));
    }
    let report = desk.analyze("t --by-speaker --series --out out");
    let [client, therapist] = list(&report["series_by_person"]) else { panic!() };
    assert!(client["person"] == "Client" && client["boundary"] == 7 && *client == report["series"]);
    assert!(list(&therapist["steps"]).is_empty());
    for (way, language) in [("rising", 2), ("falling", 1)] {
        assert!(words(language, 0, 2000).contains(client["steps"][0][way][0].as_str().unwrap()));
    }
    assert!(fs::read_to_string(desk.path("out/timeline.svg")).unwrap().contains("Therapist"));
}

#[test]
fn no_tree_supports_itself() {
    let desk = writers(2, &[]);
    for (flags, others) in [
        ("tfidf", "5 further trees that have it: by Cosine"),
        ("delta", "100, 200, 500 and 2,000 words"),
    ] {
        desk.run(&format!("analyze t --distance {flags} --out {flags}"));
        let methods = fs::read_to_string(desk.path(&format!("{flags}/methods.txt"))).unwrap();
        assert!(methods.contains(others) && !methods.contains("LZMA"), "{methods}");
    }
}

#[test]
fn a_focus_on_style_never_mixes_writers_and_one_on_the_subject_does() {
    let desk = Desk::new();
    // Text n is by writer n % 2, on subject n / 2 % 2.
    for number in 0..16 {
        let frame =
            ["Upon the _; and yet, the _ is. ", "so a _ - a _ is on it!\n"][number as usize % 2];
        let nouns = words(number / 2 % 2, number, 60);
        desk.write(
            &format!("t/{number}.txt"),
            String::from_iter(
                nouns.split(' ').map(|noun| frame.replacen('_', noun, 1).replace('_', noun)),
            ),
        );
    }
    let by_style = desk.analyze("t --focus style --save kept.textkin");
    let groups = labels(&by_style["consensus"]);
    assert!(
        (0..16).all(|a| (0..a).all(|b| a % 2 == b % 2 || groups[a] != groups[b])),
        "{groups:?}"
    );
    assert!(finding(&by_style).contains("groups by style"), "{}", finding(&by_style));
    let first = &by_style["consensus"]["clusters"][0];
    assert!(
        first["words"].is_null() && first["habits"].to_string().contains("use of the mark"),
        "{first}"
    );
    assert_eq!(labels(&desk.analyze("kept.textkin")["consensus"]), groups);
    desk.refuses("analyze kept.textkin --focus subject", "without its texts");
    assert_eq!(
        labels(&desk.analyze("t --focus subject --k 2")["consensus"]),
        [0, 0, 1, 1].repeat(4)
    );
}
