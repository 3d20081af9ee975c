//! Do the clusters match what is known, and where do the unlabelled documents belong?

mod attribution;
mod coding;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::attribution::Verdict;
use textkin_cluster::graph::{Neighbours, Prediction, predict_left_out};
use textkin_cluster::{Comparison, cluster_count, compare};
use textkin_collection::{Labels, Roster};
use textkin_corpus::LabelColumn;
use textkin_jobs::{Needs, Runner, Shared, Work, Worker, runners};

use textkin_likeness::Focus;

use super::{Pairs, Study};
use crate::obstacle::find_label;
use crate::plan::Plan;
use crate::{Halt, Obstacle, Part, Results, Settings, Solution};

pub use attribution::{Attribution, JudgedBy};
pub use coding::{Coded, Example, code_like};

const MOST_LABELS_COMPARED: usize = 6;
/// Matching classes to clusters takes cubic time, and so many classes classify nothing.
const MOST_CLASSES: usize = 500;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KnownLabels {
    /// At least one; the label in focus comes first.
    pub labels: Vec<KnownLabel>,
    /// By the label in focus.
    pub attribution: Part<Arc<Attribution>>,
    /// Whether the user has asked where the unlabelled ones belong, by marking them, by leaving them out of the sheet or
    /// by choosing the label.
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
    /// For texts, how well their neighbours predict it. Copies count once. It is ready with `None`
    /// where too few texts have a label.
    pub prediction: Part<Arc<Option<Prediction>>>,
}

impl KnownLabel {
    /// `None` if it has no classes or too many.
    fn new(column: &LabelColumn, settings: &Settings) -> Option<Self> {
        let (classes, class_of) = Labels::classes(column, &settings.unknown);
        let is_usable = (1..=MOST_CLASSES).contains(&classes.len());
        is_usable.then(|| Self {
            column: column.name.clone(),
            classes,
            class_of,
            comparisons: Part::NotAsked,
            prediction: Part::NotAsked,
        })
    }

    pub fn predicted(&self) -> Option<&Prediction> {
        self.prediction.ready()?.as_ref().as_ref()
    }

    pub fn with_consensus(&self) -> Option<&Comparison> {
        self.comparisons.ready()?.last()
    }
}

impl KnownLabels {
    /// `None` unless there is something to attribute, and more than one class to choose from.
    pub fn answers(&self) -> Option<(&Attribution, Vec<&Verdict>)> {
        let attribution = self.attribution.ready().filter(|_| self.labels[0].classes.len() > 1)?;
        Some((&**attribution, attribution.answers())).filter(|(_, answers)| !answers.is_empty())
    }
}

impl Results {
    /// The name of what a verdict is on: a document, a part, or the whole of several parts.
    pub fn subject_of(&self, verdict: &Verdict) -> String {
        match &verdict.items[..] {
            [first, _, ..] => self.texts()[*first].whole_name(),
            _ => self.names[verdict.items[0]].clone(),
        }
    }

    /// The labels that the clusters are held against, the one in focus first.
    pub fn known_labels(&self) -> &[KnownLabel] {
        self.answers.labels.ready().map_or(&[], |study| &study.labels)
    }
}

/// The first column in which some documents are marked as not known, other than one of dates.
pub fn column_in_question<'a>(roster: &'a Roster, settings: &Settings) -> Option<&'a LabelColumn> {
    let columns = roster.labels.columns.iter().zip(&roster.labels.orders);
    columns.filter(|(_, order)| order.is_err()).map(|(column, _)| column).find(|column| {
        column.values.iter().flatten().any(|value| settings.means_unknown(value))
            && KnownLabel::new(column, settings).is_some_and(|label| label.classes.len() > 1)
    })
}

pub(super) fn labels_to_compare(
    roster: &Roster,
    settings: &Settings,
) -> Result<Vec<KnownLabel>, Obstacle> {
    let mut columns = roster.labels.classifying();
    columns.retain(|column| {
        settings.claimed.as_ref().is_none_or(|it| it.to_lowercase() != column.name.to_lowercase())
    });
    let chosen = match &settings.label {
        Some(name) => Some(&roster.labels.columns[find_label(roster, name)?]),
        None => column_in_question(roster, settings),
    };
    if let Some(chosen @ LabelColumn { name, .. }) = chosen {
        if KnownLabel::new(chosen, settings).is_none() {
            return Err(Obstacle::NoClasses(name.clone()));
        }
        columns.retain(|column| column.name != chosen.name);
        columns.insert(0, chosen);
    }
    columns.truncate(MOST_LABELS_COMPARED);
    Ok(columns.into_iter().filter_map(|column| KnownLabel::new(column, settings)).collect())
}

