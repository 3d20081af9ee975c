//! The user's own vectors as one more signal.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::common::{Desk, labels, list, warns};
use crate::words;

const ROWS: usize = 48;
const EMPTY: [usize; 3] = [0, 20, 47];
const DIMENSIONS: usize = 16;

/// Four topics, of which the words show only the language. Row 9 repeats row 5.
fn desk() -> Desk {
    let text = |row| words(row as u64 % 2, if row == 9 { 5 } else { row as u64 }, 10);
    let line = |row| {
        format!("n{},{}\n", 99 - row, if EMPTY.contains(&row) { String::new() } else { text(row) })
    };
    let desk = Desk::new();
    desk.write("a.csv", format!("id,text\n{}", String::from_iter((0..ROWS).map(line))));
    desk.write("v.csv", spelt(&vectors(|row| row % 4, 3.0), ","));
    desk
}

fn vectors(topic: impl Fn(usize) -> usize, strength: f32) -> Vec<Vec<f32>> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut value = |row, axis| match EMPTY.contains(&row) {
        true => f32::NAN,
        false => {
            random.random_range(-1.0..1.0) + if axis % 4 == topic(row) { strength } else { 0.0 }
        }
    };
    (0..ROWS).map(|row| (0..DIMENSIONS).map(|axis| value(row, axis)).collect()).collect()
}

fn spelt(vectors: &[Vec<f32>], separator: &str) -> String {
    let line =
        |row: &Vec<f32>| Vec::from_iter(row.iter().map(f32::to_string)).join(separator) + "\n";
    vectors.iter().map(line).collect()
}

fn array(header: &str, data: impl Iterator<Item = u8>) -> Vec<u8> {
    b"\x93NUMPY\x01\0\x76\0"
        .iter()
        .copied()
        .chain(format!("{header:117}\n").bytes())
        .chain(data)
        .collect()
}

/// Whether two documents share a cluster just where their rows share a topic.
fn follows_topics(report: &Value) -> bool {
    let topics = list(&report["documents"]).iter().map(|it| (it["row"].as_u64().unwrap() - 2) % 4);
    let both = Vec::from_iter(topics.zip(labels(&report["consensus"])));
    both.iter().all(|a| both.iter().all(|b| (a.0 == b.0) == (a.1 == b.1)))
}

fn weight(report: &Value) -> f64 {
    report["signals"]["vectors"].as_f64().unwrap()
}

#[test]
fn they_follow_their_rows_past_gaps_repeats_and_exclusions() {
    let desk = desk();
    assert!(!follows_topics(&desk.analyze("a.csv --k 4")));
    for flags in ["", "--exclude a/n96 --exclude a/n94", "--sample 12"] {
        let report = desk.analyze(&format!("a.csv --vectors v.csv --k 4 {flags}"));
        assert!(follows_topics(&report) && !warns(&report, "vectors"), "{flags}");
    }
    desk.run("analyze a.csv --vectors v.csv --out out");
    let methods = std::fs::read_to_string(desk.path("out/methods.txt")).unwrap();
    assert!(methods.contains("vectors supplied for the texts had 16 dimensions"), "{methods}");
}

#[test]
fn every_way_of_saving_them_gives_one_result() {
    let (desk, all) = (desk(), vectors(|row| row % 4, 3.0));
    let plain = spelt(&all, ",");
    let header = |name: fn(usize) -> String| Vec::from_iter((0..DIMENSIONS).map(name)).join(",");
    let keyed = |key: fn(usize) -> String| {
        Vec::from_iter(
            plain.lines().enumerate().map(|(row, line)| format!("{},{line}\n", key(row))),
        )
    };
    let backwards = String::from_iter(keyed(|row| format!("n{}", 99 - row)).into_iter().rev());
    let by_column =
        (0..DIMENSIONS).flat_map(|axis| all.iter().map(move |row| f64::from(row[axis])));
    let files: [Vec<u8>; 8] = [
        spelt(&all, "\t").replace('\n', "\r\n\r\n").into(),
        spelt(&all, " ").into(),
        format!("\u{feff}Vectors\n{}", spelt(&all, ";").replace('.', ",")).into(),
        format!(
            ",{}\n{}",
            header(|it| it.to_string()),
            keyed(|it| it.to_string()).concat().replace("NaN", "")
        )
        .into(),
        format!(
            "\"\",{}\n{}",
            header(|it| format!("\"V{it}\"")),
            keyed(|it| format!("\"{}\"", it + 1)).concat()
        )
        .into(),
        backwards.into(),
        array(
            "{'descr': '<f4', 'fortran_order': False, 'shape': (48, 16), }",
            all.iter().flatten().flat_map(|it| it.to_le_bytes()),
        ),
        array(
            "{'descr': '<f8', 'fortran_order': True, 'shape': (48, 16), }",
            by_column.flat_map(f64::to_le_bytes),
        ),
    ];
    let distances =
        |file| desk.run(&format!("distances a.csv --distance auto --vectors {file}")).out;
    let expected = distances("v.csv");
    assert_ne!(expected, desk.run("distances a.csv --distance auto").out);
    for (number, file) in files.iter().enumerate() {
        desk.write("other", file);
        assert!(distances("other") == expected, "file {number}");
    }
}

