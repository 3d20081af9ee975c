//! What comes out, and that it is always the same.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use textkin_analysis::Export;

use crate::common::*;
use crate::{text, three_languages, words};

#[test]
fn neither_threads_nor_the_order_of_paths_matter() {
    let desk = three_languages(5);
    let json = |line: &str| {
        desk.run(&format!("analyze {line} --k 4 --series --group-by folder --json")).out
    };
    let expected = json("t --threads 1");
    assert!(expected.contains("c/c4.txt"));
    assert_eq!(json("t/c t/a t/b --threads 7"), expected);
    assert_eq!(json("t/b t/c t/a --threads 2"), expected);
}

#[test]
fn a_saved_analysis_keeps_its_settings_until_a_flag_changes_them() {
    let desk = three_languages(3);
    let first = desk.analyze("t --k 4 --seed 9 --ignore-digits --save bare.textkin");
    assert_eq!(
        desk.analyze("t --k 4 --seed 9 --ignore-digits --save full.textkin --with-texts"),
        first
    );
    assert_eq!(desk.analyze("full.textkin"), first);
    assert_eq!(desk.analyze("full.textkin --reset-settings"), desk.analyze("t"));
    let bare = desk.analyze("bare.textkin");
    for part in ["documents", "k", "clusterings", "agreement", "choice_of_k", "warnings"] {
        assert_eq!(bare[part], first[part], "{part}");
    }
    assert!(!fs::read_to_string(desk.path("bare.textkin")).unwrap().contains(&text(0, 0)[..7]));
    assert_eq!(desk.analyze("bare.textkin --k auto")["k"], 3);
    desk.refuses("analyze bare.textkin --ignore-case", "saved without its texts");
    assert_eq!(desk.analyze("bare.textkin t --ignore-case")["k"], 4);
    desk.write("new.textkin", "{\"textkin\":99}\n")
        .refuses("analyze new.textkin", "new.textkin: This analysis was saved by a newer");
}

#[test]
fn every_flag_reaches_its_setting() {
    let desk = three_languages(4);
    desk.write("t/a/talk.txt", format!("Bo: Well?\nCy: {}\n", text(0, 9)));
    desk.run(
        "analyze t --save s.textkin --k 3 --distance corrected --compressor reference --seed 5 --sample 11
         --extra-methods k-means --starts random --lambda 2 --graph full --fuzzifier 1.5 --weight-bound 3
         --label folder --unknown none --group-by folder --group-k 2 --series --columns x --standardise --delta-words 50 --source a0 --owner folder
         --ignore-case --ignore-punctuation --ignore-digits --ignore-layout --strip-timestamps
         --drop-speaker Bo --drop-speaker-tags --drop-boilerplate --keep tags --equal-length",
    );
    let header: Value = fs::read_to_string(desk.path("s.textkin"))
        .unwrap()
        .lines()
        .next()
        .unwrap()
        .parse()
        .unwrap();
    fn assert_all_differ(given: &Value, usual: &Value) {
        for (name, usual) in usual.as_object().unwrap() {
            match usual.is_object() {
                true => assert_all_differ(&given[name], usual),
                false => assert_ne!(&given[name], usual, "no flag sets {name}"),
            }
        }
    }
    assert_all_differ(&header["settings"], &desk.analyze("t")["settings"]);
    assert_eq!(names(&desk.analyze("t/a --parts 480")["documents"]).len(), 10);
}

#[test]
fn results_neither_replace_nor_become_documents() {
    let desk = three_languages(1);
    desk.refuses("analyze t --save t/a/a0.txt", "not a saved analysis");
    desk.refuses("analyze t --checkpoint t/a/a0.txt", "not a saved analysis");
    desk.refuses("analyze t --save nowhere/s.textkin", "cannot be written");
    desk.refuses("analyze t --out t", "taken for texts");
    assert_eq!(fs::read_to_string(desk.path("t/a/a0.txt")).unwrap(), text(0, 0));
    desk.run("distances t --save t/s.textkin");
    assert_eq!(names(&desk.analyze("t")["skipped"]), ["s.textkin"]);
}

#[test]
fn the_folder_holds_every_export_and_each_figure_at_300_dpi() {
    let desk = three_languages(3);
    desk.write("t/out/old.txt", "What an earlier run wrote is not a document.");
    let json = desk.run("analyze t --out t/out --json").out;
    assert!(!json.contains("old.txt"));
    let read =
        |export: Export| fs::read_to_string(desk.path("t/out").join(export.file_name())).unwrap();
    assert!(
        [
            Export::Html,
            Export::Methods,
            Export::Assignments,
            Export::Kappas,
            Export::MatrixCsv,
            Export::MatrixNexus,
            Export::JoinedTree
        ]
        .iter()
        .all(|&export| !read(export).is_empty())
    );
    assert_eq!(read(Export::Json), json);
    let files = fs::read_dir(desk.path("t/out")).unwrap().map(|entry| entry.unwrap().path());
    let figures: Vec<_> = files.filter(|path| path.extension().unwrap() == "svg").collect();
    assert!(figures.len() >= 3);
    for figure in figures {
        let bytes = std::io::Cursor::new(fs::read(figure.with_extension("png")).unwrap());
        let reader = png::Decoder::new(bytes).read_info().unwrap();
        assert!(
            reader.info().pixel_dims.unwrap().xppu == 11_811 && reader.info().width > 500,
            "{figure:?}"
        );
    }
}

#[test]
fn a_matrix_comes_back_in_as_it_went_out() {
    let desk = three_languages(2);
    let csv = desk.run("distances t").out;
    for format in ["csv", "phylip"] {
        desk.write("m", desk.run(&format!("distances t --format {format}")).out);
        let (again, first) = (matrix(&desk.run("distances --matrix m").out).1, matrix(&csv).1);
        assert!(
            again.len() == 6
                && again.concat().iter().zip(first.concat()).all(|(a, b)| (a - b).abs() < 2e-6)
        );
    }
    assert!(desk.run("distances t --format nexus").out.starts_with("#NEXUS"));
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let desk = Desk::new();
    desk.write("long.txt", words(0, 0, 50_000));
    let mut command = desk.program(TEXTKIN);
    let mut child = command
        .args(["text", "long.txt"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_manual_names_every_flag() {
    let manual =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/command.md")).unwrap();
    for command in ["analyze", "distances", "text", "merge"] {
        let help = Desk::new().run(&format!("{command} --help")).out;
        assert!(help.contains("Examples:"));
        let words = help.split(|letter: char| !letter.is_alphabetic() && letter != '-');
        words
            .filter(|word| word.starts_with("--"))
            .for_each(|flag| assert!(manual.contains(flag), "{flag}"));
    }
}
