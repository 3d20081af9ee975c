//! Labels, groups and series.

use textkin_cluster::{LONGEST_TESTED_SERIES, SERIES_SHUFFLES, SHORTEST_PHASE};
use textkin_pipeline::words::{counted, number};
use textkin_pipeline::{Groups, Known, Report, Series, SeriesOrder};

use super::Paragraph;

pub(super) fn describe(paragraph: &mut Paragraph, report: &Report) {
    if let Some(known) = report.known.first() {
        of_label(paragraph, report, known);
    }
    if let Some(Ok(groups)) = &report.groups {
        paragraph.say(of_groups(groups));
    }
    if let Some(Ok(series)) = &report.series {
        paragraph.say(of_series(report, series));
    }
}

fn of_label(paragraph: &mut Paragraph, report: &Report, known: &Known) {
    let column = &known.column;
    if known.sentence().is_some() {
        paragraph.say(format!(
            "The clusters were compared likewise with the label “{column}”, on the {} that have it; it \
             played no part in forming them.",
            counted(known.class_of.iter().flatten().count(), report.noun())
        ));
    }
    if let Some(found) = known.attribution.as_ref().filter(|found| !found.unlabelled.is_empty()) {
        let was_checked = found.trials.iter().any(|trials| trials.members > 0);
        paragraph.say(format!(
            "Separately, for {} with no known “{column}” we looked up the nearest labelled neighbour{}.",
            counted(found.unlabelled.len(), report.noun()),
            if was_checked { ", and checked that rule by hiding each known label in turn" } else { "" }
        ));
    }
}

fn of_groups(groups: &Groups) -> String {
    let left_out = match groups.too_small.len() {
        0 => String::new(),
        count => format!(" (leaving out {} too small for that)", number(count)),
    };
    let across = match groups.shared_names.len() {
        0 => String::new(),
        count => format!(
            ", and Fleiss’ κ across the groups was taken on the {} that all of them share",
            counted(count, "file name")
        ),
    };
    format!(
        "Each of {} by “{}” was also split into {} on its own{left_out}{across}.",
        counted(groups.groups.len(), "group"),
        groups.column,
        counted(groups.k, "cluster")
    )
}

fn of_series(report: &Report, series: &Series) -> String {
    let order = match &report.settings.series {
        Some(SeriesOrder::Column(column)) => format!("“{column}”"),
        _ => "name".to_owned(),
    };
    let tested = match series.order.len() > LONGEST_TESTED_SERIES {
        true => format!(" of {LONGEST_TESTED_SERIES} evenly spaced ones,"),
        false => String::new(),
    };
    format!(
        "With {} in order of {order}, we looked for the split in two that explains the largest share of \
         the variance, with at least {SHORTEST_PHASE} on each side. It was tested against \
         {SERIES_SHUFFLES} shuffled orders{tested} and compared with steady drift.",
        counted(series.order.len(), report.noun())
    )
}
