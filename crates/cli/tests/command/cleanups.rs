//! What would spoil the clusters is dealt with unasked, is told, and can be undone.

use serde_json::json;

use crate::common::*;
use crate::{text, three_languages};

const LANGUAGES: [usize; 12] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2];

/// It is given a text, and makes it as some real ones are.
type Spoil = fn(&str) -> String;

const SPOILS: [(&str, &str, Spoil); 5] = [
    ("gutenberg", "Project Gutenberg’s header", |words| {
        let [start, end] =
            ["START", "END"].map(|it| format!("*** {it} OF THE PROJECT GUTENBERG EBOOK X ***"));
        format!("Title: X\n{start}\n{words}\n{end}\n{}", text(7, 0))
    }),
    ("tags", "XML tags", |words| format!("<w>{}</w>", words.replace(' ', "</w> <w>"))),
    ("time-stamps", "time stamps", |words| words.replace(' ', " [00:01:02] ")),
    ("capitals", "from capitals", str::to_uppercase),
    ("template", "a template", |words| format!("{}\n{words}", text(7, 0))),
];

#[test]
fn spoilt_texts_give_the_distances_of_sound_ones() {
    let sound = three_languages(4).run("distances t");
    assert!(!sound.err.contains("Undo"), "{}", sound.err);
    for (name, phrase, spoil) in SPOILS {
        let desk = three_languages(4);
        for (language, folder) in (0..).zip(["a", "b", "c"]) {
            for number in 1..4 {
                desk.write(
                    &format!("t/{folder}/{folder}{number}.txt"),
                    spoil(&text(language, number)),
                );
            }
        }
        let ran = desk.run("distances t");
        assert_eq!(ran.out, sound.out, "{name}");
        for said in [ran.err, desk.run("text t").err] {
            assert!(said.contains(phrase) && said.contains("9 documents"), "{said}");
            assert!(said.contains(&format!("Undo this with --keep {name}.")), "{said}");
        }
        let kept = desk.run(&format!("distances t --keep {name}")).err;
        assert!(!kept.contains(&format!("--keep {name}")), "{kept}");
        assert_ne!(desk.run("distances t --keep all").out, sound.out, "{name}");
    }
}

#[test]
fn non_answers_are_set_aside_and_a_file_without_texts_still_says_so() {
    let desk = three_languages(4);
    desk.write("t/x.txt", "n/a").write("t/y.txt", "No comment.");
    for line in ["t --k 3 --save s.textkin", "s.textkin"] {
        let report = desk.analyze(line);
        assert_eq!(labels(&report["consensus"]), LANGUAGES);
        assert_eq!(
            report["cleanups"],
            json!([{ "name": "non-answers", "documents": ["x.txt", "y.txt"] }])
        );
        assert_eq!(names(&report["skipped"]), ["x.txt", "y.txt"]);
        assert!(warns(&report, "Set aside 2 documents") && !warns(&report, "Left out"));
    }
    assert!(desk.run("analyze t --k 3 --out out").err.contains("--keep non-answers"));
    let html = std::fs::read_to_string(desk.path("out/report.html")).unwrap();
    assert!(html.contains("The automatic clean-up set aside 2 documents"));

    desk.run("analyze t --k 3 --keep non-answers --save kept.textkin --with-texts");
    assert_eq!(list(&desk.analyze("kept.textkin")["documents"]).len(), 14);
    assert_eq!(list(&desk.analyze("kept.textkin --keep nothing")["documents"]).len(), 12);
}

/// Two groups in `metres`, and mere noise in the far larger `grams`.
fn weights_and_heights() -> Desk {
    let row = |at: usize| {
        format!(
            "{}.5,{}.0{},{}.{}\n",
            1000 + at * 7 % 12 * 300,
            1 + at / 6,
            at % 3,
            3 + at / 6,
            at % 2
        )
    };
    let desk = Desk::new();
    desk.write("t.csv", format!("grams,metres,litres\n{}", String::from_iter((0..12).map(row))));
    desk
}

