//! The known labels in words, tables and JSON.

mod attribution;

use serde_json::{Value, json};
use textkin_cluster::{Comparison, Method};
use textkin_collection::Arrange;
use textkin_studies::Results;
use textkin_studies::questions::labels::{KnownLabel, KnownLabels};

use super::Told;
use crate::json::{chance, list};
use crate::words::{counted, number, percent, score};
use crate::{
    About, Blocks, Cell, Figure, Findings, KAPPA_HEADINGS, KappaRow, Paragraph, Question, Remedy,
    kappa_cells, kappa_in_figures, title_of_clusters,
};

/// A confusion table with more columns than this can no longer be read.
const MOST_CLUSTERS_TABLED: usize = 60;

impl Told for KnownLabels {
    const ABOUT: About = About {
        tab: (Question::WhoWrote, 1),
        id: "labels",
        title: "Labels",
        heading: "Do the clusters match what you know?",
        explanation: "",
    };

    fn is_called_for(report: &Results) -> bool {
        let label = report.known_labels().first();
        label.is_some_and(|it| !report.is_of_short_texts() || it.class_of.contains(&None))
    }

    fn show(&self, report: &Results, page: &mut Blocks) {
        let label = &self.labels[0];
        attribution::show(self, report, page);
        page.heading(
            &format!("The label “{}”", label.column),
            "Kappa (κ) and the adjusted Rand index are 1 where clusters and labels coincide. Only labelled ones count.",
        );
        if let Some(comparisons) = page.awaiting(&label.comparisons) {
            show_agreement(report, label, comparisons, page);
        }
        if let Some(sentence) = prediction(report, label) {
            page.heading(
                "Do the texts predict it?",
                "Each text’s label is hidden in turn, and its nearest labelled neighbours vote. This needs no clusters.",
            );
            page.claim(sentence);
        }
        let (k, classes) =
            (report.solution.ready().map_or(0, |solution| solution.k), label.classes.len());
        let is_computed = report.solution.ready().is_some_and(|it| it.edited.is_none());
        if is_computed && k != classes && (2..=report.different).contains(&classes) {
            let lead =
                format!("The label has {classes} values and k is {k}, so κ cannot reach 1. Try");
            page.offer(&lead, &[Remedy::K(classes)]);
        }
        for label in &self.labels[1..] {
            sentence(label)
                .into_iter()
                .chain(prediction(report, label))
                .for_each(|it| page.say(it));
        }
    }

    fn to_json(study: Option<&Self>, report: &Results) -> Value {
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
            "prediction": label.predicted().map(|it| json!({ "tried": it.tried, "accuracy": it.accuracy, "baseline": it.baseline, "kappa": it.kappa })),
            "attribution": attribution.filter(|_| place == 0).map(|found| attribution::to_json(report, label, found)),
        })) })
    }

    fn tell(&self, report: &Results, findings: &mut Findings) {
        attribution::tell(self, report, findings);
        findings.details.extend(sentence(&self.labels[0]));
        // It adds nothing where the clusters already match the label.
        let matched = self.labels[0].with_consensus().and_then(|it| it.kappa.value);
        findings
            .details
            .extend(prediction(report, &self.labels[0]).filter(|_| matched != Some(1.0)));
    }

    fn describe(&self, report: &Results, paragraph: &mut Paragraph) {
        let label @ KnownLabel { column, class_of, .. } = &self.labels[0];
        if sentence(label).is_some() {
            paragraph.say(format!(
                "The clusters were compared with the label “{column}”, on the {} that have it; it \
                 played no part in forming them.",
                counted(class_of.iter().flatten().count(), report.noun())
            ));
        }
        if label.predicted().is_some() {
            paragraph.say(format!(
                "Each text’s “{column}” was also predicted, leaving one out, by a vote of its ten nearest labelled neighbours."
            ));
        }
        attribution::describe(self, report, paragraph);
    }

    fn kappas<'a>(&'a self, report: &'a Results) -> Vec<KappaRow<'a>> {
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
    report: &Results,
    label: &'a KnownLabel,
) -> impl Iterator<Item = (&'static str, &'a Comparison)> + use<'a> {
    let comparisons = label.comparisons.ready().into_iter().flat_map(|all| all.iter());
    report.settings.methods().into_iter().map(Method::id).chain(["consensus"]).zip(comparisons)
}

