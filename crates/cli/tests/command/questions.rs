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
