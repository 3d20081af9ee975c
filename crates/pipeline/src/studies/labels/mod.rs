//! Do the clusters match what is known, and where do the unlabelled documents belong?

mod telling;
mod work;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::Comparison;
use textkin_corpus::LabelColumn;

pub use work::{Attribute, Attribution, CompareWithLabel, Trials};

use crate::report::Items;
use crate::session::Plan;
use crate::tasks::Labels;
use crate::{Part, Report, Settings, Solution};

const MOST_LABELS_COMPARED: usize = 6;
/// Matching classes to clusters takes cubic time, and so many classes classify nothing.
const MOST_CLASSES: usize = 500;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KnownLabels {
    /// At least one; the label in focus comes first.
    pub labels: Vec<KnownLabel>,
    /// By the label in focus.
    pub attribution: Part<Arc<Attribution>>,
}

/// One label, held against the results.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KnownLabel {
    pub column: String,
    /// Its values in natural order, less those that mean "not known".
    pub classes: Vec<String>,
    pub class_of: Vec<Option<usize>>,
    /// With each method and last with the consensus, all in the consensus's numbering.
    pub comparisons: Part<Arc<Vec<Comparison>>>,
}

impl KnownLabel {
    /// `None` if it has no classes or too many.
    fn new(column: &LabelColumn, settings: &Settings) -> Option<Self> {
        let (classes, class_of) = Labels::classes(column, settings);
        let is_usable = (1..=MOST_CLASSES).contains(&classes.len());
        is_usable.then(|| Self {
            column: column.name.clone(),
            classes,
            class_of,
            comparisons: Part::NotAsked,
        })
    }

    pub fn with_consensus(&self) -> Option<&Comparison> {
        self.comparisons.ready()?.last()
    }
}

impl Report {
    /// The labels that the clusters are held against, the one in focus first.
    pub fn known_labels(&self) -> &[KnownLabel] {
        self.studies.labels.ready().map_or(&[], |study| &study.labels)
    }
}

fn labels_to_compare(items: &Items, settings: &Settings) -> Result<Vec<KnownLabel>, String> {
    let mut columns = items.labels.classifying();
    if let Some(name) = &settings.label {
        let chosen = &items.labels.columns[items.labels.find(name)?];
        if KnownLabel::new(chosen, settings).is_none() {
            return Err(format!(
                "The label “{name}” has no known value, or too many different ones to be classes. Choose another label."
            ));
        }
        columns.retain(|column| column.name != chosen.name);
        columns.insert(0, chosen);
    }
    columns.truncate(MOST_LABELS_COMPARED);
    Ok(columns.into_iter().filter_map(|column| KnownLabel::new(column, settings)).collect())
}

fn study(plan: &mut Plan, solution: &Solution) -> Part<KnownLabels> {
    let mut labels = match labels_to_compare(&plan.report, &plan.report.settings) {
        Ok(labels) if labels.is_empty() => return Part::NotAsked,
        Ok(labels) => labels,
        Err(reason) => return Part::Impossible(reason),
    };
    let solutions = [&solution.agreement.matched[..], &[solution.consensus().to_vec()]].concat();
    for label in &mut labels {
        label.comparisons = if solution.k > 1 && label.classes.len() > 1 {
            let (classes, solutions) = (label.class_of.clone(), solutions.clone());
            Part::awaiting(plan.scheduler.ask(CompareWithLabel {
                classes,
                solutions,
                seed: plan.scope.seed,
            }))
        } else {
            Part::Impossible("Kappa needs at least two clusters and two labels.".to_owned())
        };
    }
    let (classes, origins) = (labels[0].class_of.clone(), plan.report.origins.clone());
    let attribution =
        Part::awaiting(plan.scheduler.ask(Attribute { scope: plan.scope, classes, origins }));
    Part::Ready(KnownLabels { labels, attribution })
}
