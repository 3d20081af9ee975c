//! Coding new texts by a saved analysis.

use serde_json::Value;

use crate::common::{Desk, list};
use crate::{text, three_languages};

/// The scheme's three languages, and `new` with one text of each and one of a fourth.
fn desk() -> Desk {
    let desk = three_languages(10);
    for language in 0..4 {
        desk.write(&format!("new/n{language}.txt"), text(language, 99));
    }
    desk.run("analyze t --save s.textkin --with-texts --name-cluster a/a0.txt==first");
    desk
}

fn coded(desk: &Desk, flags: &str) -> Vec<Value> {
    let printed = desk.run(&format!("apply s.textkin new --json {flags}")).out;
    list(&serde_json::from_str::<Value>(&printed).unwrap()["documents"]).to_vec()
}

#[test]
fn new_texts_get_a_labels_values_and_a_stranger_is_set_apart() {
    let coded = coded(&desk(), "--label folder");
    for (document, code) in coded.iter().zip(["a", "b", "c"]) {
        assert!(document["code"] == code && document["fits"] == true, "{document}");
        assert!(document["confidence"].as_f64() > Some(0.8), "{document}");
    }
    assert!(coded[3]["name"] == "n3.txt" && coded[3]["fits"] == false, "{}", coded[3]);
}

#[test]
fn without_a_label_the_codes_are_the_clusters_names() {
    let desk = desk();
    let coded = coded(&desk, "");
    // One without a name goes by its number, and then the name that is suggested.
    let starts = coded.iter().map(|it| it["code"].as_str().unwrap().split(' ').next().unwrap());
    assert_eq!(Vec::from_iter(starts)[..3], ["=first", "2", "3"]);
    let sheet = desk.run("apply s.textkin new --out coded").out;
    assert!(sheet.contains("n0.txt,'=first,"), "{sheet}");
    assert!(std::fs::read_to_string(desk.path("coded/codes.csv")).unwrap().ends_with(&sheet));
}

#[test]
fn what_is_no_scheme_is_refused() {
    let desk = desk();
    desk.run("analyze t --save bare.textkin");
    desk.refuses("apply bare.textkin new", "needs its texts");
    desk.refuses("apply s.textkin new --label topic", "no label “topic”");
    desk.run("analyze t --save codes.csv --with-texts");
    desk.refuses("apply codes.csv new --out .", "would be overwritten");
    desk.refuses("apply t/a/a0.txt new", "a0.txt");
    desk.refuses("apply s.textkin bare.textkin", "saved analysis");
}

#[test]
fn saving_says_that_the_file_holds_the_clusters_names() {
    let desk = three_languages(4);
    let said = |flags: &str| desk.run(&format!("analyze t --save s.textkin {flags}")).err;
    assert!(!said("").contains("your clusters with their names"));
    assert!(said("--name-cluster a/a0.txt=first").contains("your clusters with their names"));
}
