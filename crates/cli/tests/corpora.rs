//! The built command on real collections. TEXTKIN_CORPORA names the folder that holds `corpora/`.
#![cfg(unix)]

#[path = "corpora/article.rs"]
mod article;
#[path = "corpora/cases.rs"]
mod cases;
#[expect(dead_code, reason = "only the other tests read matrices")]
mod common;

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use textkin_cluster::matched_cohen_kappa;

use common::*;

fn corpora() -> PathBuf {
    PathBuf::from(std::env::var_os("TEXTKIN_CORPORA").expect("TEXTKIN_CORPORA is set"))
        .join("corpora")
}

/// A desk on which the corpora are the folder `c`.
fn desk() -> Desk {
    let desk = Desk::new();
    std::os::unix::fs::symlink(corpora().canonicalize().unwrap(), desk.path("c")).unwrap();
    desk
}

fn saved(line: &str) -> Vec<u8> {
    let desk = desk();
    desk.run(&format!("distances {line} --save s.textkin"));
    fs::read(desk.path("s.textkin")).unwrap()
}

/// Each way of comparing the 600 documents is compressed once, for all the tests.
fn on_paper600(ignoring_case: bool, flags: &str) -> String {
    static AS_IT_IS: LazyLock<Vec<u8>> = LazyLock::new(|| saved("c/paper600 --keep all"));
    static IGNORING_CASE: LazyLock<Vec<u8>> = LazyLock::new(|| saved("c/paper600 --ignore-case"));
    let sizes = if ignoring_case { &*IGNORING_CASE } else { &*AS_IT_IS };
    Desk::new()
        .write("s.textkin", sizes)
        .run(&format!("analyze s.textkin --distance ncd {flags}"))
        .out
}

fn paper600(ignoring_case: bool, flags: &str) -> Value {
    on_paper600(ignoring_case, &format!("{flags} --json")).parse().unwrap()
}

/// Each document's language, by its folder.
fn languages(report: &Value) -> Vec<usize> {
    let place = |name: &str| {
        ["de", "en", "es", "fi", "fr", "nl"].iter().position(|code| name.starts_with(code))
    };
    names(&report["documents"]).into_iter().map(|name| place(name).unwrap()).collect()
}

fn kappas_with_language(report: &Value) -> Vec<f64> {
    let kappa = |method| matched_cohen_kappa(&languages(report), &labels(method)).unwrap();
    list(&report["clusterings"]).iter().map(kappa).collect()
}

/// For each method, the documents in a cluster that another language dominates.
fn strays(report: &Value) -> Vec<usize> {
    let count = |method: &Value| {
        let mut counts = vec![[0; 6]; list(&method["exemplars"]).len()];
        labels(method)
            .into_iter()
            .zip(languages(report))
            .for_each(|(cluster, language)| counts[cluster][language] += 1);
        counts
            .iter()
            .map(|cluster| cluster.iter().sum::<usize>() - cluster.iter().max().unwrap())
            .sum()
    };
    list(&report["clusterings"]).iter().map(count).collect()
}

fn read_labelled(corpus: &str) -> Vec<(Vec<String>, String)> {
    let folder = corpora().join(corpus);
    let with_text =
        |row: Vec<String>| (row.clone(), fs::read_to_string(folder.join(&row[0])).unwrap());
    csv::Reader::from_path(folder.join("labels.csv"))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .map(with_text)
        .collect()
}

fn hamiltons_papers() -> String {
    let papers = read_labelled("federalist").into_iter().filter(|(row, _)| row[1] == "hamilton");
    papers.map(|(_, text)| text).collect()
}

