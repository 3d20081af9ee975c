//! Transcripts, sheets and encodings, and the flags that say how to read them.

use crate::common::{Desk, labels, list, names, warns};
use crate::{text, three_languages, words};

/// Sessions in which the two speak languages of their own. From the seventh on, homework is set.
fn sessions() -> Desk {
    let desk = Desk::new();
    for number in 0..12 {
        let turn = |at: u64| {
            let [question, answer] = [0, 1].map(|language| words(language, number * 10 + at, 20));
            format!("Therapist: {question}\nClient: {answer}\n")
        };
        let homework = format!("Therapist: Good.\nHomework: {}\n", text(2, number));
        let talk: String = (0..5).map(turn).chain((number >= 6).then_some(homework)).collect();
        desk.write(&format!("t/s{number}.txt"), talk);
    }
    desk
}

#[test]
fn keeping_one_speaker_leaves_out_every_other_tag() {
    let desk = sessions();
    let dropped = desk.analyze("t --series --drop-speaker therapist");
    assert!(
        warns(&dropped, "other tags: “Homework”")
            && dropped["series"]["p_value"].as_f64() < Some(0.05)
    );
    let kept = desk.analyze("t --series --keep-speaker client");
    assert!(
        kept["finding"].as_str().unwrap().contains("no change of phase"),
        "{}",
        kept["finding"]
    );
    for command in ["analyze t --keep-speaker Patient", "text t/s1.txt --drop-speaker Patient"] {
        desk.refuses(command, "Nobody in these texts is called “Patient”. The speakers are");
    }
}

#[test]
fn speakers_can_be_compared_and_saved() {
    let desk = sessions();
    let report = desk.analyze("t --by-speaker --drop-speaker Homework --save s.textkin");
    assert_eq!(names(&report["documents"])[..2], ["s0.txt (Therapist)", "s0.txt (Client)"]);
    assert_eq!(labels(&report["consensus"]), [0, 1].repeat(12));
    assert_eq!(report["documents"][1]["known"]["speaker"], "Client");
    assert_eq!(desk.analyze("s.textkin")["documents"], report["documents"]);
    desk.refuses("analyze t/s0.txt", "--by-speaker");
}

#[test]
fn a_sheet_of_comments_is_exported_with_its_rows() {
    let rows: String = (0..8)
        .map(|at| format!("{},{},{}\n\n", 20 + at * at, at % 3, words(at % 2, at, 6)))
        .collect();
    let desk = Desk::new();
    desk.write("s.csv", format!("Age,Rating,Thoughts\n{rows}"));
    let ran = desk.run("analyze s.csv --out o");
    assert!(
        ran.err.contains("8 texts from the column “Thoughts”") && ran.err.contains("--role"),
        "{}",
        ran.err
    );
    let assignments = std::fs::read_to_string(desk.path("o/assignments.csv")).unwrap();
    let last = assignments.lines().last().unwrap();
    assert!(last.starts_with("s/row 16,") && last.ends_with(",16,FALSE"), "{last}");
    assert_eq!(desk.analyze("s.csv")["documents"][7]["row"], 16);
    assert_eq!(desk.analyze("s.csv --role numbers")["input"], "table");
    assert_eq!(names(&desk.analyze("s.csv --name-column A")["documents"])[0], "s/20");
    assert_eq!(list(&desk.analyze("s.csv --header-rows 3")["documents"]).len(), 6);
    assert_eq!(names(&desk.analyze("s.csv --join-by rating")["documents"]), ["s/0", "s/1", "s/2"]);
}

#[test]
fn remarks_beside_the_files_they_name_are_labels() {
    let desk = three_languages(2);
    let rows = ["a0", "a1", "b0", "b1", "c0", "c1"]
        .map(|name| format!("{name},{},handed in late by {name} again\n", &name[..1]));
    desk.write("t/marks.csv", format!("pupil,class,remark\n{}", rows.concat()));
    let report = desk.analyze("t");
    assert_eq!(
        (list(&report["documents"]).len(), &report["documents"][2]["known"]["class"]),
        (6, &"b".into())
    );
}

#[test]
fn a_text_file_of_numbers_on_its_own_is_a_matrix() {
    let desk = Desk::new();
    desk.write("d.txt", "    a   b   c\nb 0.1        \nc 0.9 0.8    \nd 0.9 0.9 0.2\n");
    assert_eq!(names(&desk.analyze("d.txt")["documents"]), ["a", "b", "c", "d"]);
    assert!(desk.run("text d.txt").out.contains("c 0.9 0.8"));
}

#[test]
fn a_guessed_encoding_is_named_until_it_is_set() {
    let desk = three_languages(2);
    desk.write("t/old.txt", [text(0, 7).as_bytes(), b" caf\x8e"].concat());
    assert!(warns(&desk.analyze("t"), "guessed: old.txt"));
    assert!(!warns(&desk.analyze("t --encoding old.txt=macroman"), "guessed"));
    assert!(desk.run("text t/old.txt --encoding macintosh").out.ends_with("café\n"));
    desk.refuses("analyze t --encoding klingon", "no encoding called “klingon”");
}

#[test]
fn one_file_from_project_gutenberg_is_named_until_it_is_cleaned() {
    let desk = three_languages(2);
    let marks =
        ["START", "END"].map(|end| format!("*** {end} OF THE PROJECT GUTENBERG EBOOK X ***"));
    desk.write(
        "t/book.txt",
        format!("Title: X\n{}\n{}\n{}\nLicence", marks[0], text(0, 7), marks[1]),
    );
    assert!(warns(&desk.analyze("t --keep gutenberg"), "part of book.txt"));
    assert!(!warns(&desk.analyze("t --drop-boilerplate"), "Gutenberg"));
}

#[test]
fn a_latex_project_is_one_text_and_what_is_left_out_is_told() {
    let desk = Desk::new();
    desk.write("t/main.tex", r"\begin{document}One $x$ \input{parts/two} three\end{document}");
    desk.write("t/parts/two.tex", r"two\footnote{Or thereabouts.}");
    let ran = desk.run_with(["text", "t"]);
    assert_eq!(ran.out, "One\ntwo\nthree\n");
    assert!(ran.err.contains("main.tex: 2 words of footnotes and 1 formula."), "{}", ran.err);
}
