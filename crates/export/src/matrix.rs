//! The distance matrix, a row at a time.

use std::iter::once;

use textkin_pipeline::Report;

use crate::Pieces;
use crate::names::{for_phylip, for_spreadsheet, for_trees};
use crate::sheets::csv_row;

/// Compression distances lie near 1, but other distances come at any scale.
fn distances(report: &Report, of_ncd: bool, row: usize) -> impl Iterator<Item = String> + '_ {
    let cell = move |column| {
        if of_ncd { report.space.plain_distance(row, column) } else { report.distance(row, column) }
    };
    (0..report.names.len()).map(move |column| match cell(column) {
        distance if report.space.is_compressed() => format!("{distance:.6}"),
        distance => (distance as f32).to_string(),
    })
}

fn spaced_row(report: &Report, row: usize, name: &str) -> String {
    format!(
        "{name:<10} {}\n",
        distances(report, report.matrix_is_ncd(), row).collect::<Vec<_>>().join(" ")
    )
}

pub fn csv(report: &Report, of_ncd: bool) -> Pieces<'_> {
    let names = || report.names.iter().map(|name| for_spreadsheet(name));
    let header = csv_row(once("name".to_owned()).chain(names()));
    let rows = names()
        .enumerate()
        .map(move |(row, name)| csv_row(once(name).chain(distances(report, of_ncd, row))));
    Box::new(once(header).chain(rows))
}

pub fn phylip(report: &Report) -> Pieces<'_> {
    let names = for_phylip(&report.names).into_iter().enumerate();
    let rows = names.map(|(row, name)| spaced_row(report, row, &name));
    Box::new(once(format!("{}\n", report.names.len())).chain(rows))
}

pub fn nexus(report: &Report) -> Pieces<'_> {
    let (count, names) = (report.names.len(), for_trees(&report.names));
    let head = format!(
        "#NEXUS\n\nBEGIN TAXA;\nDIMENSIONS NTAX={count};\nTAXLABELS\n{}\n;\nEND;\n\n\
         BEGIN DISTANCES;\nDIMENSIONS NTAX={count};\nFORMAT TRIANGLE=BOTH DIAGONAL LABELS;\nMATRIX\n",
        names.join("\n")
    );
    let rows = names.into_iter().enumerate().map(|(row, name)| spaced_row(report, row, &name));
    Box::new(once(head).chain(rows).chain(once(";\nEND;\n".to_owned())))
}
