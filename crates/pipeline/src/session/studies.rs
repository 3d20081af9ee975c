//! Plans the studies of known labels and of a series.

use std::collections::HashMap;

use textkin_corpus::{LabelColumn, natural_cmp};

use super::plan::Plan;
use crate::report::{Known, Series, Solution};
use crate::tasks::{Attribute, CompareWithKnown, FindPhases};
use crate::{Arrange, SeriesOrder, Settings};

const MOST_LABELS_COMPARED: usize = 6;
/// Matching classes to clusters takes cubic time, and so many classes classify nothing.
const MOST_CLASSES: usize = 500;

/// A column's values in natural order, and each document's place among them.
pub fn classes_of(column: &LabelColumn, settings: &Settings) -> (Vec<String>, Vec<Option<usize>>) {
    let mut classes: Vec<&String> = column.values.iter().flatten().collect();
    classes.arrange();
    classes.dedup();
    classes.retain(|value| !settings.means_unknown(value));
    classes.arrange_by(|a, b| natural_cmp(a, b));
    let place_of: HashMap<&String, usize> = classes.iter().copied().zip(0..).collect();
    let class_of =
        column.values.iter().map(|value| place_of.get(value.as_ref()?).copied()).collect();
    (classes.into_iter().cloned().collect(), class_of)
}

impl Plan<'_> {
    pub fn known(&mut self, solution: &Solution) -> Vec<Known> {
        let (labels, settings) = (self.report.labels.clone(), &self.report.settings);
        let mut columns = labels.classifying();
        if let Some(chosen) = settings.label.as_ref().and_then(|name| labels.find(name).ok()) {
            columns.retain(|column| column.name != labels.columns[chosen].name);
            columns.insert(0, &labels.columns[chosen]);
        }
        let solutions =
            [&solution.agreement.matched[..], &[solution.consensus().to_vec()]].concat();
        let mut known = Vec::new();
        for column in columns.into_iter().take(MOST_LABELS_COMPARED) {
            let (classes, class_of) = classes_of(column, settings);
            if !(1..=MOST_CLASSES).contains(&classes.len()) {
                continue;
            }
            let compare = CompareWithKnown {
                classes: class_of.clone(),
                solutions: solutions.clone(),
                seed: self.scope.seed,
            };
            let comparisons =
                (solution.k > 1 && classes.len() > 1).then(|| self.planner.ask(compare)).flatten();
            let attribute = Attribute {
                scope: self.scope,
                classes: class_of.clone(),
                origins: self.origins.clone(),
            };
            let attribution = known.is_empty().then(|| self.planner.ask(attribute)).flatten();
            known.push(Known {
                column: column.name.clone(),
                classes,
                class_of,
                comparisons,
                attribution,
            });
        }
        known
    }

    fn series_order(&self, order: &SeriesOrder) -> Result<Vec<usize>, String> {
        let (names, labels) = (&self.report.names, &self.report.labels);
        match order {
            SeriesOrder::Name => {
                let mut order: Vec<usize> = (0..names.len()).collect();
                // Texts are in that order already, and their parts must stay in theirs.
                if self.report.texts().is_empty() {
                    order.arrange_by(|&a, &b| natural_cmp(&names[a], &names[b]));
                }
                Ok(order)
            }
            SeriesOrder::Column(name) => labels.orders[labels.find(name)?]
                .clone()
                .map_err(|cause| format!("“{name}” gives no order. {cause}")),
        }
    }

    pub fn series(&mut self) -> Option<Result<Series, String>> {
        let order = match self.series_order(self.report.settings.series.as_ref()?) {
            Ok(order) => order,
            Err(message) => return Some(Err(message)),
        };
        let phases = self.planner.ask(FindPhases { scope: self.scope, order: order.clone() })?;
        let too_few = || {
            format!(
                "A series needs at least six {}s that are not all the same.",
                self.report.noun()
            )
        };
        Some(Option::clone(&phases).map(|phases| Series { order, phases }).ok_or_else(too_few))
    }
}
