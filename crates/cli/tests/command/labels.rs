//! Known labels, groups and series.

use crate::common::*;
use crate::{text, three_languages};

const CLEAN: &str = "file,author,year\na/a0.txt,Ann,6\na/a1.txt,Ann,5\nb/b0.txt,Bo,4\nb/b1.txt,Bo,3\nc/c0.txt,Cy,2\nc/c1.txt,Cy,1\n";

#[test]
fn a_sheet_gives_the_same_however_it_is_typed() {
    let desk = three_languages(2);
    let expected = desk.write("t/labels.csv", CLEAN).run("analyze t --k 3").out;
    assert!(
        expected.starts_with("6 documents") && expected.contains("By “author”, 6 of 6 sit with"),
        "{expected}"
    );
    let sheets = [
        "file,author,year\nC1,Cy,1\nb0.txt,Bo,4\nA/A0.TXT,Ann,6\nc/c0,Cy,2\na1,Ann,5\nb1,Bo,3\n"
            .to_owned(),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        format!("Who wrote what\n\n{}", CLEAN.replace(',', " , ").replace('\n', "\r\n\r\n")),
    ];
    for sheet in sheets {
        assert_eq!(
            desk.write("t/labels.csv", &sheet).run("analyze t --k 3").out,
            expected,
            "{sheet}"
        );
    }
    std::fs::remove_file(desk.path("t/labels.csv")).unwrap();
    assert_eq!(
        desk.write("t/who.txt", CLEAN).run("analyze t --k 3 --labels t/who.txt").out,
        expected
    );
}

#[test]
fn rows_and_documents_that_do_not_fit_are_listed() {
    let desk = three_languages(2);
    desk.write("t/a/twin.txt", text(0, 8)).write("t/b/twin.txt", text(1, 8));
    let ran = desk
        .write("l.csv", format!("{CLEAN}ghost.txt,Ann,7\ntwin,Cy,8\n"))
        .run("analyze t --k 3 --labels l.csv");
    for phrase in [
        "no document: ghost.txt",
        "several rows: twin",
        "no row for 2 documents: a/twin.txt and b/twin.txt",
    ] {
        assert!(ran.err.contains(phrase), "{}", ran.err);
    }
    assert!(ran.out.contains("By “author”, 6 of 6 sit with"), "{}", ran.out);
    let attributed = |name, author| {
        ran.out.lines().any(|line| line.split_whitespace().take(2).eq([name, author]))
    };
    assert!(attributed("a/twin.txt", "Ann") && attributed("b/twin.txt", "Bo"), "{}", ran.out);
}

#[test]
fn a_series_turns_where_its_language_does() {
    let desk = Desk::new();
    let mut sheet = "file,day\n".to_owned();
    for number in 1..=14 {
        desk.write(&format!("t/s{number}.txt"), text(u64::from(number > 5), number));
        sheet += &format!("s{number}.txt,2024-03-{:02}\n", 20 - number);
    }
    let by_name = &desk.write("t/labels.csv", sheet).analyze("--series t")["series"];
    assert!(by_name["boundary"] == 5 && by_name["p_value"].as_f64().unwrap() < 0.01);
    assert_eq!(desk.analyze("t --order-by day")["series"]["boundary"], 9);
}

#[test]
fn groups_are_clustered_one_by_one() {
    let desk = Desk::new();
    for (language, topic, number) in (0..12).map(|place| (place / 6, place / 3 % 2, place % 3)) {
        let content =
            text(language, 3 * topic + number) + " " + &text(10 + 2 * language + topic, number);
        desk.write(&format!("t/l{language}/{topic}-{number}.txt"), content);
    }
    let summary = desk.run("analyze t --k 4 --group-by Folder --group-k 2").out;
    let across: Vec<&str> =
        summary.split_once("compared on the 6 file names").unwrap().1.lines().collect();
    assert_eq!(across.iter().filter(|line| line.contains(" 1.00 ")).count(), 10, "{summary}");
}

#[test]
fn a_group_has_more_members_than_clusters() {
    let desk = three_languages(5);
    for number in 0..3 {
        desk.write(&format!("t/d/{number}.txt"), text(3, number));
    }
    assert_eq!(desk.analyze("t --k 4 --group-by folder")["groups"]["k"], 2);
    let report = desk.analyze("t --group-by folder --group-k 3");
    assert_eq!(names(&report["groups"]["groups"]), ["a", "b", "c"]);
    assert!(warns(&report, "left out of the groups: d."));
    desk.refuses("analyze t --group-by folder --group-k 5", "fewer clusters in each group");
}

#[test]
fn a_study_that_cannot_be_made_is_refused() {
    let desk = three_languages(2);
    desk.write("t/labels.csv", CLEAN);
    for flag in ["--label", "--group-by", "--order-by"] {
        desk.refuses(
            &format!("analyze t {flag} genre"),
            "There is no label “genre”. Choose “author”",
        );
    }
    desk.refuses("analyze t --group-by year", "Groups need");
    desk.refuses("analyze t --order-by author", "gives no order");
    desk.refuses("analyze t --label author --unknown ann,bo,cy", "no known value");
    desk.refuses("analyze t/a --series", "two documents");
    desk.write("empty.csv", "").refuses("analyze t --labels empty.csv", "empty.csv: ");
}
