//! NCD on real texts, against liblzma's at preset 6.

use std::path::PathBuf;
use std::{env, fs};

use textkin_ncd::{Compressor, Engine, Text};

/// The texts of a set and liblzma's matrix for them, cut to the first `most`.
fn load(set: &str, folder: &str, most: usize) -> (Vec<Vec<u8>>, Vec<Vec<f64>>) {
    let root = PathBuf::from(env::var_os("TEXTKIN_CORPORA").expect("TEXTKIN_CORPORA is set"));
    let table = fs::read_to_string(root.join(format!("reference/liblzma/{set}.ncd.csv"))).unwrap();
    let rows = table.lines().skip(1).take(most).map(|line| {
        let (name, cells) = line.split_once(',').unwrap();
        let text = fs::read(root.join("corpora").join(folder).join(name)).unwrap();
        (text, cells.split(',').map(|cell| cell.parse().unwrap()).collect())
    });
    rows.unzip()
}

fn pearson(points: &[[f64; 2]]) -> f64 {
    let mean = [0, 1].map(|axis| points.iter().map(|p| p[axis]).sum::<f64>() / points.len() as f64);
    let moment = |a: usize, b: usize| -> f64 {
        points.iter().map(|p| (p[a] - mean[a]) * (p[b] - mean[b])).sum()
    };
    moment(0, 1) / (moment(0, 0) * moment(1, 1)).sqrt()
}

fn correlation(compressor: Compressor, set: &str, folder: &str, most: usize) -> f64 {
    let (texts, expected) = load(set, folder, most);
    let texts: Vec<_> = (0..).zip(&texts).map(|(id, bytes)| Text { id, bytes }).collect();
    let tile = Engine::new(compressor).tile(&texts, &texts);
    let pair = |x: usize, y: usize| f64::from(tile.pairs[x * texts.len() + y]);
    let mut points = Vec::new();
    for (x, row) in expected.iter().enumerate() {
        for (y, &theirs) in row[..x].iter().enumerate() {
            let [a, b] = [x, y].map(|text| f64::from(tile.singles[text]));
            points.push([((pair(x, y) + pair(y, x)) / 2.0 - a.min(b)) / a.max(b), theirs]);
        }
    }
    let r = pearson(&points);
    let shift = points.iter().map(|p| p[0] - p[1]).sum::<f64>() / points.len() as f64;
    println!("{set}, {compressor:?}, {} texts: r = {r:.4}, mean shift {shift:+.4}", texts.len());
    r
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn fast_follows_liblzma() {
    let found = [
        ("subset48", "paper600"),
        ("english100", "paper600"),
        ("udhr", "udhr"),
        ("federalist", "federalist"),
        ("sotu37", "sotu37"),
    ]
    .map(|(set, folder)| correlation(Compressor::Fast, set, folder, usize::MAX));
    assert!(found.iter().all(|&r| r >= 0.993), "{found:?}");
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn reference_follows_liblzma() {
    assert!(correlation(Compressor::Reference, "subset48", "paper600", 20) >= 0.999);
}
