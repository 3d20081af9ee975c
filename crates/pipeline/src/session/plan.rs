//! From the ground to the report. Tasks are asked for in the order in which they matter.

use std::sync::Arc;

use textkin_cluster::{Clustering, Criterion, Curve, Method, recommend};
use textkin_corpus::WordFrequencies;

use super::ground::Ground;
use super::planner::Planner;
use super::{Goal, Halt, Stage};
use crate::report::{ChoiceOfK, Finding, Report, Rest, Solution, Subject};
use crate::tasks::{
    Agree, ApplyCriterion, Cluster, CountWords, Describe, DrawMap, FindDistinctiveWords,
    FindPassages, JoinNeighbours, JudgeStructure, MeasureOverlaps, MeasureStability, Scope,
    TakeOverview,
};
use crate::{Arrange, DistanceKind, Fingerprint, Problem, Settings};

const OVERLAPS_MEASURED: usize = 30;

/// A report in the making.
pub struct Plan<'a> {
    pub planner: &'a mut Planner,
    pub scope: Scope,
    pub report: Report,
    /// Equal for the parts of one document.
    pub origins: Vec<usize>,
}

pub fn report(
    planner: &mut Planner,
    ground: Ground,
    settings: &Settings,
    goal: Goal,
    inspected: Option<[usize; 2]>,
) -> Result<Report, Halt> {
    let Ground { subject, names, skipped, space, labelling, rest } = ground;
    let mut settings = settings.clone();
    if !space.can_correct(space.different()) {
        settings.distance = DistanceKind::Ncd;
    }
    let scope =
        Scope { space: space.id(), distance: settings.distance, seed: settings.seed.into() };
    planner.space = Some(space.clone());
    let origins = labelling.origins.clone();
    let wants_clusters = goal == Goal::Report && names.len() > 2;
    if wants_clusters && settings.k.is_none() && space.points().is_none() {
        // The longest of the tasks that the first result waits for starts first.
        planner.ask(JudgeStructure { space: scope.space, seed: scope.seed });
    }
    let (Some(overview), Some(labels)) = (planner.ask(TakeOverview(scope)), planner.ask(labelling))
    else {
        return Err(Stage::Clustering.into());
    };
    let report = Report {
        settings,
        subject,
        names,
        skipped,
        space,
        overview,
        labels,
        choice: ChoiceOfK::default(),
        solution: None,
        known: Vec::new(),
        groups: None,
        series: None,
        map: None,
        joined_tree: None,
        overlaps: None,
        passages: None,
        frequencies: None,
        rest: (!rest.is_empty()).then_some(Rest { texts: rest, labels: None }),
        finding: Finding::default(),
        warnings: Vec::new(),
    };
    let mut plan = Plan { planner, scope, report, origins };
    plan.inspect(inspected);
    if wants_clusters {
        let solution = plan.solve()?;
        plan.look_closer(solution);
    }
    if goal == Goal::Report {
        plan.measure_overlaps();
    }
    let mut report = plan.report;
    report.finding = Finding::of(&report);
    report.warnings = report.find_warnings();
    Ok(report)
}

