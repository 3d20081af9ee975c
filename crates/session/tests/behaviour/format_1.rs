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

pub fn reopened(saved: &str, expected: &[usize]) -> Session {
    let mut session = open(saved).unwrap();
    assert_eq!(pairs_compressed(&mut session), 0);
    assert_eq!(clusters(&session), expected);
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
        assert_eq!(distance(report, 0, 1), ((3231.0 + 3259.0) / 2.0 - 2233.0) / 2291.0);
    }
}

#[test]
fn a_table_and_a_matrix_open() {
    let table = reopened(TABLE, &[0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]);
    // (0.0, 0.0) to (0.7, 0.3)
    assert!((distance(table.report().unwrap(), 0, 1) - 0.58f64.sqrt()).abs() < 1e-12);
    assert_eq!(distance(reopened(MATRIX, &[0, 0, 0, 1, 1, 1]).report().unwrap(), 2, 5), 22.0);
}

/// Saved sizes are mixed with new ones when a file is added, so a compressor that measures
/// differently needs a new format.
#[test]
fn the_compressor_still_gives_the_saved_sizes() {
    let afresh = finished(open(&without("row", TEXTS)).unwrap());
    assert_same_result(&afresh, &finished(open(TEXTS).unwrap()));
}

#[test]
fn saved_again_in_the_present_format_it_gives_the_same_report() {
    use crate::format_2 as later;
    for fixture in [
        TEXTS,
        &without("text", TEXTS),
        TABLE,
        MATRIX,
        later::TEXTS,
        later::DELTA,
        later::SAMPLED,
        later::NETWORK,
    ] {
        let session = finished(open(fixture).unwrap());
        let again = saved(&session, true);
        assert!(again.starts_with("{\"textkin\":3,"));
        assert_same_result(&finished(open(&again).unwrap()), &session);
    }
}

#[test]
fn a_setting_that_is_absent_has_the_default_of_its_format() {
    let settings = textkin_session::saved::settings_from_json("{}").unwrap();
    assert_eq!((settings.distance.id(), settings.seed, settings.tuning.lambda), ("ncd", 1, 0.5));
}

/// Its sample was drawn by another rule than today's, and it has sizes for that one alone.
#[test]
fn a_sampled_analysis_keeps_its_sample() {
    let session = reopened(
        include_str!("../fixtures/format-1-sampled.textkin"),
        &[0, 0, 0, 1, 1, 1, 1, 2, 2],
    );
    assert_eq!(session.report().unwrap().unplaced.len(), 9);
}
