//! Files in format 1 must open for ever. Never write these fixtures anew: add a new format's
//! beside them. They hold the inputs of `common`, whose right clusters are known by construction.

use textkin_session::Session;

use crate::changes::pairs_compressed;
use crate::common::*;

pub const TEXTS: &str = include_str!("../fixtures/format-1-texts.textkin");
pub const TABLE: &str = include_str!("../fixtures/format-1-table.textkin");
pub const MATRIX: &str = include_str!("../fixtures/format-1-matrix.textkin");

fn without(kind: &str, saved: &str) -> String {
    saved
        .lines()
        .filter(|line| !line.starts_with(&format!("{{\"{kind}\"")))
        .map(|line| format!("{line}\n"))
        .collect()
}

pub fn reopened(saved: &str, clusters: &[usize]) -> Session {
    let mut session = open(saved).unwrap();
    assert_eq!(pairs_compressed(&mut session), 0);
    assert_eq!(session.report().unwrap().solution.ready().unwrap().consensus(), clusters);
    session
}

#[test]
fn texts_open_with_and_without_their_words() {
    for saved in [TEXTS, &without("text", TEXTS)] {
        let session = reopened(saved, &[0, 0, 0, 1, 1, 1, 2, 2, 2]);
        let report = session.report().unwrap();
        assert!(report.settings.preparation.ignore_case && report.settings.k == Some(3));
        assert_eq!((&*report.names[8], &*report.skipped[0].name), ("l2/2.txt", "empty.txt"));
        assert_eq!(report.known_labels()[0].classes, ["Ann", "Bo", "Cy"]);
        // From the first two rows of the file.
        assert_eq!(report.distance(0, 1), ((3231.0 + 3259.0) / 2.0 - 2233.0) / 2291.0);
    }
}

#[test]
fn a_table_and_a_matrix_open() {
    let table = reopened(TABLE, &[0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]);
    // (0.0, 0.0) to (0.7, 0.3)
    assert!((table.report().unwrap().distance(0, 1) - 0.58f64.sqrt()).abs() < 1e-12);
    assert_eq!(reopened(MATRIX, &[0, 0, 0, 1, 1, 1]).report().unwrap().distance(2, 5), 22.0);
}

/// Saved sizes are mixed with new ones when a file is added, so a compressor that measures
/// differently needs a new format.
#[test]
fn the_compressor_still_gives_the_saved_sizes() {
    let afresh = finished(open(&without("row", TEXTS)).unwrap());
    assert_eq!(result(&afresh), result(&finished(open(TEXTS).unwrap())));
}

#[test]
fn what_format_1_can_hold_is_written_in_it_to_the_letter() {
    for fixture in [TEXTS, TABLE, MATRIX] {
        let version = format!("\"written_by\":\"{}\"", textkin_telling::VERSION);
        let expected = fixture.replace("\"written_by\":\"0.1.0\"", &version);
        assert_eq!(saved(&finished(open(fixture).unwrap()), true), expected);
    }
}

/// Its sample was drawn by another rule than today's, and it has sizes for that one alone.
#[test]
fn a_sampled_analysis_keeps_its_sample() {
    let session = reopened(
        include_str!("../fixtures/format-1-sampled.textkin"),
        &[0, 0, 0, 1, 1, 1, 1, 2, 2],
    );
    assert_eq!(session.report().unwrap().outsiders.len(), 9);
}
