//! Do the clusters match what is known, and where do the unlabelled documents belong?

mod attribution;
mod telling;
mod work;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::Comparison;
use textkin_corpus::LabelColumn;

pub use work::{Attribute, Attribution, CompareWithLabel};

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
    /// Whether the user has asked where the unlabelled ones belong, by marking them or by choosing the label.
    pub is_asked: bool,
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

/// The first column in which some documents are marked as not known, other than one of dates.
fn column_in_question<'a>(items: &'a Items, settings: &Settings) -> Option<&'a LabelColumn> {
    let columns = items.labels.columns.iter().zip(&items.labels.orders);
    columns.filter(|(_, order)| order.is_err()).map(|(column, _)| column).find(|column| {
        column.values.iter().flatten().any(|value| settings.means_unknown(value))
            && KnownLabel::new(column, settings).is_some_and(|label| label.classes.len() > 1)
    })
}

pub(super) fn labels_to_compare(
    items: &Items,
    settings: &Settings,
) -> Result<Vec<KnownLabel>, String> {
    let mut columns = items.labels.classifying();
    let chosen = match &settings.label {
        Some(name) => Some(&items.labels.columns[items.labels.find(name)?]),
        None => column_in_question(items, settings),
    };
    if let Some(chosen @ LabelColumn { name, .. }) = chosen {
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
    let (report, classes) = (&plan.report, labels[0].class_of.clone());
    let has_unlabelled = classes.contains(&None);
    let is_asked = has_unlabelled
        && (report.settings.label.is_some()
            || column_in_question(report, &report.settings).is_some());
    let task = Attribute {
        scope: plan.scope,
        classes,
        origins: report.origins.clone(),
        texts: report.text_ids().filter(|_| has_unlabelled).unwrap_or_default(),
        delta_words: report.settings.words_for_delta(),
    };
    Part::Ready(KnownLabels {
        labels,
        attribution: Part::awaiting(plan.scheduler.ask(task)),
        is_asked,
    })
}
