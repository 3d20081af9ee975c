//! The distance matrix, a row at a time.

use std::iter::once;

use textkin_likeness::{Matrix, Member};
use textkin_telling::Report;

use crate::Pieces;
use crate::names::{for_phylip, for_spreadsheet, for_trees};
use crate::sheets::csv_row;

pub fn names(report: &Report, matrix: &Matrix) -> Vec<String> {
    matrix.documents.iter().map(|&document| report.name(document).to_owned()).collect()
}

/// Distances between texts lie near 1, but others come at any scale.
fn distances<'a>(
    report: &'a Report,
    matrix: &'a Matrix,
    row: Member,
) -> impl Iterator<Item = String> + 'a {
    matrix.members().map(move |column| match matrix.get(row, column) {
        distance if report.is_of_texts() => format!("{distance:.6}"),
        distance => (distance as f32).to_string(),
    })
}

fn spaced_rows<'a>(
    report: &'a Report,
    matrix: &'a Matrix,
    names: Vec<String>,
) -> impl Iterator<Item = String> + 'a {
    let row = |(row, name)| {
        format!("{name:<10} {}\n", Vec::from_iter(distances(report, matrix, row)).join(" "))
    };
    matrix.members().zip(names).map(row)
}

pub fn csv<'a>(report: &'a Report, matrix: &'a Matrix) -> Pieces<'a> {
    let names = Vec::from_iter(names(report, matrix).iter().map(|name| for_spreadsheet(name)));
    let header = csv_row(once("name".to_owned()).chain(names.clone()));
    let rows = matrix
        .members()
        .zip(names)
        .map(|(row, name)| csv_row(once(name).chain(distances(report, matrix, row))));
    Box::new(once(header).chain(rows))
}

pub fn phylip<'a>(report: &'a Report, matrix: &'a Matrix) -> Pieces<'a> {
    let names = for_phylip(&names(report, matrix));
    Box::new(once(format!("{}\n", names.len())).chain(spaced_rows(report, matrix, names)))
}

pub fn nexus<'a>(report: &'a Report, matrix: &'a Matrix) -> Pieces<'a> {
    let (count, names) = (matrix.documents.len(), for_trees(&names(report, matrix)));
    let head = format!(
        "#NEXUS\n\nBEGIN TAXA;\nDIMENSIONS NTAX={count};\nTAXLABELS\n{}\n;\nEND;\n\n\
         BEGIN DISTANCES;\nDIMENSIONS NTAX={count};\nFORMAT TRIANGLE=BOTH DIAGONAL LABELS;\nMATRIX\n",
        names.join("\n")
    );
    let rows = spaced_rows(report, matrix, names);
    Box::new(once(head).chain(rows).chain(once(";\nEND;\n".to_owned())))
}