/// How the clusters match the label, if kappa is defined.
fn sentence(label: &KnownLabel) -> Option<String> {
    let Comparison { kappa, confusion, matching, .. } = label.with_consensus()?;
    let at_home: usize = matching
        .iter()
        .enumerate()
        .filter_map(|(cluster, class)| Some(confusion[(*class)?][cluster]))
        .sum();
    let all = number(label.class_of.iter().flatten().count());
    Some(format!(
        "By “{}”, {} of {all} sit with their own label {}.",
        label.column,
        number(at_home),
        kappa_in_figures("κ", kappa)?
    ))
}

fn prediction(report: &Results, label: &KnownLabel) -> Option<String> {
    let found = label.predicted()?;
    Some(format!(
        "Left out one at a time, {} of {} get their “{}” right from their neighbours (κ {}; always guessing the commonest gets {}).",
        percent(found.accuracy),
        counted(found.tried, report.noun()),
        label.column,
        score(found.kappa),
        percent(found.baseline)
    ))
}

fn misplaced(report: &Results, label: &KnownLabel, comparison: &Comparison, page: &mut Blocks) {
    let Some(solution) = report.solution.ready() else { return };
    let row = |(document, (class, &cluster)): (usize, (&Option<usize>, &usize))| {
        let class =
            class.filter(|&class| comparison.matching.get(cluster) != Some(&Some(class)))?;
        // A cluster that no label is matched to is known by the one that it has most of.
        let most =
            (0..label.classes.len()).max_by_key(|&other| comparison.confusion[other][cluster]);
        let company = comparison.matching[cluster].or(most)?;
        let apart = if company == class { ", apart from the rest" } else { "" };
        let nearest =
            report.nearest(document).first().map_or("–".into(), |it| Cell::Document(it.document));
        Some(vec![
            Cell::Document(report.ids[document]),
            label.classes[class].clone().into(),
            format!("{}{apart}", label.classes[company]).into(),
            nearest,
        ])
    };
    let rows: Vec<_> =
        label.class_of.iter().zip(&solution.clusters).enumerate().filter_map(row).collect();
    if !rows.is_empty() {
        page.heading("Misplaced", "These are not in the cluster that is matched to their label.");
        page.table("Misplaced", &["Name", "Labelled", "Placed with", "Nearest"], rows);
    }
}

fn show_agreement(
    report: &Results,
    label: &KnownLabel,
    comparisons: &[Comparison],
    page: &mut Blocks,
) {
    if let Some(sentence) = sentence(label) {
        page.claim(sentence);
    }
    page.figure(Figure::Strips);
    let outcome = report.solution.ready().map(title_of_clusters);
    let titles = || report.settings.methods().into_iter().map(Method::title).chain(outcome);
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
    let solutions = report
        .solution
        .ready()
        .into_iter()
        .flat_map(|it| it.agreement.matched.iter().chain([&it.clusters]));
    let options = titles().zip(comparisons.iter().zip(solutions));
    let options = options.map(|(title, (comparison, clusters))| {
        (title.to_owned(), confusion(report, label, comparison, clusters))
    });
    page.choice("Solution", options.collect(), comparisons.len() - 1);
    comparisons
        .last()
        .into_iter()
        .for_each(|comparison| misplaced(report, label, comparison, page));
}

fn confusion(
    report: &Results,
    label: &KnownLabel,
    comparison: &Comparison,
    clusters: &[usize],
) -> Blocks {
    let mut shown: Vec<usize> = (0..comparison.matching.len().min(MOST_CLUSTERS_TABLED)).collect();
    shown.arrange_by_key(|&cluster| report.tag(cluster).number);
    let titles: Vec<String> =
        shown.iter().map(|&cluster| report.tag(cluster).to_string()).collect();
    let head: Vec<&str> =
        ["Cluster"].into_iter().chain(titles.iter().map(String::as_str)).collect();
    let mut members = vec![vec![Vec::new(); shown.len()]; label.classes.len()];
    for (document, (class, &cluster)) in label.class_of.iter().zip(clusters).enumerate() {
        if let Some(cell) = class.and_then(|class| members[class].get_mut(cluster)) {
            cell.push(report.ids[document]);
        }
    }
    let row = |(class, mut members): (usize, Vec<Vec<_>>)| {
        let cell = |&cluster: &usize| {
            Cell::Selection(
                std::mem::take(&mut members[cluster]),
                comparison.matching[cluster] == Some(class),
            )
        };
        [label.classes[class].clone().into()].into_iter().chain(shown.iter().map(cell)).collect()
    };
    Blocks::of(|page| {
        page.table("Confusion table", &head, members.into_iter().enumerate().map(row).collect())
    })
}
