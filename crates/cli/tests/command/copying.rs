//! What a teacher is told about shared text.

use serde_json::{Value, json};

use crate::common::*;
use crate::words;

/// Essays of 240 words in `t`, each followed by what `ending` gives for its number.
fn essays(count: u64, ending: impl Fn(u64) -> String) -> Desk {
    let desk = Desk::new();
    for number in 0..count {
        desk.write(
            &format!("t/{number}.txt"),
            format!("{}\n{}", words(0, number, 240), ending(number)),
        );
    }
    desk
}

fn standing_out(report: &Value) -> Vec<&Value> {
    let pairs = list(&report["shared_text"]).iter().filter(|pair| pair["stands_out"] == true);
    pairs.map(|pair| &pair["documents"]).collect()
}

#[test]
fn a_passage_in_twelve_essays_is_one_finding_until_it_is_called_a_template() {
    let desk = essays(20, |number| if number < 12 { words(1, 0, 200) } else { String::new() });
    let report = desk.analyze("t");
    let all = "200 words is in 12 of the 20 texts: 0.txt, 1.txt, 2.txt, 3.txt, 4.txt, 5.txt, 6.txt, 7.txt, 8.txt, 9.txt, 10.txt and 11.txt.";
    assert!(report["finding"].as_str().unwrap().contains(all), "{}", report["finding"]);
    let flag = format!("--template {}", report["common_passages"][0]["key"]);
    let ran = desk.run("analyze t");
    assert!((ran.out + &ran.err).contains(&flag));
    let report = desk.analyze(&format!("t {flag}"));
    assert!(report["common_passages"][0]["template"] == true && standing_out(&report).is_empty());
    assert!(!report["finding"].as_str().unwrap().contains("A passage"));
}

#[test]
fn a_disguised_copy_past_the_cut_of_equal_samples_is_found_and_can_be_printed_alone() {
    let passage = words(1, 0, 80);
    let desk = essays(6, |number| match number {
        1 => passage.clone(),
        4 => passage.replace('e', "е").replace('a', "а").replace('o', "о"),
        _ => String::new(),
    });
    let report = desk.analyze("t --equal-length");
    assert_eq!(standing_out(&report), [&json!([1, 4])]);
    assert!(warns(&report, "In 4.txt there are") && report["disguised"][0]["document"] == 4);
    let page = desk.run("analyze t --equal-length --pair 1.txt 4.txt").out;
    assert!(
        page.contains(&format!("<mark><sup>1</sup>{passage}</mark>")) && !page.contains("2.txt")
    );
    desk.refuses("analyze t --pair 1.txt 9.txt", "There is no text “9.txt”");
}

#[test]
fn the_same_references_make_no_pair_and_no_likeness() {
    let entry = |number| format!("Okafor, N. (201{number}). {}.\n", words(2, number, 14));
    let list = format!("References\n{}", String::from_iter((0..5).map(entry)));
    let report =
        essays(8, |number| if number < 2 { list.clone() } else { String::new() }).analyze("t");
    assert!(standing_out(&report).is_empty());
    assert_eq!(report["shared_citations"][0]["documents"], json!([0, 1]));
    assert_eq!(report["consensus"], essays(8, |_| String::new()).analyze("t")["consensus"]);
}

#[test]
fn an_archive_is_a_folder_whose_own_pairs_are_left_out() {
    let desk = essays(4, |number| if number == 0 { words(1, 0, 80) } else { String::new() });
    for (number, passage) in [(0, 0), (1, 1), (2, 1)] {
        desk.write(
            &format!("t/last/{number}.txt"),
            words(0, 50 + number, 240) + " " + &words(1 + passage, 0, 80),
        );
    }
    assert_eq!(standing_out(&desk.analyze("t")).len(), 2);
    for folder in ["last", "t/Last/"] {
        assert_eq!(standing_out(&desk.analyze(&format!("t --archive {folder}"))), [&json!([0, 4])]);
    }
    desk.refuses("analyze t --archive first", "There is no folder “first”");
}
