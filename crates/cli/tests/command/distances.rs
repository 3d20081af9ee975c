//! The auto distance and the word distances, on languages whose groups are known by construction.

use std::fs;

use crate::common::*;
use crate::{text, three_languages, words};

fn by_folder(each: usize) -> Vec<usize> {
    (0..3 * each).map(|place| place / each).collect()
}

#[test]
fn each_new_distance_finds_three_languages_among_nine_texts() {
    let desk = three_languages(3);
    for distance in ["auto", "delta", "tfidf"] {
        let report = desk.analyze(&format!("t --distance {distance}"));
        assert_eq!(report["choice_of_k"]["recommended"], 3, "{distance}");
        assert_eq!(labels(&report["consensus"]), by_folder(3), "{distance}");
        assert_eq!(labels(&report["choice_of_k"]["levels"][0]), by_folder(3), "{distance}");
        for opinion in list(&report["second_opinion"]["measures"]) {
            assert!(opinion["distance"] != distance && opinion["kappa"] == 1.0, "{opinion}");
        }
    }
}

#[test]
fn clusters_are_by_the_auto_distance_and_a_matrix_is_of_ncd() {
    let desk = three_languages(4);
    assert_eq!(desk.analyze("t")["settings"]["distance"], "auto");
    desk.run("analyze t --out out --save s.textkin");
    desk.run("analyze t --distance ncd --save ncd.textkin");
    assert_eq!(desk.analyze("ncd.textkin")["settings"]["distance"], "ncd");
    assert_eq!(desk.run("distances s.textkin").out, desk.run("distances t --distance ncd").out);
    assert_eq!(
        fs::read_to_string(desk.path("out/matrix.csv")).unwrap(),
        desk.run("distances t").out
    );
}

#[test]
fn under_eight_texts_get_their_likeliest_grouping_untested() {
    let report = three_languages(2).analyze("t --distance auto");
    assert_eq!(labels(&report["consensus"]), by_folder(2));
    assert!(report["choice_of_k"]["recommended"].is_null() && warns(&report, "cannot be tested"));
}

#[test]
fn languages_and_their_topics_are_both_offered() {
    let desk = Desk::new();
    for place in 0..36 {
        let content = words(place / 12, place, 160) + " " + &words(10 + place / 4, place, 60);
        desk.write(&format!("t/{place}.txt"), content);
    }
    let report = desk.analyze("t --distance auto");
    let levels: Vec<_> = list(&report["choice_of_k"]["levels"]).iter().map(labels).collect();
    assert!(levels.contains(&by_folder(12)), "{levels:?}");
    assert!(levels.contains(&(0..36).map(|place| place / 4).collect()), "{levels:?}");
}

#[test]
fn random_words_show_no_structure_and_no_near_duplicates() {
    let desk = Desk::new();
    for number in 0..60 {
        desk.write(&format!("t/{number}.txt"), words(0, number, 2 + number as usize % 12));
    }
    for distance in ["auto", "ncd", "delta", "tfidf"] {
        let report = desk.analyze(&format!("t --distance {distance}"));
        assert_eq!(report["choice_of_k"]["recommended"], 1, "{distance}");
        assert!(!warns(&report, "Near-duplicates"), "{distance}");
    }
}

#[test]
fn auto_works_with_a_sample_groups_a_saved_file_and_added_texts() {
    let desk = three_languages(8);
    let sampled = desk.analyze("t --distance auto --sample 15");
    let mut places: Vec<_> = names(&sampled["documents"])
        .iter()
        .map(|name| &name[..1])
        .zip(labels(&sampled["consensus"]))
        .collect();
    places.sort();
    places.dedup();
    assert!(sampled["approximate"] == true && sampled["k"] == 3 && places.len() == 3, "{places:?}");

    let grouped = desk.analyze("t --distance auto --group-by folder --group-k 2");
    assert_eq!(names(&grouped["groups"]["groups"]), ["a", "b", "c"]);

    desk.run("analyze t --distance auto --save s.textkin");
    assert_eq!(labels(&desk.analyze("s.textkin")["consensus"]), by_folder(8));
    desk.write("t/c/c8.txt", text(2, 8));
    let (added, afresh) = (desk.analyze("s.textkin t"), desk.analyze("t --distance auto"));
    assert_eq!(added["consensus"], afresh["consensus"]);
}

#[test]
fn the_branches_of_plain_groups_have_full_support() {
    let desk = three_languages(4);
    desk.run("analyze t --distance auto --out out");
    let tree = fs::read_to_string(desk.path("out/dendrogram.nwk")).unwrap();
    assert!(tree.matches(")100:").count() >= 3, "{tree}");
}