/// Documents that a sheet of labels leaves out are in question too, unless something else is asked.
fn asks_about(label: &KnownLabel, roster: &Roster, settings: &Settings) -> bool {
    let is_from_sheet =
        roster.labels.matched_sheets.iter().any(|it| it.columns.contains(&label.column));
    let asks_else = settings.focus != Focus::Both
        || settings.series.is_some()
        || settings.group_by.is_some()
        || Pairs::is_asked(settings);
    let is_chosen = settings.label.is_some()
        || settings.closed
        || column_in_question(roster, settings).is_some();
    settings.claimed.is_none() && (is_chosen || (is_from_sheet && !asks_else))
}

impl Study for KnownLabels {
    fn runners() -> Vec<Runner> {
        runners![CompareWithLabel, PredictLabel, attribution::Attribute, coding::CodeLike]
    }

    fn is_demanded(settings: &Settings) -> bool {
        settings.label.is_some()
    }

    fn check(roster: &Roster, settings: &Settings) -> Result<(), Obstacle> {
        labels_to_compare(roster, settings).map(drop)
    }

    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Result<Self, Halt> {
        let (solution, roster, settings) =
            (solution.ok_or(Halt::NotAsked)?, plan.roster, plan.settings);
        let mut labels = labels_to_compare(roster, settings)?;
        let solutions =
            [&solution.agreement.matched[..], std::slice::from_ref(&solution.clusters)].concat();
        for label in &mut labels {
            label.comparisons = if solution.count() > 1 && label.classes.len() > 1 {
                let (classes, solutions) = (label.class_of.clone(), solutions.clone());
                plan.ask(CompareWithLabel { classes, solutions, seed: plan.seed() }).into()
            } else {
                Part::Impossible(Obstacle::OneClusterOrClass)
            };
            label.prediction = predict(plan, &label.class_of).into();
        }
        let classes = &labels.first().ok_or(Halt::NotAsked)?.class_of;
        let is_asked = classes.contains(&None) && asks_about(&labels[0], roster, settings);
        Ok(Self { attribution: attribution::plan(plan, classes).into(), labels, is_asked })
    }
}

fn predict(plan: &mut Plan, classes: &[Option<usize>]) -> Result<Arc<Option<Prediction>>, Halt> {
    if !plan.roster.is_of_texts() {
        return Err(Halt::NotAsked);
    }
    let neighbours = plan.measuring.neighbours(&plan.measured)?;
    let work = PredictLabel {
        neighbours,
        classes: plan.measured.distinct.once(classes),
        origins: plan.measured.distinct.once(&plan.roster.origins),
    };
    plan.ask(work)
}

#[derive(Serialize, Deserialize)]
struct PredictLabel {
    neighbours: Shared<Neighbours>,
    classes: Vec<Option<usize>>,
    origins: Vec<usize>,
}

impl Work for PredictLabel {
    type Output = Option<Prediction>;

    fn needs(&self) -> Needs {
        Needs::shared(&self.neighbours)
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        predict_left_out(&worker.shared(&self.neighbours), &self.classes, &self.origins)
    }
}

/// Compares each solution with the classes, on the documents that have one.
#[derive(Serialize, Deserialize)]
struct CompareWithLabel {
    classes: Vec<Option<usize>>,
    solutions: Vec<Vec<usize>>,
    seed: u64,
}

impl Work for CompareWithLabel {
    type Output = Vec<Comparison>;

    fn run(&self, _: &mut Worker) -> Self::Output {
        let against_classes = |solution: &Vec<usize>| {
            let labelled = self.classes.iter().zip(solution);
            let (truth, found): (Vec<usize>, Vec<usize>) =
                labelled.filter_map(|(class, &cluster)| Some(((*class)?, cluster))).unzip();
            let mut comparison = compare(&truth, &found, self.seed);
            // The last clusters may hold no labelled document.
            let clusters = cluster_count(solution);
            comparison.matching.resize(clusters, None);
            comparison.confusion.iter_mut().for_each(|row| row.resize(clusters, 0));
            comparison
        };
        self.solutions.iter().map(against_classes).collect()
    }
}