#[test]
fn random_ones_and_those_in_another_order_get_no_weight() {
    let desk = desk();
    let without = desk.analyze("a.csv");
    for useless in [vectors(|_| 0, 0.0), vectors(|row| row / 12, 3.0)] {
        let report = desk.write("v.csv", spelt(&useless, ",")).analyze("a.csv --vectors v.csv");
        assert!(weight(&report) == 0.0 && warns(&report, "given no weight"));
        assert_eq!(report["consensus"], without["consensus"]);
    }
}

#[test]
fn they_decide_alone_where_the_words_show_nothing() {
    let desk = desk();
    let line =
        |row| format!("\"{}\"\n", words(row as u64, 0, if EMPTY.contains(&row) { 0 } else { 3 }));
    desk.write("a.csv", format!("text\n{}", String::from_iter((0..ROWS).map(line))));
    let report = desk.analyze("a.csv --vectors v.csv");
    assert!(follows_topics(&report) && warns(&report, "vectors alone"));
    let report =
        desk.write("v.csv", spelt(&vectors(|_| 0, 0.0), ",")).analyze("a.csv --vectors v.csv");
    assert!(report["k"] == 1 && weight(&report) == 0.0);
}

#[test]
fn a_saved_analysis_reopens_to_the_same_answers_and_holds_them_only_with_the_texts() {
    let desk = desk();
    let report = desk.analyze("a.csv --vectors v.csv --save full.textkin --with-texts");
    assert!(weight(&report) > 0.0);
    assert_eq!(desk.analyze("full.textkin"), report);
    let said = desk.run("analyze a.csv --vectors v.csv --save bare.textkin").err;
    assert!(said.contains("nor the vectors"), "{said}");
    assert!(!std::fs::read_to_string(desk.path("bare.textkin")).unwrap().contains("\"vector\""));
    let bare = desk.analyze("bare.textkin");
    assert_eq!(labels(&bare["consensus"]), labels(&report["consensus"]));
    assert!(["signals", "choice_of_k", "map"].iter().all(|&key| bare[key] == report[key]));
    assert!(warns(&desk.analyze("bare.textkin a.csv"), "saved only with the texts"));
    assert_eq!(
        desk.analyze("bare.textkin a.csv --vectors v.csv")["consensus"],
        report["consensus"]
    );
    desk.write("new.txt", words(0, 99, 10));
    assert!(warns(&desk.analyze("full.textkin new.txt"), "there is none for new.txt"));
}

#[test]
fn where_they_play_no_part_that_is_said() {
    let desk = desk();
    for flags in ["--distance tfidf", "--focus style"] {
        let report = desk.analyze(&format!("a.csv --vectors v.csv {flags}"));
        assert!(warns(&report, "are not used: only the auto distance"), "{flags}");
    }
}

#[test]
fn faulty_ones_are_refused() {
    let (desk, all) = (desk(), vectors(|row| row % 4, 3.0));
    let changed = |change: fn(&mut Vec<f32>)| {
        let mut all = all.clone();
        change(&mut all[4]);
        spelt(&all, ",")
    };
    let of_shape = |kind, shape| {
        array(&format!("{{'descr': '{kind}', 'shape': {shape}}}"), [0; 64].into_iter())
    };
    let faults: [(Vec<u8>, &str); 10] = [
        (spelt(&all[1..], ",").into(), "47 vectors, and the input has 48 rows, counting 3 without"),
        (changed(|row| row[2] = f32::NAN).into(), "Vector 5 of 48, for a/n95,"),
        (changed(|row| row[2] = f32::INFINITY).into(), "Vector 5 of 48"),
        (changed(|row| row.truncate(9)).into(), "Row 5 has 9 cells"),
        (changed(|row| row[2] = 777.0).replace(",777,", ",x,").into(), "“x” in row 5"),
        ("n98,1,2\nn97,2,1\n".into(), "has no vector of its own"),
        ("".into(), "no rows of numbers"),
        (of_shape("<f4", "(48, 16)"), "damaged"),
        (of_shape("<f4", "(16,)"), "one vector in each row"),
        (of_shape("|O", "(4, 4)"), "float32"),
    ];
    for (file, phrase) in faults {
        desk.write("v.csv", file).refuses("analyze a.csv --vectors v.csv", phrase);
    }
    desk.refuses("analyze a.csv --vectors none.npy", "none.npy: There is no such file");
}
