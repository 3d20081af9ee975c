//! The corners of clustering, on texts, tables and matrices.

use crate::common::*;
use crate::{text, three_languages};

fn matrix_of(count: usize, distance: impl Fn(usize, usize) -> f64) -> String {
    let cells = |row: usize| {
        (0..count)
            .map(|column| format!(",{}", if row == column { 0.0 } else { distance(row, column) }))
            .collect::<String>()
    };
    let header: String = (0..count).map(|column| format!(",p{column}")).collect();
    format!(
        "{header}\n{}",
        (0..count).map(|row| format!("p{row}{}\n", cells(row))).collect::<String>()
    )
}

#[test]
fn three_languages_are_found_by_every_method() {
    let report = three_languages(6).analyze("t --distance ncd");
    assert!(report["k"] == 3 && report["choice_of_k"]["recommended"] == 3);
    let by_language: Vec<usize> = (0..18).map(|document| document / 6).collect();
    assert_eq!(
        list(&report["clusterings"]).iter().map(labels).collect::<Vec<_>>(),
        vec![by_language; 5]
    );
    assert_eq!(report["agreement"]["fleiss"], 1.0);
    assert_eq!(
        names(&report["choice_of_k"]["criteria"]),
        ["elbow", "gap", "cross-validation", "prediction-strength", "silhouette"]
    );
}

#[test]
fn cluster_numbers_do_not_count() {
    // The classes sort in the opposite order to the clusters.
    let sheet = "file,class\na0,z\na1,z\nb0,y\nb1,y\nc0,x\nc1,x\n";
    assert!(
        three_languages(2)
            .write("t/labels.csv", sheet)
            .run("analyze t --k 3")
            .out
            .contains("sit with their own label (κ 1.00")
    );
}

#[test]
fn identical_files_count_as_one() {
    let desk = Desk::new();
    for number in 0..8 {
        desk.write(&format!("t/{number}.txt"), text(0, 0));
    }
    assert_eq!(desk.analyze("t")["k"], 1);
    assert!(desk.run("analyze t").out.contains("identical, so they form one cluster"));
    desk.write("b.txt", text(1, 0))
        .refuses("analyze t/0.txt t/1.txt t/2.txt b.txt --k 3", "only 2 different documents");
    let report = desk.analyze("t/0.txt t/1.txt b.txt --distance corrected");
    assert_eq!(labels(&report["consensus"]), [0, 0, 1]);
}

#[test]
fn k_has_a_range_and_one_cluster_has_no_kappa() {
    let desk = three_languages(2);
    desk.refuses("analyze t --k 0", "from 1 to 6");
    desk.refuses("analyze t --k 7", "from 1 to 6");
    desk.refuses("analyze t/a --k 3", "from 1 to 2");
    desk.refuses("analyze t --k -1", "whole number from 1");
    desk.refuses("analyze t --lambda NaN", "λ");
    let report = desk.analyze("t --k 1");
    assert!(report["agreement"]["fleiss"].is_null() && labels(&report["consensus"]) == [0; 6]);
}

#[test]
fn equal_distances_show_no_structure_and_any_k_still_ends_validly() {
    let desk = Desk::new();
    assert_eq!(
        desk.write("m.csv", matrix_of(12, |_, _| 1.0)).analyze("--matrix m.csv")["choice_of_k"]["recommended"],
        1
    );
    // Here affinity propagation has nothing to settle on, and random starts empty their clusters.
    let report =
        desk.analyze("--matrix m.csv --k 5 --starts random --extra-methods k-means,fuzzy-k-means");
    assert!(warns(&report, "no clear structure"));
    for method in list(&report["clusterings"]) {
        let (labels, exemplars) = (labels(method), list(&method["exemplars"]));
        let of_exemplars =
            exemplars.iter().map(|exemplar| labels[exemplar.as_u64().unwrap() as usize]);
        assert!(of_exemplars.eq(0..=*labels.iter().max().unwrap()), "{method}");
        let may_miss_k =
            method["method"] == "affinity-propagation" && warns(&report, "Affinity propagation");
        assert!(exemplars.len() == 5 || may_miss_k, "{method}");
    }
}

#[test]
fn spectral_clustering_returns_blocks_with_no_affinity_between_them() {
    let desk = Desk::new();
    desk.write("m.csv", matrix_of(12, |a, b| if a / 4 == b / 4 { 0.2 } else { 1.0 }));
    for graph in ["neighbours", "full"] {
        let spectral =
            &desk.analyze(&format!("--matrix m.csv --k 3 --graph {graph}"))["clusterings"][3];
        assert!(
            spectral["method"] == "spectral"
                && labels(spectral) == [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]
        );
    }
}

#[test]
fn a_table_is_clustered_on_the_chosen_columns() {
    let row = |row: u32| format!("r{row};{},{};{},5\n", row / 6 * 20, row, row % 2 * 900);
    let desk = Desk::new();
    desk.write("t.csv", format!("name;x;y\n{}gap;;1,5\n", (0..12).map(row).collect::<String>()));
    let report = desk.analyze("--table t.csv --k 2");
    assert_eq!(
        (labels(&report["consensus"]), names(&report["skipped"])),
        ([0, 1].repeat(6), vec!["gap"])
    );
    assert_eq!(
        labels(&desk.analyze("--table t.csv --k 2 --columns x")["consensus"]),
        [[0; 6], [1; 6]].concat()
    );
    desk.refuses("analyze --table t.csv --columns z", "no column of numbers called “z”");
    desk.refuses("analyze --matrix t.csv", "t.csv: ");
    assert!(desk.run("analyze --table t.csv --ignore-case").err.contains("no effect"));
}
