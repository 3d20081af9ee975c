//! The clusters by each label, in words, tables and JSON.

use serde_json::{Value, json};
use textkin_cluster::Association;
use textkin_studies::Results;
use textkin_studies::questions::breakdowns::{Breakdown, Breakdowns, columns_to_break_down};

use super::Told;
use crate::json::list;
use crate::words::{listed, number, p_value, percent, score};
use crate::{About, Blocks, Cell, Figure, Paragraph, Question};

const MOST_EXCESSES_NAMED: usize = 3;

impl Told for Breakdowns {
    const ABOUT: About = About {
        tab: (Question::WhatBelongs, 3),
        id: "by-label",
        title: "By label",
        heading: "Do the clusters differ by group, or over time?",
        explanation: "Cramér’s V runs from 0 for no link to 1 for a complete one. An adjusted residual says by how many \
                      standard errors a count is above or below what no link would give.",
    };

    fn suits(report: &Results) -> bool {
        report.solution.is_ready() && !columns_to_break_down(report).is_empty()
    }

    /// Among few documents it would only repeat the confusion table.
    fn is_notable(&self, report: &Results) -> bool {
        self.0.iter().any(|breakdown| test(report, breakdown).is_ok())
    }

    fn show(&self, report: &Results, page: &mut Blocks) {
        let option = |(place, breakdown): (usize, &Breakdown)| {
            (breakdown.column.clone(), Blocks::of(|page| show(report, breakdown, place, page)))
        };
        if self.0.is_empty() {
            return page.say("The labels have too many different values for a table.");
        }
        page.choice("Clusters by", self.0.iter().enumerate().map(option).collect(), 0);
    }

    fn to_json(study: Option<&Self>, report: &Results) -> Value {
        let entry = |it: &Breakdown| {
            let found = it.association.as_ref();
            json!({
                "column": it.column,
                "values": it.values,
                "counts": it.counts,
                "chi_squared": found.map(|it| it.chi_squared),
                "degrees_of_freedom": found.map(|it| it.degrees_of_freedom),
                "p_value": found.map(|it| it.p_value),
                "cramers_v": found.map(|it| it.cramers_v),
                "residuals": found.map(|it| &it.residuals),
                "caution": test(report, it).err(),
            })
        };
        json!({ "by_label": list(study.iter().flat_map(|study| &study.0), entry) })
    }

    fn describe(&self, report: &Results, paragraph: &mut Paragraph) {
        let tested = self.0.iter().filter(|breakdown| test(report, breakdown).is_ok());
        let columns = listed(tested.map(|it| format!("“{}”", it.column)), "and");
        if !columns.is_empty() {
            paragraph.say(format!(
                "The clusters were cross-tabulated with {columns}, and tested by Pearson’s χ² without a continuity correction."
            ));
        }
    }
}

/// The test, or why its p-value cannot be relied on.
fn test<'a>(report: &Results, breakdown: &'a Breakdown) -> Result<&'a Association, &'static str> {
    match &breakdown.association {
        None => Err("All that have this label are in one cluster, so there is nothing to test."),
        Some(_) if report.origins.windows(2).any(|pair| pair[0] == pair[1]) => {
            Err("Parts of one document are not independent, so do not rely on the p-value.")
        }
        Some(found) if found.has_small_cells => Err(
            "Too many cells have a small expected count, so do not rely on the p-value. Use fewer clusters, or join some values.",
        ),
        Some(found) => Ok(found),
    }
}

fn in_figures(found: &Association) -> String {
    let p = p_value(found.p_value);
    format!(
        "χ²({}) = {:.1}, {p}; Cramér’s V {}",
        found.degrees_of_freedom,
        found.chi_squared,
        score(found.cramers_v)
    )
}

fn claim(report: &Results, breakdown: &Breakdown) -> String {
    let column = &breakdown.column;
    let found = match (test(report, breakdown), &breakdown.association) {
        (Ok(found), _) => found,
        (Err(caution), Some(found)) => {
            return format!("By “{column}”: {}. {caution}", in_figures(found));
        }
        (Err(caution), None) => return caution.to_owned(),
    };
    if !found.is_significant() {
        return format!("The clusters show no clear link with “{column}” ({}).", in_figures(found));
    }
    let all: usize = breakdown.counts.iter().flatten().sum();
    let excess = |[value, cluster]: [usize; 2]| {
        let in_cluster: usize = breakdown.counts.iter().map(|row| row[cluster]).sum();
        format!(
            " Cluster {} holds {} of “{}”, against {} of the rest.",
            report.tag(cluster),
            percent(breakdown.share(value, cluster)),
            breakdown.values[value],
            percent(
                (in_cluster - breakdown.counts[value][cluster]) as f64
                    / (all - breakdown.total(value)) as f64
            )
        )
    };
    let excesses =
        String::from_iter(found.excesses().into_iter().take(MOST_EXCESSES_NAMED).map(excess));
    format!("The clusters differ by “{column}” ({}).{excesses}", in_figures(found))
}

fn show(report: &Results, breakdown: &Breakdown, place: usize, page: &mut Blocks) {
    page.claim(claim(report, breakdown));
    page.figure(Figure::Shares(place));
    let clusters = report.clusters_in_order();
    let head =
        Vec::from_iter(["Cluster"].into_iter().chain(breakdown.values.iter().map(String::as_str)));
    let rows = |cell: &dyn Fn(usize, usize) -> Cell| {
        let row = |&cluster: &usize| {
            let cells = (0..breakdown.values.len()).map(|value| cell(value, cluster));
            [Cell::TitledCluster(cluster)].into_iter().chain(cells).collect()
        };
        Vec::from_iter(clusters.iter().map(row))
    };
    let mut counts = rows(&|value, cluster| match breakdown.counts[value][cluster] {
        0 => Cell::Count(0),
        count => {
            format!("{}\u{a0}({})", number(count), percent(breakdown.share(value, cluster))).into()
        }
    });
    let totals = (0..breakdown.values.len()).map(|value| Cell::Count(breakdown.total(value)));
    counts.push(["All".into()].into_iter().chain(totals).collect());
    page.table("Counts and shares", &head, counts);
    if let Some(found) = &breakdown.association {
        let residuals = rows(&|value, cluster| score(found.residuals[value][cluster]).into());
        page.folded_table("Adjusted residuals", &head, residuals);
    }
}
