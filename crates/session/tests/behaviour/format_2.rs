//! Files in format 2 must open for ever, like those in format 1. They hold texts in three made-up
//! languages.

use textkin_likeness::Distance;

use crate::common::*;
use crate::format_1::reopened;

pub const TEXTS: &str = include_str!("../fixtures/format-2-texts.textkin");
pub const DELTA: &str = include_str!("../fixtures/format-2-delta.textkin");
pub const SAMPLED: &str = include_str!("../fixtures/format-2-sampled.textkin");
pub const NETWORK: &str = include_str!("../fixtures/format-2-network.textkin");

const LANGUAGES: [usize; 12] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2];

#[test]
fn the_distance_the_sources_and_the_owner_are_kept() {
    let session = reopened(TEXTS, &LANGUAGES);
    let settings = session.settings();
    assert_eq!((settings.distance, settings.owner.as_deref()), (Distance::Auto, Some("writer")));
    assert_eq!(settings.sources, ["l0/0.txt"]);
}

#[test]
fn delta_opens_without_the_texts() {
    let session = reopened(DELTA, &LANGUAGES);
    let report = session.report().unwrap();
    assert_eq!((report.distance, report.settings.delta_words), (Distance::Delta, Some(60)));
}

#[test]
fn a_network_an_exclusion_and_a_clusters_name_open_without_the_texts() {
    let session = finished(open(NETWORK).unwrap());
    let report = session.report().unwrap();
    assert_eq!(report.excluded, ["l0/0.txt"]);
    let clusters = clusters(&session);
    assert_eq!((clusters.len(), report.skipped[0].name.as_str()), (44, "empty.txt"));
    for (name, &cluster) in report.names.iter().zip(clusters) {
        assert_eq!(report.tag(cluster).name == "Last", name.starts_with("l2/"), "{name}");
    }
}

#[test]
fn the_methods_paragraph_needs_no_distances() {
    use crate::format_1::{MATRIX, TABLE};
    for fixture in [TEXTS, DELTA, SAMPLED, TABLE, MATRIX] {
        let session = finished(open(fixture).unwrap());
        let report = session.report().unwrap();
        let paragraph = textkin_telling::methods_paragraph;
        assert_eq!(paragraph(&report.without_distances()), paragraph(report));
    }
}