impl Plan<'_> {
    /// `None` if the texts are not at hand.
    pub fn text_ids(&self) -> Option<Vec<Fingerprint>> {
        let Subject::Texts { texts, has_texts: true, .. } = &self.report.subject else {
            return None;
        };
        Some(texts.iter().map(|text| text.id).collect())
    }

    fn inspect(&mut self, pair: Option<[usize; 2]>) {
        self.report.passages = pair.zip(self.text_ids()).and_then(|([a, b], ids)| {
            Some(([a, b], self.planner.ask(FindPassages { pair: [*ids.get(a)?, *ids.get(b)?] })?))
        });
    }

    fn measure_overlaps(&mut self) {
        let closest = self.report.overview.close_pairs.iter().take(OVERLAPS_MEASURED);
        let pairs =
            self.text_ids().map(|ids| closest.map(|pair| [ids[pair.a], ids[pair.b]]).collect());
        self.report.overlaps = pairs.and_then(|pairs| self.planner.ask(MeasureOverlaps { pairs }));
    }

    fn criterion(&mut self, criterion: Criterion) -> Option<Arc<Curve>> {
        self.planner.ask(ApplyCriterion {
            space: self.scope.space,
            seed: self.scope.seed,
            criterion,
        })
    }

    fn choice_of_k(&mut self) -> ChoiceOfK {
        let is_table = self.report.space.points().is_some();
        let mut choice = ChoiceOfK::default();
        if !is_table {
            choice.excess =
                self.planner.ask(JudgeStructure { space: self.scope.space, seed: self.scope.seed });
        }
        let criteria: &[Criterion] =
            if is_table { &Criterion::FOR_TABLES } else { &Criterion::ALL };
        choice.curves =
            criteria.iter().filter_map(|&criterion| self.criterion(criterion)).collect();
        choice.criteria_to_come = criteria.len() - choice.curves.len();
        if let Some(excess) = &choice.excess {
            (choice.recommended, choice.runners_up) =
                (excess.recommended, excess.runners_up.clone());
            choice.is_settled = true;
            // The rule finds any structure, a smooth spread included. These two ask for separate groups.
            let finds_one = |criterion| {
                choice
                    .curves
                    .iter()
                    .any(|curve| curve.criterion == criterion && curve.choice == Some(1))
            };
            choice.is_doubtful = choice.recommended > Some(1)
                && finds_one(Criterion::Gap)
                && finds_one(Criterion::PredictionStrength);
        } else if is_table && choice.criteria_to_come == 0 {
            let verdict = recommend(
                &choice.curves.iter().map(|curve| Curve::clone(curve)).collect::<Vec<_>>(),
            );
            choice.is_doubtful = verdict.recommended.is_some() && !verdict.confident;
            (choice.recommended, choice.runners_up, choice.is_settled) =
                (verdict.recommended, verdict.runners_up, true);
        }
        choice
    }

    /// The recommendation, without waiting for the slow criteria: on a table the silhouette stands in.
    fn automatic_k(&mut self) -> Option<usize> {
        let asked_before = self.planner.wanted.len();
        let choice = self.choice_of_k();
        self.planner.wanted.truncate(asked_before);
        let k = match choice.is_settled {
            true => choice.recommended.or(choice.runners_up.first().copied()),
            false if self.report.space.points().is_some() => {
                self.criterion(Criterion::Silhouette)?.choice
            }
            false => return None,
        };
        Some(k.unwrap_or(2).min(self.report.overview.different))
    }

    fn k(&mut self) -> Result<usize, Halt> {
        let different = self.report.overview.different;
        match self.report.settings.k {
            Some(k) if different == 1 && (1..=self.report.names.len()).contains(&k) => Ok(1),
            Some(k) => Ok(self.report.check_k(k).map(|()| k)?),
            None => Ok(self.automatic_k().ok_or(Stage::ChoosingK)?),
        }
    }

    fn count_words(&mut self) -> Result<(), Halt> {
        if !self.report.settings.uses(Method::SparseKMeans) || self.report.texts().is_empty() {
            return Ok(());
        }
        self.report.frequencies = Some(match self.text_ids() {
            Some(texts) => self.planner.ask(CountWords { texts }).ok_or(Stage::Clustering)?,
            None if self.report.texts().iter().any(|text| text.word_frequencies.is_empty()) => {
                let message = "Sparse k-means counts words, and this analysis was saved without its texts. \
                               Add the original files, or switch that method off.";
                return Err(Problem::new(message).into());
            }
            None => {
                let rows =
                    self.report.texts().iter().map(|text| text.word_frequencies.clone()).collect();
                Arc::new(WordFrequencies { words: Vec::new(), rows })
            }
        });
        Ok(())
    }

    /// Every method's clustering of one group, or of all documents.
    pub fn cluster(
        &mut self,
        group: Option<&[usize]>,
        k: usize,
    ) -> Option<Result<Vec<Clustering>, Problem>> {
        let task = |method| Cluster {
            scope: self.scope,
            group: group.map(<[usize]>::to_vec),
            method,
            k,
            tuning: self.report.settings.tuning,
            features: self
                .report
                .frequencies
                .as_ref()
                .filter(|_| method == Method::SparseKMeans)
                .map(|counted| match group {
                    Some(members) => {
                        members.iter().map(|&member| counted.rows[member].clone()).collect()
                    }
                    None => counted.rows.clone(),
                }),
        };
        // The later methods are the slower ones, so they start first.
        let tasks: Vec<Cluster> =
            self.report.settings.methods().into_iter().rev().map(task).collect();
        let outputs = self.planner.ask_all(tasks)?;
        Some(outputs.iter().rev().map(|output| Ok(Result::clone(output)?)).collect())
    }

    fn solve(&mut self) -> Result<Solution, Halt> {
        self.report.settings.tuning.check().map_err(Problem::from)?;
        let k = self.k()?;
        self.count_words()?;
        let clusterings = self.cluster(None, k).ok_or(Stage::Clustering)??;
        let solutions = clusterings.iter().map(|clustering| clustering.labels.clone()).collect();
        let agreement = self
            .planner
            .ask(Agree { solutions, seed: self.scope.seed })
            .ok_or(Stage::Clustering)?;
        let labels = agreement.consensus.clone();
        let description =
            self.planner.ask(Describe { scope: self.scope, labels }).ok_or(Stage::Clustering)?;
        let weights = self.named_weights(&clusterings);
        Ok(Solution {
            k,
            clusterings,
            agreement,
            description,
            stability: None,
            words: None,
            weights,
        })
    }

    fn named_weights(&self, clusterings: &[Clustering]) -> Vec<(String, f64)> {
        let names = match (&self.report.subject, &self.report.frequencies) {
            (Subject::Table { columns, .. }, _) => columns,
            (_, Some(frequencies)) => &frequencies.words,
            _ => return Vec::new(),
        };
        let weights = clusterings
            .iter()
            .find_map(|clustering| clustering.weights.as_deref())
            .unwrap_or_default();
        let total: f64 = weights.iter().sum();
        let carrying = names.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
        let mut named: Vec<_> =
            carrying.map(|(name, weight)| (name.clone(), weight / total)).collect();
        named.arrange_by(|a, b| b.1.total_cmp(&a.1));
        named
    }

    /// Everything that arrives after the first result.
    fn look_closer(&mut self, mut solution: Solution) {
        let scope = self.scope;
        self.report.known = self.known(&solution);
        self.report.series = self.series();
        self.report.groups = self.groups(&solution);
        if solution.k > 1 {
            let labels = solution.consensus().to_vec();
            let words =
                self.text_ids().map(|texts| FindDistinctiveWords { texts, labels: labels.clone() });
            solution.words = words.and_then(|words| self.planner.ask(words));
            solution.stability = self.planner.ask(MeasureStability { scope, labels });
        }
        self.report.map = self.planner.ask(DrawMap(scope));
        self.report.choice = self.choice_of_k();
        self.report.joined_tree = self.planner.ask(JoinNeighbours(scope));
        self.assign_rest(&solution);
        self.report.solution = Some(solution);
    }
}
