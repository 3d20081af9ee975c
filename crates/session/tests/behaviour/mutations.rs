//! A damaged file or link is refused or runs to an end: it never panics or hangs.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use textkin_session::saved::open_link;
use textkin_session::{Session, Status};
use textkin_telling::Problem;

use crate::common::*;
use crate::format_1::{MATRIX, TABLE, TEXTS};

/// Raise it through this variable for a longer search.
fn rounds(usual: u64) -> u64 {
    std::env::var("TEXTKIN_MUTATIONS").map_or(usual, |rounds| rounds.parse().unwrap())
}

/// Whether it gave a report.
fn survives(opened: Result<Session, Problem>) -> bool {
    let Ok(mut session) = opened else { return false };
    session.run_here();
    assert!(!matches!(session.status(), Status::Working(_)));
    saved(&session, true);
    let Some(report) = session.report() else { return false };
    assert!((0..report.names.len()).all(|other| distance(report, 0, other).is_finite()));
    assert!(!report.findings.in_full().contains("NaN"));
    true
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| pointers(field, format!("{at}/{key}"), all))
        }
        Value::Array(items) => (0..items.len().min(2))
            .for_each(|place| pointers(&items[place], format!("{at}/{place}"), all)),
        _ => {}
    }
    all.push(at);
}

/// Keeps the value's type, so that the damage gets past the parser.
fn spoil(value: &mut Value, random: &mut ChaCha8Rng) {
    let numbers =
        [json!(0), json!(1), json!(2), json!(u32::MAX), json!(u64::MAX), json!(-1), json!(1e300)];
    let words = [
        json!(""),
        json!("l0/1.txt"),
        json!("x"),
        json!("folder"),
        json!("0"),
        json!("reference"),
        json!("corrected"),
    ];
    match value {
        Value::Array(items) if !items.is_empty() => match random.random_range(0..4) {
            0 => items.clear(),
            1 => drop(items.pop()),
            2 => items.reverse(),
            _ => items.push(items[0].clone()),
        },
        Value::Array(items) => items.push(
            [json!("sparse-k-means"), json!(0.5), json!(["a", "b"])]
                .choose(random)
                .unwrap()
                .clone(),
        ),
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) => *value = numbers.choose(random).unwrap().clone(),
        Value::String(_) => *value = words.choose(random).unwrap().clone(),
        Value::Null => {
            *value =
                [&numbers[..], &words, &[json!("name")]].concat().choose(random).unwrap().clone()
        }
        Value::Object(_) => *value = Value::Null,
    }
}

#[test]
fn files_with_spoilt_values() {
    let without_texts: Vec<&str> =
        TEXTS.lines().filter(|line| !line.starts_with("{\"text\"")).collect();
    let originals = [&without_texts.join("\n"), &without_texts.join("\n"), TEXTS, TABLE, MATRIX];
    let survivors = (0..rounds(500)).filter(|&seed| {
        let random = &mut random(seed);
        let mut lines: Vec<Value> =
            originals[seed as usize % 5].lines().map(|line| line.parse().unwrap()).collect();
        for _ in 0..random.random_range(1..3) {
            let line =
                if random.random_bool(0.75) { 0 } else { random.random_range(0..lines.len()) };
            let mut all = Vec::new();
            pointers(&lines[line], String::new(), &mut all);
            let pointer = all.choose(random).unwrap();
            spoil(lines[line].pointer_mut(pointer).unwrap(), random);
            println!(
                "seed {seed}: line {line}, {pointer} = {:.80}",
                lines[line].pointer(pointer).unwrap().to_string()
            );
        }
        survives(open(&lines.iter().map(|line| format!("{line}\n")).collect::<String>()))
    });
    assert!(survivors.count() > 20, "too few mutants reach the analysis");
}

fn scramble(bytes: &mut Vec<u8>, random: &mut ChaCha8Rng) {
    let at = random.random_range(0..bytes.len());
    let end = bytes.len().min(at + random.random_range(1..200));
    match random.random_range(0..4) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..end)),
        2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        _ => bytes[at] = *b"019-.,\"\n{]e\xff".choose(random).unwrap(),
    }
}

#[test]
fn files_and_links_with_scrambled_bytes() {
    let sessions = [TEXTS, TABLE, MATRIX].map(|fixture| finished(open(fixture).unwrap()));
    let mut survivors = 0;
    for seed in 0..rounds(300) {
        println!("seed {seed}");
        let (random, session) = (&mut random(seed), &sessions[seed as usize % 3]);
        let (mut file, mut link) =
            (saved(session, false).into_bytes(), to_link(session).unwrap().into_bytes());
        scramble(&mut file, random);
        scramble(&mut link, random);
        survives(open_link(&String::from_utf8_lossy(&link)));
        let repacked = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&file, 1));
        survivors += usize::from(survives(match seed % 2 {
            0 => open_link(&repacked),
            _ => open(&String::from_utf8_lossy(&file)),
        }));
    }
    assert!(survivors > 0, "no mutant reaches the analysis");
}
