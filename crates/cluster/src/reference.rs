//! Outside implementations' values, for the tests that need the crate's private parts.

use serde_json::Value;

use crate::DistanceMatrix;

pub const SETS: [&str; 4] = ["udhr", "federalist", "sotu37", "subset48"];

fn read(path: &str) -> String {
    let root = std::env::var("TEXTKIN_CORPORA").expect("TEXTKIN_CORPORA must name a folder");
    std::fs::read_to_string(format!("{root}/reference/{path}")).unwrap()
}

/// The value at a JSON pointer in one file of expected values.
pub fn expected<T: serde::de::DeserializeOwned>(name: &str, pointer: &str) -> T {
    let file: Value = serde_json::from_str(&read(&format!("clustering/{name}.json"))).unwrap();
    serde_json::from_value(file.pointer(pointer).unwrap().clone()).unwrap()
}

pub fn ncd(set: &str) -> DistanceMatrix {
    let text = read(&format!("liblzma/{set}.ncd.csv"));
    let rows: Vec<Vec<&str>> =
        text.lines().skip(1).map(|line| line.split(',').skip(1).collect()).collect();
    DistanceMatrix::from_fn(rows.len(), |i, j| rows[i][j].parse().unwrap()).unwrap()
}

#[track_caller]
pub fn assert_all_close(found: impl Iterator<Item = f64>, expected: Vec<f64>, tolerance: f64) {
    let found: Vec<f64> = found.collect();
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= tolerance), "{found:?}");
}