#[test]
fn very_unequal_scales_are_standardised() {
    let (desk, halves) = (weights_and_heights(), [[0; 6], [1; 6]].concat());
    let report = desk.analyze("--table t.csv --k 2");
    assert_eq!(
        (labels(&report["consensus"]), &report["standardised"]),
        (halves.clone(), &json!(true))
    );
    assert!(
        desk.run("analyze --table t.csv --k 2").err.contains("Undo this with --no-standardise.")
    );

    let report = desk.analyze("--table t.csv --k 2 --no-standardise");
    assert!(
        labels(&report["consensus"]) != halves && warns(&report, "“grams” drowns out “metres”")
    );
    assert_eq!(desk.analyze("--table t.csv --columns metres,litres")["standardised"], false);
}

/// The released commands wrote these files, and gave these clusters. The texts have a template, one
/// is in capitals and the last is "n/a"; the table's scales are very unequal.
#[test]
fn analyses_of_earlier_releases_keep_their_settings() {
    let open = |name: &str| {
        let path = format!(
            "{}/../session/tests/fixtures/released-{name}.textkin",
            env!("CARGO_MANIFEST_DIR")
        );
        let desk = Desk::new();
        desk.write("old.textkin", std::fs::read(path).unwrap());
        let ran = desk.run("analyze old.textkin --save new.textkin --json");
        assert!(!ran.err.contains("clean-up of texts has no effect"), "{}", ran.err);
        [ran.out.parse().unwrap(), desk.analyze("new.textkin")]
    };
    for report in ["1-texts", "2-auto", "2-tfidf"].into_iter().flat_map(open) {
        assert_eq!((&report["cleanups"], list(&report["documents"]).len()), (&json!([]), 13));
        assert_eq!(labels(&report["consensus"])[..12], LANGUAGES);
        assert!(warns(&report, "mostly in capitals") && warns(&report, "boilerplate"));
    }
    for report in ["1-table", "2-table"].into_iter().flat_map(open) {
        assert_eq!(labels(&report["consensus"])[..11], [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0]);
        assert_eq!(report["standardised"], false);
    }
}

#[test]
fn only_identical_texts_are_called_identical() {
    let desk = Desk::new();
    for (number, letter) in (0..).zip('a'..='h') {
        desk.write(&format!("ids/{number}.txt"), format!("ID-{letter}"));
        desk.write(&format!("orders/{number}.txt"), "plum pear ".repeat(1 + number as usize));
        desk.write(
            &format!("ends/{number}.txt"),
            format!("{} {}", text(0, 0), &text(1, number)[..8 * number as usize]),
        );
    }
    let distances =
        ["auto", "ncd", "corrected", "delta", "tfidf"].map(|it| format!("--distance {it}"));
    let lines = distances.iter().flat_map(|flag| [format!("ids {flag}"), format!("orders {flag}")]);
    for line in lines.chain(["ends --equal-length --keep template".to_owned()]) {
        let report = desk.analyze(&line);
        let said = format!("{} {}", report["finding"], report["warnings"]);
        assert!(!said.contains("identical") && !said.contains("Exact"), "{line}: {said}");
        assert_eq!(report["duplicates"], json!([]), "{line}");
    }
    let cut = desk.analyze("ends --equal-length --keep template");
    assert_eq!(cut["same_when_cleaned"], json!([[0, 1, 2, 3, 4, 5, 6, 7]]));
    assert!(cut["finding"].as_str().unwrap().contains("differ only in what the clean-up"));
}

#[test]
fn what_most_quote_from_a_source_is_no_template() {
    let desk = three_languages(1);
    for number in 1..7 {
        desk.write(&format!("t/{number}.txt"), format!("{}\n{}", text(0, 0), text(1, number)));
    }
    assert_eq!(desk.analyze("t")["cleanups"][0]["name"], "template");
    assert_eq!(list(&desk.analyze("t --source a0")["from_sources"]).len(), 6);
}