/// Cuts the text into consecutive passages of these lengths, as the folder `t`.
fn cut(mut text: &str, lengths: impl Iterator<Item = usize>) -> Desk {
    let desk = Desk::new();
    for (number, length) in lengths.enumerate() {
        let (passage, rest) = text.split_at(text.floor_char_boundary(length));
        desk.write(&format!("t/{number}.txt"), passage);
        text = rest;
    }
    desk
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn every_method_finds_the_six_languages_with_every_seed() {
    let mut misses = 0;
    for (ignoring_case, least) in [(false, 0.98), (true, 1.0)] {
        for seed in 1..=5 {
            let report = paper600(ignoring_case, &format!("--k 6 --seed {seed}"));
            let (kappas, recommended) =
                (kappas_with_language(&report), &report["choice_of_k"]["recommended"]);
            println!(
                "ignoring case {ignoring_case}, seed {seed}: {kappas:.3?}; recommended k {recommended}"
            );
            misses += kappas.iter().filter(|&&kappa| kappa < least).count()
                + usize::from(recommended != 6);
        }
    }
    assert_eq!(misses, 0);
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn twelve_clusters_do_not_mix_languages() {
    let strays = strays(&paper600(true, "--k 12"));
    println!("documents among another language, by method: {strays:?}");
    assert!(strays.iter().all(|&count| count <= 6));
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn shuffled_sentences_show_no_structure() {
    let book = hamiltons_papers();
    let verdicts = [1, 2, 3, 4, 5].map(|seed| {
        let mut sentences: Vec<&str> = book.split_inclusive(". ").collect();
        sentences.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        cut(&sentences.concat(), [5_000; 40].into_iter()).analyze("t")["choice_of_k"]["recommended"]
            .as_u64()
    });
    println!("recommended k for five shuffles: {verdicts:?}");
    assert_eq!(verdicts, [Some(1); 5]);
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn the_addresses_turn_at_1913_and_shuffled_orders_do_not() {
    let desk = desk();
    let series = &desk.analyze("c/sotu37 --k 2 --series --save s.textkin")["series"];
    let files = read_labelled("sotu37");
    let is_significant = |seed: &u64| {
        let mut places: Vec<usize> = (0..files.len()).collect();
        places.shuffle(&mut ChaCha8Rng::seed_from_u64(*seed));
        let rows: String = files
            .iter()
            .zip(places)
            .map(|((row, _), place)| format!("{},{place}\n", row[0]))
            .collect();
        desk.write("order.csv", format!("file,place\n{rows}"));
        desk.analyze("s.textkin --labels order.csv --order-by place")["series"]["p_value"]
            .as_f64()
            .unwrap()
            <= 0.05
    };
    let significant = (1..=20).filter(is_significant).count();
    println!(
        "boundary {}, p {}; {significant} of 20 shuffles significant",
        series["boundary"], series["p_value"]
    );
    assert!(
        series["boundary"].as_u64().unwrap().abs_diff(17) <= 1
            && series["p_value"].as_f64().unwrap() < 0.05
    );
    assert!(significant <= 3);
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn uneven_passages_raise_the_length_warning_and_even_ones_do_not() {
    let book = hamiltons_papers();
    let uneven = cut(&book, (0..24).map(|place| 2_000 + place * 7 % 24 * 38_000 / 23));
    let even = cut(&book, [10_000; 24].into_iter());
    for k in ["auto", "2", "3", "4"] {
        let warned = [&uneven, &even].map(|desk| {
            warns(&desk.analyze(&format!("t --k {k} --distance ncd")), "follow length")
        });
        println!("k {k}: uneven warned {}, even warned {}", warned[0], warned[1]);
        assert_eq!(warned, [true, false]);
    }
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn the_disputed_papers_are_nearest_to_madison() {
    let report = desk().analyze("c/federalist");
    let disputed = list(&report["labels"][0]["attribution"]["unlabelled"]);
    assert_eq!(Vec::from_iter(disputed.iter().map(|paper| &paper["class"])), ["madison"; 12]);
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn every_ordinary_file_is_read_or_refused_as_expected() {
    let desk = desk();
    let mut expected = csv::Reader::from_path(desk.path("c/wild/expected.csv")).unwrap();
    let rows: Vec<[String; 3]> = expected.deserialize().map(Result::unwrap).collect();
    for [file, outcome, phrase] in &rows {
        let ran = desk.run_with(["text", &format!("c/wild/{file}")]);
        let is_right = match &**outcome {
            "read" => {
                ran.status == Some(0)
                    && ran.out.split_whitespace().collect::<Vec<_>>().join(" ").contains(phrase)
            }
            _ => ran.status == Some(2) && ran.out.is_empty() && ran.err.contains(file),
        };
        assert!(is_right, "{file}: {}", ran.err);
    }
    println!("{} files have their expected outcome", rows.len());
    assert!(!rows.is_empty());
}
