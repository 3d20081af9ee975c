//! The known labels in words, tables and JSON.

use serde_json::{Value, json};
use textkin_cluster::{Comparison, Method};

use super::{KnownLabel, KnownLabels, attribution, labels_to_compare, study};
use crate::report::Items;
use crate::report::json::{chance, list};
use crate::session::Plan;
use crate::studies::Study;
use crate::voice::{
    About, Blocks, Cell, Figure, Findings, KAPPA_HEADINGS, KappaRow, Paragraph, kappa_cells,
    kappa_in_sentence,
};
use crate::words::{counted, score};
use crate::{Part, Remedy, Report, Settings, Solution};

/// A confusion table with more columns than this can no longer be read.
const MOST_CLUSTERS_TABLED: usize = 60;

impl Study for KnownLabels {
    const ABOUT: About = About {
        id: "labels",
        title: "Labels",
        heading: "Do the clusters match what you know?",
        explanation: "",
    };

    fn is_demanded(settings: &Settings) -> bool {
        settings.label.is_some()
    }

    fn check(items: &Items, settings: &Settings) -> Result<(), String> {
        labels_to_compare(items, settings).map(drop)
    }

    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Part<Self> {
        solution.map_or(Part::NotAsked, |solution| study(plan, solution))
    }

    fn show(&self, report: &Report, page: &mut Blocks) {
        let label = &self.labels[0];
        attribution::show(self, report, page);
        page.heading(
            &format!("The label “{}”", label.column),
            "Kappa (κ) and the adjusted Rand index are 1 where clusters and labels coincide. Only labelled ones count.",
        );
        if let Some(comparisons) = page.awaiting(&label.comparisons) {
            show_agreement(report, label, comparisons, page);
        }
        let (k, classes) =
            (report.solution.ready().map_or(0, |solution| solution.k), label.classes.len());
        if k != classes && (2..=report.overview.different).contains(&classes) {
            let lead =
                format!("The label has {classes} values and k is {k}, so κ cannot reach 1. Try");
            page.offer(&lead, &[Remedy::K(classes)]);
        }
        for sentence in self.labels[1..].iter().filter_map(sentence) {
            page.say(sentence);
        }
    }

    fn to_json(study: Option<&Self>, report: &Report) -> Value {
        let attribution = study.and_then(|study| study.attribution.ready());
        let comparison = |(method, comparison): (&str, &Comparison)| {
            json!({
                "method": method,
                "kappa": comparison.kappa.value,
                "kappa_chance": chance(&comparison.kappa),
                "adjusted_rand": comparison.adjusted_rand,
                "nmi": comparison.nmi,
                "confusion": comparison.confusion,
            })
        };
        json!({ "labels": list(report.known_labels().iter().enumerate(), |(place, label)| json!({
            "column": label.column,
            "classes": label.classes,
            "comparisons": list(by_method_id(report, label), comparison),
            "attribution": attribution.filter(|_| place == 0).map(|found| attribution::to_json(report, label, found)),
        })) })
    }

    fn tell(&self, report: &Report, findings: &mut Findings) {
        attribution::tell(self, report, findings);
        findings.details.extend(sentence(&self.labels[0]));
    }

    fn describe(&self, report: &Report, paragraph: &mut Paragraph) {
        let label @ KnownLabel { column, class_of, .. } = &self.labels[0];
        if sentence(label).is_some() {
            paragraph.say(format!(
                "The clusters were compared with the label “{column}”, on the {} that have it; it \
                 played no part in forming them.",
                counted(class_of.iter().flatten().count(), report.noun())
            ));
        }
        attribution::describe(self, report, paragraph);
    }

    fn kappas<'a>(&'a self, report: &'a Report) -> Vec<KappaRow<'a>> {
        let mut rows = Vec::new();
        for label in &self.labels {
            rows.extend(by_method_id(report, label).map(|(method, comparison)| KappaRow {
                names: ["label", "cohen", method, &label.column],
                kappa: &comparison.kappa,
                indices: Some([comparison.adjusted_rand, comparison.nmi]),
            }));
        }
        rows
    }
}

fn by_method_id<'a>(
    report: &Report,
    label: &'a KnownLabel,
) -> impl Iterator<Item = (&'static str, &'a Comparison)> + use<'a> {
    let comparisons = label.comparisons.ready().into_iter().flat_map(|all| all.iter());
    report.settings.methods().into_iter().map(Method::id).chain(["consensus"]).zip(comparisons)
}

/// How the consensus matches the label, if kappa is defined.
fn sentence(label: &KnownLabel) -> Option<String> {
    let how_well = kappa_in_sentence("κ", &label.with_consensus()?.kappa)?;
    Some(format!("The clusters match the label “{}” {how_well}.", label.column))
}

fn show_agreement(
    report: &Report,
    label: &KnownLabel,
    comparisons: &[Comparison],
    page: &mut Blocks,
) {
    if let Some(sentence) = sentence(label) {
        page.claim(sentence);
    }
    page.figure(Figure::Strips);
    let titles = || report.settings.methods().into_iter().map(Method::title).chain(["Consensus"]);
    let rows = titles().zip(comparisons).map(|(title, comparison)| {
        let mut row = vec![title.into()];
        row.extend(kappa_cells(&comparison.kappa));
        row.extend([comparison.adjusted_rand, comparison.nmi].map(|index| score(index).into()));
        row
    });
    let head = [&["Method"], &KAPPA_HEADINGS[..], &["Adjusted Rand", "NMI"]].concat();
    page.table("Agreement with the label", &head, rows.collect());

    page.heading(
        "Confusion table",
        "How many of each label are in each cluster. The matched pairs are in bold.",
    );
    let options = titles()
        .zip(comparisons)
        .map(|(title, comparison)| (title.to_owned(), confusion(label, comparison)));
    page.choice("Solution", options.collect(), comparisons.len() - 1);
}

fn confusion(label: &KnownLabel, comparison: &Comparison) -> Blocks {
    let shown = comparison.matching.len().min(MOST_CLUSTERS_TABLED);
    let numbers: Vec<String> = (1..=shown).map(|cluster| cluster.to_string()).collect();
    let head: Vec<&str> =
        ["Cluster"].into_iter().chain(numbers.iter().map(String::as_str)).collect();
    let rows = label.classes.iter().zip(&comparison.confusion).enumerate().map(
        |(class, (name, counts))| {
            let cell = |(&count, &matched)| {
                if matched == Some(class) { Cell::Matched(count) } else { Cell::Count(count) }
            };
            [name.clone().into()]
                .into_iter()
                .chain(counts[..shown].iter().zip(&comparison.matching).map(cell))
                .collect()
        },
    );
    Blocks::of(|page| page.table("Confusion table", &head, rows.collect()))
}
