//! What has moved between an earlier result and this one.

use std::collections::BTreeMap;
use textkin_collection::{Arrange, KnownCluster};
use textkin_studies::Results;
use textkin_studies::tags::paired;

use crate::words::{counted, number, some_of};
use crate::{Blocks, Cell};

pub struct Moves<'a> {
    report: &'a Results,
    earlier: &'a [KnownCluster],
    /// How many documents both results have.
    in_both: usize,
    /// Each document that moved, its earlier cluster and its present one.
    moved: Vec<[usize; 3]>,
    pairs: Vec<(usize, usize)>,
}

fn overlaps(report: &Results, earlier: &[KnownCluster]) -> BTreeMap<(usize, usize), Vec<usize>> {
    report
        .solution
        .ready()
        .map(|it| textkin_studies::tags::overlaps(report, it, earlier))
        .unwrap_or_default()
}

impl<'a> Moves<'a> {
    pub fn new(report: &'a Results, earlier: &'a [KnownCluster]) -> Self {
        let overlaps = overlaps(report, earlier);
        let pairs = paired(overlaps.iter().map(|(&pair, both)| (pair, both.len())));
        let apart = overlaps.iter().filter(|(pair, _)| !pairs.contains(pair));
        let moved = apart
            .flat_map(|(&(from, to), both)| both.iter().map(move |&document| [document, from, to]))
            .collect();
        Self { report, earlier, in_both: overlaps.values().map(Vec::len).sum(), moved, pairs }
    }

    /// `None` if the results have no document in common.
    pub fn sentence(&self) -> Option<String> {
        let all = counted(self.in_both, self.report.noun());
        let names = some_of(self.moved.iter().map(|moved| &*self.report.names[moved[0]]));
        (self.in_both > 0).then(|| match self.moved.len() {
            0 => format!("None of the {all} moved to another cluster."),
            count => format!("{} of {all} moved to another cluster: {names}.", number(count)),
        })
    }

    pub fn blocks(&self) -> Blocks {
        let (report, mut overlaps) = (self.report, overlaps(self.report, self.earlier));
        let mut columns: Vec<usize> = (0..report.tags.len()).collect();
        columns.arrange_by_key(|&cluster| report.tags[cluster].number);
        let titles: Vec<String> =
            columns.iter().map(|&cluster| format!("Now {}", report.tags[cluster])).collect();
        let head: Vec<&str> =
            ["Kept"].into_iter().chain(titles.iter().map(String::as_str)).collect();
        let row = |(from, cluster): (usize, &KnownCluster)| {
            let cell = |&to: &usize| {
                Cell::Selection(
                    report.ids_at(&overlaps.remove(&(from, to)).unwrap_or_default()),
                    self.pairs.contains(&(from, to)),
                )
            };
            [cluster.tag.to_string().into()].into_iter().chain(columns.iter().map(cell)).collect()
        };
        let rows = self.earlier.iter().enumerate().map(row).collect();
        let moved = |&[document, from, to]: &[usize; 3]| {
            vec![
                Cell::Document(report.ids[document]),
                self.earlier[from].tag.to_string().into(),
                Cell::Cluster(to),
            ]
        };
        Blocks::of(|page| {
            page.claim(
                self.sentence()
                    .unwrap_or_else(|| "The two results have nothing in common.".to_owned()),
            );
            page.table("The kept clusters against the present ones", &head, rows);
            if !self.moved.is_empty() {
                page.table(
                    "What moved",
                    &["Name", "From", "To"],
                    self.moved.iter().map(moved).collect(),
                );
            }
        })
    }
}
